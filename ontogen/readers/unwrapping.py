"""Joins the lines of a text file or a PDF page into paragraphs."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from itertools import pairwise

from ontogen.readers import wording
from ontogen.readers.model import Paragraph
from ontogen.readers.wording import FUNCTION_WORDS, ends_sentence, first_word, obliges

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_CONJUNCTIONS = frozenset("and or und oder bzw. sowie".split())
_ARTICLES = frozenset("The An Der Die Das Ein Eine".split())
_SHORTEST_CUT_WORD = 12
_PLURAL_ENDING = re.compile(r"\((?:s|en|n)\)")
_COMPOUND_STARTS = frozenset("non self multi semi anti on off high low real end cross fail".split())
_UNFINISHED = re.compile(
    r"\b(?:(?:e\.g|i\.e|z\. ?B|d\. ?h|bzw|ca|max|min|inkl|vgl|ggf|Nr|Abs|Fig)\."
    r"|Nummer|Absatz|Satz)$"
)


@dataclass(frozen=True, slots=True)
class Line:
    """`apart`: space stands above it. `runs_on`: the layout says that it continues the line above.

    `wraps`: its first word would not have fitted on the line above.
    """

    text: str
    number: int
    apart: bool = False
    wraps: bool = False
    runs_on: bool = False
    is_heading: bool = False
    indent: int = 0


def vocabulary(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(word for text in texts for word in _WORD.findall(text.lower()))


def breaks_off(text: str) -> bool:
    """Whether a line plainly stops in the middle of a sentence."""
    last = text[-40:].rsplit(maxsplit=1)[-1]
    return (
        last in FUNCTION_WORDS
        or last in _ARTICLES
        or text.endswith(("-", "("))
        or bool(_UNFINISHED.search(text[-9:]))
    )


def _is_next_demand(above: str, line: Line) -> bool:
    """Whether both lines are requirements, typed without capitals or full stops."""
    is_unwrapped = above[0].islower() or not line.wraps
    return is_unwrapped and line.text[0].islower() and wording.demands_anew(above, line.text)


def _continues(paragraph: list[Line], line: Line, below: str) -> bool:
    above, text, is_first = paragraph[-1].text, line.text, len(paragraph) == 1
    # Wrapping can put a dash or "17)" from the middle of a sentence at the start of a line.
    is_dash = text[:2] in ("- ", "– ") and line.wraps and not line.apart and above[-1].isalnum()
    in_list = wording.is_list_item(paragraph[0].text) or wording.is_list_item(below)
    closes_bracket = line.wraps and not line.apart and above.rfind("(") > above.rfind(")")
    if (is_dash and not in_list) or (closes_bracket and ")" in text[:6]):
        return True
    if line.wraps and _PLURAL_ENDING.match(text) and above[-1].isalpha() and not in_list:
        return True
    if wording.trailing_identifier(above, is_heading=False)[0] and not text[0].islower():
        return False
    if line.apart or wording.is_list_item(text) or wording.CONTENTS_LINE.search(above[-30:]):
        return False
    identifier, rest = wording.leading_identifier(text)
    opening = first_word(text)
    starts_sentence = opening.istitle() and opening.lower() in FUNCTION_WORDS and obliges(text)
    if starts_sentence and not ends_sentence(above) and not line.wraps:
        return False
    clause = wording.CLAUSE_NUMBER.match(text)
    if clause and "." in clause[1] and first_word(text[clause.end() :]).lower() in FUNCTION_WORDS:
        return False
    if own := wording.leading_identifier(paragraph[0].text)[0]:
        is_labelled = bool(identifier) and ":" in text[: len(text) - len(rest)]
        is_sibling = wording.series_of(identifier) == wording.series_of(own)
        if is_labelled and is_sibling:
            return False
        # Wrapping can put a product's name or a cross-reference at the start of a line.
        is_stray = (identifier and not is_sibling) or (clause and not wording.is_title(rest))
        is_open = line.wraps and not ends_sentence(above) and not is_labelled
        if is_stray and is_open and first_word(rest) not in _ARTICLES and not obliges(rest[:60]):
            return True
    if breaks_off(above):
        return not (identifier and obliges(rest) and rest[:1].isupper() and len(identifier) > 4)
    if clause:
        return line.wraps and not ends_sentence(above) and not obliges(text) and "." not in text[:3]
    opens_entry = above.endswith((":", ",", ";", ".")) and wording.IDENTIFIER.match(text)
    if identifier or opens_entry or (wording.labelled_field(text) and text[0].isupper()):
        return False
    if is_first and _is_next_demand(above, line):
        return False
    if text[0].islower():
        return (
            line.wraps or line.runs_on or not (above.endswith((":", ";", ".")) or len(above) < 25)
        )
    if ends_sentence(above) or above.endswith(":"):
        is_aside = wording.labelled_field(paragraph[0].text) and not obliges(paragraph[0].text)
        return line.runs_on and not (is_aside and is_first and wording.SHALL.search(text))
    if is_first and not line.wraps and wording.is_title(above):
        return False
    is_whole = opening in _ARTICLES or wording.PERMITTED.search(text)
    if (starts_sentence or (is_whole and not line.wraps and not line.runs_on)) and obliges(above):
        return False
    return (
        line.wraps or line.runs_on or (obliges(above) and ends_sentence(text) and not obliges(text))
    )


def _is_cut(above: str, below: str, words: Set[str]) -> bool:
    """A word too long for its column is cut with no hyphen; the document has it whole elsewhere."""
    head, tail = _WORD.findall(above[-60:].lower())[-1:], _WORD.match(below)
    is_long = bool(head) and len(head[0]) >= _SHORTEST_CUT_WORD and above[-1].isalpha()
    return is_long and bool(tail and tail[0].islower() and head[0] + tail[0] in words)


def join_wrapped(above: str, below: str, words: Set[str]) -> str:
    """A hyphen at the line's end stays if the document writes the word with one elsewhere."""
    if _PLURAL_ENDING.match(below):
        return above + below
    if _is_cut(above, below, words):
        return above + below
    broken = re.search(r"([^\W\d_]+)-$", above[-50:])
    if not broken or first_word(below) in _CONJUNCTIONS:
        return f"{above} {below}"
    head, tail = broken[1].lower(), re.split(r"[\W\d]", below[:50].lower())[0]
    keeps = not below[0].islower() or broken[1].isupper() or f"{head}-{tail}" in words
    if not keeps and head + tail not in words:
        keeps = head in _COMPOUND_STARTS and len(tail) > 3
    return (above if keeps else above[:-1]) + below


def unwrap(lines: Iterable[Line], words: Set[str]) -> list[Paragraph]:
    groups: list[list[Line]] = []
    for line, below in pairwise([*lines, Line("", 0)]):
        last = groups[-1][-1] if groups else None
        is_alike = last and last.is_heading == line.is_heading
        if last and is_alike and _continues(groups[-1], line, below.text):
            groups[-1].append(line)
        else:
            groups.append([line])
    paragraphs = []
    for first, *rest in groups:
        pieces = [first.text]
        for line in rest:
            joined = join_wrapped(pieces.pop(), line.text, words)
            pieces += [joined[:-100], joined[-100:]]
        paragraphs.append(
            Paragraph(
                "".join(pieces),
                first.number,
                looks_like_heading=first.is_heading,
                indent=first.indent,
            )
        )
    return paragraphs
