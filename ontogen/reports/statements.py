"""The normal form of each requirement, as the build stored it."""

from __future__ import annotations

from decimal import Decimal
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import pyoxigraph as ox

from ontogen.extractors.parts.model import (
    Connective,
    Detail,
    Kind,
    Meaning,
    Operator,
    Restriction,
    Role,
)
from ontogen.language.modality import Obligation
from ontogen.language.units import in_base_units
from ontogen.options import Language
from ontogen.rdf.resource import Resource, term
from ontogen.rdf.store import Store
from ontogen.rdf.vocabulary import RDF, REQ
from ontogen.reports.without_lemmas import details_in, phrase_words, restrictions_in

__all__ = ["Detail", "Entity", "Junction", "NormalForms", "Provision", "Statement", "Value"]

VALUE_ROLES: dict[Role, str] = {
    "hasComparison": "threshold",
    "setsValue": "set value",
    "hasDeadline": "deadline",
    "hasDelay": "delay",
    "hasDuration": "duration",
    "hasPeriod": "period",
}
_KINDS = ("Condition", "Action", "Assertion", "AllOf", "AnyOf")


class Entity(NamedTuple):
    """A noun phrase. `concepts` are the IRIs of the concepts or signals that its heads name."""

    text: str
    lemmas: tuple[str, ...]
    concepts: frozenset[str] = frozenset()


class Value(NamedTuple):
    """It has a `number` or a `symbol`. The statement's own "not" is in the operator."""

    role: Role
    operator: Operator
    subject: Entity | None = None
    number: Decimal | None = None
    upper: Decimal | None = None
    tolerance: Decimal | None = None
    unit: str = ""
    si: Decimal | None = None
    si_upper: Decimal | None = None
    dimension: str = ""
    symbol: str = ""
    start: int = 0
    end: int = 0
    difference: bool = False
    lead_time: bool = False
    circumstance: bool = False

    def __str__(self) -> str:
        numbers = (("", self.number), ("and ", self.upper), ("± ", self.tolerance))
        words = (
            self.subject.text if self.subject else "",
            self.operator,
            self.symbol,
            *(f"{sign}{float(number):.12g}" for sign, number in numbers if number is not None),
            self.unit,
        )
        return " ".join(filter(None, words))


class Statement(NamedTuple):
    """One clause. `negative` says that it has a "not"; `negated`, that it must not hold.

    Only a precondition has a cue and its meaning, and only the others have an obligation.
    """

    iri: str
    kind: Kind
    text: str
    language: Language
    start: int = 0
    end: int = 0
    obligation: Obligation | None = None
    negative: bool = False
    verb: str = ""
    actor: Entity | None = None
    object: Entity | None = None
    details: tuple[Detail, ...] = ()
    values: tuple[Value, ...] = ()
    restrictions: frozenset[Restriction] = frozenset()
    restricted_to: tuple[str, ...] = ()
    embedded: Statement | None = None
    concepts: frozenset[str] = frozenset()
    unread: tuple[str, ...] = ()
    cue: str = ""
    meaning: Meaning = "if"
    negated: bool = False

    @property
    def lemmas(self) -> tuple[str, ...]:
        """Its content words, without the values."""
        entities = (self.actor, self.object, *(value.subject for value in self.values))
        groups = [entity.lemmas for entity in dict.fromkeys(entities) if entity]
        groups += [detail.lemmas for detail in self.details]
        return (*filter(None, [self.verb]), *chain.from_iterable(groups))


class Junction(NamedTuple):
    kind: Connective
    operands: tuple[Junction | Statement, ...]


class Provision(NamedTuple):
    """Statements that hold under the same `logic`, or always if that is None.

    `alternative_to` is the IRI of the provision whose "otherwise" branch this is.
    """

    iri: str
    statements: tuple[Statement, ...]
    preconditions: tuple[Statement, ...] = ()
    logic: Junction | Statement | None = None
    ambiguous: bool = False
    alternative_to: str | None = None


