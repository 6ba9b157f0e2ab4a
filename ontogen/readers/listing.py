"""The table that `ontogen read` prints, and reading that table back."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ontogen.readers.model import Item, Link, Sheet
from ontogen.records import Specification

if TYPE_CHECKING:
    from ontogen.tables import Table

_COLUMNS = ["id", "text", "language", "document", "section", "line"]
_MODULE, _PARENT = "in module", "part of"
_OUTGOING, _INCOMING = "link: ", "incoming link: "


def requirements_table(specification: Specification) -> "Table":
    """A row for each requirement. Several values of one attribute stand on separate lines."""
    from ontogen.tables import Table

    identifiers = {r.key: r.identifier for r in specification.requirements}
    extras: dict[str, dict[str, list[str]]] = {key: {} for key in identifiers}
    for requirement in specification.requirements:
        parent = identifiers.get(requirement.parent or "", "")
        for name, value in (
            (_MODULE, requirement.module),
            (_PARENT, parent),
            *requirement.attributes,
        ):
            if value:
                column = f"{name} (attribute)" if name in _COLUMNS else name
                extras[requirement.key].setdefault(column, []).append(value)
    for link in specification.links:
        column = (_INCOMING if link.incoming else _OUTGOING) + link.kind
        extras[link.source].setdefault(column, []).append(link.target_name)
    names = sorted({name for values in extras.values() for name in values}, key=_column_order)
    rows = [
        (
            *(r.identifier, r.text, r.language, r.source.document, r.source.section, r.source.line),
            *("\n".join(extras[r.key].get(name, ())) for name in names),
        )
        for r in specification.requirements
    ]
    return Table([*_COLUMNS, *names], rows)


def _column_order(name: str) -> tuple[bool, bool, str, str]:
    is_link = name.startswith((_OUTGOING, _INCOMING))
    return name not in (_MODULE, _PARENT), is_link, name.casefold(), name


def skipped_table(specification: Specification) -> "Table":
    from ontogen.tables import Table

    return Table(
        ["id", "text", "reason", "document", "section", "line", "attributes"],
        [
            (
                *(s.identifier, s.text, s.reason),
                *(s.source.document, s.source.section, s.source.line),
                "\n".join(f"{name}: {value}" for name, value in s.attributes),
            )
            for s in specification.skipped
        ],
    )


def is_listing(sheet: Sheet) -> bool:
    return bool(sheet.rows) and sheet.rows[0][: len(_COLUMNS)] == _COLUMNS


def listed_items(sheet: Sheet) -> Iterator[Item]:
    """Each row is a requirement as it stands, with the place where it was first read."""
    latest: dict[str, Item] = {}
    names = sheet.rows[0][len(_COLUMNS) :]
    for row in filter(any, sheet.rows[1:]):
        identifier, text, language, document, section, line, *values = row
        item = Item(text, int(line) if line.isdecimal() else None, identifier, section)
        item.document, item.language = document, language
        for name, value in zip(names, values, strict=True):
            if name == _MODULE:
                item.module = value
            elif name == _PARENT:
                item.parent = latest.get(value)
            elif name.startswith((_OUTGOING, _INCOMING)):
                kind, incoming = name.partition(": ")[2], name.startswith(_INCOMING)
                item.links += [Link(kind, target, incoming) for target in value.splitlines()]
            elif value:
                item.attributes.append((name, value))
        latest[identifier] = item
        yield item
