"""Learns where a document puts its identifiers, if they do not open a line in a known form.

A frame is what stands around a code: "Title (…):", "shall […]", "Func …:". It is the document's
own if it recurs with a new code each time, beside a good share of the demands.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from ontogen.readers.names import names_requirement
from ontogen.readers.wording import (
    BINDING,
    CAPTION,
    FUNCTION_WORDS,
    NO_IDENTIFIER,
    is_title,
    obliges,
    series_of,
    without_marker,
)

WORDED, TITLED, LEADING, CLOSING, INNER = "worded", "titled", "leading", "closing", "inner"

# Fewer repeats than this may be a list of signals or of sources.
_REPEATS = 5
# How many lines below its identifier a statement's modal verb is looked for.
_REACH = 4
_CODE = r"(?P<code>[A-ZÄÖÜ][A-Za-z_./-]{0,40}\d[\w.-]{0,30}?)"
_BRACKETED = rf"(?P<open>[\[({{</])(?:ID:? )?{_CODE}[\])}}>/]"
_EITHER = rf"(?P<open>[\[({{</]?)(?:ID:? )?{_CODE}[\])}}>/]?"
_MARK = r"(?P<mark>:|\.|\t| [-–]|)(?:\s+(?![a-zäöü])|$)"
_WORDED = re.compile(rf"(?P<words>(?:[^\W\d_]|[.-])+(?: [^\W\d_]+)?):?\s+{_EITHER}{_MARK}")
_LEADING = re.compile(
    r"(?P<open>[\[{<@]{0,2})(?P<code>(?:[A-ZÄÖÜ][^\W\d_]* ){0,2}[\w.:#-]{0,30}\d[\w.-]{0,20}?)"
    rf"[\]}}>@]{{0,2}}{_MARK}"
)
_TITLED = re.compile(rf"(?P<title>[^.:]{{3,100}}?)(?:\s[-–])?\s+{_EITHER}(?P<mark>:\s+|:?$)")
_CLOSING = re.compile(rf"(?:^|(?<=\S)\s+){_EITHER}(?P<stop>\.?)$")
_INNER = re.compile(rf"\s{_BRACKETED}")
_DIGITS = re.compile(r"\d+")
_PARTS = re.compile(
    r"(?i:step|schritt|phase|level|stufe|chapter|kapitel|section|abschnitt|note|hinweis|example"
    r"|beispiel|week|woche|sprint|option|variante?|version|case|fall|scenario|szenario|page|seite)\b"
)


class Framed(NamedTuple):
    """`frame` is the kind of frame with its brackets or words. `rest` is the text without both."""

    frame: tuple[str, ...]
    code: str
    rest: str


def _at_the_start(text: str) -> Iterator[Framed]:
    if (found := _WORDED.match(text)) and names_requirement(found["words"]):
        yield Framed((WORDED, *found.group("words", "mark")), found["code"], text[found.end() :])
    elif (found := _LEADING.match(text)) and not _PARTS.search(found["code"]):
        code, series = found["code"], series_of(found["code"])
        is_marked = found["open"] or found["mark"] == ":" or "#" in code
        if is_marked and FUNCTION_WORDS.isdisjoint(series.lower().split()):
            shape = series or re.sub(r"[\d.]+", "", code)
            if any(map(str.isalpha, shape)) and not CAPTION.match(text):
                frame = (LEADING, shape, *found.group("open", "mark"))
                yield Framed(frame, code, text[found.end() :])
    if (found := _TITLED.match(text)) and is_title(title := found["title"]):
        rest = text[found.end() :]
        if found["open"] or not rest:
            rest, mark = (f"{title}: {rest}", ":") if rest else (title, "")
            yield Framed((TITLED, found["open"], mark), found["code"], rest)


def _further_on(text: str) -> Iterator[Framed]:
    """Brackets before the full stop often hold what is demanded: "... the terminal (KL15)."."""
    if found := _CLOSING.search(text, max(0, len(text) - 90)):
        before, is_coded = text[: found.start()], bool(re.search("[-_]", found["code"]))
        if found["stop"] and not before.endswith("."):
            if found["open"] and is_coded:
                yield Framed((CLOSING, found["open"], "."), found["code"], f"{before}.")
        elif not before or before.endswith("."):
            yield Framed((CLOSING, found["open"], ""), found["code"], before)
    for found in _INNER.finditer(text):
        before = text[: found.start()]
        if BINDING.fullmatch(before[-20:].rpartition(" ")[2]):
            yield Framed((INNER, found["open"]), found["code"], before + text[found.end() :])


def _counts_up(codes: Sequence[str]) -> bool:
    numbers = [(series_of(code), list(map(int, _DIGITS.findall(code)))) for code in codes]
    return sum(a[0] == b[0] and a < b for a, b in pairwise(numbers)) >= len(codes) * 0.6


class Frames:
    """`known` are the codes that already open an entry in a form that needs no learning."""

    def __init__(self, lines: Sequence[str], known: Set[str]) -> None:
        self.learned: set[tuple[str, ...]] = set()
        places = defaultdict(list)
        for place, line in enumerate(lines):
            if _DIGITS.search(line) and _DIGITS.search(text := without_marker(line)):
                for framed in (*_at_the_start(text), *_further_on(text)):
                    if not NO_IDENTIFIER.match(framed.code):
                        places[framed.frame].append((place, framed))
        recurring = {frame: found for frame, found in places.items() if len(found) >= _REPEATS}
        demands = [obliges(line) for line in lines] if recurring else []
        for frame, found in recurring.items():
            codes = [framed.code for _, framed in found]
            new = set(codes) - known
            if len(new) < max(_REPEATS, len(codes) * 0.45, len(known - set(codes)) + 1):
                continue
            if frame[0] in (CLOSING, INNER):
                is_own = len(new) >= max(len(codes) * 0.8, sum(demands) / 2)
                is_own &= sum(bool(framed.rest) for _, framed in found) * 2 > len(found)
            else:
                beside = sum(any(demands[place : place + _REACH]) for place, _ in found)
                is_own = beside * 2 >= len(new) or (frame[0] != LEADING and _counts_up(codes))
                is_own &= len(new) * 5 >= sum(demands) or frame[0] == WORDED
            if is_own:
                self.learned.add(frame)

    def _own(self, found: Iterator[Framed]) -> Framed | None:
        own = (framed for framed in found if framed.frame in self.learned)
        return next((framed for framed in own if not NO_IDENTIFIER.match(framed.code)), None)

    def opening(self, text: str) -> Framed | None:
        return self._own(_at_the_start(text)) if self.learned else None

    def within(self, text: str) -> Framed | None:
        return self._own(_further_on(text)) if self.learned else None

    def is_cut_off(self, line: str) -> bool:
        """Whether the identifier at a statement's end has been wrapped to a line of its own."""
        return bool((framed := self.within(line)) and not framed.rest.strip("."))
