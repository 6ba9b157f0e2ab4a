"""The options that choose among sheets, columns and requirements."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from ontogen.errors import InputError
from ontogen.options import ReadOptions
from ontogen.readers.model import Document, Item, Reason
from ontogen.readers.names import normal, reason_of_attribute, same_name

_CONDITION = re.compile(r"\s*([^=]+?)\s*(!?)=(.*)", re.DOTALL)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"“{name[:60]}”" for name in islice(dict.fromkeys(names), 30)) or "none"


def check_names(documents: Sequence[Document], options: ReadOptions) -> None:
    """An option applies to the files that have what it names, and one file at least must."""
    sheets = [name for document in documents for name in document.sheets]
    columns = [name for document in documents for name in document.columns]
    for option, wanted, known in (
        ("--sheet", options.sheet, sheets),
        ("--id-column", options.id_column, columns),
        ("--text-column", options.text_column, columns),
    ):
        if wanted and documents and not any(same_name(wanted, name) for name in known):
            named = (name for name in known if not re.fullmatch("[A-Z]", name))
            raise InputError(f"{option}: there is no “{wanted}”. There are: {_listed(named)}.")


def _values(item: Item, name: str) -> set[str]:
    """A cell such as "Sedan, Estate" counts as a whole and as each of its values."""
    whole = [value for key, value in item.attributes if normal(key) == name] or [""]
    pieces = [piece for value in whole for piece in re.split(r"[\n,;|]", value)]
    return {value.strip().casefold() for value in (*whole, *pieces)}


def apply_where(documents: Sequence[Document], conditions: Sequence[str]) -> None:
    """Values of one name are alternatives; different names must all hold."""
    wanted: dict[tuple[str, bool], set[str]] = {}
    for condition in conditions:
        if not (found := _CONDITION.fullmatch(condition)):
            raise InputError(f'--where {condition}: write it as "NAME=VALUE" or "NAME!=VALUE".')
        value = found[3].strip().strip("\"'").casefold()
        wanted.setdefault((normal(found[1]), bool(found[2])), set()).add(value)
    for (name, negated), values in wanted.items():
        pairs = {d.name: [pair for item in d.items for pair in item.attributes] for d in documents}
        everywhere = [pair for found_pairs in pairs.values() for pair in found_pairs]
        existing = [value for key, value in everywhere if normal(key) == name]
        if not existing:
            names = _listed(key for key, _ in everywhere)
            raise InputError(f"--where: no attribute is called “{name}”. There are: {names}.")
        matched = False
        for document in documents:
            if not any(normal(key) == name for key, _ in pairs[document.name]):
                document.notes.append(f"{document.name} has no “{name}” and is read in full.")
                continue
            for item in document.items:
                matches = not values.isdisjoint(_values(item, name))
                matched |= matches
                if matches == negated:
                    item.left_out = item.left_out or Reason.WHERE
                elif matches and any(reason_of_attribute(name, v) is item.left_out for v in values):
                    item.left_out = None  # Asked for by name, as in Status=Rejected.
        if not matched:
            raise InputError(
                f"--where: “{name}” is never {_listed(sorted(values))}. "
                f"Its values are: {_listed(existing)}."
            )
