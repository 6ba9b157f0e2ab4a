"""A user's own SKOS vocabulary or OWL class tree."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import pyoxigraph as ox

from ontogen.errors import InputError
from ontogen.language.thesauri.index import Entry, Relation
from ontogen.language.thesauri.interface import Sense
from ontogen.options import Language
from ontogen.rdf.formats import FORMATS
from ontogen.rdf.vocabulary import OWL, RDF, RDFS, REQ, SKOS

_SYNTAXES = {**FORMATS, ".xml": ox.RdfFormat.RDF_XML, ".skos": ox.RdfFormat.RDF_XML}
VOCABULARY_SUFFIXES = tuple(_SYNTAXES)

_XL = "http://www.w3.org/2008/05/skos-xl#"
_ISO_25964 = "http://purl.org/iso25964/skos-thes#"
_CONCEPT_TYPES = {SKOS.Concept, OWL.Class, RDFS.Class}
_BROADER = (SKOS.broader, RDFS.subClassOf, f"<{_ISO_25964}broaderGeneric>")
_NARROWER = (SKOS.narrower, f"<{_ISO_25964}narrowerGeneric>")
_BUILT_IN = ("<http://www.w3.org/",)
_LANGUAGES: dict[str, Language | None] = {"en": "en", "de": "de", "": None}
_TURTLE_START = re.compile(rb"\s*(?:[@#]|prefix\s|base\s)", re.IGNORECASE)
_CAMEL_HUMP = re.compile(r"(?<=[a-zäöüß])(?=[A-ZÄÖÜ])")

# Predicate, then subject, then the objects. IRIs are in N-Triples form.
_Graph = dict[str, dict[str, list[Any]]]


class Wording(NamedTuple):
    """`language` is None where the file gives none."""

    text: str
    language: Language | None


@dataclass(frozen=True, slots=True)
class VocabularyConcept:
    """`parents` and `related` are IRIs. Labels in other languages than ours are left out."""

    iri: str
    preferred: tuple[Wording, ...]
    alternatives: tuple[Wording, ...]
    definitions: tuple[Wording, ...]
    parents: tuple[str, ...]
    related: tuple[str, ...]


def read_vocabulary(path: Path) -> list[VocabularyConcept]:
    """Read the concepts, sorted by IRI. Nothing that the file imports or refers to is fetched."""
    graph = _read_graph(path)
    parents = defaultdict(set)
    for child, parent in _pairs(graph, _BROADER):
        parents[child].add(parent)
    for parent, child in _pairs(graph, _NARROWER):
        parents[child].add(parent)
    types = list(_pairs(graph, [RDF.type]))
    # A file that ontogen built also declares the classes of its schema, which are no concepts.
    nodes = {node for node, kind in types if kind == REQ.Concept} or {
        node
        for node in {node for node, kind in types if kind in _CONCEPT_TYPES}.union(
            parents, *parents.values()
        )
        if node.startswith("<") and not node.startswith(_BUILT_IN)
    }
    if not nodes:
        raise InputError(f"{path} has no skos:Concept and no owl:Class.")
    return [_concept(graph, node, parents[node] & nodes, nodes) for node in sorted(nodes)]


def vocabulary_entries(path: Path) -> Iterator[Entry]:
    """A concept has one sense in each language. A label with no language serves in both."""
    concepts = read_vocabulary(path)
    languages: tuple[Language, ...] = ("en", "de")
    for language in languages:
        for concept in concepts:
            words = _in(language, concept.preferred + concept.alternatives)
            gloss = " ".join(_in(language, concept.definitions))
            links: list[tuple[Relation, str]] = [
                ("hypernym", f"{iri}@{language}") for iri in concept.parents
            ]
            links += [("related", f"{iri}@{language}") for iri in concept.related]
            ranks = dict.fromkeys(_in(language, concept.alternatives), 1)
            sense = Sense(f"{concept.iri}@{language}", words, "noun", gloss)
            yield Entry(sense, language, links, ranks)


def _in(language: Language, wordings: Iterable[Wording]) -> tuple[str, ...]:
    return tuple(text for text, tagged in wordings if tagged in (language, None))


def _concept(graph: _Graph, node: str, parents: set[str], nodes: set[str]) -> VocabularyConcept:
    def labels(kind: str) -> list[Any]:
        extended = graph[f"<{_XL}{kind}>"][node]
        forms = graph[f"<{_XL}literalForm>"]
        return graph[f"<{SKOS.iri}{kind}>"][node] + [
            form for label in extended for form in forms[str(label)]
        ]

    preferred = labels("prefLabel") or graph[RDFS.label][node] or [_name_in_iri(node)]
    others = labels("altLabel") + labels("hiddenLabel") + graph[RDFS.label][node]
    related = nodes.intersection(map(str, graph[SKOS.related][node]))
    return VocabularyConcept(
        node[1:-1],
        _wordings(preferred),
        _wordings(set(others) - set(preferred)),
        _wordings(graph[SKOS.definition][node] or graph[RDFS.comment][node]),
        tuple(sorted(parent[1:-1] for parent in parents - {node})),
        tuple(sorted(other[1:-1] for other in related)),
    )


def _wordings(terms: Iterable[Any]) -> tuple[Wording, ...]:
    found = {
        (" ".join(term.value.split()), (term.language or "").partition("-")[0].lower())
        for term in terms
        if isinstance(term, ox.Literal)
    }
    return tuple(
        Wording(text, _LANGUAGES[tag]) for text, tag in sorted(found) if text and tag in _LANGUAGES
    )


def _name_in_iri(node: str) -> ox.Literal:
    name = unquote(re.split(r"[#/:]", node[1:-1].rstrip("/"))[-1])
    return ox.Literal(_CAMEL_HUMP.sub(" ", name).replace("_", " "))


def _pairs(graph: _Graph, predicates: Iterable[str]) -> Iterator[tuple[str, str]]:
    for predicate in predicates:
        for subject, values in graph[predicate].items():
            yield from ((subject, str(value)) for value in values)


def _read_graph(path: Path) -> _Graph:
    if (syntax := _SYNTAXES.get(path.suffix.lower())) is None:
        raise InputError(f"{path}: a vocabulary's name must end in {', '.join(_SYNTAXES)}.")
    graph: _Graph = defaultdict(lambda: defaultdict(list))
    try:
        content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        # Protégé names a file .owl whatever its syntax.
        if _TURTLE_START.match(content):
            syntax = ox.RdfFormat.TURTLE
        if syntax == ox.RdfFormat.RDF_XML:
            content = _plain_rdf_xml(content, path)
        for quad in ox.parse(content, syntax, base_iri="file:///vocabulary", lenient=True):
            graph[str(quad.predicate)][str(quad.subject)].append(quad.object)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except SyntaxError as error:
        raise InputError(f"{path} is not valid {syntax.name}: {error.msg}") from error
    return graph


def _plain_rdf_xml(content: bytes, path: Path) -> bytes:
    """Oxigraph reads only UTF-8, and libxml2 puts a limit on the expansion of entities."""
    from lxml import etree

    root = etree.fromstring(content, etree.XMLParser(resolve_entities="internal"))
    if root.tag == f"{{{OWL.iri}}}Ontology" and root.get("ontologyIRI"):
        raise InputError(f"{path} is OWL/XML. Save it as RDF/XML or Turtle.")
    return bytes(etree.tostring(root, encoding="utf-8"))
