"""Opens ZIP archives and XML within the limits, and without expanding or fetching anything."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lxml import etree

from ontogen.errors import InputError
from ontogen.readers import limits
from ontogen.readers.decoding import reporting_damage

Element = Any

_SAFE = {"resolve_entities": False, "no_network": True, "load_dtd": False, "huge_tree": False}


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


@contextmanager
def _checked(content: bytes, name: object) -> Iterator[None]:
    try:
        etree.parse(io.BytesIO(content), etree.XMLParser(**_SAFE, target=_NoDoctype(name)))
        yield
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg.lower():
            raise InputError(
                f"{name} is nested deeper than the limit of {limits.XML_DEPTH} XML levels."
            ) from error
        raise InputError(f"{name} is corrupt or not XML: {error.msg}.") from error


def parse_xml(content: bytes, name: object, with_comments: bool = False) -> Element:
    parser = etree.XMLParser(
        **_SAFE, remove_comments=not with_comments, remove_pis=not with_comments
    )
    with _checked(content, name):
        return etree.parse(io.BytesIO(content), parser).getroot()


def stream_xml(content: bytes, name: object, *tags: str) -> Iterator[Element]:
    """The elements with these local names, each emptied once the next is asked for."""
    wanted = [f"{{*}}{tag}" for tag in tags]
    with _checked(content, name):
        for _, element in etree.iterparse(
            io.BytesIO(content), tag=wanted, remove_comments=True, remove_pis=True, **_SAFE
        ):
            yield element
            element.clear()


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
