"""Writes the same table of formatted cells in each format that can hold it.

A cell is a list of (text, look) pairs. The looks: "", "sup", "sub", "strike" and "Symbol".
"""

import io
import zipfile
from html import escape

import docx
import xlsxwriter
import xlwt

_TAGS = {"": "span", "sup": "sup", "sub": "sub", "strike": "del"}


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def unzipped(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


def markup(cell):
    return "".join(
        f"<{_TAGS[look]}>{escape(text)}</{_TAGS[look]}>"
        if look in _TAGS
        else f'<span style="font-family:{look}">{escape(text)}</span>'
        for text, look in cell
    )


def as_html(rows):
    lines = ("".join(f"<td>{markup(cell)}</td>" for cell in row) for row in rows)
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def as_markdown(rows):
    lines = ["|" + "|".join(map(markup, row)) + "|" for row in rows]
    return "\n".join([lines[0], "|-" * len(rows[0]) + "|", *lines[1:]])


def as_docx(rows):
    table = (document := docx.Document()).add_table(len(rows), len(rows[0]))
    for row, cells in zip(table.rows, rows, strict=True):
        for target, cell in zip(row.cells, cells, strict=True):
            for text, look in cell:
                font = target.paragraphs[0].add_run(text).font
                settings = {"sup": "superscript", "sub": "subscript", "strike": "strike"}
                if look:
                    setattr(font, settings.get(look, "name"), look in settings or look)
    document.save(content := io.BytesIO())
    return content.getvalue()


def as_xlsx(rows):
    looks = {"sup": {"font_script": 1}, "sub": {"font_script": 2}, "strike": {"font_strikeout": 1}}
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                pieces = [
                    (book.add_format(looks.get(look, {"font_name": look or "Arial"})), text)
                    for text, look in cell
                ]
                if pieces[1:]:
                    sheet.write_rich_string(number, column, *(p for two in pieces for p in two))
                elif pieces:
                    sheet.write_string(number, column, *reversed(pieces[0]))
    return content.getvalue()


def as_xls(rows):
    looks = {
        "sup": "escapement superscript",
        "sub": "escapement subscript",
        "strike": "struck_out on",
    }
    sheet = (book := xlwt.Workbook()).add_sheet("A")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            runs = [
                (t, xlwt.easyfont(looks.get(look, f"name {look or 'Arial'}"))) for t, look in cell
            ]
            sheet.write_rich_text(number, column, runs)
    book.save(content := io.BytesIO())
    return content.getvalue()


def ods(table):
    looks = {
        "sup": 's:text-position="super 58%"',
        "sub": 's:text-position="-33% 58%"',
        "strike": 's:text-line-through-style="solid"',
        "Symbol": 's:font-name="Symbol"',
    }
    styles = "".join(
        f'<s:style s:name="{name}"><s:text-properties {look}/></s:style>'
        for name, look in looks.items()
    )
    spaces = {"o": "office", "s": "style", "t": "table", "x": "text"}
    declared = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in spaces.items()
    )
    body = f'<o:body><o:spreadsheet><t:table t:name="A">{table}</t:table></o:spreadsheet></o:body>'
    styles = f"<o:automatic-styles>{styles}</o:automatic-styles>"
    return zipped(
        {"content.xml": f"<o:document-content {declared}>{styles}{body}</o:document-content>"}
    )


def as_ods(rows):
    def written(cell):
        spans = (f'<x:span x:style-name="{look}">{escape(text)}</x:span>' for text, look in cell)
        return f"<t:table-cell><x:p>{''.join(spans)}</x:p></t:table-cell>"

    return ods("".join(f"<t:table-row>{''.join(map(written, row))}</t:table-row>" for row in rows))


def as_reqif(rows):
    def value(name, cell):
        return (
            f"<ATTRIBUTE-VALUE-XHTML><DEFINITION><REF>{name[0][0]}</REF></DEFINITION>"
            f"<THE-VALUE><div>{markup(cell)}</div></THE-VALUE></ATTRIBUTE-VALUE-XHTML>"
        )

    objects = (
        f'<SPEC-OBJECT IDENTIFIER="o{n}">'
        f"<VALUES>{''.join(map(value, rows[0], row))}</VALUES></SPEC-OBJECT>"
        for n, row in enumerate(rows[1:])
    )
    return f"<REQ-IF>{''.join(objects)}</REQ-IF>"


WRITERS = {
    "html": as_html,
    "md": as_markdown,
    "docx": as_docx,
    "xlsx": as_xlsx,
    "xls": as_xls,
    "ods": as_ods,
    "reqif": as_reqif,
}
