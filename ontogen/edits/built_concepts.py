"""The concepts of a built ontology, as entries name them."""

from collections import defaultdict

import pyoxigraph as ox

from ontogen.edits.concept_names import NamedConcepts
from ontogen.edits.model import (
    Distinct,
    Edits,
    Entry,
    Inapplicable,
    IsA,
    Merge,
    Move,
    PartOf,
)
from ontogen.edits.snapshot import local_name, unescaped
from ontogen.errors import InputError
from ontogen.extractors.concepts.model import Concept, Label
from ontogen.rdf.store import Store, node
from ontogen.rdf.terms import Term
from ontogen.rdf.vocabulary import RDF, REQ, SKOS
from ontogen.reachability import reachable


class BuiltConcepts:
    def __init__(self, store: Store) -> None:
        self._named = NamedConcepts(concepts_in(store))
        self._parents = related_by(store, REQ.subconceptOf)
        self._wholes = related_by(store, REQ.partOf)

    def name(self, iri: str) -> str:
        """The label, or the key where the label would mean another concept too."""
        if not (concept := self._named.by_handle.get(iri)):
            raise InputError(f"The ontology has no concept {iri}. Reload the page.")
        return concept.label.text if self._find(concept.label.text) == iri else concept.key

    def matter_of(self, entry: Entry) -> tuple[tuple[object, ...], tuple[str, ...]]:
        """What the entry decides, and the IRIs of the concepts that it names."""
        values = entry.values()
        keys = ("concept", "into", "other", "parent", "whole")
        names = [values[key] for key in keys if key in values]
        found = [self._find(name) for name in names]
        iris = tuple(filter(None, (*found, *map(self._find, values.get("parents", ())))))
        # After a merge is built, both names mean one concept, which other merges may name too.
        if not all(found) or len(set(found)) < len(found):
            return (entry.kind, *entry.subject), iris
        if isinstance(entry, Merge | Distinct):
            return ("same", *sorted(found)), iris
        if isinstance(entry, IsA | PartOf | Move):
            return (entry.kind, *found), iris
        return (entry.kind, *entry.subject), iris

    def parents(self, edits: Edits, kind: type[IsA | PartOf] = IsA) -> dict[str, set[str]]:
        above = defaultdict[str, set[str]](set, self._parents if kind is IsA else self._wholes)
        for entry in edits.entries:
            if kind is IsA and isinstance(entry, Move):
                above[self._find(entry.concept)] = set(self._uppers(entry))
            elif isinstance(entry, kind):
                child, uppers = self._find(entry.concept), set(self._uppers(entry))
                held = above[child]
                above[child] = held | uppers if entry.decision == "accept" else held - uppers
        return above

    def refuse_cycle(self, entry: IsA | PartOf | Move, edits: Edits) -> None:
        if not isinstance(entry, Move) and entry.decision == "reject":
            return
        above = self.parents(edits, PartOf if isinstance(entry, PartOf) else IsA)
        for upper in self._uppers(entry):
            if self._find(entry.concept) in {upper, *reachable([upper], above.__getitem__)}:
                raise InputError(
                    f"That would make a cycle: “{self.name(upper)}” is at or under "
                    f"“{entry.concept}”. Move it elsewhere first."
                )

    def _uppers(self, entry: IsA | PartOf | Move) -> list[str]:
        if isinstance(entry, Move):
            names = entry.parents
        else:
            names = (entry.parent if isinstance(entry, IsA) else entry.whole,)
        return list(filter(None, map(self._find, names)))

    def _find(self, name: str) -> str:
        try:
            return self._named.find(name)
        except Inapplicable:
            return ""


def concepts_in(store: Store) -> dict[str, Concept]:
    """By their IRIs, with their labels."""
    concepts = {}
    for subject in store.subjects(node(RDF.type), node(REQ.Concept)):
        own = store.label(subject)
        preferred = sorted(_labels(store, subject, SKOS.prefLabel), key=lambda one: one.text != own)
        concepts[subject.value] = Concept(
            key=unescaped(local_name(str(subject))),
            label=next(iter(preferred), Label(own, "en")),
            alternatives=tuple(_labels(store, subject, SKOS.altLabel)),
            translation=next(iter(preferred[1:]), None),
            in_glossary=bool(store.value(subject, node(REQ.inGlossary))),
        )
    return dict(sorted(concepts.items()))


def _labels(store: Store, concept: ox.NamedNode, predicate: Term) -> list[Label]:
    literals = (quad.object for quad in store.match(concept, node(predicate)))
    return sorted(Label(one.value, "de" if one.language == "de" else "en") for one in literals)


def related_by(store: Store, predicate: Term) -> dict[str, set[str]]:
    related = defaultdict(set)
    for quad in store.match(None, node(predicate), None):
        related[quad.subject.value].add(quad.object.value)
    return dict(related)
