"""What a built file remembers of itself, so that a saved copy shows what was changed in it.

The same function sums up the built triples and the saved ones. Facts that an edit can change are
kept as values. All other statements only enter sums of their hashes, which tell that something
changed, and where. Users keep saved files, so facts and hashes are part of the file format.
"""

from __future__ import annotations

import json
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from zlib import crc32

from ontogen.edits.embedded import pack, unpack
from ontogen.edits.wording import exact_fingerprint
from ontogen.rdf.schema import header_triples, schema_triples
from ontogen.rdf.terms import Names, Term, Triple
from ontogen.rdf.vocabulary import OSLC_RM, OWL, PREFIXES, RDF, RDFS, REQ, SKOS

# For each kind of thing: predicate -> the fact's name, and the kind that its value must be.
FACTS: dict[str, dict[Term, tuple[str, str]]] = {
    "concept": {
        SKOS.prefLabel: ("name", "text"),
        RDFS.label: ("label", "text"),
        SKOS.altLabel: ("synonym", "text"),
        SKOS.definition: ("definition", "text"),
        REQ.subconceptOf: ("parent", "concept"),
        RDFS.subClassOf: ("superclass", "concept"),
        REQ.partOf: ("whole", "concept"),
        REQ.suggestedParent: ("suggestion", "concept"),
        REQ.suggestedSynonym: ("alike", "concept"),
        OWL.equivalentClass: ("same", "concept"),
        OWL.sameAs: ("same", "concept"),
    },
    "requirement": {
        REQ.text: ("text", "text"),
        REQ.hasQuality: ("quality", "vocabulary"),
        OSLC_RM.satisfies: ("satisfies", "requirement"),
    },
    "link": {
        REQ.customerRequirement: ("customer", "requirement"),
        REQ.designRequirement: ("design", "requirement"),
        REQ.status: ("status", "vocabulary"),
    },
}
# A build states the same under both, so the record holds the second only.
TWINS = {"label": "name", "superclass": "parent"}
OWN, USES = "own", "uses"

_ADDED_BY_EDITORS = {OWL.NamedIndividual, OWL.Thing, RDF.List, RDFS.Datatype}
_SYMMETRIC = {OWL.inverseOf, OWL.disjointWith, OWL.equivalentClass, OWL.equivalentProperty}
_BOOKKEEPING = {
    *(REQ.snapshot, REQ.builtAs, REQ.builtWithEdit, REQ.checksum, REQ.formatVersion),
    # Left out so that moving a requirement or renaming a file changes no snapshot.
    *(REQ.line, REQ.document),
}
_VOCABULARIES = tuple(f"<{iri}" for iri in PREFIXES.values())
_DECODER = json.JSONDecoder(strict=False)

Facts = dict[str, list[str]]


@dataclass
class Snapshot:
    """`things` are by kind and local name, `groups` by the subject's kind and the predicate."""

    things: dict[tuple[str, str], Facts] = field(default_factory=dict)
    groups: dict[tuple[str, str], str] = field(default_factory=dict)

    def of(self, kind: str) -> dict[str, Facts]:
        return {name: facts for (found, name), facts in self.things.items() if found == kind}


class Observer:
    """Takes the triples of an ontology one by one, in any order and with repeats."""

    def __init__(self, base: str) -> None:
        self._start = f"<{base}"
        self._concept = f"<{base}concept/"
        self._subject, self._place = "", ("", "")
        self._values: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        self._hashes: dict[tuple[str, str, str], array[int]] = defaultdict(_no_hashes)
        self._groups: dict[tuple[str, Term], array[int]] = defaultdict(_no_hashes)

    def place(self, term: Term) -> tuple[str, str]:
        """The kind of a term, and its name within that kind."""
        if term[0] == '"':
            return "text", term
        if term.startswith(_VOCABULARIES):
            return "vocabulary", local_name(term)
        if term.startswith(self._start):
            kind, slash, name = term[len(self._start) : -1].partition("/")
            if slash:
                return kind, name
        return ("blank", "") if term[0] == "_" else ("other", term)

    def fact(self, kind: str, predicate: Term, value: Term) -> tuple[str, str] | None:
        """The name and value of the fact that a statement on a thing of this kind gives."""
        fact, wanted = FACTS.get(kind, {}).get(predicate, ("", ""))
        found, local = self.place(value)
        return (fact, _fact(fact, found, local)) if found == wanted else None

    def see(self, subject: Term, predicate: Term, value: Term) -> None:
        if says_nothing(predicate, value):
            return
        if subject != self._subject:
            self._subject, self._place = subject, self.place(subject)
        kind, name = self._place
        facts = FACTS.get(kind)
        if facts and predicate in facts and (fact := self.fact(kind, predicate, value)):
            self._values[kind, name].append(fact)
            return
        if kind in ("vocabulary", "blank"):
            subject, value = (term if term[0] != "_" else "_" for term in (subject, value))
            if predicate in _SYMMETRIC:
                subject, value = sorted((subject, value))
        hashes = self._groups[kind, predicate]
        if kind != "concept" and value.startswith(self._concept):
            # Deleting a concept deletes these too, so they are counted as its own.
            hashes = self._hashes["concept", value[len(self._concept) : -1], USES]
        elif facts:
            hashes = self._hashes[kind, name, OWN]
        hashes.append(crc32(f"{subject}{predicate}{value}".encode()))

    def merge(self, other: Observer) -> None:
        for thing, values in other._values.items():
            self._values[thing] += values
        for fact, hashes in other._hashes.items():
            self._hashes[fact] += hashes
        for group, hashes in other._groups.items():
            self._groups[group] += hashes

    def snapshot(self) -> Snapshot:
        things: dict[tuple[str, str], Facts] = defaultdict(dict)
        for thing, values in self._values.items():
            for fact, value in sorted(set(values)):
                things[thing].setdefault(fact, []).append(value)
        for (kind, name, fact), hashes in self._hashes.items():
            things[kind, name][fact] = [_total(hashes)]
        groups = {(kind, short(p)): _total(hashes) for (kind, p), hashes in self._groups.items()}
        return Snapshot(dict(things), groups)


