"""DOCX: paragraphs and tables, read as if every tracked change were accepted."""

import re
from collections.abc import Iterator

from ontogen.readers.archives import Element, local_name, parse_xml
from ontogen.readers.decoding import decoded, reporting_damage, tidy
from ontogen.readers.grid import Grid
from ontogen.readers.model import Block, Paragraph, Reason
from ontogen.readers.office import WORD, Package, relationship_id
from ontogen.readers.run_blocks import flattened, paragraphs_of
from ontogen.readers.runs import Run
from ontogen.readers.word_numbering import Numbering, W, setting
from ontogen.readers.word_runs import Styles, children

_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_BESIDE_THE_BODY = {
    Reason.NOTE: ("footnotes", "endnotes", "comments"),
    Reason.PAGE_MARGIN: ("header", "footer"),
}
_COUNTING_FIELD = re.compile(r"\s*(?:SEQ|AUTONUM|LISTNUM)", re.IGNORECASE)
_WIDEST_TABLE = 64


def word_blocks(content: bytes, name: object, is_embedded: bool = False) -> list[Block]:
    package = Package(content, name, WORD)
    with reporting_damage(name, WORD):
        body = _Body(package, is_embedded)
        blocks = list(body.blocks(body.xml(package.main)))
        for reason, kinds in _BESIDE_THE_BODY.items():
            for part in package.parts(package.main, *kinds):
                root = body.xml(part)
                for note in root if reason is Reason.NOTE else [root]:
                    shown, asides = flattened(list(body.blocks(note)))
                    blocks += [Paragraph(shown.text, left_out=reason)] * bool(shown.text) + asides
        for part in package.parts(package.main, "diagramData"):
            if labels := [label.text for label in package.xml(part).iter("{*}t") if label.text]:
                blocks.append(Paragraph(" | ".join(labels), left_out=Reason.FIGURE))
        return blocks


def _counts_by_field(paragraph: Element) -> bool:
    fields = paragraph.iter(f"{W}instrText", f"{W}fldSimple")
    return any(_COUNTING_FIELD.match(f.get(f"{W}instr") or f.text or "") for f in fields)


def _paragraph_settings(paragraph: Element) -> dict[str, str]:
    """Those of its numbering and of its mark too, but not what a tracked change replaced."""
    properties = paragraph[0] if len(paragraph) and paragraph[0].tag == f"{W}pPr" else ()
    groups = (child if local_name(child) in ("numPr", "rPr") else [child] for child in properties)
    return {local_name(each): each.get(f"{W}val", "1") for group in groups for each in group}


class _Body:
    """A paragraph's or row's `line` is its place among all paragraphs, since Word has no lines."""

    def __init__(self, package: Package, is_embedded: bool) -> None:
        self.package, self.is_embedded = package, is_embedded
        self.related = package.related(package.main)
        parts = dict(self.related.values())
        self.styles = Styles(self.xml(parts["styles"]) if "styles" in parts else None)
        self.numbering = Numbering(self.xml(parts["numbering"]) if "numbering" in parts else None)
        self.place = 0
        self.last_label = ""

    def xml(self, part: str) -> Element:
        content = self.package.read(part).replace(_STRICT, W.strip("{}").encode())
        return parse_xml(content, self.package.name)

    def blocks(self, parent: Element) -> Iterator[Block]:
        runs: list[Run] = []
        for element in children(parent, "p", "tbl", "altChunk"):
            if local_name(element) != "p":
                yield from (self._table if local_name(element) == "tbl" else self._chunk)(element)
                continue
            own = _paragraph_settings(element)
            style = own.get("pStyle") or self.styles.default
            runs += self.styles.runs(element, style)
            # Deleting a paragraph mark joins the paragraph with the next.
            is_joined = "del" in own or "moveFrom" in own
            if not is_joined or element.getnext() is None or element.getnext().tag != f"{W}p":
                if runs or not is_joined:
                    yield from self._paragraph(element, own, runs)
                runs = []
            yield from self._deleted(element, "delText")
            if next(element.iter(f"{W}txbxContent"), None) is not None:
                for box in children(element, "txbxContent"):
                    yield from self.blocks(box)

    def _deleted(self, element: Element, *tags: str) -> Iterator[Paragraph]:
        pieces = (piece.text or "" for piece in element.iter(*(W + tag for tag in tags)))
        if text := tidy(" ".join(pieces)):
            yield Paragraph(text, self.place, left_out=Reason.DELETED)

    def _paragraph(self, element: Element, own: dict[str, str], runs: list[Run]) -> list[Paragraph]:
        self.place += 1
        style = own.get("pStyle") or self.styles.default

        def option(*path: str) -> str | None:
            return own.get(path[-1]) or self.styles.setting(style, "pPr", *path)

        depth = option("numPr", "ilvl")
        self.last_label = label = self.numbering.next_label(
            option("numPr", "numId") or "0", int(depth) if depth else None, style
        )
        name = self.styles.setting(style, "name") or ""
        outline = int(option("outlineLvl") or 9)
        numbered = re.fullmatch(r"heading (\d)", name.lower())
        place = Paragraph(
            "",
            self.place,
            int(numbered[1]) if numbered else outline + 1 if outline < 9 else 0,
            automatic=bool(label) or _counts_by_field(element),
            indent=int(depth or 0) + bool(re.fullmatch(r"list bullet [2-5]", name.lower())),
        )
        return paragraphs_of(runs, place, name, label)

    def _chunk(self, element: Element) -> list[Block]:
        """Report generators embed whole files, which Word merges in when it opens the document."""
        from ontogen.readers.html import html_blocks
        from ontogen.readers.html_pages import is_page, page_of

        part = self.related[relationship_id(element)].part
        content, name = self.package.read(part), f"{self.package.name} ({part})"
        self.place += 1
        if not content.strip():
            return []
        if content.startswith(b"PK") and not self.is_embedded:
            return word_blocks(content, name, is_embedded=True)
        if part.lower().endswith(".txt"):
            return [
                Paragraph(line, self.place) for line in tidy(decoded(content, name)).split("\n")
            ]
        if is_page(content) or part.lower().endswith(("htm", "html")):
            return html_blocks(page_of(content, name), name, self.place)
        cause = f"{part} (an embedded file; open and save the document in Word)"
        return [Paragraph(cause, self.place, left_out=Reason.NOT_READ)]

    def _table(self, table: Element) -> list[Block]:
        grid, row = Grid(self.package.name), 0
        tops: dict[int, int] = {}
        bottoms: dict[tuple[int, int], int] = {}
        for element in children(table, "tr"):
            if setting(element, "trPr", "del"):
                grid.asides += self._deleted(element, "delText", "t")
                continue
            grid.lines[row] = self.place + 1
            column = min(int(setting(element, "trPr", "gridBefore") or 0), _WIDEST_TABLE)
            for cell in children(element, "tc"):
                self.last_label = ""
                blocks = list(self.blocks(cell))
                if not blocks and (number := self.last_label.rstrip(".)-")):
                    blocks = [Paragraph(number, self.place, automatic=True)]
                grid.put_blocks(row, column, blocks)
                if setting(cell, "tcPr", "vMerge") in ("1", "continue") and column in tops:
                    bottoms[tops[column], column] = row
                else:
                    tops[column] = row
                column += min(int(setting(cell, "tcPr", "gridSpan") or 1), _WIDEST_TABLE)
            row += 1
        for (top, column), bottom in bottoms.items():
            grid.merge_down(top, column, bottom)
        return grid.blocks()
