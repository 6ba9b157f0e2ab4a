"""A statement's content words as lemmas, so that reports can compare statements without text."""

from collections.abc import Iterator
from itertools import dropwhile, takewhile

from ontogen.extractors.parts.clauses.predicate import Predicate
from ontogen.extractors.parts.conditions.escapes import is_escape
from ontogen.extractors.parts.grammar.clauses import DEMONSTRATIVES
from ontogen.extractors.parts.grammar.values import STATES
from ontogen.extractors.parts.grammar.verbs import ABILITIES, ABLE, LET, OFFERING, RESTRICTIONS
from ontogen.extractors.parts.model import Comparison, Detail, Phrase, Restriction, Statement
from ontogen.extractors.parts.words import Words
from ontogen.language.function_words import OR, PARTICLES
from ontogen.language.modality import AUXILIARIES, NEGATIONS
from ontogen.language.parsed import Word

_FUNCTION_CLASSES = ("DET", "PART", "CCONJ", "SCONJ", "ADP", "PUNCT")


def with_wording(
    statement: Statement, words: Words, predicate: Predicate, text: Words
) -> Statement:
    """`text` are all the requirement's words, since the actor may stand in an earlier clause."""
    comparisons = statement.comparisons
    phrases = [statement.actor, statement.object, *(c.subject for c in comparisons)]
    taken = [*((p.start, p.end) for p in phrases if p), *(c.span for c in comparisons)]
    verbs = {*predicate.verbs, *(word for word in words if _is_particle(word, predicate))}
    valued = {
        word
        for word in words
        if any(c.span.start <= word.start < c.span.end for c in comparisons) and word.quantity
    }
    text = [word for word in text if word not in valued and word is not predicate.denial]
    rest = [
        word
        for word in words
        if word not in verbs
        and word is not predicate.denial
        and not any(start <= word.start < end for start, end in taken)
    ]
    # The core starts at the subject, and so after the first word of "only the driver".
    opening = takewhile(lambda word: word is not predicate.core[0], words)
    own = [*(word for word in opening if word.key in RESTRICTIONS), *predicate.core]
    # "Shall deliver a minimum of 5 kW"
    is_value = statement.object and any(
        c.span.start <= statement.object.heads[0] < c.span.end and not c.subject
        for c in comparisons
    )
    return statement._replace(
        actor=_with_lemmas(statement.actor, text),
        object=None if is_value else _with_lemmas(statement.object, text),
        comparisons=tuple(c._replace(subject=_with_lemmas(c.subject, text)) for c in comparisons),
        details=tuple(_details(rest)),
        restrictions=_restrictions(words, own, predicate, comparisons),
        restricted_to=_restricted_to(own, predicate),
    )


def _restricted_to(words: Words, predicate: Predicate) -> tuple[str, ...]:
    """What "only" is about: the phrase after it, or after the verbs that it stands among."""
    only = next((n for n, word in enumerate(words) if RESTRICTIONS.get(word.key) == "only"), None)
    if only is None:
        return ()
    after = dropwhile(predicate.verbs.__contains__, words[only + 1 :])
    phrase = takewhile(lambda word: word not in predicate.verbs and word.text != ",", after)
    return next((detail.lemmas for detail in _details(list(phrase))), ())


def _with_lemmas(phrase: Phrase | None, text: Words) -> Phrase | None:
    if phrase is None:
        return None
    own = [word for word in text if phrase.start <= word.start < phrase.end]
    return phrase._replace(lemmas=tuple(_lemma(word) for word in own if _has_content(word)))


def _is_particle(word: Word, predicate: Predicate) -> bool:
    if word.key not in PARTICLES:
        return False
    if word.german:
        return word.tag == "PTKVZ" and predicate.verb.startswith(word.low)
    return predicate.verb.endswith(f" {word.low}")


def _details(words: Words) -> Iterator[Detail]:
    """A new one starts at each preposition, and after each gap."""
    groups: list[list[Word]] = []
    for word in words:
        follows = groups and groups[-1][-1].place + 1 == word.place
        if follows and word.pos != "ADP":
            groups[-1].append(word)
        else:
            groups.append([word])
    for group in groups:
        marker = group[0].low if group[0].pos == "ADP" else ""
        if lemmas := tuple(_lemma(word) for word in group if _has_content(word)):
            yield Detail(marker, lemmas)
        elif group[0].key in STATES and group[-1].pos in ("ADP", "PUNCT", "AUX"):
            yield Detail("", (group[0].low,))


def _has_content(word: Word) -> bool:
    if word.is_name or word.quantity:
        return word.is_word
    # Any "no" that is left denies a detail only: "cars with no sunroof".
    if word.key in NEGATIONS or word.key in DEMONSTRATIVES:
        return True
    grammatical = word.key in AUXILIARIES or word.key in RESTRICTIONS or word.key in ABLE
    return word.pos not in _FUNCTION_CLASSES and not grammatical and word.tag != "PRF"


def _lemma(word: Word) -> str:
    if word.key in NEGATIONS:
        return "nicht" if word.german else "not"
    token = word.token
    if word.is_name or word.quantity or word.pos == "PRON" or not token.lemma_.isalpha():
        return word.low
    # The token may be only one piece of the word, as in "tip-blinking" or "driver's".
    before = word.text[: max(token.idx - word.start, 0)]
    return (before + token.lemma_).lower() if len(token.text) <= len(word.text) else word.low


def _restrictions(
    words: Words, core: Words, predicate: Predicate, comparisons: tuple[Comparison, ...]
) -> tuple[Restriction, ...]:
    """Those of the clause itself, and not of its subordinate clauses, brackets or values."""
    own = [
        word
        for word in core
        if not (word.depth or any(c.span.start <= word.start < c.span.end for c in comparisons))
    ]
    found = {RESTRICTIONS[word.key] for word in own if word.key in RESTRICTIONS}
    if any(is_escape(words, place) for place in range(len(words))):
        found.add("escape")
    if _demands_ability(own, predicate, "escape" in found):
        found.add("able")
    if any(word.key in OR for word in own) and all(c.operator != "one of" for c in comparisons):
        found.add("or")
    return tuple(sorted(found))


def _demands_ability(own: Words, predicate: Predicate, escapes: bool) -> bool:
    if predicate.key in OFFERING and any(word.key in ABILITIES for word in own):
        return True
    # "Muss öffnen können"
    if own and own[0].german:
        first_verb = next((word for word in own if word.finite), None)
        if predicate.passive and any(word.key in LET for word in own):
            return True
        return not escapes and any(word.key in ABLE and word is not first_verb for word in own)
    return any(word.key in ABLE for word in predicate.verbs)
