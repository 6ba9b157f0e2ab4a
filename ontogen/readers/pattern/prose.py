"""Tells requirements from prose, by their wording and by the document's own conventions."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import groupby

from ontogen.language import modality
from ontogen.language.phrases import keys
from ontogen.language.sentences import sentences
from ontogen.readers import wording
from ontogen.readers.definitions import glossary_entry
from ontogen.readers.model import Document, Item, Reason
from ontogen.readers.wording import BINDING, Part, obliges

# With this many identified requirements, a document has shown how it marks them.
CONVENTION = 10
# Nobody writes prose as this many paragraphs of one sentence each.
_SPACED_LIST = 20
_SAMPLE = 100
# Goals are written with "soll" and "should" too.
_FIRM = modality.pattern_of(modality.FIRM)
_GERMAN = modality.pattern_of(keys(de="der die das und ist"))
_LONGEST_SUBJECT = 80
_DEFINES = re.compile(
    r"\b(?:is defined as|(?<!by )(?<!the )means(?! of)|stands for|refers to|bezeichnet|steht für)\b"
)


@dataclass(frozen=True, slots=True)
class Candidate:
    item: Item
    part: Part | None
    has_bullet: bool = False


def _sentences(text: str) -> list[str]:
    """The first few. The language is not known yet, and only German has ordinals such as "3."."""
    return sentences(text[:600], "de" if _GERMAN.search(text, 0, 600) else "en")


def _subject(text: str, verb: re.Pattern[str]) -> str:
    found = verb.search(text, 0, _LONGEST_SUBJECT)
    return text[: found.start()].casefold() if found else ""


def _opens_with_demand(item: Item) -> bool:
    """Whether the first sentence is worded as a requirement, not just with a modal verb."""
    sentence = next(iter(_sentences(item.text)), "")
    found = BINDING.search(sentence)
    return bool(found and (found.start() < _LONGEST_SUBJECT or wording.CONDITIONAL.match(sentence)))


def _forgotten(
    items: Sequence[Item], identified: Set[Item], unmarked: Set[Item], has_form: bool
) -> set[Item]:
    """Those of the unmarked demands that stand among identified ones, or speak as these do."""
    places = [place for place, item in enumerate(items) if item in identified]
    sections = {item.section for item in identified}
    subjects = {_subject(item.text, BINDING) for item in identified} - {""}

    def belongs(item: Item, following: int) -> bool:
        below = items[places[following]] if following < len(places) else None
        if below and below.in_table and below.section.startswith(item.section):
            # Such a paragraph mostly just introduces its section's table.
            return bool(wording.SHALL.search(item.text))
        has_subject = _subject(item.text, BINDING) in subjects
        if has_form:
            return has_subject and item.section in sections and bool(_FIRM.search(item.text))
        if item.section in sections:
            return True
        is_between = 0 < following < len(places) and len(_sentences(item.text)) < 2
        return (is_between or has_subject) and bool(_FIRM.search(item.text))

    return {
        item
        for place, item in enumerate(items if places else ())
        if item in unmarked and belongs(item, bisect_right(places, place))
    }


def _listed_with(demands: Set[Item], candidates: Sequence[Candidate]) -> Iterator[Item]:
    """The entries of each list in which half or more are demands."""
    for (has_bullet, _), run in groupby(candidates, lambda c: (c.has_bullet, c.item.section)):
        entries = [candidate.item for candidate in run]
        if has_bullet and sum(entry in demands for entry in entries) * 2 >= len(entries):
            yield from entries


def sort_out(
    candidates: Sequence[Candidate], document: Document, is_plain: bool, has_form: bool
) -> None:
    """`has_form`: the identified requirements stand in cards or tables, unlike any paragraph."""
    undecided = {candidate.item for candidate in candidates}
    marked = [i for i in document.items if not i.left_out and i not in undecided]
    obliging = {c.item for c in candidates if obliges(c.item.text)}
    numbered = [item for item in obliging if "." in item.identifier]
    identified = {*marked, *numbered}
    firm = (
        i for i in obliging.difference(numbered) if _FIRM.search(i.text) and _opens_with_demand(i)
    )
    is_strict = not is_plain and len(identified) >= max(CONVENTION, sum(1 for _ in firm))
    body = [candidate.item for candidate in candidates if not candidate.part]
    demands = {item for item in body if item in obliging}
    if is_strict:
        demands = set(filter(_opens_with_demand, demands))
    forgotten = _forgotten(document.items, identified, demands, has_form and is_strict)
    listed = set(_listed_with(forgotten if is_strict else demands, candidates))
    subjects = {_subject(item.text, BINDING) for item in obliging} - {""}
    headings = sum(item.left_out is Reason.HEADING for item in document.items)
    lines = [candidate.item.line or 0 for candidate in candidates]
    within = (
        item for item in document.items if lines and lines[0] <= (item.line or 0) <= lines[-1]
    )
    length = sum(item.text.count("\n") + 1 for item in within) * 1.05
    sample = body[:: len(body) // _SAMPLE + 1]
    is_terse = len(sample) <= sum(len(_sentences(item.text)) < 2 for item in sample) * 1.25
    is_unspaced = max(lines, default=0) - min(lines, default=0) < length
    is_list = (
        is_plain
        and headings <= max(1, len(candidates) / 30)
        and (is_unspaced or (len(body) >= _SPACED_LIST and is_terse))
    )
    # Single sentences that seldom have a modal verb are requirements in the present tense.
    is_descriptive = len(demands) * 4 <= len(body) and is_terse
    takes_all = not marked and (is_list or not obliging or (is_descriptive and not numbered))

    def reason(item: Item, part: Part | None) -> Reason | None:
        text = item.text
        if wording.ABOUT_THE_DOCUMENT.match(text) and not (
            item.identifier and BINDING.search(text)
        ):
            return Reason.PROSE
        if part is Part.GLOSSARY and not (
            item in obliging and _subject(text, BINDING) in subjects and ":" not in text
        ):
            item.text = glossary_entry(text) or text
            return Reason.DEFINITION
        if item in obliging:
            if item in forgotten or (item.identifier and (not is_strict or "." in item.identifier)):
                return None
            is_doubtful = identified and (part or not BINDING.search(text))
            return Reason.NO_IDENTIFIER if is_strict or is_doubtful else None
        if _DEFINES.search(text, 0, _LONGEST_SUBJECT):
            return Reason.DEFINITION
        if part or text.endswith(":"):
            return Reason.PROSE
        if takes_all or item in listed or (item.identifier and len(marked) < CONVENTION):
            return None
        describes = (
            wording.CONDITIONAL.match(text)
            or wording.TRIGGERED.match(text)
            or _subject(text, wording.PERMITTED) in subjects
            or (wording.LIMITS.search(text) and len(_sentences(text)) < 2)
        )
        return None if describes and not identified else Reason.PROSE

    for candidate in candidates:
        candidate.item.left_out = reason(candidate.item, candidate.part)
    if count := sum(item.left_out is Reason.NO_IDENTIFIER for item in document.items):
        document.notes.append(
            f"{document.name} identifies its requirements, so paragraphs worded like one but "
            f"without an identifier were read as prose ({count:,}); see `ontogen read --skipped`."
        )
