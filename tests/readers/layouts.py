"""One made-up specification in many layouts, and writers for each format.

A document is a list of headings (`Heading`), paragraphs (strings) and tables (lists of rows).
"""

import html
import io
import textwrap
from itertools import pairwise

import docx


class Heading(str):
    pass


def table(*rows):
    return [list(row) for row in rows]


def _form(*pairs):
    return [f"{label}: {value}" for label, value in pairs]


# Each gives an entry's identifier and blocks from its number, title, statement and reason.
LAYOUTS = {
    "colon": ("REQ-{}", lambda i, t, s, r: [f"{i}: {s}"]),
    "brackets": ("SYS_{}", lambda i, t, s, r: [f"[{i}] {s}", f"Rationale: {r}"]),
    "spaced": ("FA {}", lambda i, t, s, r: [f"{i} {s}"]),
    "slashes": ("LF{}0", lambda i, t, s, r: [f"/{i}/ {t}", s]),
    "closing": ("R-{}", lambda i, t, s, r: [f"{s} [{i}]"]),
    "worded": ("Requirement {}", lambda i, t, s, r: [f"{i}. {s}", f"Discussion. {r}"]),
    "comma": ("DR-{}", lambda i, t, s, r: [f"{i}, {t}", s, table(["Status", "new"], ["Note", r])]),
    "heading": ("D.{}", lambda i, t, s, r: [Heading(f"{i} {t}"), s, "Urgency: high"]),
    "heading last": ("D-{}", lambda i, t, s, r: [Heading(f"{t} ({i})"), s, f"Rationale: {r}"]),
    "form": ("F{}", lambda i, t, s, r: _form(("ID", i), ("Title", t), ("Text", s), ("Why", r))),
    "title first": ("F{}", lambda i, t, s, r: _form(("Name", t), ("ID", i), ("Description", s))),
    "own labels": ("K-{}", lambda i, t, s, r: _form(("Tag", i), ("Demand", s), ("Origin", t))),
    "labels above": ("K-{}", lambda i, t, s, r: [f"{i}: {t}", "Description", s, "Rationale", r]),
    "marker": ("A_{}", lambda i, t, s, r: [f"{i} - {t}", f"{s} [<=]", r]),
    "end line": ("A_{}", lambda i, t, s, r: [i, s, "End of requirement", r]),
    "frame": ("SWS_{}", lambda i, t, s, r: [f"[{i}] {t} ⌈{s}⌋ (SRS_7)", r]),
    "worded code": ("SW-{}", lambda i, t, s, r: [f"Requirement {i}: {s}"]),
    "own word": ("Func {}", lambda i, t, s, r: [f"{i}: {s}"]),
    "number first": ("{}-FR", lambda i, t, s, r: [f"[{i}] {s}"]),
    "after a title": ("F{}", lambda i, t, s, r: [Heading(f"{t} {i}"), s]),
    "before the stop": ("R-{}", lambda i, t, s, r: [f"{s[:-1]} [{i}]."]),
    "bare end": ("R-{}", lambda i, t, s, r: [f"{s} {i}"]),
    "below": ("R-{}", lambda i, t, s, r: [Heading(t), s, f"ID: {i}", "Verification: test"]),
    "banner": ("M-{}", lambda i, t, s, r: [table([i, t, "Test"]), s]),
    "titled card": ("M-{}", lambda i, t, s, r: [table([i, t, "Must"], [s, "", ""])]),
    "in the cell": ("M-{}", lambda i, t, s, r: [table(["Requirement", "Why"], [f"{i}: {s}", r])]),
    "parentheses": ("A{}", lambda i, t, s, r: [f"({i}) {s}"]),
    "in the name": ("M-{}", lambda i, t, s, r: [table(["Name", f"{t} ({i})"], ["Text", s])]),
    "summary": ("M-{}", lambda i, t, s, r: [table([f"{i}: {t}", ""], ["Summary", s], ["Note", r])]),
    "card below": ("M-{}", lambda i, t, s, r: [s, table(["ID", "Priority"], [i, "high"])]),
    "box": ("B-{}", lambda i, t, s, r: [table([f"{i}: {t}"], [s]), r]),
    "card": ("C {}", lambda i, t, s, r: [table(["ID", i], ["Text", s], ["Why", r])]),
    "headed card": ("C-{}", lambda i, t, s, r: [table([i, t], ["Description", s], ["Note", r])]),
    "stated card": ("C{}", lambda i, t, s, r: [table([i, s], ["Rationale", r], ["Effort", "low"])]),
    "named card": ("C-{}", lambda i, t, s, r: [table(["Name", t], ["Tag", i], ["Demand", s])]),
    "wide card": (
        "C-{}",
        lambda i, t, s, r: [table(["ID", i, "Urgency", "high"], ["Description", s, "", ""])],
    ),
    "card of columns": (
        "C-{}",
        lambda i, t, s, r: [table(["ID", "Title", "Status"], [i, t, "new"], [s, "", ""])],
    ),
    "card above": ("C-{}", lambda i, t, s, r: [table([f"ID: {i}", "Changed: May"]), f"Text: {s}"]),
    "small tables": ("T-{}", lambda i, t, s, r: [table(["ID", "Requirement"], [i, s]), r]),
    "bare rows": ("T.{}", lambda i, t, s, r: [table([i, s, "high"])]),
}


