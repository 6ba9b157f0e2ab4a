"""Finds a condition that is worded as an attribute of the subject."""

from ontogen.extractors.parts.conditions.branch import Branch, Protasis
from ontogen.extractors.parts.conditions.cues import Cue
from ontogen.extractors.parts.grammar.clauses import RELATIVES
from ontogen.extractors.parts.grammar.values import TIMES
from ontogen.extractors.parts.words import Words, trimmed
from ontogen.language.modality import BINDING, NEGATIONS
from ontogen.language.tokens import NOUNS
from ontogen.language.units import is_time


def take_out_trigger(branch: Branch) -> None:
    """In "alarms not acknowledged within 5 min shall ..." the time is not the action's deadline."""
    main = branch.mains[0]
    verb = next((n for n, word in enumerate(main) if word.key in BINDING and not word.depth), 0)
    start = next((n for n in range(1, verb) if _opens_attribute(main, n)), verb)
    attribute = trimmed(main[start + (main[start].key in RELATIVES) : verb])
    if _has_time_limit(attribute):
        branch.protases.append(Protasis(Cue("", "if", start), attribute))
        branch.mains[0] = [*trimmed(main[:start]), *main[verb:]]


def _opens_attribute(main: Words, place: int) -> bool:
    word = main[place]
    if word.german:
        return word.subordinate and word.key in RELATIVES
    opens = word.key in RELATIVES or word.key in NEGATIONS or word.is_participle
    return opens and main[place - 1].pos in NOUNS


def _has_time_limit(words: Words) -> bool:
    for place, word in enumerate(words):
        if word.quantity and is_time(word.quantity.unit):
            found = (TIMES.ending(words, end) for end in range(max(place - 3, 0), place + 1))
            roles = {role[0] for role in found if role}
            denied = any(other.key in NEGATIONS for other in words)
            if "hasDuration" in roles or ("hasDeadline" in roles and denied):
                return True
    return False
