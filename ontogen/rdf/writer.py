"""Writes the built file: sorted, sealed, atomically, and never over somebody's work."""

import itertools
import shutil
from collections.abc import Iterable
from pathlib import Path

import pyoxigraph as ox

from ontogen.errors import OutputError
from ontogen.files import replacing
from ontogen.rdf.checksum import BLANK_CHECKSUM, Origin, origin_of, seal
from ontogen.rdf.formats import format_of
from ontogen.rdf.schema import header_triples, schema_triples
from ontogen.rdf.terms import Names, Triple
from ontogen.rdf.vocabulary import PREFIXES


def serialise(triples: Iterable[Triple], names: Names, syntax: ox.RdfFormat) -> bytearray:
    lines = [
        *_sorted_lines(header_triples(names, BLANK_CHECKSUM)),
        *_sorted_lines(schema_triples()),
        *_sorted_lines(triples),
    ]
    n_triples = "".join(lines).encode()
    del lines
    if syntax == ox.RdfFormat.N_TRIPLES:
        content = bytearray(n_triples)
    else:
        prefixes = PREFIXES | {kind: f"{names.base}{kind}/" for kind in sorted(names.kinds)}
        parsed = ox.parse(n_triples, ox.RdfFormat.N_TRIPLES, lenient=True)
        content = bytearray(ox.serialize(parsed, format=syntax, prefixes=prefixes) or b"")
    if not content.endswith(b"\n"):
        content += b"\n"
    seal(content)
    return content


def _sorted_lines(triples: Iterable[Triple]) -> list[str]:
    lines = sorted([f"{subject} {predicate} {value} .\n" for subject, predicate, value in triples])
    return [line for line, _ in itertools.groupby(lines)]


def holds_other_work(path: Path, force: bool) -> bool:
    """Tell whether `path` holds more than a build's output, and refuse that unless forced."""
    format_of(path)
    if path.is_dir():
        raise OutputError(f"{path} is a folder. Name a file, such as {path / 'req.ttl'}.")
    try:
        content = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise OutputError(f"Cannot read the existing {path}: {error.strerror}.") from error
    origin = origin_of(content) if content else Origin.BUILT
    if origin is Origin.BUILT or force:
        return origin is not Origin.BUILT
    ways = "Or write to another file with -o, or pass --force, which keeps a backup."
    if origin is Origin.FOREIGN:
        raise OutputError(f"{path} exists and was not written by ontogen. Move it away. {ways}")
    raise OutputError(
        f"{path} has been edited since it was built, perhaps saved in Protégé. To keep those "
        f"changes, run `ontogen edits {path}`, then build with the --edits file that it names. "
        + ways
    )


def write_ontology(content: bytearray, path: Path, force: bool) -> Path | None:
    """Replace `path`, and return the backup if one had to be made."""
    backup = None
    with replacing(path) as draft:
        draft.write_bytes(content)
        if holds_other_work(path, force):
            backup = _free_backup_name(path)
            shutil.copy2(path, backup)
    return backup


def _free_backup_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.backup-{n}{path.suffix}") for n in itertools.count(1))
    return next(name for name in names if not name.exists())
