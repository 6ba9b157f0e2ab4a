"""Finds a table's header, and the columns with the identifiers and the text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from ontogen.errors import InputError
from ontogen.language.detection import detect_languages
from ontogen.options import ReadOptions
from ontogen.readers.headers import Header
from ontogen.readers.names import (
    Role,
    names_criterion,
    names_requirement,
    normal,
    ranked_role,
    role_of,
    same_name,
)
from ontogen.readers.wording import IDENTIFIER, is_identifier, is_sentence, obliges

_SAMPLE = 200
_CLEAR_LEAD = 0.3


@dataclass(eq=False)
class Column:
    """`values` are the cells that are not empty."""

    index: int
    name: str
    values: list[str]

    @cached_property
    def sample(self) -> list[str]:
        return self.values[:: len(self.values) // _SAMPLE + 1]

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(value)) for value in self.sample) / max(1, len(self.sample))

    @cached_property
    def obliging(self) -> float:
        return self.share(obliges)

    @cached_property
    def words(self) -> float:
        return sum(len(value.split()) for value in self.sample) / max(1, len(self.sample))

    @property
    def role(self) -> Role | None:
        return role_of(self.name)

    @property
    def holds_codes(self) -> bool:
        return self.share(is_identifier) >= 0.6


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def columns_of(rows: Sequence[Sequence[str]], header: Header) -> list[Column]:
    body = rows[header.end :]
    return [
        Column(index, name or column_letter(index), [row[index] for row in body if row[index]])
        for index, name in enumerate(header.names)
    ]


def named_column(columns: Sequence[Column], name: str | None) -> Column | None:
    if not name:
        return None
    exact = (column for column in columns if column.name == name)
    similar = (column for column in columns if same_name(column.name, name))
    lettered = (
        column for column in columns if column.index >= 0 and column_letter(column.index) == name
    )
    return next(exact, None) or next(similar, None) or next(lettered, None)


def _preferred(columns: Sequence[Column], role: Role) -> list[Column]:
    ranks = [(ranked_role(c.name)[1], c) for c in columns if c.role is role]
    best = min((rank for rank, _ in ranks), default=0)
    return [column for rank, column in ranks if rank == best]


def _distinct(columns: Sequence[Column]) -> list[Column]:
    return [c for n, c in enumerate(columns) if all(c.values != o.values for o in columns[:n])]


def text_candidates(columns: Sequence[Column], options: ReadOptions) -> list[Column]:
    """The column with the text; none if there is none, several if the choice is the user's."""
    if chosen := named_column(columns, options.text_column):
        return [chosen]
    filled = [column for column in columns if column.values]
    named = [c for c in filled if c.role is Role.TEXT]
    named = [c for c in named if not c.holds_codes and c.words > 1] or [
        c for c in named if not ranked_role(c.name)[1]
    ]
    others = [c for c in filled if c.role in (None, Role.TITLE) and c.words > 1.5]
    candidates = _preferred(named, Role.TEXT)
    if not candidates:
        candidates = [column for column in others if not column.holds_codes]
        if not candidates and any(column.role is Role.ID for column in filled):
            wordy = [
                c
                for c in filled
                if c.role in (None, Role.TITLE, Role.TEXT) or names_criterion(c.name)
            ]
            candidates = [column for column in wordy if not column.holds_codes][-1:]
    elif ranked_role(candidates[0].name)[1] and all(c.obliging < 0.1 for c in candidates):
        # A description may only explain the requirement that stands in the title.
        candidates = [column for column in others if column.obliging > 0.6] or candidates
    candidates = _distinct(candidates)
    if len(candidates) > 1:
        most = max(len(column.values) for column in candidates)
        candidates = [column for column in candidates if len(column.values) > most * 0.3]
        most_obliging = max(column.obliging for column in candidates)
        candidates = [c for c in candidates if c.obliging > most_obliging - _CLEAR_LEAD]
        longest = max(column.words for column in candidates)
        candidates = [c for c in candidates if c.words > longest / 2 or c.obliging > 0.5]
    if len(candidates) > 1 and options.language:
        in_language = [
            c for c in candidates if detect_languages([" ".join(c.sample)]) == [options.language]
        ]
        return in_language or candidates
    return candidates


