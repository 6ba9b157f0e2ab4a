"""Finds the concepts that a user means by a name."""

import re
from collections.abc import Iterator

import pyoxigraph as ox

from ontogen.errors import InputError
from ontogen.language.function_words import ARTICLES
from ontogen.language.phrases import any_of, spelled_out
from ontogen.rdf.store import Store, node
from ontogen.rdf.vocabulary import RDF, REQ, SKOS

_PREFERRED = node(SKOS.prefLabel)
_ALTERNATIVE = node(SKOS.altLabel)
_TYPE = node(RDF.type)
_CONCEPT = node(REQ.Concept)
_ARTICLE = re.compile(rf"^{any_of(ARTICLES)}\s+", re.IGNORECASE)
_ENDINGS = {"s": "", "es": "", "ies": "y", "n": "", "e": "", "en": "", "er": "", "ern": ""}
_SUGGESTIONS = 5


def find_concepts(store: Store, name: str) -> list[ox.NamedNode]:
    """Return the concepts with this label, inflection, acronym or IRI. A miss names near ones."""
    name = " ".join(name.split())
    if found := _by_iri(store, name) or _by_exact_label(store, name):
        return found
    labels = {
        predicate: [
            (quad.subject, quad.object.value, _folded(quad.object.value))
            for quad in store.match(None, predicate, None)
        ]
        for predicate in (_PREFERRED, _ALTERNATIVE)
    }
    for form in _forms(name):
        for entries in labels.values():
            if found := _concepts(store, {iri for iri, _, folded in entries if folded == form}):
                return found
    near = _near_names(name, sorted({label for _, label, _ in labels[_PREFERRED]}))
    hint = f"Did you mean: {', '.join(near)}?" if near else "The `taxonomy` query lists them all."
    raise InputError(f"No concept is called “{name}”. {hint}")


def _concepts(store: Store, iris: set[ox.NamedNode]) -> list[ox.NamedNode]:
    return sorted((iri for iri in iris if any(store.match(iri, _TYPE, _CONCEPT))), key=str)


def _by_iri(store: Store, name: str) -> list[ox.NamedNode]:
    try:
        return _concepts(store, {ox.NamedNode(name.strip("<>"))})
    except ValueError:
        return []


def _by_exact_label(store: Store, name: str) -> list[ox.NamedNode]:
    """The usual case needs only the store's index, however many concepts there are."""
    spellings = [
        ox.Literal(spelling, language=language)
        for spelling in {name, name.lower(), name[:1].upper() + name[1:]}
        for language in ("en", "de")
    ]
    for predicate in (_PREFERRED, _ALTERNATIVE):
        iris = {q.subject for label in spellings for q in store.match(None, predicate, label)}
        if found := _concepts(store, iris):
            return found
    return []


def _folded(name: str) -> str:
    return re.sub(r"[\W_]+", "", spelled_out(name.casefold()))


def _forms(name: str) -> Iterator[str]:
    """The name as typed, then what its base form could be."""
    yield _folded(name)
    folded = _folded(_ARTICLE.sub("", name))
    stems = [folded] + [
        folded.removesuffix(ending) + replacement
        for ending, replacement in _ENDINGS.items()
        if folded.endswith(ending) and len(folded) > len(ending) + 2
    ]
    yield from stems
    # A German plural may also turn the last vowel into an umlaut: Gurtschlösser, Zustände.
    yield from (re.sub(r"([aou])e(?=u?[^aeiou]+(?:e[lrn])?$)", r"\1", stem) for stem in stems)


def _near_names(name: str, labels: list[str]) -> list[str]:
    from rapidfuzz import fuzz, process

    matches = process.extract(
        name, labels, scorer=fuzz.ratio, processor=str.casefold, limit=_SUGGESTIONS, score_cutoff=60
    )
    containing = [label for label in labels if name.casefold() in label.casefold()]
    return list(dict.fromkeys([*(match[0] for match in matches), *containing]))[:_SUGGESTIONS]
