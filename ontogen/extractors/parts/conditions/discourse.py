"""Reads the sentences of a text as branches, and joins those that go on with the one before."""

from collections.abc import Iterable

from ontogen.extractors.parts.conditions.branch import Branch, Protasis
from ontogen.extractors.parts.conditions.cues import Cue, cue_at
from ontogen.extractors.parts.conditions.sentence import SentenceReader
from ontogen.extractors.parts.conditions.triggers import take_out_trigger
from ontogen.extractors.parts.grammar.clauses import CONTINUATIONS, NOT_SO
from ontogen.extractors.parts.grammar.cues import CASES, REFERRING
from ontogen.extractors.parts.tagging import mark_subclauses
from ontogen.extractors.parts.words import (
    Words,
    binds,
    has_finite,
    trimmed,
    written,
)
from ontogen.language.function_words import JOINERS, PREPOSITIONS
from ontogen.language.modality import AUXILIARIES, BINDING, NEGATIONS
from ontogen.language.sentences import OPENERS
from ontogen.language.tokens import RELATIONS


def read_branches(sentences: Iterable[Words]) -> list[Branch]:
    branches: list[Branch] = []
    for sentence in sentences:
        mark_subclauses(sentence)
        found = _read_sentence(_without_reference(sentence))
        if found and branches and branches[-1].protases:
            _read_as_otherwise(found[0])
        if found and branches and _continues(branches[-1], found[0]):
            branches[-1].mains += found[0].mains
            branches[-1].words += found.pop(0).words
        branches += found
    return [_bare_condition(branches[0])] if len(branches) == 1 else branches


def _bare_condition(branch: Branch) -> Branch:
    """A text may be only a condition, under a lead-in that says what happens."""
    words = branch.words
    cue = None if branch.protases or branch.otherwise else cue_at(words, 0, leading=True)
    if cue is None or cue.nominal or not cue.text or any(word.key in BINDING for word in words):
        return branch
    body = trimmed(words[cue.end :])
    return Branch([Protasis(cue, body)], [], words) if has_finite(body) else branch


def _read_sentence(sentence: Words) -> list[Branch]:
    body = _without_label(sentence)
    branches = SentenceReader(body).read()
    for branch in branches:
        take_out_trigger(branch)
    label = trimmed(sentence[: len(sentence) - len(body)])
    # "CO2 > 15 mg/l: the fan shall run"
    if any(word.text in RELATIONS for word in label):
        for branch in branches:
            branch.protases.insert(0, Protasis(Cue("", "if", 0), label))
            branch.words[:0] = label
    return branches


def _without_reference(sentence: Words) -> Words:
    """Leave out a closing "(see section 4)", which would count as words of the last clause."""
    said = trimmed(sentence)
    if not said or said[-1].text != ")":
        return sentence
    start = next((n + 1 for n in reversed(range(len(said))) if not said[n].depth), 0)
    inside = said[start:]
    refers = start > 0 and len(inside) > 2 and inside[1].key in REFERRING
    return said[:start] if refers and not any(w.key in NEGATIONS for w in inside) else sentence


def _read_as_otherwise(branch: Branch) -> None:
    """As in "If not, ..." and "Ist dies nicht der Fall, ..."."""
    for cue, words, _ in branch.protases[:1]:
        if cue.meaning == "if" and NOT_SO.starting(words, 0) == (True, len(words)):
            branch.otherwise = f"{cue.text} {written(words).lower()}".strip()
            del branch.protases[0]


def _continues(branch: Branch, following: Branch) -> bool:
    if not (branch.protases or branch.otherwise) or following.protases or following.otherwise:
        return False
    words = following.words
    verb = next((place for place, word in enumerate(words) if word.finite), 0)
    last = len(words) if words[0].german else verb + 3
    return any(
        CONTINUATIONS.starting(words, place) and not (place and words[place - 1].key in JOINERS)
        for place in range(min(last, verb + 6))
    )


def _without_label(sentence: Words) -> Words:
    """Leave out a title such as "Cornering light:", or one that runs into a capitalised "If"."""
    for place, word in enumerate(sentence[1:12], 1):
        before = sentence[place - 1]
        if before.key in AUXILIARIES or before.key in NEGATIONS:
            break
        if word.text.istitle() and before.is_word and not word.depth and before.key not in JOINERS:
            opens = word.key in OPENERS | PREPOSITIONS or cue_at(sentence, place, leading=True)
            follows_name = place == 1 and before.is_name and opens
            if (follows_name or word.key in CASES) and binds(sentence[place:]):
                return sentence[place:]
    colon = next((n for n, word in enumerate(sentence[:12]) if word.text == ":"), None)
    if colon is None or sentence[colon].depth or cue_at(sentence, 0, leading=True):
        return sentence
    label, rest = sentence[:colon], sentence[colon + 1 :]
    if not has_finite(rest) or rest[0].item:
        return sentence
    if any(word.key in NEGATIONS or word.key in BINDING for word in label):
        return sentence
    is_clause = any(word.finite and word.is_word for word in label)
    return sentence if is_clause and not cue_at(rest, 0, leading=True) else rest