def id_candidates(
    columns: Sequence[Column], text: Column | None, options: ReadOptions
) -> list[Column]:
    if chosen := named_column(columns, options.id_column):
        return [chosen]
    filled = [column for column in columns if column.values and column is not text]
    if options.id_pattern:
        fits = re.compile(options.id_pattern).search
        # Of several, such as the identifier and its parent's, the usual choice follows.
        filled = [c for c in filled if c.words < 3 and c.share(fits) > 0.5] or filled
        if len(filled) == 1 and filled[0].share(fits) > 0.5:
            return filled
    named = [column for column in filled if column.role is Role.ID]
    most = max((len(column.values) for column in named), default=0)
    if candidates := _preferred([c for c in named if len(c.values) > most * 0.3], Role.ID):
        return _distinct(candidates)
    coded = [
        column
        for column in filled
        if column.holds_codes
        and len(set(column.values)) > len(column.values) * 0.5
        and len(column.values) > (len(text.values) if text else 0) * 0.5
        and not column.share(re.compile(r"\d{1,4}[./-]\d\d?[./-]\d{4}|\d{4}-\d\d-\d\d").match)
    ]
    called_id = [c for c in coded if re.search(r"(?:id|nr|no|number|nummer)$", normal(c.name))]
    if len(unlinked := [column for column in called_id if column.role is None]) > 1:
        return _distinct(unlinked)
    leading = [
        column
        for column in coded
        if (text is None or column.index < text.index or column.share(IDENTIFIER.fullmatch) > 0.9)
        and (column.role in (None, Role.TEXT, Role.TITLE, Role.OUTLINE) or column is filled[0])
    ]
    return (unlinked or leading)[:1]


def settle(candidates: Sequence[Column], what: str, option: str, place: str) -> Column | None:
    if len(candidates) > 1:
        are_namesakes = len({column.name for column in candidates}) < len(candidates)
        labels = [column_letter(c.index) if are_namesakes else c.name for c in candidates]
        names = " or ".join(f"“{label}”" for label in labels)
        raise InputError(
            f"{place}: {what} could be in the column {names}. Choose one, as in "
            f'{option} "{labels[0]}"; --sheet limits a workbook to one sheet.'
        )
    return candidates[0] if candidates else None


def is_log(columns: Sequence[Column], ids: Sequence[Column]) -> bool:
    has_id = any(column.role is Role.ID and normal(column.name).endswith("id") for column in ids)
    words = {word for column in columns for word in normal(column.name).split()}
    is_dated = bool(
        words & {"date", "datum"} or (words & {"version", "revision", "rev"} and not has_id)
    )
    return is_dated and not any(column.share(IDENTIFIER.fullmatch) > 0.5 for column in ids)


def holds_requirements(
    columns: Sequence[Column], texts: Sequence[Column], ids: Sequence[Column]
) -> bool:
    """Tells a table of requirements from one of changes, references, signals or contacts."""
    if not texts:
        return False
    names = " ".join(normal(column.name) for column in columns)
    if any(c.role is Role.TEXT and names_requirement(c.name) for c in texts):
        return True
    logs = is_log(columns, ids)
    if any(column.obliging >= (0.6 if logs else 0.3) for column in texts):
        return True
    if logs or not ids or ids[0].share(re.compile("0x|\\[").match):
        return False
    if ids[0].role is Role.ID and texts[0].role is Role.TEXT:
        return True
    is_list = re.search(r"\b(?:do[ck]ument|signal|pin|parameter|standard|norm)", names)
    is_told = ids[0].role is Role.ID or texts[0].share(is_sentence) > 0.7
    return not is_list and is_told and ids[0].share(IDENTIFIER.fullmatch) > 0.5
