"""Tells requirements from prose, by their wording and by the document's own conventions."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ontogen.readers import wording
from ontogen.readers.definitions import glossary_entry
from ontogen.readers.model import Document, Item, Reason
from ontogen.readers.wording import BINDING, Part, obliges

# With this many identified requirements, a document has shown how it marks them.
_CONVENTION = 10
_DEFINES = re.compile(r"\b(?:is defined as|means|stands for|refers to|bezeichnet|steht für)\b")


@dataclass(frozen=True, slots=True)
class Candidate:
    item: Item
    part: Part | None
    is_identified: bool = False


def _subject(text: str, verb: re.Pattern[str]) -> str:
    found = verb.search(text, 0, 80)
    return text[: found.start()].casefold() if found else ""


def _drop_stray_codes(coded: Sequence[Candidate]) -> None:
    """Document numbers and product names look like identifiers, but demand nothing."""
    series = defaultdict(list)
    for candidate in coded:
        series[wording.series_of(candidate.item.identifier)].append(candidate)
    if max(map(len, series.values()), default=0) < _CONVENTION:
        return
    for members in series.values():
        is_stray = all(c.part or not wording.ends_sentence(c.item.text) for c in members)
        if (
            len(members) < _CONVENTION
            and is_stray
            and not any(obliges(c.item.text) for c in members)
        ):
            for candidate in members:
                candidate.item.left_out = Reason.PROSE


def sort_out(candidates: Sequence[Candidate], document: Document, is_plain: bool) -> None:
    _drop_stray_codes([candidate for candidate in candidates if candidate.is_identified])
    candidates = [candidate for candidate in candidates if not candidate.is_identified]
    undecided = {candidate.item for candidate in candidates}
    marked = [i for i in document.items if not i.left_out and i not in undecided]
    obliging = {c.item for c in candidates if obliges(c.item.text)}
    numbered = [item for item in obliging if "." in item.identifier]
    identified = len(marked) + len(numbered)
    is_strict = not is_plain and identified >= max(_CONVENTION, len(obliging) - len(numbered))
    subjects = {_subject(item.text, BINDING) for item in obliging} - {""}
    headings = sum(item.left_out is Reason.HEADING for item in document.items)
    lines = [candidate.item.line or 0 for candidate in candidates]
    length = sum(candidate.item.text.count("\n") + 1 for candidate in candidates)
    is_list = is_plain and headings <= 1 and max(lines, default=0) - min(lines, default=0) < length
    takes_all = not marked and (is_list or not obliging)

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
            if item.identifier and (not is_strict or "." in item.identifier):
                return None
            is_doubtful = identified and (part or not BINDING.search(text))
            return Reason.NO_IDENTIFIER if is_strict or is_doubtful else None
        if _DEFINES.search(text):
            return Reason.DEFINITION
        if part or text.endswith(":"):
            return Reason.PROSE
        if takes_all or (item.identifier and len(marked) < _CONVENTION):
            return None
        describes = wording.CONDITIONAL.match(text) or _subject(text, wording.PERMITTED) in subjects
        return None if describes and not identified else Reason.PROSE

    for candidate in candidates:
        candidate.item.left_out = reason(candidate.item, candidate.part)
    if count := sum(c.item.left_out is Reason.NO_IDENTIFIER for c in candidates):
        document.notes.append(
            f"{document.name} identifies its requirements, so paragraphs worded like one but "
            f"without an identifier were read as prose ({count:,}); see `ontogen read --skipped`."
        )
