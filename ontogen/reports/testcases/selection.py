"""Which requirements get test cases."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ontogen.options import Language, Side
from ontogen.ordering import natural_order
from ontogen.rdf.resource import term
from ontogen.rdf.store import Store
from ontogen.reports.concept_search import find_concepts

_REQUIREMENTS = """
SELECT ?iri ?identifier ?text (LANG(?text) AS ?language) ?side ?leadIn {
  ?iri a req:Requirement ; dcterms:identifier ?identifier ; req:text ?text ; req:side ?side .
  OPTIONAL { ?iri req:hasLeadIn ?leadIn } }"""


class Source(NamedTuple):
    """A requirement. `key` is its IRI's last step, which no change of the base IRI affects."""

    iri: str
    key: str
    identifier: str
    side: str
    text: str
    language: Language
    lead_in: str | None


def sources(store: Store) -> dict[str, Source]:
    return {
        row["iri"]: Source(
            row["iri"],
            row["iri"].rpartition("/")[2],
            row["identifier"],
            row["side"].rpartition("#")[2].lower(),
            row["text"],
            "de" if row["language"] == "de" else "en",
            row["leadIn"],
        )
        for row in store.select(_REQUIREMENTS)
    }


def selected(
    store: Store,
    every: Mapping[str, Source],
    concepts: Iterable[str],
    since: Store | None,
    side: Side | None,
) -> list[Source]:
    chosen = {iri for iri, source in every.items() if side in (None, source.side)}
    if named := [concept for name in concepts for concept in find_concepts(store, name)]:
        chosen &= _with_items(
            {node.value for concept in named for node in store.subjects(term("concerns"), concept)},
            every,
        )
    if since is not None:
        known = set(map(_wording, sources(since).values()))
        chosen &= _with_items({iri for iri in every if _wording(every[iri]) not in known}, every)
    return sorted(
        (every[iri] for iri in chosen),
        key=lambda source: (source.side != "design", natural_order(source.identifier), source.key),
    )


def _wording(source: Source) -> tuple[str, str, str]:
    return source.side, source.key, " ".join(source.text.split())


def _with_items(iris: set[str], every: Mapping[str, Source]) -> set[str]:
    return iris | {iri for iri, source in every.items() if source.lead_in in iris}
