"""Opens ZIP archives and XML within the limits, and without expanding or fetching anything."""

import io
import zipfile
from pathlib import Path
from typing import IO, Any

from lxml import etree

from ontogen.errors import InputError
from ontogen.readers import limits
from ontogen.readers.decoding import read_bytes, reporting_damage

Element = Any

_SAFE = {"resolve_entities": False, "no_network": True, "load_dtd": False, "huge_tree": False}
_OFFICE_PARTS = {"word/": "a Word document", "xl/": "an Excel workbook", "ppt/": "a presentation"}


class _NoDoctype:
    def __init__(self, name: object) -> None:
        self.name = name

    def doctype(self, *_: object) -> None:
        raise InputError(
            f"{self.name} has a DOCTYPE, which may declare XML entities. They are never "
            "expanded or fetched; remove the DOCTYPE."
        )

    def close(self) -> None:
        pass


def _parse(stream: IO[bytes], name: object, **settings: object) -> Element:
    try:
        return etree.parse(stream, etree.XMLParser(**_SAFE, **settings))
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg.lower():
            raise InputError(
                f"{name} is nested deeper than the limit of {limits.XML_DEPTH} XML levels."
            ) from error
        raise InputError(f"{name} is corrupt or not XML: {error.msg}.") from error


def parse_xml(content: bytes, name: object) -> Element:
    _parse(io.BytesIO(content), name, target=_NoDoctype(name))
    return _parse(io.BytesIO(content), name, remove_comments=True, remove_pis=True).getroot()


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def open_archive(content: bytes, name: object) -> zipfile.ZipFile:
    """`zipfile` unpacks no more than a member declares, so the declared sizes can be trusted."""
    with reporting_damage(name, "a ZIP archive"):
        archive = zipfile.ZipFile(io.BytesIO(content))
    members = archive.infolist()
    if len(members) > limits.ARCHIVE_MEMBERS:
        raise InputError(f"{name} holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files.")
    if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
        raise InputError(
            f"{name} unpacks to more than the limit of "
            f"{limits.UNPACKED_BYTES // limits.MEGABYTE} MB."
        )
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{name} is encrypted. Save a copy without the password.")
    for member in members:
        if member.filename.lower().endswith((".xml", ".reqif")) and (
            member.file_size > limits.FILE_BYTES
        ):
            raise InputError(
                f"{name}: {member.filename} unpacks to more than the limit of "
                f"{limits.FILE_BYTES // limits.MEGABYTE} MB."
            )
    return archive


def checked_office_file(path: Path, folder: str) -> bytes:
    """The content of a DOCX or XLSX file whose XML is safe to hand to its library."""
    content = read_bytes(path)
    archive = open_archive(content, path)
    names = archive.namelist()
    held = [part for part in _OFFICE_PARTS if any(name.startswith(part) for name in names)]
    if folder not in held:
        actual = _OFFICE_PARTS[held[0]] if held else "some other ZIP archive"
        raise InputError(f"{path} is not {_OFFICE_PARTS[folder]} but {actual}.")
    with reporting_damage(path, _OFFICE_PARTS[folder]):
        for name in names:
            if name.endswith((".xml", ".rels")) and archive.getinfo(name).file_size:
                with archive.open(name) as part:
                    _parse(part, path, target=_NoDoctype(path))
    return content
