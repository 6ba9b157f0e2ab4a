"""Mends the characters that a PDF's fonts do not name."""

import re
from collections.abc import Set

from ontogen.readers.decoding import from_symbol_font, plain_characters

UNKNOWN = "\ufffd"

_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
# TeX's two font encodings keep the ligatures in these places; Adobe's has only fi and fl.
_CODES = dict(
    zip([*range(11, 16), *range(27, 32), 174, 175], [*_LIGATURES * 2, "fi", "fl"], strict=True)
)
_PRIVATE = {"\u00ad": "-", "\u2010": "-", "\uf001": "fi", "\uf002": "fl"}
_UNNAMED = re.compile(r"\(cid:(\d+)\)|[\x00-\x08\x0b-\x1f\ue000-\uefff\ufffd]")
_BROKEN_WORD = re.compile(rf"(?<![^\W\d_])([^\W\d_]*){UNKNOWN}([^\W\d_]*)")
# What surrounds the ligature in words that do not have fi.
_CONTEXTS = {
    "ffi": r"(?:e|su|o|tra|di|a)_(?:c|x|n|z|rm)",
    "ffl": r"(?:^o|ba|mu|shu)_(?:ine|e)",
    "ff": r"(?:^o|sto|gri|schi|sta)_(?:s|e|$)|(?:di|bu|su|^a|^e|ö|tre|scha)_(?:e|n|or|t|u)",
    "fl": r"_(?:a|o|u|ä|ü|ex|ect|ight|ic[hk]|ip|eet|y|eg|ie[ßs]s?[et]|ikt)",
}
_LOOSE_ACCENT = re.compile("¨([aouAOU])")


def glyph(text: str) -> str:
    if unnamed := _UNNAMED.fullmatch(text):
        return _CODES.get(int(unnamed[1]) if unnamed[1] else ord(text), UNKNOWN)
    return _PRIVATE.get(text) or plain_characters(from_symbol_font(text, private_only=True))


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

    text = _BROKEN_WORD.sub(restore, text) if UNKNOWN in text else text
    return plain_characters(_LOOSE_ACCENT.sub("\\1\u0308", text))
