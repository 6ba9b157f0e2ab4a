"""The normal form of each requirement, as the build stored it."""

from __future__ import annotations

from collections import defaultdict
from decimal import Decimal
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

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
from ontogen.rdf.vocabulary import REQ
from ontogen.reports.without_lemmas import details_in, phrase_words, restrictions_in

__all__ = ["Detail", "Entity", "Junction", "Provision", "Statement", "Value", "load_normal_forms"]

VALUE_ROLES: dict[Role, str] = {
    "hasComparison": "threshold",
    "setsValue": "set value",
    "hasDeadline": "deadline",
    "hasDelay": "delay",
    "hasDuration": "duration",
    "hasPeriod": "period",
}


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


def load_normal_forms(store: Store) -> dict[str, tuple[Provision, ...]]:
    """The provisions of each requirement, by its IRI and in the order of its text."""
    loader = _Loader(store)
    forms = {
        requirement: tuple(map(loader.provision, loader.in_text_order(parts)))
        for requirement, parts in loader.column("hasPart").items()
    }
    items = {
        item: tuple(_under(forms[lead][-1], provision) for provision in forms[item])
        for item, (lead,) in loader.column("hasLeadIn").items()
    }
    return forms | items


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


class _Loader:
    """Reads each property once and whole, which is far quicker than node by node."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.column = cache(self._read_column)
        self.texts = {quad.subject.value: quad.object for quad in store.match(None, term("text"))}
        self.kinds: dict[str, Any] = {
            node.value: kind
            for kind in ("Condition", "Action", "Assertion", "AllOf", "AnyOf")
            for node in store.subjects(term("rdf:type"), term(kind))
        }
        # Format version 1 and `--method paper` store no lemmas.
        self.has_lemmas = any(self.column(f"{role}Lemmas") for role in ("actor", "object", "other"))

    def _read_column(self, name: str) -> dict[str, list[Any]]:
        column = defaultdict(list)
        for quad in self.store.match(None, term(name)):
            column[quad.subject.value].append(quad.object.value)
        return dict(column)

    def all(self, node: str, name: str) -> list[Any]:
        return self.column(name).get(node, [])

    def one(self, node: str, name: str, default: Any = "") -> Any:
        found = self.column(name).get(node)
        return found[0] if found else default

    def in_text_order(self, nodes: list[str]) -> list[str]:
        if len(nodes) < 2:
            return nodes
        return sorted(nodes, key=lambda node: (self._span(node), node))

    def provision(self, part: str) -> Provision:
        if self.kinds.get(part) != "Condition":
            return Provision(part, (self._statement(part, self.kinds.get(part, "Assertion")),))
        given = self.in_text_order(self.all(part, "hasPrecondition"))
        then = self.in_text_order(self.all(part, "hasPostaction"))
        leaves = {node: self._statement(node, "Precondition") for node in given}
        root = self.one(part, "hasLogic")
        return Provision(
            part,
            tuple(self._statement(node, "Postaction") for node in then),
            tuple(leaves.values()),
            self._logic(root, leaves) if root else None,
            self.one(part, "ambiguousLogic") == "true",
            self.one(part, "alternativeTo", None),
        )

    def _logic(self, node: str, leaves: dict[str, Statement]) -> Junction | Statement:
        if node in leaves:
            return leaves[node]
        operands = (self._logic(operand, leaves) for operand in self.all(node, "hasOperand"))
        return Junction(self.kinds[node], tuple(sorted(operands, key=_first_place)))

    def _statement(self, node: str, kind: Kind, whole: str | None = None) -> Statement:
        """An embedded statement takes its text and its place from the `whole` one."""
        text = self.texts[whole or node]
        language: Language = "de" if text.language == "de" else "en"
        obligation, embedded = self.one(node, "obligation"), self.one(node, "embeds")
        values = [
            self._value(value, role, language)
            for role in VALUE_ROLES
            for value in self.all(node, role)
        ]
        statement = Statement(
            node,
            kind,
            text.value,
            language,
            *self._span(whole or node),
            obligation=obligation.removeprefix(REQ.iri) or None,
            negative=self.one(node, "negativeStatement") == "true",
            verb=self.one(node, "verb"),
            actor=self._entity(node, "actor", language),
            object=self._entity(node, "object", language),
            details=tuple(map(_detail, filter(None, self.one(node, "otherLemmas").split("; ")))),
            values=tuple(sorted(values, key=lambda value: (value.start, value.end, str(value)))),
            restrictions=frozenset(self.all(node, "restriction")),
            restricted_to=tuple(self.one(node, "restrictedTo").split()),
            embedded=self._statement(embedded, kind, node) if embedded else None,
            concepts=frozenset([*self.all(node, "references"), *self.all(node, "usesSignal")]),
            unread=tuple(sorted(self.all(node, "unreadValue"))),
            cue=self.one(node, "cue"),
            meaning=self.one(node, "cueMeaning", "if"),
            negated=self.one(node, "negated") == "true",
        )
        return statement if self.has_lemmas else _with_words_as_details(statement)

    def _entity(self, node: str, role: str, language: Language) -> Entity | None:
        text = self.one(node, f"{role}Text")
        if not text:
            return None
        stored = self.one(node, f"{role}Lemmas").split()
        lemmas = stored if self.has_lemmas else phrase_words(text, language)
        return Entity(text, tuple(lemmas), frozenset(self.all(node, role)))

    def _value(self, node: str, role: Role, language: Language) -> Value:
        def number(name: str) -> Decimal | None:
            return Decimal(digits) if (digits := self.one(node, name)) else None

        value = Value(
            role,
            self.one(node, "operator"),
            self._entity(node, "subject", language),
            number("value"),
            number("upperValue"),
            number("tolerance"),
            self.one(node, "unit"),
            number("siValue"),
            number("siUpperValue"),
            self.one(node, "dimension"),
            self.one(node, "symbolicValue"),
            *self._span(node),
            difference=self.one(node, "difference") == "true",
            circumstance=self.one(node, "circumstance") == "true",
            lead_time=self.one(node, "leadTime") == "true",
        )
        return value if self.has_lemmas else _converted_anew(value)

    def _span(self, node: str) -> tuple[int, int]:
        return int(self.one(node, "start", 0)), int(self.one(node, "end", 0))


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
