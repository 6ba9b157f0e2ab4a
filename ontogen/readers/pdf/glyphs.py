"""Mends the characters that a PDF's fonts do not name."""

import re
from collections.abc import Sequence, Set

from ontogen.language.tokens import LETTERS
from ontogen.readers.decoding import plain_characters
from ontogen.readers.pdf.layout import Word
from ontogen.readers.runs import from_font
from ontogen.readers.wording import FUNCTION_WORDS

UNKNOWN = "\ufffd"
# How PDFium marks a hyphen at the end of a line.
HYPHEN = "\x02"
ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}

_ENOUGH_WORDS = 40
_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
# TeX's two font encodings keep the ligatures in these places.
_CODES = dict(zip([*range(11, 16), *range(27, 32)], _LIGATURES * 2, strict=True))
_SPELLINGS = str.maketrans(
    {HYPHEN: "-", "\u00ad": "-", "\u2010": "-", "\uf001": "fi", "\uf002": "fl", "μ": "µ"}
    | {"\x10": "“", "\x11": "”", "\x12": "„", "\x15": "–", "\x16": "—", "\x88": "•"}
    | {chr(code): ligature for code, ligature in _CODES.items()}
)
_TEX_FRAMES = {"d": "⌈", "e": "⌉", "b": "⌊", "c": "⌋"}
_UNNAMED = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uefff\ufffe]")
_PRIVATE = re.compile("[\uf020-\uf0ff]")
_BROKEN_WORD = re.compile(rf"(?<![^\W\d_])([^\W\d_]*){UNKNOWN}([^\W\d_]*)")
# What surrounds the ligature in words that do not have fi.
_CONTEXTS = {
    "ffi": r"(?:e|su|o|tra|di|a)_(?:c|x|n|z|rm)",
    "ffl": r"(?:^o|ba|mu|shu)_(?:ine|e)",
    "ff": r"(?:^o|sto|gri|schi|sta)_(?:s|e|$)|(?:di|bu|su|^a|^e|ö|tre|scha)_(?:e|n|or|t|u)",
    "fl": r"_(?:a|o|u|ä|ü|ex|ect|ight|ic[hk]|ip|eet|y|eg|ie[ßs]s?[et]|ikt)",
}


def glyphs(text: str, font: str) -> str:
    """PDFium gives a font's own code for a character that the font does not name."""
    if text in _TEX_FRAMES and "CMSY" in font:
        return _TEX_FRAMES[text]
    if text.isascii() and text.isprintable():
        return text
    # Word for Mac names its one hyphen as three characters.
    text = text.replace("\u00ad\u2010", "").replace("\u2010\u00ad", "")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _PRIVATE.sub(lambda found: from_font(found[0], font), text.translate(_SPELLINGS))
    return plain_characters(_UNNAMED.sub(UNKNOWN, text))


def blank_if_garbled(words: Sequence[Word]) -> None:
    """The codes of a font that names no characters may be the usual ones, or mean nothing."""
    pieces = LETTERS.findall(" ".join(word.text for word in words).lower())
    known = sum(len(piece) > 2 and piece in FUNCTION_WORDS for piece in pieces)
    if len(pieces) >= _ENOUGH_WORDS and known * 50 < len(pieces):
        for word in words:
            word.text = UNKNOWN * len(word.text)


def mend(text: str, words: Set[str]) -> str:
    """An unnamed glyph inside a word is a ligature: the document's other words say which."""

    def restore(found: re.Match[str]) -> str:
        before, after = found[1].lower(), found[2].lower()
        if len(before + after) < 2 and before != "o":
            return found[0]
        known = (ligature for ligature in _LIGATURES if before + ligature + after in words)
        likely = (
            name for name, around in _CONTEXTS.items() if re.search(around, f"{before}_{after}")
        )
        return found[1] + (next(known, None) or next(likely, "fi")) + found[2]

    return _BROKEN_WORD.sub(restore, text) if UNKNOWN in text else text