def says_nothing(predicate: Term, value: Term) -> bool:
    return value in _ADDED_BY_EDITORS or predicate in _BOOKKEEPING


def local_name(iri: Term) -> str:
    return iri[max(map(iri.rfind, "#/:")) + 1 : -1]


def unescaped(name: str) -> str:
    """The key that `Names` made this local name of."""
    return re.sub(r"_x([0-9A-F]{2,5})_", lambda code: chr(int(code[1], 16)), name)


def literal_parts(literal: Term) -> tuple[str, str]:
    """The language and the text."""
    end = literal.rindex('"') + 1
    language = literal[end + 1 :] if literal[end : end + 1] == "@" else ""
    return language, _DECODER.raw_decode(literal)[0]


def _fact(fact: str, kind: str, value: str) -> str:
    if kind != "text":
        return value
    language, text = literal_parts(value)
    return exact_fingerprint(text) if fact == "text" else f"{language}:{text}"


def _no_hashes() -> array[int]:
    return array("I")


def _total(hashes: array[int]) -> str:
    distinct = set(hashes)
    return f"{len(distinct)}-{sum(distinct) & 0xFFFFFF:x}"


class Recorder:
    """Makes a build's snapshot from the triples that pass through it."""

    def __init__(self, names: Names) -> None:
        self._names, self._observer = names, Observer(names.base)
        for triple in chain(header_triples(names, ""), schema_triples()):
            self._observer.see(*triple)

    def passing(self, triples: Iterable[Triple]) -> Iterator[Triple]:
        see = self._observer.see
        for triple in triples:
            see(*triple)
            yield triple

    def merge(self, other: Recorder) -> None:
        self._observer.merge(other._observer)

    def triples(self) -> Iterator[Triple]:
        """A line for each concept, requirement and link that has passed."""
        names, snapshot = self._names, self._observer.snapshot()
        names.kinds.add("snapshot")
        start = f"<{names.base}snapshot/"
        for (kind, name), facts in snapshot.things.items():
            for twin, fact in TWINS.items():
                if facts.setdefault(twin, [""]) == facts.get(fact, [""]):
                    del facts[twin]
            yield f"{start}{kind}-{name}>", REQ.snapshot, f'"{pack(dict(sorted(facts.items())))}"'
            if kind == "concept":
                # An annotation follows the class when its IRI is renamed.
                yield f"<{names.base}concept/{name}>", REQ.builtAs, f'"{name}"'
        totals: dict[str, Facts] = defaultdict(dict)
        for (kind, predicate), total in sorted(snapshot.groups.items()):
            totals[kind].setdefault("total", []).append(f"{predicate},{total}")
        for kind, facts in totals.items():
            yield f"{start}all-{kind}>", REQ.snapshot, f'"{pack(facts)}"'


def recorded_snapshot(records: Iterable[tuple[Term, str]]) -> Snapshot:
    """Read back the subjects and values of `req:snapshot`."""
    snapshot = Snapshot()
    for subject, packed in records:
        kind, _, name = subject[:-1].rpartition("/")[2].partition("-")
        facts = unpack(packed)
        if kind == "all":
            totals = (total.rpartition(",") for total in facts.get("total", ()))
            snapshot.groups.update({(name, predicate): total for predicate, _, total in totals})
            continue
        for twin, fact in TWINS.items():
            facts[twin] = list(filter(None, facts.get(twin, facts.get(fact, []))))
        snapshot.things[kind, name] = facts
    return snapshot


def short(term: Term) -> str:
    for prefix, iri in PREFIXES.items():
        if term.startswith(f"<{iri}"):
            return f"{prefix}:{term[len(iri) + 1 : -1]}"
    return term
