"""The copy of the edits that a built file carries, and the guard that it makes possible.

Each entry is one literal in characters that no RDF syntax escapes. So a search of the bytes finds
the entries without parsing, whatever the format and whichever editor saved the file.
"""

from __future__ import annotations

import hashlib
import itertools
import mmap
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qs, quote_plus

import pyoxigraph as ox

from ontogen.edits.model import Edits, Entry, OnRequirements
from ontogen.edits.validation import LIST_KEYS, make_entry
from ontogen.errors import InputError, OutputError
from ontogen.options import BuildOptions
from ontogen.rdf.terms import Names, Triple
from ontogen.rdf.vocabulary import REQ

if TYPE_CHECKING:
    from ontogen.rdf.store import Store

_MARK = "ontogen-edit:"
# A whole literal without a language tag, which the text of a requirement never is.
_RECORD = re.compile(rb'(?<=[^\\]["\'>])' + _MARK.encode() + rb"[\w%+;=.~:/,-]++(?=<|[\"'](?!@))")


@dataclass(frozen=True)
class BuildEdits(Edits):
    """`notes` are for the build's summary.

    `cover_output` says that `ontogen edits` has taken the changes from the old output as it is
    now, so that the build may replace it.
    """

    notes: tuple[str, ...] = ()
    cover_output: bool = False


def pack(values: Mapping[str, Iterable[str]]) -> str:
    return ";".join(
        f"{key}={quote_plus(value, safe=':/,')}" for key in values for value in values[key]
    )


def unpack(packed: str) -> dict[str, list[str]]:
    return parse_qs(packed, keep_blank_values=True, separator=";")


def embedded_triples(entries: Iterable[Entry], file_name: str, names: Names) -> Iterator[Triple]:
    for place, entry in enumerate(entries, start=1):
        values = {"place": str(place), "file": file_name, "kind": entry.kind}
        values |= entry.as_embedded().values()
        values.pop("origin", None)
        record = pack({k: v or [""] if k in LIST_KEYS else [v] for k, v in values.items()})
        yield names.hashed("edit", entry.kind, entry), REQ.builtWithEdit, f'"{_MARK}{record}"'


def edits_in_records(records: Iterable[str]) -> Edits:
    entries, name = {}, ""
    for record in records:
        values = unpack(record.removeprefix(_MARK))
        try:
            [place], [name], [kind] = map(values.pop, ("place", "file", "kind"))
            keys = {key: found if key in LIST_KEYS else found[0] for key, found in values.items()}
            entries[int(place)] = make_entry(kind, keys)
        except (KeyError, ValueError, InputError) as error:
            raise InputError(
                f"It holds an edit that is damaged or from a newer ontogen: {record[:200]}"
            ) from error
    return Edits(tuple(entries[place] for place in sorted(entries)), re.split(r"[/\\:]", name)[-1])


def edits_in_store(store: Store) -> Edits:
    """The edits that the ontology was built with."""
    quads = store.match(None, ox.NamedNode(f"{REQ.iri}builtWithEdit"), None)
    return edits_in_records(quad.object.value for quad in quads)


def edits_in_file(path: Path) -> Edits:
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            records, at = [], -1
            while (at := data.find(_MARK.encode(), at + 1)) >= 0:
                if found := _RECORD.match(data, at):
                    records.append(found[0].decode())
    except (OSError, ValueError):  # Missing or empty. The writer reports any other cause.
        return Edits()
    return edits_in_records(records)


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def missing_from(edits: Edits, previous: Edits) -> list[Entry]:
    gone = (entry for entry in previous.entries if not edits.on_subject_of(entry))
    return [entry for entry in gone if entry.token not in edits.undone]


def looks_lost(edits: Edits, previous: Edits) -> bool:
    """Tell a wrong or emptied file from one in which the user deleted a few entries."""
    missing = len(missing_from(edits, previous))
    return missing > (max(1, len(previous.entries) // 2) if edits.name == previous.name else 0)


def with_fingerprints_of(built_with: Edits, edits: Edits) -> Edits:
    """Version 1 kept the fingerprint of a hand-written entry in the ontology alone."""

    def completed(entry: Entry) -> Entry:
        if not isinstance(entry, OnRequirements) or entry.as_embedded().fingerprint:
            return entry
        old = built_with.decision_on(entry)
        if not isinstance(old, OnRequirements) or str(old) != str(entry):
            return entry
        return replace(entry, fingerprint=old.fingerprint)

    return replace(edits, entries=tuple(map(completed, edits.entries)))


def edits_for_build(output: Path, options: BuildOptions) -> BuildEdits:
    """Read the edits, and refuse to drop those that the old output was built with."""
    from ontogen.edits.file import load_edits, record_decisions

    edits = load_edits(options.edits) if options.edits else Edits()
    try:
        previous = edits_in_file(output)
    except InputError as error:
        raise OutputError(f"{output}: {error}. Upgrade, or write to another file.") from error
    missing = missing_from(edits, previous)
    if not looks_lost(edits, previous):
        notes = [f"{entry} is no longer in {edits.name}, so it is undone." for entry in missing]
    elif options.force:
        names = (f"{output.stem}.edits-backup-{n}.toml" for n in itertools.count(1))
        backup = next(path for path in map(output.with_name, names) if not path.exists())
        record_decisions(backup, [], base=previous.entries)
        notes = [f"Dropped {len(missing):,} of the old {output.name}'s edits; {backup} keeps them."]
    else:
        raise OutputError(_refusal(output, options.edits, previous, len(missing)))
    covered = bool(edits.merged) and output.is_file() and edits.merged == file_hash(output)
    applied = with_fingerprints_of(previous, edits)
    if applied != edits:
        notes.append(
            f"Some entries have their fingerprint only in {output.name}, so a fresh checkout would "
            f"not count them. `ontogen edits {output} --edits {options.edits}` writes them down."
        )
    if not options.with_notes:
        applied = applied.without_notes()
    return BuildEdits(
        applied.entries, edits.name, edits.merged, edits.undone, tuple(notes), covered
    )


def _refusal(output: Path, given: Path | None, previous: Edits, missing: int) -> str:
    cause = f"{given} lacks {missing:,} of them" if given else "this build names no edits file"
    recover = f"ontogen edits {output}" + (f" --edits {given}" if given else "")
    return (
        f"{output} was built with edits from {previous.name} ({len(previous.entries):,} in all), "
        f"and {cause}. Give that file as --edits; if it is lost, `{recover}` recovers the edits. "
        "To build without them, pass --force, which keeps a copy."
    )
