"""Reads the sentences of a text as rules, and joins those that go on with the one before."""

from collections.abc import Iterable

from ontogen.extractors.parts.cues import cue_at
from ontogen.extractors.parts.grammar.clauses import CONTINUATIONS, NOT_SO
from ontogen.extractors.parts.rules import Rule, RuleReader
from ontogen.extractors.parts.tagging import mark_subclauses
from ontogen.extractors.parts.words import (
    Words,
    has_finite,
    written,
)
from ontogen.language.function_words import JOINERS
from ontogen.language.modality import BINDING, NEGATIONS


def read_rules(sentences: Iterable[Words]) -> list[Rule]:
    rules: list[Rule] = []
    for sentence in sentences:
        mark_subclauses(sentence)
        found = RuleReader(_without_label(sentence)).read()
        if found and rules and rules[-1].protases:
            _read_as_otherwise(found[0])
        if found and rules and _continues(rules[-1], found[0]):
            rules[-1].mains += found[0].mains
            rules[-1].words += found.pop(0).words
        rules += found
    return rules


def _read_as_otherwise(rule: Rule) -> None:
    """As in "If not, ..." and "Ist dies nicht der Fall, ..."."""
    for cue, words, _ in rule.protases[:1]:
        if cue.meaning == "if" and NOT_SO.starting(words, 0) == (True, len(words)):
            rule.otherwise = f"{cue.text} {written(words).lower()}".strip()
            del rule.protases[0]


def _continues(rule: Rule, following: Rule) -> bool:
    if not (rule.protases or rule.otherwise) or following.protases or following.otherwise:
        return False
    words = following.words
    verb = next((place for place, word in enumerate(words) if word.finite), 0)
    last = len(words) if words[0].german else verb + 3
    return any(
        CONTINUATIONS.starting(words, place) and not (place and words[place - 1].key in JOINERS)
        for place in range(min(last, verb + 6))
    )


def _without_label(sentence: Words) -> Words:
    """Leave out a title such as "Cornering light:"."""
    colon = next((n for n, word in enumerate(sentence[:12]) if word.text == ":"), None)
    if colon is None or sentence[colon].depth or cue_at(sentence, 0, leading=True):
        return sentence
    label, rest = sentence[:colon], sentence[colon + 1 :]
    if not has_finite(rest) or rest[0].item:
        return sentence
    if any(word.key in NEGATIONS or word.key in BINDING for word in label):
        return sentence
    return sentence if has_finite(label) and not cue_at(rest, 0, leading=True) else rest
