"""The runs of a Word paragraph, each with the look that its styles and its own settings give it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from ontogen.readers import limits
from ontogen.readers.archives import Element, local_name
from ontogen.readers.runs import OBJECT_MARK, Run, Script, from_font
from ontogen.readers.word_equations import equation_text
from ontogen.readers.word_numbering import W, setting

OFF = (None, "0", "false", "off")

_UNREAD = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "txbxContent"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OBJECTS = frozenset({"object", "drawing", "pict", "AlternateContent"})
_SCRIPTS = {"superscript": Script.RAISED, "subscript": Script.LOWERED}
# These fields have no stored result: Word draws them from their instruction.
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL +(\d{1,5})(?: +\\f *"([^"]*)")?', re.IGNORECASE)
_OVERLINE_FIELD = re.compile(r"\s*EQ +\\x *\\to *\((.*)\)", re.IGNORECASE)
# In half points. Documents converted from PDF shift ordinary text by less.
_LEAST_LIFT = 3

_Settings = dict[str, str]


def _shows_prompt(control: Element) -> bool:
    """An empty content control holds "Click or tap here to enter text"."""
    return setting(control, "sdtPr", "showingPlcHdr") not in OFF


def children(parent: Element, *names: str) -> Iterator[Element]:
    """Looks through content controls, insertions and other wrappers."""
    for child in parent:
        if (name := local_name(child)) in names:
            yield child
        elif name not in _UNREAD:
            yield from children(child, *names)


@lru_cache(maxsize=256)
def _half_points(measure: str) -> float:
    found = re.fullmatch(r"(-?\d+(?:\.\d+)?)(pt)?", measure)
    return float(found[1]) * (2 if found[2] else 1) if found else 0


def _settings(properties: Element | None) -> _Settings:
    found = {}
    for child in () if properties is None else properties:
        if (name := local_name(child)) != "rFonts":
            found[name] = child.get(f"{W}val", "1")
            continue
        for letters in ("ascii", "hAnsi"):
            if font := child.get(f"{W}{letters}Theme") or child.get(W + letters):
                found[letters] = font
    return found


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall(f"{W}style")
        self._styles = {style.get(f"{W}styleId"): style for style in styles}
        plain = (
            s
            for s in styles
            if s.get(f"{W}type") == "paragraph" and s.get(f"{W}default") not in OFF
        )
        self.default: str | None = next((style.get(f"{W}styleId") for style in plain), None)
        self._base = _settings(None if root is None else root.find(f"{W}docDefaults//{W}rPr"))
        self.setting, self._inherited = cache(self._setting), cache(self._inherit)

    def _chain(self, style_id: str | None) -> list[Element]:
        chain: list[Element] = []
        while (style := self._styles.get(style_id)) is not None and len(chain) < limits.XML_DEPTH:
            chain.append(style)
            style_id = setting(style, "basedOn")
        return chain

    def _setting(self, style_id: str | None, *path: str) -> str | None:
        return next(filter(None, (setting(style, *path) for style in self._chain(style_id))), None)

    def _inherit(self, paragraph_style: str | None, run_style: str | None) -> _Settings:
        found = dict(self._base)
        for style in reversed(self._chain(run_style) + self._chain(paragraph_style)):
            found |= _settings(style.find(f"{W}rPr"))
        return found

    def runs(self, paragraph: Element, style: str | None) -> Iterator[Run]:
        """A script may also be made by hand, by lifting text above the paragraph's first words."""
        baseline = None
        prompts = {
            run
            for control in (*paragraph.iterancestors(f"{W}sdt"), *paragraph.iter(f"{W}sdt"))
            if _shows_prompt(control)
            for run in control.iter(f"{W}r")
        }
        instruction = ""
        for run in children(paragraph, "r", "oMath"):
            if local_name(run) == "oMath":
                yield Run(equation_text(run) + " " * _ends_in_fraction(run))
                continue
            own = _settings(run.find(f"{W}rPr"))
            look = self._inherited(style, own.get("rStyle")) | own
            text = "".join(_text(child, look) for child in run)
            for child in run.iterchildren(f"{W}instrText", f"{W}fldChar"):
                if child.get(f"{W}fldCharType") == "end":
                    yield from _drawn_field(instruction)
                instruction = (
                    instruction + (child.text or "") if child.tag == f"{W}instrText" else ""
                )
            height = _half_points(look["position"]) if "position" in look else 0
            if baseline is None and text.strip():
                baseline = height
            lift = 0 if OBJECT_MARK in text else height - (baseline or 0)
            by_hand = Script.RAISED if lift > 0 else Script.LOWERED
            yield Run(
                text,
                _SCRIPTS.get(look.get("vertAlign", ""))
                or (by_hand if abs(lift) >= _LEAST_LIFT else Script.LEVEL),
                struck=look.get("strike") not in OFF or look.get("dstrike") not in OFF,
                hidden=look.get("vanish") not in OFF or run in prompts,
                bold=look.get("b") not in OFF,
                italic=look.get("i") not in OFF,
                size=_half_points(look.get("sz", "")) / 2,
            )


def _ends_in_fraction(equation: Element) -> bool:
    """A unit right after it would read as part of the denominator."""
    following = "" if equation.getnext() is None else "".join(equation.getnext().itertext())
    return len(equation) > 0 and local_name(equation[-1]) == "f" and following[:1].isalnum()


def _drawn_field(instruction: str) -> Iterator[Run]:
    if symbol := _SYMBOL_FIELD.match(instruction):
        yield Run(chr(int(symbol[1])), font=symbol[2] or "")
    elif barred := _OVERLINE_FIELD.match(instruction):
        yield Run(barred[1], overlined=True)


def _text(element: Element, look: _Settings) -> str:
    name = local_name(element)
    if name == "t":
        text, ascii_font, other_font = element.text or "", look.get("ascii"), look.get("hAnsi")
        if text.isascii() or ascii_font == other_font:
            return from_font(text, ascii_font or "")
        # Word takes the font for ASCII and the one for other letters from two settings.
        fonts = (ascii_font if c.isascii() else other_font or ascii_font for c in text)
        return "".join(from_font(c, font or "") for c, font in zip(text, fonts, strict=True))
    if name == "sym":
        return from_font(chr(int(element.get(f"{W}char", "20"), 16)), element.get(f"{W}font", ""))
    if name in _OBJECTS:
        is_in_line = element.find(".//{*}anchor") is None and element.find(".//{*}textbox") is None
        return OBJECT_MARK if is_in_line else ""
    if name == "ruby":
        return "".join(t.text or "" for t in element.iterfind(f"{W}rubyBase//{W}t"))
    return _CHARACTERS.get(name, "")
