"""The requirements' texts in one block, which is far quicker to search than the store."""

from collections.abc import Iterator

import pyoxigraph as ox

from ontogen.rdf.vocabulary import PREFIXES

_TEXTS = "SELECT ?requirement ?text { ?requirement a req:Requirement ; req:text ?text }"


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def build_text_index(store: ox.Store) -> bytes:
    """One line a requirement: its folded text, a tab and its IRI."""
    rows = store.query(_TEXTS, prefixes=PREFIXES)
    assert isinstance(rows, ox.QuerySolutions)
    return "".join(f"{_folded(text.value)}\t{iri.value}\n" for iri, text in rows).encode()


def search_text_index(index: bytes, words: str) -> Iterator[ox.NamedNode]:
    needle, start = _folded(words).encode(errors="replace"), 0
    while needle and (found := index.find(needle, start)) >= 0:
        start = index.index(b"\n", found) + 1
        if (tab := index.find(b"\t", found, start)) >= 0:
            yield ox.NamedNode(index[tab + 1 : start - 1].decode())
