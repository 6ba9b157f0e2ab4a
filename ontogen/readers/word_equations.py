"""A Word equation on one line, so that no fraction, power, limit or bracket is lost."""

import re
import unicodedata

from ontogen.readers.archives import Element, local_name
from ontogen.readers.runs import Script, overlined, scripted

_UNREAD = ("Pr", "del", "moveFrom")
_ONE_TERM = re.compile(r"[\w.,\u0300-\u036f]*|\([^()]*\)")
_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ff]")


def _setting(element: Element, name: str, default: str) -> str:
    found = element.find(f"{{*}}{local_name(element)}Pr/{{*}}{name}")
    return default if found is None else str(next(iter(found.values()), ""))


def _grouped(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _scripts(below: str, above: str) -> str:
    pairs = ((below, Script.LOWERED), (above, Script.RAISED))
    return "".join(scripted(text, script, before="x") for text, script in pairs if text)


def _limits(below: str, above: str) -> str:
    return "".join(sign + _grouped(text) for sign, text in (("_", below), ("^", above)) if text)


def _sequence(element: Element) -> str:
    """Juxtaposed digits would make another number: 2 followed by ½ is not 21/2."""
    text = ""
    for child in element:
        piece = equation_text(child)
        is_open = local_name(child) == "f" or _follows_structure(child)
        text += " " * (is_open and text[-1:].isalnum() and piece[:1].isalnum()) + piece
    return text


def _follows_structure(element: Element) -> bool:
    before = element.getprevious()
    return before is not None and local_name(before) in ("f", "sSup", "sSub", "sSubSup", "nary")


def equation_text(element: Element) -> str:
    name = local_name(element)
    if name == "t":
        return _MATH_LETTER.sub(lambda c: unicodedata.normalize("NFKC", c[0]), element.text or "")
    if name.endswith(_UNREAD):
        return ""

    def every(tag: str) -> list[str]:
        return [_sequence(child) for child in element.iterchildren(f"{{*}}{tag}")]

    def part(tag: str) -> str:
        return "".join(every(tag))

    match name:
        case "f":
            return f"{_grouped(part('num'))}/{_grouped(part('den'))}"
        case "sSup" | "sSub" | "sSubSup":
            return _grouped(part("e")) + _scripts(part("sub"), part("sup"))
        case "sPre":
            return _scripts(part("sub"), part("sup")) + part("e")
        case "rad":
            return f"{_scripts('', part('deg'))}√({part('e')})"
        case "d":
            inner = _setting(element, "sepChr", "|").join(every("e"))
            return _setting(element, "begChr", "(") + inner + _setting(element, "endChr", ")")
        case "nary":
            return f"{_setting(element, 'chr', '∫')}{_limits(part('sub'), part('sup'))} {part('e')}"
        case "limLow":
            return part("e") + _limits(part("lim"), "")
        case "limUpp":
            return part("e") + _limits("", part("lim"))
        case "func":
            argument = part("e")
            return part("fName") + (argument if argument.startswith("(") else f"({argument})")
        case "bar" if _setting(element, "pos", "bot") == "top":
            return overlined(part("e"))
        case "acc":
            accent = _setting(element, "chr", "\u0302")
            return overlined(part("e")) if accent in "\u0304\u0305" else part("e") + accent
        case "m":
            rows = element.iterchildren("{*}mr")
            return "; ".join(", ".join(map(_sequence, row)) for row in rows)
        case "eqArr":
            return "; ".join(every("e"))
    return _sequence(element)
