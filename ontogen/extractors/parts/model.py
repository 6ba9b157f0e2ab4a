"""The parts of one requirement. All positions count characters in its text."""

from decimal import Decimal
from typing import Literal, NamedTuple

from ontogen.language.modality import Obligation

Connective = Literal["AllOf", "AnyOf"]
Kind = Literal["Condition", "Precondition", "Postaction", "Action", "Assertion"]
Meaning = Literal["if", "only if", "while", "after", "before", "until", "unless", "otherwise"]
Operator = Literal["<", "<=", "=", "!=", ">=", ">", "between", "outside", "one of"]
Restriction = Literal["only", "always", "again", "or", "able", "escape"]
Role = Literal["hasComparison", "setsValue", "hasDeadline", "hasDuration", "hasDelay", "hasPeriod"]


class Span(NamedTuple):
    start: int
    end: int


class Phrase(NamedTuple):
    """A noun phrase. `heads` are where its head nouns start, one for each conjunct."""

    start: int
    end: int
    heads: tuple[int, ...]
    lemmas: tuple[str, ...] = ()


class Detail(NamedTuple):
    """Content words that are neither actor, object nor value. `marker` is their preposition."""

    marker: str
    lemmas: tuple[str, ...]


class Comparison(NamedTuple):
    """It has either a `value` or a `symbol`.

    A "not" of the clause turns it round if it is `deniable`, but leaves a circumstance such as "at
    20 °C" alone. One that is a `circumstance` says when or to what the statement applies, and is
    not demanded. A `difference` lies between two values, and a delay `ahead` before its event.
    """

    role: Role
    span: Span
    operator: Operator
    subject: Phrase | None = None
    value: Decimal | None = None
    upper: Decimal | None = None
    tolerance: Decimal | None = None
    unit: str = ""
    symbol: str = ""
    deniable: bool = True
    circumstance: bool = False
    difference: bool = False
    ahead: bool = False


class Statement(NamedTuple):
    """What one clause says. `unread` are its numbers that no comparison accounts for."""

    obligation: Obligation | None = None
    negative: bool = False
    verb: str = ""
    actor: Phrase | None = None
    object: Phrase | None = None
    comparisons: tuple[Comparison, ...] = ()
    details: tuple[Detail, ...] = ()
    restrictions: tuple[Restriction, ...] = ()
    restricted_to: tuple[str, ...] = ()
    unread: tuple[Span, ...] = ()
    embedded: "Statement | None" = None


class Junction(NamedTuple):
    """An operand is a further junction, or a place in the condition's `preconditions`."""

    kind: Connective
    operands: tuple["Junction | int", ...]


Logic = Junction | int


class Part(NamedTuple):
    """`alternative_to` is the place, among the requirement's parts, of the branch before."""

    kind: Kind
    stretches: tuple[Span, ...]
    statement: Statement = Statement()
    cue: str = ""
    meaning: Meaning = "if"
    negated: bool = False
    preconditions: tuple["Part", ...] = ()
    postactions: tuple["Part", ...] = ()
    logic: Logic = 0
    ambiguous: bool = False
    alternative_to: int | None = None

    def words(self, text: str) -> str:
        return " ".join(text[start:end] for start, end in self.stretches)
