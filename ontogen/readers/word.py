"""DOCX: paragraphs and tables, read as if every tracked change were accepted."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import docx
from docx.opc.constants import RELATIONSHIP_TYPE

from ontogen.readers.archives import Element, checked_office_file, local_name, parse_xml
from ontogen.readers.decoding import from_symbol_font, reporting_damage, superscript, tidy
from ontogen.readers.model import Block, Paragraph, Reason, Sheet, padded
from ontogen.readers.names import normal, reason_of_type
from ontogen.readers.word_numbering import Numbering, W, setting

_OFF = (None, "0", "false", "off")
_UNREAD = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "txbxContent"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CONTENTS_STYLE = re.compile(r"toc|table of figures")
_REQUIREMENT_STYLE = re.compile(r"(?:req|requirement|anforderung)(?: ?text| \d)?")
_LEFT_OUT_STYLES = (Reason.NOTE, Reason.RATIONALE, Reason.FIGURE, Reason.DEFINITION)
_FORMULAS = {
    "f": (" ", "/", " "),
    "sSup": ("", "^", ""),
    "sSub": ("", "_", ""),
    "rad": ("√(", ", ", ")"),
    "d": ("(", ", ", ")"),
}
_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
_WIDEST_TABLE = 64


@dataclass(frozen=True, slots=True)
class _Run:
    text: str
    left_out: Reason | None


def word_blocks(path: Path) -> list[Block]:
    content = checked_office_file(path, "word/")
    with reporting_damage(path, "a Word document"):
        document = docx.Document(io.BytesIO(content))
        parts = {
            relation.reltype: parse_xml(relation.target_part.blob, path)
            for relation in document.part.rels.values()
            if relation.reltype in (RELATIONSHIP_TYPE.NUMBERING, *_NOTES)
        }
        body = _Body(document.styles.element, Numbering(parts.get(RELATIONSHIP_TYPE.NUMBERING)))
        blocks = list(body.blocks(document.element.body))
        for part in (parts[kind] for kind in _NOTES if kind in parts):
            notes = (block for block in body.blocks(part) if isinstance(block, Paragraph))
            blocks += [Paragraph(note.text, left_out=Reason.NOTE) for note in notes]
        return blocks


def _shows_prompt(control: Element) -> bool:
    """An empty content control holds "Click or tap here to enter text"."""
    is_inline = control.find(f"{W}sdtContent/{W}r") is not None
    return is_inline and setting(control, "sdtPr", "showingPlcHdr") not in _OFF


def _formula(element: Element) -> str:
    """An equation on one line, so that a fraction or a power does not run together."""
    name = local_name(element)
    if name == "t":
        return str(element.text or "")
    parts = [
        _formula(c)
        for c in element
        if not local_name(c).endswith("Pr") and local_name(c) not in _UNREAD
    ]
    if name not in _FORMULAS:
        return "".join(parts)
    before, between, after = _FORMULAS[name]
    if not before.strip():
        parts = [part if part.isalnum() else f"({part})" for part in parts]
    return before + between.join(filter(None, parts)) + after


def _children(parent: Element, *names: str) -> Iterator[Element]:
    """Looks through content controls, insertions and other wrappers."""
    for child in parent:
        if (name := local_name(child)) in names:
            yield child
        elif name not in _UNREAD and not (name == "sdt" and _shows_prompt(child)):
            yield from _children(child, *names)


class _Body:
    """A paragraph's or row's `line` is its place among all paragraphs, since Word has no lines."""

    def __init__(self, styles: Element, numbering: Numbering) -> None:
        self.styles = {style.get(f"{W}styleId"): style for style in styles.iterfind(f"{W}style")}
        self.numbering = numbering
        self.inherited: dict[tuple[str | None, ...], str | None] = {}
        self.place = 0
        self.last_label = ""

    def _of_style(self, style_id: str | None, *path: str) -> str | None:
        key = (style_id, *path)
        if key not in self.inherited:
            self.inherited[key] = None  # Ends a cycle of styles.
            if (style := self.styles.get(style_id)) is not None:
                own = setting(style, *path)
                self.inherited[key] = own or self._of_style(setting(style, "basedOn"), *path)
        return self.inherited[key]

    def blocks(self, parent: Element) -> Iterator[Block]:
        runs: list[_Run] = []
        for element in _children(parent, "p", "tbl"):
            if local_name(element) == "tbl":
                yield from self._table(element)
                continue
            style = setting(element, "pPr", "pStyle")
            own = list(_children(element, "r", "oMath"))
            runs += [self._run(run, style) for run in own if len(run)]
            # Deleting a paragraph mark joins the paragraph with the next.
            is_joined = any(setting(element, "pPr", "rPr", mark) for mark in ("del", "moveFrom"))
            if not is_joined or element.getnext() is None or element.getnext().tag != f"{W}p":
                if runs or not is_joined:
                    yield from self._paragraph(element, style, runs)
                runs = []
            for run in own:
                if next(run.iter(f"{W}txbxContent"), None) is not None:
                    for box in _children(run, "txbxContent"):
                        yield from self.blocks(box)

    def _run(self, run: Element, paragraph_style: str | None) -> _Run:
        if local_name(run) == "oMath":
            return _Run(_formula(run), None)
        pieces = []
        for child in run:
            name = local_name(child)
            if name == "t":
                pieces.append(child.text or "")
            elif name == "sym":
                character = chr(int(child.get(f"{W}char", "20"), 16))
                is_symbol = child.get(f"{W}font") == "Symbol"
                pieces.append(from_symbol_font(character) if is_symbol else character)
            else:
                pieces.append(_CHARACTERS.get(name, ""))
        text, properties = "".join(pieces), run.find(f"{W}rPr")
        own = (
            {} if properties is None else {local_name(p): p.get(f"{W}val", "1") for p in properties}
        )

        def is_on(name: str) -> bool:
            value = own.get(name) or self._of_style(own.get("rStyle"), "rPr", name)
            return (value or self._of_style(paragraph_style, "rPr", name)) not in _OFF

        if own.get("vertAlign") == "superscript":
            text = superscript(text)
        if "rFonts" in own and properties.find(f"{W}rFonts").get(f"{W}ascii") == "Symbol":
            text = from_symbol_font(text)
        if is_on("strike") or is_on("dstrike"):
            return _Run(text, Reason.STRUCK)
        return _Run(text, Reason.HIDDEN if is_on("vanish") else None)

    def _paragraph(
        self, element: Element, style: str | None, runs: list[_Run]
    ) -> Iterator[Paragraph]:
        self.place += 1

        def option(*path: str) -> str | None:
            return setting(element, "pPr", *path) or self._of_style(style, "pPr", *path)

        depth = option("numPr", "ilvl")
        label = self.numbering.next_label(
            option("numPr", "numId") or "0", int(depth) if depth else None, style
        )
        self.last_label = label
        text = "".join(run.text for run in runs if not run.left_out)
        whole = "".join(run.text for run in runs)
        name = normal(setting(self.styles.get(style), "name") or "")
        left_out = reason_of_type(name) if reason_of_type(name) in _LEFT_OUT_STYLES else None
        if _CONTENTS_STYLE.match(name):
            left_out = Reason.CONTENTS
        removed = next((run.left_out for run in runs if run.left_out and run.text.strip()), None)
        if removed and (not text.strip(" \t.") or (len(text.split()) < 2 < len(whole.split()))):
            text, left_out = whole, removed
        if not text.strip():
            return
        outline = int(option("outlineLvl") or 9)
        numbered = re.fullmatch(r"heading (\d)", name)
        level = int(numbered[1]) if numbered else outline + 1 if outline < 9 else 0
        first, *rest = from_symbol_font(text, private_only=True).strip().split("\n")
        yield Paragraph(
            "\n".join([f"{label}\t{first}" if label else first, *rest]),
            self.place,
            level,
            automatic=bool(label)
            or any("SEQ" in (e.text or "") for e in element.iter(f"{W}instrText")),
            left_out=left_out,
            declared=bool(_REQUIREMENT_STYLE.fullmatch(name)),
            looks_like_heading=name in ("title", "subtitle"),
            indent=int(depth or 0) + bool(re.fullmatch(r"list bullet [2-5]", name)),
        )

    def _cell(self, cell: Element) -> tuple[str, bool]:
        """The text, and whether all of it is struck through. An empty cell may have a number."""
        kept: list[str] = []
        struck: list[str] = []
        self.last_label = ""
        for block in self.blocks(cell):
            if isinstance(block, Sheet):
                kept += [" | ".join(filter(None, row)) for row in block.rows]
            elif block.left_out is not Reason.HIDDEN:
                (struck if block.left_out is Reason.STRUCK else kept).append(block.text)
        return tidy("\n".join(kept or struck)) or self.last_label.rstrip(".)-"), bool(
            struck and not kept
        )

    def _table(self, table: Element) -> Iterator[Sheet]:
        rows: list[list[str]] = []
        lines, struck = [], set()
        for element in _children(table, "tr"):
            if setting(element, "trPr", "del"):
                continue
            lines.append(self.place + 1)
            row = [""] * min(int(setting(element, "trPr", "gridBefore") or 0), _WIDEST_TABLE)
            for cell in _children(element, "tc"):
                text, is_struck = self._cell(cell)
                if (
                    setting(cell, "tcPr", "vMerge") in ("1", "continue")
                    and rows
                    and len(rows[-1]) > len(row)
                ):
                    text, is_struck = rows[-1][len(row)], (len(rows) - 1, len(row)) in struck
                if is_struck:
                    struck.add((len(rows), len(row)))
                span = min(int(setting(cell, "tcPr", "gridSpan") or 1), _WIDEST_TABLE)
                row += [text] + [""] * (span - 1)
            rows.append(row)
        if rows:
            yield Sheet("", padded(rows), frozenset(struck), lines=lines)
