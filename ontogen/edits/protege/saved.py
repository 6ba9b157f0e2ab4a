"""Reads a built file that an editor has saved, as it was built and as it is now."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from urllib.parse import unquote

import pyoxigraph as ox

from ontogen.edits.embedded import edits_in_records
from ontogen.edits.snapshot import (
    FACTS,
    Observer,
    literal_parts,
    local_name,
    recorded_snapshot,
    says_nothing,
    short,
    unescaped,
)
from ontogen.edits.wording import tidy
from ontogen.errors import InputError
from ontogen.rdf.formats import format_of
from ontogen.rdf.terms import Term, Triple
from ontogen.rdf.vocabulary import DCTERMS, FORMAT_VERSION, OWL, RDF, REQ
from ontogen.records import Requirement, Source

_FIRST_READING = {
    *(REQ.snapshot, REQ.builtAs, REQ.builtWithEdit, REQ.formatVersion, REQ.customerRequirement),
    *(DCTERMS.identifier, REQ.document, REQ.side, REQ.checksum, REQ.text),
}
_PLAIN_TYPES = {OWL.Class, REQ.Concept, REQ.TraceLink}
_SHOWN_LENGTH = 80


class SavedOntology:
    """`before` and `now` use the same names: a renamed class keeps the one it was built with.

    `classes` holds the present IRI of each concept that is a class, and `individuals` those that
    are still a `req:Concept`. `absorbed` maps a concept to the one that the editor merged it
    into. `foreign` are statements of a sort that the build never made.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._values: dict[Term, dict[Term, list[Term]]] = {p: {} for p in _FIRST_READING}
        declared = set()
        for subject, predicate, value in self._triples():
            if predicate in _FIRST_READING:
                self._values[predicate].setdefault(subject, []).append(value)
            elif value == OWL.Class and predicate == RDF.type:
                declared.add(subject)
        self._check_origin()
        self.edits = edits_in_records(text for _, text in self._texts(REQ.builtWithEdit))
        self.checksum = "".join(text for _, text in self._texts(REQ.checksum))
        self.before = recorded_snapshot(self._texts(REQ.snapshot))
        self._base = min(self._values[REQ.snapshot])[1:].rpartition("snapshot/")[0]
        self._observer = Observer(self._base)
        self.classes: dict[str, Term] = {}
        self.individuals: set[str] = set()
        self.absorbed: dict[str, str] = {}
        self.foreign: set[str] = set()
        self._observe(self._built_iris(declared))
        self.now = self._observer.snapshot()

    def iri(self, kind: str, name: str) -> Term:
        return f"<{self._base}{kind}/{name}>"

    def of_requirement(self, name: str, predicate: Term) -> str:
        """Its identifier, document or side."""
        values = self._values[predicate].get(self.iri("requirement", name))
        return _plain(min(values)) if values else ""

    @cached_property
    def requirements(self) -> list[Requirement]:
        """With as much as it takes to find them."""
        return [
            Requirement(
                name,
                self.of_requirement(name, DCTERMS.identifier),
                self.of_requirement(name, REQ.text),
                "en",
                "customer" if self.of_requirement(name, REQ.side) == "Customer" else "design",
                Source(self.of_requirement(name, REQ.document)),
            )
            for name in self.now.of("requirement")
        ]

    def _texts(self, predicate: Term) -> Iterator[tuple[Term, str]]:
        for subject, values in sorted(self._values[predicate].items()):
            yield from ((subject, _plain(value)) for value in values)

    def _triples(self) -> Iterator[Triple]:
        path = self._path
        try:
            syntax = _syntax_of(path)
            for quad in ox.parse(path=path, format=syntax, lenient=True):
                yield str(quad.subject), str(quad.predicate), str(quad.object)
        except SyntaxError as error:
            raise InputError(
                f"{path} is not valid {syntax.name}: {error.msg}. "
                "In Protégé, choose File > Save as, and Turtle or RDF/XML syntax."
            ) from error
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error

    def _check_origin(self) -> None:
        versions = [text for _, text in self._texts(REQ.formatVersion)]
        if any(version.isdecimal() and int(version) > FORMAT_VERSION for version in versions):
            raise InputError(f"{self._path} is from a newer ontogen. Upgrade ontogen to read it.")
        if not self._values[REQ.snapshot]:
            raise InputError(
                f"{self._path} holds no req:snapshot, so there is no telling what was changed. "
                "Name a file that `ontogen build` wrote, saved in Turtle or RDF/XML syntax."
            )

    def _built_iris(self, declared: set[Term]) -> dict[Term, Term]:
        """Map the IRIs of renamed classes back, and give new classes and links one of our form."""
        built = self.before.of("concept")
        bearers = defaultdict(list)
        for subject, name in self._texts(REQ.builtAs):
            if subject in declared and name in built:
                bearers[name].append(subject)
        names = {iri: name for name in built if (iri := self.iri("concept", name)) in declared}
        for name, iris in bearers.items():
            # A duplicated class bears the annotation too, while the original is still there.
            if self.iri("concept", name) in iris:
                continue
            owner = names.get(iris[0])
            if owner and owner in bearers and iris[0] in bearers[owner]:
                self.absorbed[name] = owner
            else:
                names[iris[0]] = name
        names = {iri: name for iri, name in names.items() if name not in self.absorbed}
        for number, iri in enumerate(sorted(declared - names.keys())):
            kind = self._observer.place(iri)[0]
            known = (kind, "rdf:type") in self.before.groups and kind not in ("concept", "other")
            if not known and kind != "blank":
                names[iri] = f"+{number}"
        self.classes = {name: iri for iri, name in names.items()}
        built_iris = {iri: self.iri("concept", name) for iri, name in names.items()}
        for number, iri in enumerate(sorted(self._values[REQ.customerRequirement])):
            if self._observer.place(iri) not in self.before.things:
                built_iris[iri] = self.iri("link", f"+{number}")
        return built_iris

    def _observe(self, built_iris: dict[Term, Term]) -> None:
        observer, shortened = self._observer, lru_cache(maxsize=None)(short)
        for written in self._triples():
            subject, predicate, value = written
            subject, value = built_iris.get(subject, subject), built_iris.get(value, value)
            kind, name = observer.place(subject)
            if predicate == RDF.type and kind == "concept" and value == REQ.Concept:
                self.individuals.add(name)
            declares_new = name.startswith("+") and predicate == RDF.type and value in _PLAIN_TYPES
            if declares_new or says_nothing(predicate, value):
                continue
            usual = (kind, shortened(predicate)) in self.before.groups
            if observer.fact(kind, predicate, value) or (usual and not self._is_new(kind, name)):
                observer.see(subject, predicate, value)
            else:
                self.foreign.add(" ".join(map(_shown, written)))

    def _is_new(self, kind: str, name: str) -> bool:
        if kind == "other":
            return name != f"<{self._base.rstrip('/#')}>"
        return kind in FACTS and (kind, name) not in self.before.things


def _syntax_of(path: Path) -> ox.RdfFormat:
    """Protégé's "Save as" puts any syntax under any extension."""
    with path.open("rb") as file:
        start = file.read(1000).removeprefix(b"\xef\xbb\xbf").lstrip()
    if start.startswith((b"<?xml", b"<rdf:")):
        return ox.RdfFormat.RDF_XML
    return ox.RdfFormat.TURTLE if start.startswith((b"@prefix", b"@base")) else format_of(path)


def _plain(term: Term) -> str:
    return literal_parts(term)[1] if term[0] == '"' else local_name(term)


def words_in(name: str) -> str:
    """The label that a local name stands for."""
    return tidy(unquote(unescaped(name)).replace("_", " "))


def _shown(term: Term) -> str:
    if term[0] == '"':
        text = tidy(_plain(term))
        return f"“{text[:_SHOWN_LENGTH]}{'…' * (len(text) > _SHOWN_LENGTH)}”"
    if term[0] == "_":
        return "[an anonymous expression]"
    return prefixed if (prefixed := short(term)) != term else local_name(term) or term
