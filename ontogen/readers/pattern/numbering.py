"""Tells the numbers of clauses and lists from values, by whether they count on."""

import re
from collections import deque
from collections.abc import Iterable

from ontogen.language.units import is_unit
from ontogen.readers.model import Paragraph
from ontogen.readers.wording import BINDING, CLAUSE_NUMBER, FUNCTION_WORDS, is_title, without_bullet

_NUMBER = re.compile(r"[\[(]?(\d{1,4}(?:\.\d{1,4}){0,9})[.:)\]]{0,2}\s")
# Lists may stand between two clauses.
_LOOKED_BACK = 12


def _follows(above: list[int], below: list[int]) -> bool:
    for depth, (upper, lower) in enumerate(zip([*above, 0], below, strict=False)):
        if upper != lower:
            return lower == upper + 1 and all(number <= 1 for number in below[depth + 1 :])
    return False


def counts_on(above: str, below: str) -> bool:
    """Whether one text's number follows the other's."""
    if not ((first := _NUMBER.match(above)) and (second := _NUMBER.match(below))):
        return False
    upper, lower = ([int(n) for n in found[1].split(".")] for found in (first, second))
    is_alike = len({re.sub(r"\d+|\s", "", found[0]) for found in (first, second)}) == 1
    return is_alike and _follows(upper, lower)


def counting_on(paragraphs: Iterable[Paragraph]) -> set[str]:
    """The openings of those paragraphs whose number follows or precedes that of another nearby."""
    recent: deque[tuple[list[int], str]] = deque(maxlen=_LOOKED_BACK)
    counted = set()
    for paragraph in paragraphs:
        if found := _NUMBER.match(paragraph.text):
            numbers = [int(number) for number in found[1].split(".")]
            above = next((text for other, text in reversed(recent) if _follows(other, numbers)), "")
            if above:
                counted |= {above, opening(paragraph.text)}
            recent.append((numbers, opening(paragraph.text)))
    return counted


def opening(text: str) -> str:
    return " ".join(text[:60].split()[:2])


def clause_number(text: str, counted: set[str]) -> re.Match[str] | None:
    """The number before a clause or heading, but not in "1.5 A shall" or "100 Türen müssen"."""
    found = CLAUSE_NUMBER.match(text)
    if not found or found[0] != f"{found[1]} " or found[1].count(".") > 1:
        return found
    rest = without_bullet(text[found.end() :])
    first, second, *_ = [*rest[:80].split(), "", ""]
    is_word = first.lower() in FUNCTION_WORDS or first == "A"
    if is_unit(first) and (
        BINDING.fullmatch(second) or not (is_word or opening(text) in counted or len(first) > 3)
    ):
        return None
    is_coded = any(map(str.isdigit, first)) and not first[0].isdigit()
    return found if "." in found[1] or is_word or is_coded or is_title(rest) else None
