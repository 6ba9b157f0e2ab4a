"""Turns runs of formatted characters into the text that their author sees, for every format."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple


class Script(Enum):
    LEVEL = auto()
    RAISED = auto()
    LOWERED = auto()


class Run(NamedTuple):
    """Characters of one look. With a symbol `font`, `text` holds that font's codes."""

    text: str
    script: Script = Script.LEVEL
    font: str = ""
    struck: bool = False
    hidden: bool = False
    overlined: bool = False
    bold: bool = False
    italic: bool = False
    size: float = 0


class Shown(NamedTuple):
    """The text that stands, and the stretches that were struck through or hidden within it.

    If no text stands, `text` is all of it, and `is_struck` or `is_hidden` says why.
    """

    text: str
    struck: str = ""
    hidden: str = ""
    is_struck: bool = False
    is_hidden: bool = False


# Where a picture or an embedded file stands inside a sentence.
OBJECT_MARK = "[object]"
_OBJECT = re.compile(re.escape(OBJECT_MARK))

_DIGITS = {
    Script.RAISED: str.maketrans("0123456789-−–+()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺⁽⁾"),
    Script.LOWERED: str.maketrans("0123456789-−–+()", "₀₁₂₃₄₅₆₇₈₉₋₋₋₊₍₎"),
}
_SIGNS = {Script.RAISED: "^", Script.LOWERED: "_"}
_WHOLE_NUMBER = re.compile(r"\(?[-−–+]? ?[0-9]+[-+]?\)?|[-−–+]")
_ONE_TERM = re.compile(r"[-−–+]?\w+(?:[.,]\w+)*")
_ORDINAL = re.compile(r"[0-9](?:st|nd|rd|th)", re.IGNORECASE)
# A raised or lowered stretch that is longer is small print, not an exponent or an index.
_LONGEST_SCRIPT = 30

_SYMBOL_FONT = re.compile(
    r"(?:[A-Z]{6}\+)?(symbol|webdings|wingdings)[ -]?([23]?)(?:mt|ps|regular)?(?:,.*)?", re.I
)
_PRIVATE_CODES = 0xF000
_PRIVATE = re.compile("[\uf020-\uf0ff]")
# Word's bullets, arrows and ticks, for text that has lost its font. Other codes are Symbol's.
_USUALLY_WINGDINGS = (0xA7, 0xE0, 0xE7, 0xE8, 0xFC, 0xFD, 0xFE)
# The spellings that people type, in place of characters that few fonts have.
_TYPED = str.maketrans("μ−🞎🞏🞐🗹🗷🗶🗸🗴⮚", "µ-☐☐☐☑☒✗✓✗➢")
_ARROWS = {"RIGHTWARDS": "→", "LEFTWARDS": "←", "UPWARDS": "↑", "DOWNWARDS": "↓"}
_OVERLINE = "\u0305"


def _familiar(character: str) -> str:
    words = unicodedata.name(character, "").split()
    if ord(character) > 0xFFFF and "ARROW" in words:
        return next((_ARROWS[word] for word in words if word in _ARROWS), character)
    return character.translate(_TYPED)


@cache
def _codes(family: str) -> dict[int, str]:
    from mammoth.docx.dingbats import dingbats

    return {code: _familiar(chr(c)) for (name, code), c in dingbats.items() if name == family}


@cache
def _table(family: str) -> dict[int, str]:
    """Office writes a symbol as its font's code, often moved into Unicode's private area."""
    if family:
        return _codes(family) | {_PRIVATE_CODES + n: c for n, c in _codes(family).items()}
    guessed = _codes("Symbol") | {code: _codes("Wingdings")[code] for code in _USUALLY_WINGDINGS}
    return {_PRIVATE_CODES + code: character for code, character in guessed.items()}


@lru_cache(maxsize=256)
def _family(font: str) -> str:
    found = _SYMBOL_FONT.fullmatch(font.strip())
    return f"{found[1].title()} {found[2]}".strip() if found else ""


def from_font(text: str, font: str = "") -> str:
    """The characters that a font shows for a text. Most fonts show the text itself."""
    if family := font and _family(font):
        return text.translate(_table(family))
    if text.isascii():
        return text
    return _PRIVATE.sub(lambda found: found[0].translate(_table("")), text)


