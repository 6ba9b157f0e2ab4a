"""Splits a requirement into conditions, actions and assertions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from ontogen.extractors.concepts.model import TermObservation
from ontogen.extractors.parts.model import Comparison, Junction, Part, Phrase, Span, Statement
from ontogen.extractors.parts.triples import part_triples
from ontogen.language.units import is_time, is_unit
from ontogen.options import Method

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

__all__ = ["Part", "part_triples", "split_requirement"]

_CUES = {"if": "if", "when": "if", "while": "while", "unless": "unless", "until": "until",
         "wenn": "if", "falls": "if", "sobald": "if", "solange": "while", "sofern": "if"}  # fmt: skip
_MODALS = {"shall": "Shall", "must": "Shall", "muss": "Shall", "müssen": "Shall",
           "should": "Should", "soll": "Should", "may": "May", "darf": "May", "kann": "May"}  # fmt: skip
_OPERATORS = {"below": "<", "less than": "<", "unter": "<", "above": ">", "more than": ">",
              "exceeds": ">", "über": ">", "within": "<=", "innerhalb von": "<=", "to": "=",
              "auf": "=", "is": "=", "<": "<", ">": ">"}  # fmt: skip
_VALUE = re.compile(rf"({'|'.join(_OPERATORS)}) (\d+(?:[.,]\d\d?)?) ?([^\s,.]*)")


def split_requirement(doc: Doc, terms: TermObservation, method: Method) -> tuple[Part, ...]:
    whole = (Span(0, len(doc.text)),)
    cue = next((token for token in doc if token.lower_ in _CUES), None)
    clause = [t for t in cue.head.subtree if t.i > cue.i and not t.is_punct] if cue else []
    if cue and clause:
        rest = doc[clause[-1].i + 1 :] if cue.i == 0 else doc[: cue.i]
        if main := [token for token in rest if not token.is_punct]:
            groups: list[list[Token]] = [[]]
            for token in clause:
                if token.lower_ in ("and", "or", "und", "oder") and groups[-1]:
                    groups.append([])
                else:
                    groups[-1].append(token)
            meaning = _CUES[cue.lower_]
            negated = meaning in ("unless", "until")
            causes = tuple(
                _part("Precondition", g)._replace(cue=cue.lower_, meaning=meaning, negated=negated)
                for g in groups
                if g
            )
            either = any(token.lower_ in ("or", "oder") for token in clause) != negated
            logic = Junction("AnyOf" if either else "AllOf", tuple(range(len(causes))))
            effect = _part("Postaction", main)
            condition = Part("Condition", whole, Statement(effect.statement.obligation))
            return (
                condition._replace(
                    preconditions=causes, postactions=(effect,), logic=logic if causes[1:] else 0
                ),
            )
    kind = "Action" if any(token.pos_ == "VERB" for token in doc) else "Assertion"
    return (_part(kind, list(doc)) if len(doc) else Part("Assertion", whole),)


def _part(kind, tokens: Sequence[Token]) -> Part:
    def phrase(*roles: str) -> Phrase | None:
        found = (
            Phrase(t.left_edge.idx, t.idx + len(t), (t.idx,)) for t in tokens if t.dep_ in roles
        )
        return next(found, None)

    span = Span(tokens[0].idx, tokens[-1].idx + len(tokens[-1]))
    negative = any(token.lower_ in ("not", "nicht", "never") for token in tokens)
    obligation = next((_MODALS[t.lower_] for t in tokens if t.lower_ in _MODALS), "Indicative")
    if negative and obligation != "Indicative":
        obligation = "ShouldNot" if obligation == "Should" else "ShallNot"
    actor, target = phrase("nsubj", "sb"), phrase("dobj", "oa", "nsubjpass")
    comparisons = []
    for found in _VALUE.finditer(tokens[0].doc.text, *span):
        unit = found[3] if is_unit(found[3]) else ""
        role, subject = "hasComparison", actor or target
        if _OPERATORS[found[1]] == "<=" and is_time(unit):
            role, subject = "hasDeadline", None
        elif found[1] in ("to", "auf"):
            role, subject = "setsValue", target
        value = Decimal(found[2].replace(",", "."))
        comparisons.append(
            Comparison(role, Span(*found.span()), _OPERATORS[found[1]], subject, value, unit=unit)
        )
    verb = next((token.lemma_ for token in tokens if token.pos_ == "VERB"), "")
    stated = None if kind == "Precondition" else obligation
    return Part(kind, (span,), Statement(stated, negative, verb, actor, target, tuple(comparisons)))
