"""Turns branches into parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ontogen.extractors.parts.clauses.embedding import embedded_clause
from ontogen.extractors.parts.clauses.predicate import Predicate
from ontogen.extractors.parts.clauses.reading import is_restriction, read_predicate
from ontogen.extractors.parts.clauses.splitting import statements
from ontogen.extractors.parts.clauses.wording import with_wording
from ontogen.extractors.parts.conditions.branch import Branch, Protasis
from ontogen.extractors.parts.conditions.coordination import Group, conjuncts
from ontogen.extractors.parts.grammar.cues import NEGATING
from ontogen.extractors.parts.model import (
    Connective,
    Junction,
    Kind,
    Logic,
    Part,
    Phrase,
    Span,
    Statement,
)
from ontogen.extractors.parts.phrases import head_of
from ontogen.extractors.parts.values.comparisons import read_comparisons
from ontogen.extractors.parts.words import Words, has_finite, stretches

# Each "else if" repeats all the preconditions before it, so a chain grows with its square.
LONGEST_CHAIN = 100

_DUAL: dict[Connective, Connective] = {"AllOf": "AnyOf", "AnyOf": "AllOf"}


def assemble(branches: Sequence[Branch], context: Words) -> list[Part]:
    """`context` are all the words of the text."""
    parts: list[Part] = []
    for branch in branches:
        only_if = any(protasis.cue.meaning == "only if" for protasis in branch.protases)
        effects = [part for main in branch.mains for part in _effects(main, only_if, context)]
        tree = _Tree(context)
        other = parts[-1] if branch.otherwise and parts else None
        if other and len(other.preconditions) < LONGEST_CHAIN:
            tree.add_opposite(other, branch.otherwise)
            effects = [_completed(effect, other.statement) for effect in effects]
        for protasis in branch.protases:
            tree.add(protasis)
        if not tree.preconditions:
            parts += effects
            continue
        own = stretches(branch.words)
        borrowed = [span for part in tree.preconditions for span in part.stretches]
        parts.append(
            Part(
                "Condition",
                _united([*own, *borrowed]),
                Statement(effects[0].statement.obligation if effects else None),
                preconditions=tuple(tree.preconditions),
                postactions=tuple(effect._replace(kind="Postaction") for effect in effects),
                logic=_junction("AllOf", tree.operands),
                ambiguous=tree.ambiguous,
                alternative_to=len(parts) - 1 if other and other.preconditions else None,
            )
        )
    return parts


def _effects(main: Words, only_if: bool, context: Words) -> Iterator[Part]:
    predicate = None
    for clause in statements(main):
        last = clause[-1]
        if predicate and last.german and last.low.endswith("n") and not has_finite(clause[:-1]):
            # A main clause does not end in its finite verb, so this one shares the modal before.
            last.finite &= predicate.obligation == "Indicative"
        predicate = read_predicate(clause, predicate)
        binds = not only_if and is_restriction(predicate)
        stated = replace(predicate, obligation="Shall") if binds else predicate
        yield _part("Action" if predicate.acts else "Assertion", clause, stated, context)


def _completed(effect: Part, other: Statement) -> Part:
    """A branch without a verb ("sonst rot") is as binding as the one before."""
    if effect.statement.verb or other.obligation not in ("Shall", "Should"):
        return effect
    elliptic = effect.statement.obligation == "Indicative" and not effect.statement.negative
    shared = effect.statement._replace(obligation=other.obligation)
    return effect._replace(statement=shared) if elliptic else effect


def _part(kind: Kind, words: Words, predicate: Predicate, context: Words) -> Part:
    tests = kind == "Precondition"
    reading = read_comparisons(words, predicate, tests, context)
    statement = Statement(
        None if tests else predicate.obligation,
        predicate.denial is not None,
        predicate.verb,
        _named(predicate.actor, predicate, context),
        _named(predicate.object, predicate, context),
        reading.comparisons,
        unread=reading.unread,
    )
    statement = with_wording(statement, words, predicate, context)
    if inner := embedded_clause(words, predicate):
        statement = statement._replace(embedded=_embedded(*inner, context))
    return Part(kind, stretches(words), statement)


def _named(phrase: Phrase | None, predicate: Predicate, context: Words) -> Phrase | None:
    """Nothing is named in "it shall be possible" and "es muss geregelt werden"."""
    if phrase is None or not predicate.verbs:
        return None
    head = head_of(phrase, context)
    impersonal = any(word.low == "possible" for word in predicate.verbs)
    return None if head.token.dep_ == "ep" or (head.low == "it" and impersonal) else phrase


def _embedded(words: Words, predicate: Predicate, context: Words) -> Statement:
    negative = predicate.denial is not None
    statement = Statement(None, negative, predicate.verb, predicate.actor, predicate.object)
    return with_wording(statement, words, predicate, context)


@dataclass
class _Tree:
    """Gathers a condition's preconditions. All of `operands` must hold."""

    context: Words
    preconditions: list[Part] = field(default_factory=list)
    operands: list[Logic] = field(default_factory=list)
    ambiguous: bool = False
    _before: Predicate | None = None

    def add(self, protasis: Protasis) -> None:
        self._before = None
        negated = protasis.cue.meaning in NEGATING
        node = conjuncts(protasis.words, protasis.cue.nominal)
        # "During entry and descent" does not mean both at once.
        if isinstance(node, Group) and protasis.cue.text in ("during", "beim"):
            node = node._replace(kind="AnyOf")
        logic = self._add(node, protasis, negated)
        # "Until A or until B" ends with either, so both must be absent.
        if protasis.alternative and self.operands and not negated:
            logic = _junction("AnyOf", [self.operands.pop(), logic])
        self.operands.append(logic)

    def _add(self, node: Group | Words, protasis: Protasis, negated: bool) -> Logic:
        if isinstance(node, Group):
            self.ambiguous |= node.ambiguous
            members = [self._add(m, protasis, negated != node.denied) for m in node.members]
            return _junction(_DUAL[node.kind] if negated else node.kind, members)
        self._before = read_predicate(node, self._before)
        part = _part("Precondition", node, self._before, self.context)
        cue = protasis.cue
        self.preconditions.append(part._replace(cue=cue.text, meaning=cue.meaning, negated=negated))
        return len(self.preconditions) - 1

    def add_opposite(self, other: Part, cue: str) -> None:
        """After a plain statement, "otherwise" means that the statement does not hold."""
        statement = other.statement._replace(obligation=None)
        denied = other.preconditions or (Part("Precondition", other.stretches, statement),)
        # In a chain of "else if", the earlier branches stay ruled out.
        kept = [part.meaning == "otherwise" for part in denied]
        if all(kept):
            kept = [False] * len(kept)
        self.preconditions += [
            part._replace(cue=cue, meaning="otherwise", negated=part.negated == stays)
            for part, stays in zip(denied, kept, strict=True)
        ]
        logic = other.logic
        top = logic.operands if isinstance(logic, Junction) and logic.kind == "AllOf" else (logic,)
        self.operands += [operand for operand in top if kept[_first_leaf(operand)]]
        own = [operand for operand in top if not kept[_first_leaf(operand)]]
        self.operands.append(_dual(_junction("AllOf", own)))
        self.ambiguous = other.ambiguous


def _first_leaf(logic: Logic) -> int:
    return logic if isinstance(logic, int) else _first_leaf(logic.operands[0])


def _dual(logic: Logic) -> Logic:
    if isinstance(logic, int):
        return logic
    return Junction(_DUAL[logic.kind], tuple(map(_dual, logic.operands)))


def _junction(kind: Connective, operands: Sequence[Logic]) -> Logic:
    flat: list[Logic] = []
    for operand in operands:
        same = isinstance(operand, Junction) and operand.kind == kind
        flat += operand.operands if isinstance(operand, Junction) and same else [operand]
    return flat[0] if len(flat) == 1 else Junction(kind, tuple(flat))


def _united(spans: list[Span]) -> tuple[Span, ...]:
    """Sentences that follow each other make one stretch."""
    united: list[Span] = []
    for span in sorted(spans):
        if united and span.start <= united[-1].end:
            united[-1] = Span(united[-1].start, max(span.end, united[-1].end))
        else:
            united.append(span)
    return tuple(united)