def scripted(text: str, script: Script, before: str, after: str = "") -> str:
    """A raised or lowered stretch between the characters `before` and `after`: ⁻⁹, ^n, _max."""
    core = text.strip()
    if _WHOLE_NUMBER.fullmatch(core):
        return text.replace(core, core.replace(" ", "").translate(_DIGITS[script]))
    if script is Script.RAISED and core == "o" and (not before.isalpha() or after in ("C", "F")):
        return text.replace(core, "°")
    is_mark = core == "TM" or not any(map(str.isalnum, core)) or _ORDINAL.fullmatch(before + core)
    if is_mark or not before.strip() or len(core) > _LONGEST_SCRIPT:
        return text
    space_after = text[len(text.rstrip()) :]
    is_plain = _ONE_TERM.fullmatch(core) and (space_after or not after.isalnum())
    is_bracketed = core[0] == "(" and core.find(")") == len(core) - 1
    return _SIGNS[script] + (core if is_plain or is_bracketed else f"({core})") + space_after


def overlined(text: str) -> str:
    """A bar over a signal's name negates it."""
    return "".join(c if c.isspace() else c + _OVERLINE for c in text)


def _characters(run: Run) -> str:
    text = from_font(run.text, run.font)
    return overlined(text) if run.overlined else text


def text_of(runs: Iterable[Run]) -> str:
    """All the runs' text, struck and hidden or not."""
    stretches = [
        (script, "".join(map(_characters, group)))
        for script, group in groupby((run for run in runs if run.text), lambda run: run.script)
    ]
    pieces = [text for _, text in stretches]
    for place, (script, text) in enumerate(stretches):
        if script is not Script.LEVEL:
            base = pieces[place - 1].rstrip(" ") if place else ""
            after = "".join(pieces[place + 1 : place + 2])[:1]
            pieces[place] = scripted(text, script, base[-1:], after)
            # A script belongs to what stands before it, also after a stray space.
            if place and pieces[place] != text and "°" not in pieces[place]:
                pieces[place - 1], pieces[place] = base, pieces[place].lstrip(" ")
    return "".join(pieces)


def without_loose_objects(text: str) -> str:
    """An object that a sentence needs keeps its mark; an icon or a figure beside it does not."""

    def mark(found: re.Match[str]) -> str:
        before = text[max(found.start() - 100, 0) : found.start()].replace(OBJECT_MARK, "").split()
        after = text[found.end() : found.end() + 100].lstrip(" ")[:1]
        is_awaited = len(before) > 1 and not before[-1].endswith((".", "!", "?"))
        # An icon touches the word that it stands for.
        if after.isalnum() and text[found.end()] != " ":
            return "" if after.isupper() or not before else found[0]
        return found[0] if is_awaited or after.islower() or after in set("=<>≤≥") else ""

    return _OBJECT.sub(mark, text) if OBJECT_MARK in text else text


def _stretches(runs: Sequence[Run], struck: bool, hidden: bool) -> str:
    groups = groupby(runs, lambda run: (run.struck and not run.hidden, run.hidden))
    texts = (text_of(group).strip() for look, group in groups if look == (struck, hidden))
    return " … ".join(filter(None, texts))


def shown(runs: Sequence[Run]) -> Shown:
    """What a paragraph or a cell says once struck and hidden words are taken out."""
    if len(runs) == 1 and runs[0].script is Script.LEVEL and not (runs[0].struck or runs[0].hidden):
        return Shown(_characters(runs[0]))
    kept = [run for run in runs if not (run.struck or run.hidden)]
    text = text_of(kept)
    if len(kept) == len(runs):
        return Shown(text)
    struck, hidden = _stretches(runs, True, False), _stretches(runs, False, True)
    whole = text_of(runs)
    # Authors strike a requirement's sentence and leave its identifier.
    left = text.strip(" \t\n.")
    is_label = len(left.split()) == 1 and whole.lstrip().startswith(left) and len(whole.split()) > 2
    if (struck or hidden) and (
        left in ("", OBJECT_MARK) or (is_label and any(map(str.isdigit, left)))
    ):
        return Shown(whole, is_struck=bool(struck), is_hidden=not struck)
    return Shown(re.sub("  +", " ", text), struck, hidden)
