"""One module a format; together they turn files into a `Specification`."""

import re
from collections.abc import Sequence
from os.path import realpath
from pathlib import Path

from ontogen.errors import InputError
from ontogen.options import ReadOptions, Side
from ontogen.readers.assembly import assemble
from ontogen.readers.decoding import read_text
from ontogen.readers.model import Document
from ontogen.readers.plain_text import is_tab_separated, text_blocks
from ontogen.readers.running_text import read_blocks
from ontogen.readers.selection import apply_where, check_names
from ontogen.readers.sheets import WORKBOOKS, delimited_sheet, read_sheets
from ontogen.readers.tables import read_workbook
from ontogen.records import Specification

_UNSUPPORTED = frozenset(
    ".doc .docm .xls .xlsb .odt .ods .rtf .pptx .html .htm .json .ttl .owl".split()
)
_FORMATS = "ontogen reads ReqIF, ReqIFz, XLSX, CSV, TSV, DOCX, PDF, Markdown and plain text"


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
    if suffix in _UNSUPPORTED:
        raise InputError(f"{path}: {suffix} files are not supported. {_FORMATS}.")
    if suffix in (".reqif", ".reqifz", ".xml"):
        from ontogen.readers.reqif import read_reqif

        read_reqif(path, document, options)
    elif suffix in WORKBOOKS:
        read_workbook(read_sheets(path), document, options)
    elif suffix == ".docx":
        from ontogen.readers.word import word_blocks

        read_blocks(word_blocks(path), document, options)
    elif suffix == ".pdf":
        from ontogen.readers.pdf import pdf_blocks

        read_blocks(pdf_blocks(path, document.notes), document, options)
    elif re.match(r"\s*<(?:\?xml|!DOCTYPE|html|REQ-IF)", text := read_text(path), re.IGNORECASE):
        raise InputError(f"{path} is not a {suffix or 'text'} file but XML or HTML. {_FORMATS}.")
    elif suffix in (".md", ".markdown"):
        from ontogen.readers.markdown import markdown_blocks

        read_blocks(markdown_blocks(text), document, options)
    elif suffix in (".csv", ".tsv", ".tab") or is_tab_separated(text):
        read_workbook([delimited_sheet(text, path)], document, options)
    else:
        read_blocks(text_blocks(text), document, options, is_plain=True)
    return document
