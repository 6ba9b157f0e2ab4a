"""A built ontology, open for queries that stay on this machine."""

from __future__ import annotations

import os
from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from ontogen.cache import Cache
from ontogen.errors import InputError, QueryError
from ontogen.rdf.file_index import open_indexed
from ontogen.rdf.formats import format_of
from ontogen.rdf.query_errors import explain_syntax_error, unknown_terms
from ontogen.rdf.query_guard import refuse_oversized, refuse_remote_access
from ontogen.rdf.store_folder import file_built_with, open_store
from ontogen.rdf.text_index import build_text_index, search_text_index
from ontogen.rdf.vocabulary import FORMAT_VERSION, PREFIXES, SKOS, XSD

Node = ox.NamedNode | ox.BlankNode | ox.Literal
Parameter = Node | str | int | float | bool
Results = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples
Row = dict[str, Any]

_NATIVE: dict[str, Any] = {
    f"{XSD.iri}integer": int,
    f"{XSD.iri}decimal": float,
    f"{XSD.iri}double": float,
    f"{XSD.iri}float": float,
    f"{XSD.iri}boolean": lambda written: written in ("true", "1"),
}


def node(term: str) -> ox.NamedNode:
    """A term of the vocabulary, such as `REQ.text`, for the store's pattern look-ups."""
    return ox.NamedNode(term[1:-1])


_PREFERRED_LABEL = node(SKOS.prefLabel)


class Store:
    """A built file, loaded into memory, or a store folder. It never changes once it is open."""

    def __init__(self, source: Path, *, cache: bool = False, copy_of: Path | None = None) -> None:
        """`cache` suits a quick question: a large file then gets a store beside it.

        `copy_of` is the user's file, if `source` is a private copy of it.
        """
        self.original = copy_of or source
        self.source = source
        self._text_index_file: Path | None = None
        if os.path.isdir(source):  # noqa: PTH112, it never raises
            self._store, self._text_index_file = open_store(source, self)
        elif cache and (indexed := open_indexed(source, self)):
            self._store, self._text_index_file = indexed
        else:
            self._store = _load(source)
        versions = self.select("SELECT ?version { ?ontology req:formatVersion ?version }")
        if not versions:
            raise InputError(f"{source} was not built by ontogen. `ontogen build SPEC` makes one.")
        if versions[0]["version"] not in range(1, FORMAT_VERSION + 1):
            raise InputError(
                f"{source} has format version {versions[0]['version']}, and this ontogen reads up "
                f"to {FORMAT_VERSION}. Upgrade ontogen to open it."
            )

    def cache_for(self, user: str) -> Cache:
        return Cache(self.original, user, file_built_with(self.original))

    @cached_property
    def documents(self) -> frozenset[str]:
        """The names of the files that it was built from."""
        rows = self.select("SELECT DISTINCT ?name { ?requirement req:document ?name }")
        return frozenset(str(row["name"]) for row in rows)

    def execute(
        self, sparql: str, parameters: Mapping[str, Parameter] | None = None, **dataset: Any
    ) -> Results:
        """Run a query. Each parameter is bound to the variable of its name, as a term.

        Oxigraph binds only variables that the query also selects.
        """
        try:
            refuse_oversized(sparql)
            refuse_remote_access(sparql)
            bound = {ox.Variable(name): _term(value) for name, value in (parameters or {}).items()}
            return self._store.query(sparql, prefixes=PREFIXES, substitutions=bound, **dataset)  # type: ignore[arg-type]
        except SyntaxError as error:
            raise QueryError(explain_syntax_error(sparql, error)) from error
        except (RuntimeError, ValueError) as error:
            hint = " Select each variable that you bind." if "projection" in str(error) else ""
            raise QueryError(f"The query failed: {error}.{hint}") from error

    def select(self, sparql: str, **parameters: Parameter) -> list[Row]:
        """Run a SELECT. Rows hold strings, numbers and truth values, and None where unbound."""
        solutions = self.execute(sparql, parameters)
        if not isinstance(solutions, ox.QuerySolutions):
            raise QueryError("Only a SELECT query has rows.")
        columns = [variable.value for variable in solutions.variables]
        return [dict(zip(columns, map(native, row), strict=True)) for row in solutions]

    def unknown_terms(self, sparql: str) -> list[str]:
        """A sentence for each term of the query that this ontology lacks."""
        return unknown_terms(sparql, self._store)

    def match(
        self,
        subject: ox.NamedNode | None = None,
        predicate: ox.NamedNode | None = None,
        value: Node | None = None,
    ) -> Any:
        """Iterate over the quads of one pattern, which is quicker than a query."""
        return self._store.quads_for_pattern(subject, predicate, value)

    def subjects(self, predicate: ox.NamedNode, value: Node) -> list[ox.NamedNode]:
        return [quad.subject for quad in self.match(None, predicate, value)]

    def value(self, subject: ox.NamedNode, predicate: ox.NamedNode) -> Any:
        """The value of a property that has at most one, or None."""
        quad = next(self.match(subject, predicate), None)
        return None if quad is None else native(quad.object)

    def label(self, concept: ox.NamedNode) -> str:
        """The preferred label; of two, the one that the concept's IRI was made from."""
        labels = sorted(quad.object.value for quad in self.match(concept, _PREFERRED_LABEL))
        own = (label for label in labels if concept.value.endswith(f"/{label.replace(' ', '_')}"))
        return next(own, labels[0] if labels else concept.value.rpartition("/")[2])

    def requirements_containing(self, words: str) -> list[ox.NamedNode]:
        """The requirements whose text has these characters, ignoring case and line breaks."""
        return list(search_text_index(self._text_index, words))

    @cached_property
    def _text_index(self) -> bytes:
        if self._text_index_file:
            return self._text_index_file.read_bytes()
        return build_text_index(self._store)

    def dump(self, syntax: ox.RdfFormat) -> bytes:
        return (
            self._store.dump(None, syntax, from_graph=ox.DefaultGraph(), prefixes=PREFIXES) or b""
        )


def native(term: Any) -> Any:
    """A term as a Python value; an IRI becomes its string."""
    if isinstance(term, ox.Literal) and (convert := _NATIVE.get(term.datatype.value)):
        try:
            return convert(term.value)
        except ValueError:
            return term.value
    if term is None:
        return None
    return str(term) if isinstance(term, ox.Triple) else term.value


def _term(value: Parameter) -> Node:
    if isinstance(value, float):
        return ox.Literal(f"{Decimal(repr(value)):f}", datatype=ox.NamedNode(f"{XSD.iri}decimal"))
    return value if isinstance(value, Node) else ox.Literal(value)


def _load(path: Path) -> ox.Store:
    store = ox.Store()
    try:
        path.stat()
        store.load(path=path, format=format_of(path))
    except FileNotFoundError as error:
        raise InputError(
            f"{path} does not exist. `ontogen build SPEC -o FILE` makes an ontology."
        ) from error
    except SyntaxError as error:
        raise InputError(f"{path} is not valid {format_of(path).name}: {error.msg}") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    return store
