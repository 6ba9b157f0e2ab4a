"""One module a format; together they turn files into a `Specification`."""

import re
from collections.abc import Sequence
from os.path import realpath
from pathlib import Path

from ontogen.errors import InputError
from ontogen.options import ReadOptions, Side
from ontogen.readers.assembly import assemble
from ontogen.readers.decoding import read_bytes, read_text
from ontogen.readers.delimited import delimited_sheet
from ontogen.readers.model import Document, Reason
from ontogen.readers.plain_text import is_tab_separated, text_blocks
from ontogen.readers.running_text import read_blocks
from ontogen.readers.selection import apply_where, check_names
from ontogen.readers.sheets import TABLES, records_sheet, table_blocks
from ontogen.readers.tables import read_workbook
from ontogen.records import Specification

_FORMATS = (
    "ontogen reads ReqIF, ReqIFz, XLSX, XLS, ODS, CSV, TSV, JSON Lines, DOCX, PDF, HTML, Markdown "
    "and plain text"
)
# As plain text, their markup and comments would become requirements.
_MARKUP = {
    ".sdoc": ("StrictDoc", "strictdoc export --formats=reqif-sdoc"),
    ".rst .rest": ("reStructuredText", "sphinx-build -b singlehtml"),
    ".adoc .asciidoc .asc": ("AsciiDoc", "asciidoctor"),
    ".tex": ("LaTeX", "pdflatex"),
}
_OPENINGS = {".sdoc": re.compile(r"\[DOCUMENT\]\n"), ".adoc": re.compile(r"= \w.*\n(?:\n|:\w)")}
_UNSUPPORTED = frozenset(
    ".xlsb .odt .fods .rtf .pptx .json .yaml .yml .toml .trlc .ttl .owl".split()
)
_PAGES = (".html", ".htm", ".xhtml", ".mht", ".mhtml", ".doc")


def read_specification(
    design: Sequence[Path], customer: Sequence[Path] = (), options: ReadOptions | None = None
) -> Specification:
    """Read the files of both sides, in any mix of formats."""
    options = options or ReadOptions()
    sides: dict[Side, Sequence[Path]] = {"design": design, "customer": customer}
    documents = [
        (side, _read_document(path, options))
        for side, paths in sides.items()
        for path in {realpath(path): path for path in paths}.values()
    ]
    check_names([document for _, document in documents], options)
    apply_where([document for _, document in documents], options.where)
    return assemble(documents, options.language)


def _read_document(path: Path, options: ReadOptions) -> Document:
    """Each format's library is imported only when a file needs it."""
    document = Document(path.name)
    suffix = path.suffix.lower()
    _refuse_markup(path, suffix)
    if suffix in _UNSUPPORTED:
        raise InputError(f"{path}: {suffix} files are not supported. {_FORMATS}.")
    if suffix in (".reqif", ".reqifz", ".xml"):
        from ontogen.readers.reqif import read_reqif

        read_reqif(path, document, options)
    elif suffix in TABLES:
        read_workbook(table_blocks(path), document, options)
    elif suffix in (".docx", ".docm"):
        from ontogen.readers.word import word_blocks

        read_blocks(word_blocks(read_bytes(path), path), document, options)
    elif suffix in _PAGES:
        from ontogen.readers.html import html_blocks
        from ontogen.readers.html_pages import is_page, page_of

        content = read_bytes(path)
        if suffix == ".doc" and not is_page(content):
            raise InputError(f"{path}: .doc files are not supported. Save it as DOCX.")
        read_blocks(html_blocks(page_of(content, path), path), document, options)
    elif suffix == ".pdf":
        from ontogen.readers.pdf import pdf_blocks

        read_blocks(pdf_blocks(path, document.notes), document, options)
    else:
        _read_text(read_text(path), path, document, options)
    for item in document.items:
        if item.left_out is Reason.NOT_READ:
            document.notes.append(f"{path.name}: not all could be read, such as {item.text}.")
            break
    return document


def _read_text(text: str, path: Path, document: Document, options: ReadOptions) -> None:
    suffix = path.suffix.lower()
    if re.match(r"\s*<(?:\?xml|!DOCTYPE|html|REQ-IF)", text, re.IGNORECASE):
        raise InputError(f"{path} is not a {suffix or 'text'} file but XML or HTML. {_FORMATS}.")
    if suffix in (".md", ".markdown"):
        from ontogen.readers.markdown import markdown_blocks

        read_blocks(markdown_blocks(text, path), document, options)
    elif re.match(r'\s*\{\s*"', text):
        read_workbook([records_sheet(text, path)], document, options)
    elif is_tab_separated(text):
        read_workbook([delimited_sheet(text, path)], document, options)
    else:
        for actual, opening in _OPENINGS.items():
            if opening.match(text):
                _refuse_markup(path, actual)
        read_blocks(text_blocks(text), document, options, is_plain=True)


def _refuse_markup(path: Path, suffix: str) -> None:
    for suffixes, (name, converter) in _MARKUP.items():
        if suffix in suffixes.split():
            raise InputError(
                f"{path} is {name}, which ontogen does not read. "
                f"Read the file that `{converter}` makes of it."
            )
