"""Works out the automatic numbers of a Word document, which its file does not contain."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from ontogen.readers.archives import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def setting(element: Element | None, *path: str) -> str | None:
    """The `w:val` at the end of a path. An element without one switches something on."""
    for step in path:
        element = None if element is None else next(element.iterchildren(W + step), None)
    return None if element is None else str(element.get(f"{W}val", "1"))


@dataclass(frozen=True)
class _Level:
    pattern: str = ""
    format: str = "decimal"
    start: int = 1
    style: str | None = None
    is_legal: bool = False
    restarts_after: int = 9


def _levels(parent: Element) -> dict[int, _Level]:
    return {
        int(level.get(f"{W}ilvl", 0)): _Level(
            setting(level, "lvlText") or "",
            _format(level),
            int(setting(level, "start") or 0),
            setting(level, "pStyle"),
            setting(level, "isLgl") in ("1", "true", "on"),
            int(setting(level, "lvlRestart") or 9),
        )
        for level in parent.iter(f"{W}lvl")
    }


def _format(level: Element) -> str:
    """A custom format, such as "001, 002, 003, ...", is given by example."""
    found = next(level.iter(f"{W}numFmt"), None)
    return "decimal" if found is None else str(found.get(f"{W}format") or found.get(f"{W}val"))


def written_number(number: int, number_format: str) -> str:
    if number_format.endswith("Letter") and 0 < number < 1000:
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif number_format.endswith("Roman") and 0 < number < 4000:
        text = ""
        for value, letters in _ROMAN:
            count, number = divmod(number, value)
            text += letters * count
    elif example := re.match(r"0+1", "01" if number_format == "decimalZero" else number_format):
        text = str(number).zfill(len(example[0]))
    else:
        text = "" if number_format == "none" else str(number)
    return text.upper() if number_format.startswith("upper") else text


class Numbering:
    """Lists that share an abstract definition count on together, unless one restarts."""

    def __init__(self, root: Element | None) -> None:
        self._lists: dict[str, tuple[str, dict[int, _Level]]] = {}
        self._restarts: set[tuple[str, int]] = set()
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        if root is None:
            return
        abstracts = {a.get(f"{W}abstractNumId"): a for a in root.iterfind(f"{W}abstractNum")}
        by_style = {setting(a, "styleLink"): key for key, a in abstracts.items()}
        for instance in root.iterfind(f"{W}num"):
            list_id, key = instance.get(f"{W}numId"), setting(instance, "abstractNumId")
            if linked := setting(abstracts.get(key), "numStyleLink"):
                key = by_style.get(linked, key)
            levels = (_levels(abstracts[key]) if key in abstracts else {}) | _levels(instance)
            for override in instance.iterfind(f"{W}lvlOverride"):
                depth = int(override.get(f"{W}ilvl", 0))
                if (start := setting(override, "startOverride")) and depth in levels:
                    levels[depth] = replace(levels[depth], start=int(start))
                    self._restarts.add((list_id, depth))
            self._lists[list_id] = (str(key), levels)

    def next_label(self, list_id: str, depth: int | None, style: str | None) -> str:
        key, levels = self._lists.get(list_id, ("", {}))
        if depth is None:
            depth = next((n for n, level in levels.items() if style and level.style == style), 0)
        if depth not in levels:
            return ""
        counts, level = self._counts[key], levels[depth]
        if (list_id, depth) in self._restarts:
            self._restarts.remove((list_id, depth))
            counts.pop(depth, None)
        counts[depth] = counts.get(depth, level.start - 1) + 1
        for other, definition in levels.items():
            if other < depth:
                counts.setdefault(other, definition.start)
            elif other > depth and depth < definition.restarts_after:
                counts.pop(other, None)
        if level.format == "bullet":
            return "-"

        def number(found: re.Match[str]) -> str:
            shown = levels.get(int(found[1]) - 1, _Level())
            count = counts.get(int(found[1]) - 1, shown.start)
            return written_number(count, "decimal" if level.is_legal else shown.format)

        return re.sub(r"%([1-9])", number, level.pattern).strip()
