"""Writes the built file: sorted, sealed, atomically, and never over somebody's work."""

import itertools
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import pyoxigraph as ox

from ontogen.errors import OutputError
from ontogen.files import replacing
from ontogen.rdf.checksum import BLANK_CHECKSUM, Origin, origin_of, seal
from ontogen.rdf.formats import format_of
from ontogen.rdf.schema import header_triples, schema_triples
from ontogen.rdf.terms import Names, Term, Triple
from ontogen.rdf.vocabulary import PREFIXES

_LINES_PER_BLOCK = 20_000


def write_ontology(triples: Iterable[Triple], names: Names, path: Path, force: bool) -> Path | None:
    """Replace `path`, and return the backup if one had to be made."""
    groups = (header_triples(names, BLANK_CHECKSUM), schema_triples(), triples)
    blocks = itertools.chain(*[_sorted_blocks(_by_subject(group)) for group in groups])
    backup = None
    with replacing(path) as draft:
        with draft.open("wb") as file:
            _serialise(blocks, names, format_of(path), file)
        seal(draft)
        if holds_other_work(path, force):
            backup = _free_backup_name(path)
            shutil.copy2(path, backup)
    return backup


def _by_subject(triples: Iterable[Triple]) -> dict[Term, list[Term]]:
    """Each subject's predicates and values, alternating. Equal values share one string."""
    statements: dict[Term, list[Term]] = defaultdict(list)
    shared: dict[Term, Term] = {}
    for subject, predicate, value in triples:
        statements[subject] += predicate, shared.setdefault(value, value)
    return statements


def _sorted_blocks(statements: dict[Term, list[Term]]) -> Iterator[bytes]:
    """N-Triples, a block at a time: the whole would take several times the build's memory."""
    lines: list[str] = []
    for subject in sorted(statements):
        terms = iter(statements.pop(subject))
        pairs = zip(terms, terms, strict=True)
        lines += sorted({f"{subject} {predicate} {value} .\n" for predicate, value in pairs})
        if len(lines) >= _LINES_PER_BLOCK or not statements:
            yield "".join(lines).encode()
            lines = []


def _serialise(
    blocks: Iterable[bytes], names: Names, syntax: ox.RdfFormat, file: IO[bytes]
) -> None:
    if syntax == ox.RdfFormat.N_TRIPLES:
        file.writelines(blocks)
        return
    prefixes = PREFIXES | {kind: f"{names.base}{kind}/" for kind in sorted(names.kinds)}
    parsed = (ox.parse(block, ox.RdfFormat.N_TRIPLES, lenient=True) for block in blocks)
    quads = itertools.chain.from_iterable(parsed)
    if syntax == ox.RdfFormat.JSON_LD:
        # Oxigraph writes one line. A line for each node keeps a diff readable.
        content = ox.serialize(quads, format=syntax, prefixes=prefixes) or b""
        file.write(content.replace(b']},{"@id"', b']},\n{"@id"'))
    else:
        ox.serialize(quads, file, syntax, prefixes=prefixes)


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


def _free_backup_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.backup-{n}{path.suffix}") for n in itertools.count(1))
    return next(name for name in names if not name.exists())
