"""Writes the built file: sorted, sealed, atomically, and never over somebody's work."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO

import pyoxigraph as ox

from ontogen.checksum import BLANK_CHECKSUM, seal
from ontogen.outputs import Output
from ontogen.rdf.formats import format_of
from ontogen.rdf.schema import header_triples, schema_triples
from ontogen.rdf.store_folder import staged_store
from ontogen.rdf.terms import Names, Term, Triple
from ontogen.rdf.vocabulary import PREFIXES

_SUBJECTS_PER_BLOCK = 500


class Statements:
    """Triples by subject, with predicates and values alternating. Equal values share one string."""

    def __init__(self, triples: Iterable[Triple] = ()) -> None:
        self._by_subject: dict[Term, list[Term]] = defaultdict(list)
        self.add(triples)

    def add(self, triples: Iterable[Triple]) -> None:
        statements = self._by_subject
        shared: dict[Term, Term] = {}
        for subject, predicate, value in triples:
            statements[subject] += predicate, shared.setdefault(value, value)

    def merge(self, other: "Statements") -> None:
        for subject, terms in other._by_subject.items():
            self._by_subject[subject] += terms

    def take_sorted(self) -> Iterator[bytes]:
        """N-Triples, a block at a time: the whole would take several times the build's memory."""
        statements = self._by_subject
        subjects = sorted(statements)
        for start in range(0, len(subjects), _SUBJECTS_PER_BLOCK):
            block = subjects[start : start + _SUBJECTS_PER_BLOCK]
            yield "".join([_lines(subject, statements.pop(subject)) for subject in block]).encode()


def _lines(subject: Term, terms: Iterable[Term]) -> str:
    each = iter(terms)
    pairs = sorted(set(map(" ".join, zip(each, each, strict=True))))
    return subject + " " + f" .\n{subject} ".join(pairs) + " .\n"


def write_ontology(
    statements: Statements, names: Names, target: Output | Path, store: Path | None = None
) -> None:
    """Both the file and the store are written in full before either takes the old one's place."""
    output = Output.of(target)
    header = Statements(header_triples(names, BLANK_CHECKSUM))
    groups = (header, Statements(schema_triples()), statements)
    blocks = itertools.chain.from_iterable(group.take_sorted() for group in groups)
    with ExitStack() as afterwards, output.replacing() as draft:
        with draft.open("wb") as file:
            _serialise(blocks, names, format_of(output.path), file)
        seal(draft)
        if store:
            staged = staged_store(draft.read_bytes(), output.suffix, store, built=output.path)
            afterwards.enter_context(staged)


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
