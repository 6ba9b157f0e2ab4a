"""The concepts as a glossary, in the forms that a build reads."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pyoxigraph as ox

from ontogen.errors import InputError
from ontogen.extractors.concepts.model import Label
from ontogen.extractors.concepts.spelling import base_form, fold
from ontogen.options import LANGUAGE_NAMES
from ontogen.outputs import Output
from ontogen.rdf.formats import FORMATS
from ontogen.rdf.store import Store, node
from ontogen.rdf.vocabulary import PREFIXES, RDF, REQ, SKOS
from ontogen.reports.synonyms import suggested_synonyms
from ontogen.tables import Table, save_table

_TABLES = (".xlsx", ".csv", ".json")
# A build reads none of the last two, so a suggestion counts only once somebody has moved it.
_ALWAYS_SHOWN = ("Term", "Language", "Definition", "Parent", "Suggested synonyms", "Requirements")


@dataclass(frozen=True, slots=True)
class GlossaryTerm:
    """`parents` are IRIs. `requirements` counts those on the concept or its subconcepts."""

    iri: str
    label: Label
    translation: Label | None
    synonyms: tuple[Label, ...]
    definition: str
    parents: tuple[str, ...]
    suggested: tuple[str, ...]
    requirements: int


def glossary_terms(store: Store) -> list[GlossaryTerm]:
    suggested = defaultdict(list)
    for pair in suggested_synonyms(store):
        for iri, other in zip(pair.concepts, reversed(pair.labels), strict=True):
            suggested[iri].append(other)
    concepts = store.subjects(node(RDF.type), node(REQ.Concept))
    terms = [_term(store, concept, suggested[concept.value]) for concept in concepts]
    return sorted(terms, key=lambda term: (term.label.text.casefold(), term.iri))


def glossary_table(terms: Sequence[GlossaryTerm]) -> Table:
    """A column for a language, or for further parents, is left out if no term needs it."""
    by_iri = {term.iri: term for term in terms}
    spoken = {term.label.language for term in terms}
    most_parents = max((len(term.parents) for term in terms), default=0)
    columns = [
        *("Term", "Language"),
        *(_in(role, code) for role in ("Translation", "Synonyms") for code in LANGUAGE_NAMES),
        *("Definition", "Parent", *(f"Parent {n}" for n in range(2, most_parents + 1))),
        *("Suggested synonyms", "Requirements"),
    ]
    rows = [_row(term, [by_iri[iri] for iri in term.parents]) for term in terms]
    needed = {*_ALWAYS_SHOWN, *(_in("Synonyms", code) for code in spoken)}.union(*rows)
    columns = [column for column in columns if column in needed]
    return Table(columns, [[row.get(column, "") for column in columns] for row in rows])


def save_glossary(terms: Sequence[GlossaryTerm], output: Output) -> None:
    """Write a table or SKOS, by the extension."""
    if output.suffix in _TABLES:
        save_table(glossary_table(terms), output, "Glossary")
    elif syntax := FORMATS.get(output.suffix):
        triples = (triple for term in terms for triple in _skos(term))
        output.write(
            ox.serialize(triples, format=syntax, prefixes={"skos": PREFIXES["skos"]}) or b""
        )
    else:
        raise InputError(f"A glossary's name must end in {', '.join((*_TABLES, *FORMATS))}.")


def _term(store: Store, concept: ox.NamedNode, suggested: Sequence[str]) -> GlossaryTerm:
    def values(predicate: str) -> list[ox.Literal]:
        return sorted((quad.object for quad in store.match(concept, node(predicate))), key=str)

    def labels(predicate: str) -> list[Label]:
        return [Label(x.value, "de" if x.language == "de" else "en") for x in values(predicate)]

    own = store.label(concept)
    label, *translations = sorted(labels(SKOS.prefLabel), key=lambda x: x.text != own) or [
        Label(own, "en")
    ]
    others = labels(SKOS.altLabel)
    if not values(REQ.inGlossary):
        # A general concept also knows its name in the language that the text does not use.
        others = [x for x in others if x.language in {p.language for p in (label, *translations)}]
    return GlossaryTerm(
        concept.value,
        label,
        next(iter(translations), None),
        _other_names(others, [label, *translations]),
        next((definition.value for definition in values(SKOS.definition)), ""),
        tuple(parent.value for parent in values(REQ.subconceptOf)),
        tuple(suggested),
        len(store.subjects(node(REQ.concerns), concept)),
    )


def _other_names(labels: Sequence[Label], preferred: Sequence[Label]) -> tuple[Label, ...]:
    """Without inflections and spellings, which a build finds by itself."""
    names: dict[str, Label] = {}
    for label in (*preferred, *sorted(labels, key=lambda label: (len(label.text), label))):
        forms = (label.text, base_form(*label))
        if names.keys().isdisjoint(folds := {fold(form, label.language) for form in forms}):
            names |= dict.fromkeys(folds, label)
    return tuple(sorted(set(names.values()).difference(preferred)))


def _in(heading: str, language: str) -> str:
    return f"{heading} ({language.upper()})"


def _row(term: GlossaryTerm, parents: Sequence[GlossaryTerm]) -> dict[str, object]:
    text, language = term.label
    row: dict[str, object] = {
        "Term": text,
        "Language": language,
        "Definition": term.definition,
        "Suggested synonyms": "; ".join(term.suggested),
        "Requirements": term.requirements,
    }
    if term.translation:
        row[_in("Translation", term.translation.language)] = term.translation.text
    for code in {synonym.language for synonym in term.synonyms}:
        listed = "; ".join(synonym.text for synonym in term.synonyms if synonym.language == code)
        # A closing semicolon says that commas part nothing here.
        row[_in("Synonyms", code)] = listed + (";" if "," in listed or "|" in listed else "")
    for number, parent in enumerate(parents, start=1):
        other = parent.translation
        name = other if other and other.language == language else parent.label
        row["Parent" if number == 1 else f"Parent {number}"] = name.text
    return row


def _skos(term: GlossaryTerm) -> Iterator[ox.Triple]:
    concept, language = ox.NamedNode(term.iri), term.label.language
    yield ox.Triple(concept, node(RDF.type), node(SKOS.Concept))
    texts = [
        *((SKOS.prefLabel, label) for label in (term.label, term.translation) if label),
        *((SKOS.altLabel, label) for label in term.synonyms),
        (SKOS.definition, Label(term.definition, language)),
        *((SKOS.editorialNote, Label(f"Suggested synonym: {s}", "en")) for s in term.suggested),
    ]
    for predicate, label in texts:
        if label.text:
            yield ox.Triple(
                concept, node(predicate), ox.Literal(label.text, language=label.language)
            )
    for parent in term.parents:
        yield ox.Triple(concept, node(SKOS.broader), ox.NamedNode(parent))
