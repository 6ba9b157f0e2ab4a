"""The words that a second case or an item of a list leaves out, and shares with what is before."""

from itertools import takewhile

from ontogen.extractors.parts.phrases import noun_phrase
from ontogen.extractors.parts.words import Words, has_finite, opens_subclause
from ontogen.language.modality import BINDING, MODALS
from ontogen.language.parsed import Word
from ontogen.language.tokens import VERBS


def shared_opening(main: Words, first: Word) -> Words:
    """The words of `main` that a second case, which starts with `first`, leaves out."""
    verb = next(place for place, word in enumerate(main) if word.finite)
    # The tagger takes many an infinitive for a finite verb.
    infinitive = main[verb].key in MODALS and first.key not in MODALS and first.tag != "VBZ"
    if first.finite and not infinitive:
        return main[:verb]
    same = [place for place in range(verb, len(main)) if main[place].low == first.low]
    if same and first.pos in ("ADP", "PART", "DET"):
        return main[: same[-1]]
    last = main[-1]
    is_value = first.quantity or first.is_name or (first.pos == last.pos and first.pos != "NOUN")
    if not is_value:
        return subject_and_verb(main)
    return [w for w in main[:-1] if w.quantity is None or w.quantity is not last.quantity]


def subject_and_verb(main: Words) -> Words:
    """A German subject follows the verb if a condition opens the sentence."""
    verb = next(place for place, word in enumerate(main) if word.finite)
    subject = noun_phrase(main, 1) if verb == 0 else None
    return main[: subject[1] if subject else verb + 1]


def stands_alone(item: Words) -> bool:
    """Whether an item has a main clause of its own, and needs no "the unit shall" before it."""
    own = list(takewhile(lambda word: not opens_subclause(word), item))
    return has_finite(own) or any(word.key in BINDING for word in item)


def states_something(item: Words, lead: Words) -> bool:
    if has_finite(item):
        return True
    if item[0].german:
        return item[-1].pos in VERBS
    return item[0].tag == "VB" or (
        bool(lead) and (lead[-1].key in BINDING or lead[-1].low in ("to", "not"))
    )
