"""Runs SPARQL text, query files and the bundled queries."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import product
from pathlib import Path

import pyoxigraph as ox

from ontogen.bundled import QUERIES
from ontogen.errors import InputError, QueryError
from ontogen.rdf.store import Parameter, Results, Store, native, node
from ontogen.rdf.vocabulary import ISO
from ontogen.reports.concept_search import find_concepts
from ontogen.tables import Table

_PARAMETER = re.compile(
    r"^# Parameter \?(\w+) \((concept|quality|text|number)\): *(.*)$", re.MULTILINE
)


@dataclass(frozen=True)
class QueryParameter:
    """`kind` is concept, quality, text or number."""

    name: str
    kind: str
    meaning: str


@dataclass(frozen=True)
class Query:
    """A query opens with its question in a comment, and declares each parameter in another."""

    name: str
    sparql: str

    @property
    def question(self) -> str:
        first_line = self.sparql.partition("\n")[0]
        return first_line.removeprefix("#").strip() if first_line.startswith("#") else ""

    @property
    def parameters(self) -> list[QueryParameter]:
        return [QueryParameter(*found) for found in _PARAMETER.findall(self.sparql)]


def bundled_queries() -> dict[str, Query]:
    paths = sorted(QUERIES.glob("*.rq"))
    return {path.stem: Query(path.stem, path.read_text("utf-8")) for path in paths}


def resolve_query(query: str | Path) -> Query:
    """Take a bundled query's name, the path of a query file, or SPARQL text."""
    given = str(query)
    if isinstance(query, Path) or ("{" not in given and given.lower().endswith((".rq", ".sparql"))):
        try:
            return Query(given, Path(given).read_text("utf-8-sig"))
        except OSError as error:
            raise InputError(f"Cannot read {given}: {error.strerror}.") from error
        except UnicodeDecodeError as error:
            raise InputError(f"{given} is not UTF-8 text. Save it as UTF-8.") from error
    if not re.fullmatch(r"[\w-]+", given):
        return Query("The query", given)
    bundled = bundled_queries()
    if found := bundled.get(given.lower().replace("_", "-")):
        return found
    near = "".join(f" Did you mean {name}?" for name in get_close_matches(given, bundled, n=1))
    raise QueryError(f"No bundled query is called {given}.{near} `ontogen query --list` has all.")


def run_query(
    store: Store, query: str | Path | Query, parameters: Mapping[str, Parameter] | None = None
) -> Table:
    """The columns of declared parameters are left out, since they only repeat the question."""
    query = query if isinstance(query, Query) else resolve_query(query)
    choices = _bindings(store, query, parameters or {})
    tables = [
        as_table(store.execute(query.sparql, dict(zip(choices, values, strict=True))))
        for values in product(*choices.values())
    ]
    hidden = {parameter.name for parameter in query.parameters}
    kept = [place for place, name in enumerate(tables[0].columns) if name not in hidden]
    rows = [row for table in tables for row in table.rows]
    if hidden:
        rows = list(dict.fromkeys(tuple(row[place] for place in kept) for row in rows))
    return Table([tables[0].columns[place] for place in kept], rows)


def _bindings(
    store: Store, query: Query, given: Mapping[str, Parameter]
) -> dict[str, list[Parameter]]:
    """A name can mean several concepts, so each parameter has a list of values."""
    choices = {name: [value] for name, value in given.items()}
    for parameter in query.parameters:
        if (value := given.get(parameter.name)) is None:
            raise QueryError(
                f'{query.name} needs --param {parameter.name}="...": {parameter.meaning}'
            )
        if parameter.kind == "concept" and isinstance(value, str):
            choices[parameter.name] = [*find_concepts(store, value)]
        elif parameter.kind == "quality" and isinstance(value, str):
            choices[parameter.name] = [_quality(value)]
        elif parameter.kind == "number" and isinstance(value, str):
            if not re.fullmatch(r"-?\d+(\.\d+)?", value):
                raise QueryError(f"{parameter.name} must be a number such as 0.5, not “{value}”.")
            choices[parameter.name] = [float(value) if "." in value else int(value)]
    return choices


def _quality(name: str) -> ox.NamedNode:
    from ontogen.extractors.quality.standard import resolve_quality

    return node(ISO[resolve_quality(name)])


def as_table(results: Results) -> Table:
    if isinstance(results, ox.QueryBoolean):
        return Table(["answer"], [(bool(results),)])
    if isinstance(results, ox.QuerySolutions):
        columns = [variable.value for variable in results.variables]
    else:
        columns = ["subject", "predicate", "object"]
    try:
        return Table(columns, [tuple(map(native, row)) for row in results])
    except (OSError, RuntimeError) as error:
        raise QueryError(f"The query failed: {error}") from error
