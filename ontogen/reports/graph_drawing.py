"""A graph in Graphviz's DOT language, and its pictures. Users' text stays text in each."""

import html
import os
import textwrap
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ontogen.errors import InputError
from ontogen.outputs import Output
from ontogen.tables import printable

Href = Callable[[str], str]

INK, MUTED = "#1f2933", "#616e7c"
MOST_NODES = 500
_LINE, _LINES = 26, 3
_FONT = "Helvetica,Arial,sans-serif"
# Graphviz keeps its state in global variables.
_GRAPHVIZ = threading.Lock()


@dataclass(frozen=True)
class Drawing:
    """`caption` says what is drawn and what was left out."""

    dot: str
    caption: str
    nodes: int

    def svg(self) -> str:
        """An `<svg>` element, which can stand in a page or in a file of its own."""
        document = self._render("svg").decode()
        return document[document.index("<svg") :]

    def png(self) -> bytes:
        return self._render("png")

    def save(self, name: str | Path | Output, *, force: bool = False) -> None:
        output = name if isinstance(name, Output) else Output(Path(name), force=force)
        match output.suffix:
            case ".svg":
                content = self.svg().encode()
            case ".png":
                content = self.png()
            case ".dot" | ".gv":
                content = self.dot.encode()
            case _:
                raise InputError(f"{output}: a picture's name must end in .svg, .png or .dot.")
        output.write(content)

    def _render(self, kind: str) -> bytes:
        from pygraphviz import AGraph

        with _GRAPHVIZ:
            _load_fonts_quietly()
            return bytes(AGraph(string=self.dot).draw(format=kind, prog="dot"))


@cache
def _load_fonts_quietly() -> None:
    """The Fontconfig in pygraphviz's wheel complains, once, of a newer system's settings."""
    from pygraphviz import AGraph

    standard_error = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        AGraph(string="digraph { word }").draw(format="svg", prog="dot")
    finally:
        os.dup2(standard_error, 2)
        os.close(standard_error)


class Sketch:
    """Collects nodes and edges. `href` gives the address to which a node's IRI links."""

    def __init__(self, href: Href | None, **layout: str) -> None:
        self._href = href
        self._numbers: dict[str, int] = {}
        self._lines = [
            f"graph [{_attributes(fontname=_FONT, fontcolor=INK, pad='0.2', pack='18', **layout)}]",
            f"node [{_attributes(fontname=_FONT, fontcolor=INK, fontsize='11', shape='box')} "
            f"{_attributes(style='rounded,filled', color='#9aa5b1', height='0.3')}]",
            f"edge [{_attributes(color=MUTED, arrowsize='0.7')}]",
        ]

    def node(self, iri: str, label: str, detail: str = "", marked: bool = False) -> None:
        lines = textwrap.wrap(label, _LINE, max_lines=_LINES, placeholder=" …") or [" "]
        content = "<BR/>".join(map(markup, lines))
        if detail:
            content += f'<FONT COLOR="{MUTED}" POINT-SIZE="9">  {markup(detail)}</FONT>'
        style = {"fillcolor": "#cfe3fa" if marked else "#f5f7fa", "tooltip": label[:200]}
        if self._href:
            style["href"] = self._href(iri)
        self._numbers[iri] = len(self._numbers)
        self._lines.append(f"n{self._numbers[iri]} [label=<{content}> {_attributes(**style)}]")

    def edge(self, tail: str, head: str, **style: str) -> None:
        ends = f"n{self._numbers[tail]} -> n{self._numbers[head]}"
        self._lines.append(f"{ends} [{_attributes(**style)}]")

    def finish(self, caption: str, legend: Sequence[str]) -> Drawing:
        """`legend` is lines of markup."""
        rows = "".join(f"<TR><TD>{row}</TD></TR>" for row in (f"<B>{markup(caption)}</B>", *legend))
        label = f'fontsize=11 label=<<TABLE BORDER="0" CELLPADDING="3">{rows}</TABLE>>'
        body = "".join(f"  {line}\n" for line in (*self._lines, label))
        return Drawing(f"digraph ontogen {{\n{body}}}\n", caption, len(self._numbers))


def check_limit(limit: int) -> None:
    if not 2 <= limit <= MOST_NODES:
        raise InputError(
            f"The limit must be from 2 to {MOST_NODES} nodes. Name a concept to see more of a part."
        )


def markup(text: str) -> str:
    """Graphviz reads entities, and escapes such as \\N, in labels, tooltips and addresses."""
    return html.escape(" ".join(printable(text).split())).replace("\\", "\\\\")


def _attributes(**values: str) -> str:
    if "tooltip" in values:
        # Graphviz unescapes a tooltip twice.
        values["tooltip"] = values["tooltip"].replace("\\", "\\\\")
    return " ".join(f'{name}="{markup(value)}"' for name, value in values.items())
