"""Fingerprints, by which a decision knows the wording that it was made for.

Users keep them in their edits files, so they are part of the file format. That is why nothing here
draws on the tokens or the unit table of `language`, which change from release to release.
"""

import re
import unicodedata
from functools import lru_cache

from ontogen.rdf.terms import digest

UNKNOWN_TEXT = "-"

# The length tells the two kinds apart.
_LENGTH, _EXACT_LENGTH = 10, 8
_UNWRITTEN = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_SAME_SIGNS = str.maketrans("‐‑‒–—−’′″“”„μ", '------\'\'""""µ', "\u00ad\u200b\ufeff")
_UNIT = (
    r"(?:[pnµumcdhkgt]|[kmgt]i)?"
    r"(?:[abcfghjklmnstvwω]|wh|ws|va|var|ah|as|ohm|hz|pa|bar|nm|sv|ev|bits?|bps|bytes?|bd|rad)"
    r"(?![^\W\d²³])"
)
_UNIT_ANYWHERE = (
    r"(?:m(?:[wvajnsω]|wh|va|ah|ohm|hz|pa)|nm|[kmgt]i?b(?:its?|ps|ytes?)?)(?![^\W\d²³])"
)
_PIECE = re.compile(
    r"(?P<number>(?:(?<![^\W\d])- ?|(?<![\w.])\.)?\d+(?:[.,:']\d+)*+(?:['\"](?= ?\d))?)"
    rf"(?:[ -]?(?P<unit>{_UNIT}(?: ?[/·*] ?{_UNIT})*))?"
    rf"|(?P<lone_unit>{_UNIT_ANYWHERE})"
    r"|(?P<word>[^\W\d_]+)"
    r"|(?P<negation>!(?==)|(?<!\w)!(?=[\w(]))"
    r"|(?P<sign>[^\w\s])",
    re.IGNORECASE,
)
_MEANINGFUL = "%‰&/*#§·"
# Brackets that group a condition or a formula, or bound an interval.
_GROUPING = re.compile(r"\b(?:and|or|und|oder)\b|[+*<>=&|]|\d ?[;,] ?-?\d", re.IGNORECASE)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def fingerprint(*texts: str) -> str:
    """One word a text. Punctuation, case and spacing count only in numbers and units."""
    return " ".join(map(_mark, texts))


def exact_fingerprint(text: str) -> str:
    """The fingerprint of version 1 and of snapshots, which ignores white space alone."""
    return digest(_written(text))[:_EXACT_LENGTH]


def is_exact(mark: str) -> bool:
    return len(mark) == _EXACT_LENGTH


def marks_like(mark: str, text: str) -> set[str]:
    """The fingerprints of the same kind as `mark` that stand for this wording."""
    if not is_exact(mark):
        return {_mark(text)}
    # An exact one cannot be undone, but the commonest change can be tried.
    bare = text.rstrip().removesuffix(".")
    return set(map(exact_fingerprint, (text, bare, f"{bare}.")))


def fits(mark: str, text: str) -> bool:
    return mark in marks_like(mark, text)


def _written(text: str) -> str:
    return tidy(_UNWRITTEN.sub(" ", text))


@lru_cache(maxsize=1 << 16)
def _mark(text: str) -> str:
    text = _written(text).translate(_SAME_SIGNS)
    signs = _MEANINGFUL + ("()[]" if _brackets_group(text) else "")
    return digest("".join(_essence(piece, signs) for piece in _PIECE.finditer(text)))[:_LENGTH]


def _brackets_group(text: str) -> bool:
    return any(map(_GROUPING.search, re.findall(r"[(\[]([^()\[\]]*)", text)))


def _essence(piece: re.Match[str], signs: str) -> str:
    if sign := piece["sign"]:
        return sign if sign in signs or unicodedata.category(sign)[0] == "S" else ""
    if word := piece["word"] or piece["negation"]:
        return word.casefold()
    # The bars keep 1 000 from 1000, and the m of "5 m s" from the ms of "5 ms".
    number, unit = piece["number"], piece["unit"] or piece["lone_unit"]
    return f"|{number or ''}|{unit or ''}|".replace(" ", "")
