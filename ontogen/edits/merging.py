"""The job of `ontogen edits`: takes a user's changes into the edits file."""

from dataclasses import dataclass, replace
from pathlib import Path

from ontogen.checksum import Origin, origin_of
from ontogen.edits.embedded import file_hash, looks_lost, missing_from
from ontogen.edits.file import load_edits, record_decisions
from ontogen.edits.model import Edits, Entry, Link
from ontogen.edits.pinning import pinned
from ontogen.edits.protege import changes_in
from ontogen.edits.protege.saved import SavedOntology
from ontogen.edits.wording import UNKNOWN_TEXT
from ontogen.errors import InputError
from ontogen.rdf.formats import FORMATS
from ontogen.rdf.terms import digest

DEFAULT_NAME = "edits.toml"
_TABLES = (".xlsx", ".csv", ".tsv")


@dataclass(frozen=True)
class MergeSummary:
    """`recorded` are the new entries, and `known` counts changes that the file held already.

    `recovered` are the entries that the ontology was built with and the file lacked.
    `withdrawn` are those that the user has undone in the editor since the last merge.
    `pinned` are those written by hand that now have the fingerprint of the ontology's wording.
    """

    edits_file: Path
    recorded: tuple[Entry, ...]
    known: int
    not_carried: tuple[str, ...]
    recovered: tuple[Entry, ...] = ()
    withdrawn: tuple[Entry, ...] = ()
    pinned: tuple[Entry, ...] = ()

    @property
    def unpinned(self) -> list[Entry]:
        """New links whose text the matrix did not show. An ontology must still supply it."""
        return [e for e in self.recorded if isinstance(e, Link) and _lacks_fingerprint(e)]


def merge_edits(source: Path, edits_file: Path | None = None) -> MergeSummary:
    """Take the changes in a saved ontology, or the decisions in a reviewed trace matrix."""
    if not source.is_file():
        cause = "is a folder" if source.is_dir() else "does not exist"
        raise InputError(f"{source} {cause}. Name a built ontology or a reviewed trace matrix.")
    if source.suffix.lower() in _TABLES:
        return _from_matrix(source, edits_file)
    if source.suffix.lower() in FORMATS:
        return _from_ontology(source, edits_file)
    raise InputError(
        f"{source}: name an ontology ({', '.join(FORMATS)}) or a trace matrix "
        f"({', '.join(_TABLES)}). The edits file goes after --edits."
    )


def _find_file(source: Path, name: str) -> Path:
    """The file beside the source, or else one in the working folder."""
    beside = source.with_name(name)
    return Path(name) if not beside.exists() and Path(name).is_file() else beside


def _file_for_matrix(source: Path) -> Path:
    """A matrix does not say which edits it was built with, and a second file would split them."""
    default = _find_file(source, DEFAULT_NAME)
    nearby = () if default.exists() else (*source.parent.glob("*.toml"), *Path().glob("*.toml"))
    if others := sorted(path for path in nearby if _holds_edits(path)):
        raise InputError(
            f"Name the edits file for these decisions: `--edits {others[0]}` if the build uses "
            f"that one, or `--edits {default}` to start a new one."
        )
    return default


def _holds_edits(path: Path) -> bool:
    try:
        return bool(load_edits(path).entries)
    except InputError:
        return False


def _from_matrix(source: Path, target: Path | None) -> MergeSummary:
    from ontogen.edits.matrix import matrix_changes

    changes = matrix_changes(source)
    target = target or _file_for_matrix(source)
    recorded = record_decisions(target, changes.entries) if changes.entries else []
    known = len(changes.entries) - len(recorded)
    return MergeSummary(target, tuple(recorded), known, tuple(changes.not_carried))


def _from_ontology(source: Path, target: Path | None) -> MergeSummary:
    # Taken first, so that a save during the reading does not pass as read.
    read = file_hash(source)
    saved = SavedOntology(source)
    edited = origin_of(source.read_bytes()) is not Origin.BUILT
    target = target or _find_file(source, saved.edits.name or DEFAULT_NAME)
    present = load_edits(target) if target.exists() else Edits()
    recovered = missing_from(present, saved.edits) if looks_lost(present, saved.edits) else []
    if recovered and target.exists():
        record_decisions(target, recovered)
    if not edited:
        if recovered:
            record_decisions(target, [], base=recovered)
        return MergeSummary(target, (), 0, (), tuple(recovered), (), _pin(target, saved))
    changes = changes_in(saved)
    origin = digest(source.resolve(), saved.checksum)[:8]
    worded = pinned(Edits(tuple(changes.entries)), Edits(), saved.requirements)
    entries = [replace(worded.get(entry, entry), origin=origin) for entry in changes.entries]
    withdrawn = _undone(present, entries, origin)
    revised = {entry: _as_built(entry, saved.edits) for entry in withdrawn}
    recorded = record_decisions(target, entries, base=recovered, revised=revised, merged=read)
    known, not_carried = len(entries) - len(recorded), tuple(dict.fromkeys(changes.not_carried))
    return MergeSummary(
        *(target, tuple(recorded), known, not_carried, tuple(recovered), tuple(withdrawn)),
        pinned=_pin(target, saved),
    )


def _as_built(entry: Entry, built_with: Edits) -> Entry | None:
    """The ontology lacks the note, which the entry that replaced this one has taken over."""
    old = built_with.decision_on(entry)
    return old and replace(old, note=old.note or entry.note)


def _pin(target: Path, saved: SavedOntology) -> tuple[Entry, ...]:
    """Return the entries that had no fingerprint, or only part of one."""
    if not target.exists():
        return ()
    if revised := pinned(load_edits(target), saved.edits, saved.requirements):
        record_decisions(target, [], revised=revised)
    return tuple(new for old, new in revised.items() if _lacks_fingerprint(old))


def _lacks_fingerprint(entry: Entry) -> bool:
    marks = str(entry.values().get("fingerprint", "")).split()
    return not marks or UNKNOWN_TEXT in marks


def _undone(present: Edits, entries: list[Entry], origin: str) -> list[Entry]:
    """Entries from an earlier save of the same file that the latest save no longer supports."""
    latest = Edits(tuple(entries))
    return [old for old in present.entries if old.origin == origin and not latest.decision_on(old)]
