"""What an HTML element's tag, style and classes do to the look of its text."""

import re
from collections import defaultdict
from functools import lru_cache

from ontogen.readers.archives import Element
from ontogen.readers.runs import Run, Script

_TAG_STYLES = {
    **dict.fromkeys(("b", "strong", "th"), "font-weight:bold"),
    **dict.fromkeys(("i", "em"), "font-style:italic"),
    **dict.fromkeys(("del", "s", "strike"), "text-decoration:line-through"),
    "sup": "vertical-align:super",
    "sub": "vertical-align:sub",
    "template": "display:none",
}
_SCRIPTS = {"super": Script.RAISED, "sub": Script.LOWERED}
_CLASS_SELECTOR = re.compile(r"([a-z0-9]*)\.([\w-]+)")
_POINTS = {"pt": 1, "px": 0.75}


@lru_cache(maxsize=4096)
def _styled(look: Run, style: str, may_hide: bool = True) -> Run:
    for declaration in style.split(";"):
        name, _, value = (part.strip() for part in declaration.lower().partition(":"))
        value = value.removesuffix("!important").strip()
        if name.startswith("text-decoration"):
            look = look._replace(
                struck=look.struck or "line-through" in value,
                overlined=look.overlined or "overline" in value,
            )
        elif name == "vertical-align" and value in _SCRIPTS:
            look = look._replace(script=_SCRIPTS[value])
        elif name == "font-family":
            look = look._replace(font=value.partition(",")[0].strip("'\" "))
        elif name == "font-weight":
            look = look._replace(bold=value.startswith(("bold", "6", "7", "8", "9")))
        elif name == "font-style":
            look = look._replace(italic=value != "normal")
        elif name == "font-size" and (size := re.fullmatch(r"(\d+(?:\.\d+)?)(pt|px)", value)):
            look = look._replace(size=float(size[1]) * _POINTS[size[2]])
        elif (name, value) == ("display", "none") and may_hide:
            look = look._replace(hidden=True)
    return look


class Looks:
    """Of a style sheet, the rules for a class count: word processors write their formats so."""

    def __init__(self, style_sheet: str = "") -> None:
        self._classes: dict[tuple[str, str], str] = defaultdict(str)
        for rule in re.sub(r"/\*[^*]*\*/|<!--|-->", "", style_sheet).split("}"):
            selectors, _, style = rule.rpartition("{")
            for selector in re.split("[,;]", selectors):
                if found := _CLASS_SELECTOR.fullmatch(selector.strip()):
                    self._classes[found[1], found[2]] += f";{style}"

    def within(self, element: Element, tag: str, look: Run) -> Run:
        if tag in _TAG_STYLES:
            look = _styled(look, _TAG_STYLES[tag])
        if not (own := element.attrib):
            return look
        for name in own.get("class", "").split() if self._classes else ():
            style = self._classes.get(("", name), "") + self._classes.get((tag, name), "")
            # What a style sheet hides, a script or another medium shows.
            look = _styled(look, style, may_hide=False)
        if tag == "font" and "face" in own:
            look = _styled(look, f"font-family:{own['face']}")
        if "hidden" in own:
            look = look._replace(hidden=True)
        return _styled(look, own["style"]) if "style" in own else look