def specification(layout, random, count=12):
    """The blocks, and each identifier's statement. Every entry has words of its own."""
    pattern, entry = LAYOUTS[layout]

    def word():
        return "".join(random.choices("bdfgkmp", k=4) + random.choices("aeiou", k=3))

    blocks = [Heading("1 Introduction"), f"The {word()} line was opened long ago."]
    statements = {}
    for number in range(1, count + 1):
        if number % 5 == 1:
            blocks.append(Heading(f"{number // 5 + 2} {word().title()} functions"))
        more = " and".join(f" the {word()} Valve" for _ in range(random.randint(1, 7)))
        statement = random.choice(
            [
                f"The unit shall close{more} within {number}.5 s.",
                f"The unit closes{more}.",
                f"The unit shall open{more} as in {pattern.format(2)}. It shall then stop.",
            ]
        )
        identifier = pattern.format(number)
        statements[identifier] = statement
        title, reason = f"{word().title()} control", f"The {word()} was slow in winter."
        blocks += entry(identifier, title, statement, reason)
    return blocks, statements


def texts_in(blocks):
    for block in blocks:
        yield from [block] if isinstance(block, str) else (cell for row in block for cell in row)


def as_text(blocks):
    return "\n\n".join(textwrap.fill(block, 60, break_on_hyphens=False) for block in blocks)


def as_html(blocks):
    def element(block):
        if isinstance(block, str):
            tag = "h2" if isinstance(block, Heading) else "p"
            return f"<{tag}>{html.escape(block)}</{tag}>"
        rows = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in block)
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"

    return "<html><meta charset='utf-8'><body>" + "\n".join(map(element, blocks)) + "</body></html>"


def as_markdown(blocks):
    def element(block):
        if isinstance(block, str):
            return f"## {block}" if isinstance(block, Heading) else as_text([block])
        head, *rows = (f"| {' | '.join(row)} |" for row in block)
        return "\n".join([head, "|-" * len(block[0]) + "|", *rows])

    return "\n\n".join(map(element, blocks))


def as_word(blocks):
    document = docx.Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block, "Heading 2" if isinstance(block, Heading) else None)
            continue
        grid = document.add_table(len(block), len(block[0]), "Table Grid")
        for row, texts in zip(grid.rows, block, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
        document.add_paragraph()
    document.save(content := io.BytesIO())
    return content.getvalue()


# Codes 1 and 2 are named ligatures; code 3 is a glyph that the font does not name.
_FONTS = (
    "/F<</Type/Font/Subtype/Type1/BaseFont/Test/FirstChar 0/Widths[" + "500 " * 128 + "]"
    "/FontDescriptor<</FontBBox[0 0 500 1000]>>"
    "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/fl/g3]>>>>"
    "/S<</Type/Font/Subtype/Type1/BaseFont/Symbol>>"
)


def pdf(*pages):
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<<{_FONTS}>>>>>>",
            f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
        ]
    content, places = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, start=1):
        places += f"{len(content):010} 00000 n \n"
        content += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{content}xref\n0 {size}\n0000000000 65535 f \n{places}"
        f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(content)}\n%%EOF"
    )


def lines(x, y, *texts, size=10):
    return "".join(
        f"BT /F {size} Tf {x} {y - 12 * n} Td ({text}) Tj ET\n" for n, text in enumerate(texts)
    )


def as_pdf(blocks):
    """Each character is 5 points wide. Paragraphs and tables run over the ends of pages."""
    pages, y = [], 0

    def take(height):
        nonlocal y
        if y - height < 90:
            pages.append(lines(50, 770, "Valve system") + lines(290, 30, str(len(pages) + 1)))
            y = 720
        y -= height
        return y

    for block in blocks:
        if isinstance(block, str):
            for line in textwrap.wrap(block, 70, break_on_hyphens=False):
                at = take(12)
                pages[-1] += lines(50, at, line, size=14 if isinstance(block, Heading) else 10)
        for row in () if isinstance(block, str) else block:
            filled = row[: max(n for n, cell in enumerate(row) if cell) + 1]
            edges = [50, *{1: [], 2: [150], 3: [150, 400], 4: [150, 270, 400]}[len(row)]]
            edges = [*edges[: len(filled)], 500]
            widths = [b - a for a, b in pairwise(edges)]
            cells = [textwrap.wrap(c, w // 5 - 2) for c, w in zip(filled, widths, strict=True)]
            height = 12 * max(map(len, cells)) + 6
            at = take(height)
            for x, width, cell in zip(edges, widths, cells, strict=False):
                pages[-1] += f"{x} {at} {width} {height} re S\n"
                pages[-1] += lines(x + 4, at + height - 12, *cell)
        y -= 12
    return pdf(*pages)


WRITERS = {"txt": as_text, "md": as_markdown, "html": as_html, "docx": as_word, "pdf": as_pdf}