class NormalForms:
    """Reads a requirement when it is first asked for."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._stored = cache(self._read)
        # Format version 1 and `--method paper` store no lemmas.
        self._has_lemmas = any(
            any(store.match(None, term(f"{role}Lemmas"))) for role in ("actor", "object", "other")
        )

    def of(self, requirement: str) -> tuple[Provision, ...]:
        """The provisions of the requirement with this IRI, in the order of its text."""
        provisions, leads = self._stored(requirement)
        for lead in leads:
            of_lead, _ = self._stored(lead)
            provisions = tuple(_under(of_lead[-1], provision) for provision in provisions)
        return provisions

    def _read(self, requirement: str) -> tuple[tuple[Provision, ...], list[str]]:
        """Its own provisions, and its lead-in if it has one."""
        node = _Node(self._store, ox.NamedNode(requirement))
        return tuple(map(self._provision, node.in_text_order("hasPart"))), node.all("hasLeadIn")

    def _provision(self, part: _Node) -> Provision:
        if (kind := part.kind("Assertion")) != "Condition":
            return Provision(part.iri, (self._statement(part, kind),))
        given, then = part.in_text_order("hasPrecondition"), part.in_text_order("hasPostaction")
        leaves = {node.iri: self._statement(node, "Precondition") for node in given}
        return Provision(
            part.iri,
            tuple(self._statement(node, "Postaction") for node in then),
            tuple(leaves.values()),
            next((_logic(root, leaves) for root in part.nodes("hasLogic")), None),
            part.one("ambiguousLogic") == "true",
            part.one("alternativeTo") or None,
        )

    def _statement(self, node: _Node, kind: Kind, whole: _Node | None = None) -> Statement:
        """An embedded statement takes its text and its place from the `whole` one."""
        text = (whole or node).text
        language: Language = "de" if text.language == "de" else "en"
        obligation, embedded = node.one("obligation"), node.nodes("embeds")
        values = [
            self._value(value, role, language) for role in VALUE_ROLES for value in node.nodes(role)
        ]
        statement = Statement(
            node.iri,
            kind,
            text.value,
            language,
            *(whole or node).span,
            obligation=obligation.removeprefix(REQ.iri) or None,
            negative=node.one("negativeStatement") == "true",
            verb=node.one("verb"),
            actor=self._entity(node, "actor", language),
            object=self._entity(node, "object", language),
            details=tuple(map(_detail, filter(None, node.one("otherLemmas").split("; ")))),
            values=tuple(sorted(values, key=lambda value: (value.start, value.end, str(value)))),
            restrictions=frozenset(node.all("restriction")),
            restricted_to=tuple(node.one("restrictedTo").split()),
            embedded=self._statement(embedded[0], kind, node) if embedded else None,
            concepts=frozenset([*node.all("references"), *node.all("usesSignal")]),
            unread=tuple(sorted(node.all("unreadValue"))),
            cue=node.one("cue"),
            meaning=node.one("cueMeaning", "if"),
            negated=node.one("negated") == "true",
        )
        return statement if self._has_lemmas else _with_words_as_details(statement)

    def _entity(self, node: _Node, role: str, language: Language) -> Entity | None:
        text = node.one(f"{role}Text")
        if not text:
            return None
        stored = node.one(f"{role}Lemmas").split()
        lemmas = stored if self._has_lemmas else phrase_words(text, language)
        return Entity(text, tuple(lemmas), frozenset(node.all(role)))

    def _value(self, node: _Node, role: Role, language: Language) -> Value:
        def number(name: str) -> Decimal | None:
            return Decimal(digits) if (digits := node.one(name)) else None

        value = Value(
            role,
            node.one("operator"),
            self._entity(node, "subject", language),
            number("value"),
            number("upperValue"),
            number("tolerance"),
            node.one("unit"),
            number("siValue"),
            number("siUpperValue"),
            node.one("dimension"),
            node.one("symbolicValue"),
            *node.span,
            difference=node.one("difference") == "true",
            circumstance=node.one("circumstance") == "true",
            lead_time=node.one("leadTime") == "true",
        )
        return value if self._has_lemmas else _converted_anew(value)


def _under(lead: Provision, item: Provision) -> Provision:
    """An item takes from its lead-in the statements that it lacks, and the preconditions."""
    if not item.statements:
        item = item._replace(statements=lead.statements)
    if lead.logic is None:
        return item
    return item._replace(
        preconditions=lead.preconditions + item.preconditions,
        logic=Junction("AllOf", (lead.logic, item.logic)) if item.logic else lead.logic,
        ambiguous=lead.ambiguous or item.ambiguous,
    )


class _Node:
    """All the properties of one node, by their local names. A single look-up gives them."""

    def __init__(self, store: Store, node: ox.NamedNode) -> None:
        self._store, self.iri = store, node.value
        self._terms: dict[str, list[Any]] = {}
        for quad in store.match(node):
            name = quad.predicate.value.removeprefix(REQ.iri)
            self._terms.setdefault(name, []).append(quad.object)

    def all(self, name: str) -> list[Any]:
        return [found.value for found in self._terms.get(name, ())]

    def one(self, name: str, default: Any = "") -> Any:
        found = self._terms.get(name)
        return found[0].value if found else default

    def nodes(self, name: str) -> list[_Node]:
        return [_Node(self._store, found) for found in self._terms.get(name, ())]

    def in_text_order(self, name: str) -> list[_Node]:
        return sorted(self.nodes(name), key=lambda node: (node.span, node.iri))

    def kind(self, default: str) -> Any:
        kinds = (kind.removeprefix(REQ.iri) for kind in self.all(f"{RDF.iri}type"))
        return next((kind for kind in kinds if kind in _KINDS), default)

    @property
    def text(self) -> Any:
        return self._terms["text"][0]

    @property
    def span(self) -> tuple[int, int]:
        return int(self.one("start", 0)), int(self.one("end", 0))


def _logic(node: _Node, leaves: dict[str, Statement]) -> Junction | Statement:
    if node.iri in leaves:
        return leaves[node.iri]
    operands = (_logic(operand, leaves) for operand in node.nodes("hasOperand"))
    return Junction(node.kind("AllOf"), tuple(sorted(operands, key=_first_place)))


def _first_place(logic: Junction | Statement) -> int:
    return logic.start if isinstance(logic, Statement) else _first_place(logic.operands[0])


def _detail(written: str) -> Detail:
    marker, _, lemmas = written.rpartition(": ")
    return Detail(marker, tuple(lemmas.split()))


def _converted_anew(value: Value) -> Value:
    """Format version 1 converted some units otherwise, such as rpm."""
    if value.number is None:
        return value
    si, dimension = in_base_units(value.number, value.unit)
    si_upper = None if value.upper is None else in_base_units(value.upper, value.unit)[0]
    return value._replace(si=si, si_upper=si_upper, dimension=dimension)


def _with_words_as_details(statement: Statement) -> Statement:
    said = statement.text, statement.language
    known = (*statement.lemmas, *(value.symbol.lower() for value in statement.values))
    numbers = {value.number for value in statement.values} - {None}
    return statement._replace(
        details=details_in(*said, known, statement.negative, numbers),
        restrictions=restrictions_in(*said),
    )


def written(comparison: Resource) -> str:
    """Such as "the battery voltage < 9.5 V"."""

    def number(name: str, prefix: str = "") -> str:
        value = comparison.one(name)
        return "" if value is None else f"{prefix}{value:.12g}"

    words = (
        *map(comparison.one, ("subjectText", "operator", "symbolicValue")),
        *(number("value"), number("upperValue", "and "), number("tolerance", "± ")),
        comparison.one("unit"),
    )
    return " ".join(filter(None, words))
