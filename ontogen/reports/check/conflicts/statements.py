"""The statements of a specification, each with the occasions on which it applies."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ontogen.rdf.vocabulary import REQ
from ontogen.reports.check.conflicts import conditions
from ontogen.reports.check.conflicts.clauses import Clause, Measure, each_thing, read_clause
from ontogen.reports.check.conflicts.conditions import Case
from ontogen.reports.check.conflicts.values import Value
from ontogen.reports.check.facts import Facts, Requirement
from ontogen.reports.check.words import ARTICLE, SENTENCE_END, content, token_set, tokens
from ontogen.reports.check.words.lists import STAYING, Words

ABILITY = Words("able capable capability ability possible", "lage möglich möglichkeit fähig")

_MOST_WORDS = 80
_MOST_MEASURES = 8
_AFTERWARDS = Words(
    "after again afterwards subsequently later finally thereafter temporarily briefly",
    "wieder erneut danach anschließend später kurzzeitig",
)
_SCOPES = ("_in", "_at", "_for", "_ab")
_OPENERS = (*_SCOPES, "_with", "_while", "_on", "_after", "_if")
_REMARK = re.compile(r"(?:rationale|note|example|hinweis|begründung|anmerkung):", re.IGNORECASE)
_PRECEDENCE = re.compile(
    r"\b(?:(?:has|have|takes?) (?:priority|precedence)|overrid(?:es|ing)|notwithstanding|except|"
    r"by default|vorrang|abweichend|ausgenommen|standardmäßig)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Statement:
    """An action, assertion or postaction. With `invert`, it is what an "only if" forbids."""

    facts: Facts
    requirement: Requirement
    clause: Clause
    condition: str | None
    is_optional: bool
    invert: bool = False

    @cached_property
    def cases(self) -> list[Case]:
        scope = frozenset(conditions.scope_test(self.clause, measure) for measure in self.scopes)
        if mode := self.clause.mode:
            scope |= {conditions.mode_test(mode)}
        root = self.facts.one("hasLogic").get(self.condition or "")
        if root is None:
            return [scope]
        found = conditions.read_cases(self.facts, self.requirement, root, self.invert)
        return [case | scope for case in found]

    @property
    def scopes(self) -> list[Measure]:
        """The comparisons that tell when it applies, not what it demands: "at speeds above"."""
        limits = [m for m in self.clause.measures if m.subject and m.operator != "="]
        if not limits:
            return []
        words = (word for word in self.clause.tokens if word != ARTICLE)
        introduced = {word for before, word in pairwise(words) if before in _SCOPES}
        return [measure for measure in limits if measure.subject[0] in introduced]

    @property
    def is_conditional(self) -> bool:
        return bool(self.condition or self.scopes or self.clause.mode)

    @property
    def opens_with_occasion(self) -> bool:
        """As "For trailers, ..." does, with words that are read as no condition."""
        return self.clause.tokens[0] in _OPENERS and not self.is_conditional

    @property
    def has_occasion(self) -> bool:
        """Without one, "shall open the door" names an ability and not a state."""
        lasts = self.clause.is_state or "_always" in self.clause.tokens or self._has(STAYING)
        return lasts or self.is_conditional or self.opens_with_occasion

    @property
    def opens_requirement(self) -> bool:
        """A later sentence may hold only for what the first one is about."""
        if len(self.facts.all("hasPart")[self.requirement.iri]) == 1:
            return True
        start = self.facts.span(self.condition or self.clause.part).start
        return not SENTENCE_END.search(self.requirement.text, 0, start + 1)

    @cached_property
    def states_precedence(self) -> bool:
        return bool(_PRECEDENCE.search(self.requirement.text))

    @property
    def is_a_goal(self) -> bool:
        return self.facts.one("obligation").get(self.clause.part) == f"{REQ.iri}Should"

    @property
    def timing(self) -> tuple[bool, Value | None]:
        """Two opposite actions with different timing are steps of one sequence."""
        delays = (measure.value for measure in self.clause.measures if measure.role == "hasDelay")
        return self._has(_AFTERWARDS), next(delays, None)

    def _has(self, words: Words) -> bool:
        return not token_set(words, self.clause.language).isdisjoint(self.clause.tokens)


def read_statements(facts: Facts) -> Iterator[Statement]:
    for requirement, part in facts.parts():
        if part in facts.one("ambiguousLogic") or _REMARK.match(requirement.text):
            continue
        preconditions = facts.all("hasPrecondition").get(part, ())
        condition = part if preconditions else None
        restricts = any(facts.one("cueMeaning").get(node) == "only if" for node in preconditions)
        for node in facts.all("hasPostaction").get(part, ()) if condition else [part]:
            obligation = facts.one("obligation").get(node, "").removeprefix(REQ.iri)
            clause = read_clause(facts, requirement, node)
            if obligation == "NeedNot" or not _is_plain(clause):
                continue
            able = not token_set(ABILITY, clause.language).isdisjoint(clause.rest)
            optional = not clause.is_negative and (able or restricts or obligation == "May")
            for single in each_thing(facts, clause):
                statement = Statement(facts, requirement, single, condition, optional)
                if condition or statement.opens_requirement:
                    yield statement
                if restricts and not clause.is_negative:
                    yield Statement(facts, requirement, single, condition, False, invert=True)


def _is_plain(clause: Clause) -> bool:
    """A statement that offers a choice, or leans on an earlier one, cannot be judged alone."""
    small = len(clause.tokens) <= _MOST_WORDS and len(clause.measures) <= _MOST_MEASURES
    offers = (
        "_or" in clause.tokens
        and not clause.is_negative
        and not any("_or" in tokens(m.written, clause.language) for m in clause.measures)
    )
    leans = clause.tokens[:1] == ("_it",) and content(clause.tokens[1:2])
    return bool(clause.thing and clause.tokens) and small and not (offers or leans)
