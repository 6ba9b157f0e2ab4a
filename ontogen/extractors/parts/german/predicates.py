"""Reads the verbs, the subject and the object of a German clause."""

from itertools import takewhile

from ontogen.extractors.parts.clauses.predicate import Predicate, denies, operator_in
from ontogen.extractors.parts.grammar import verbs as rules
from ontogen.extractors.parts.grammar.clauses import REMARKS
from ontogen.extractors.parts.grammar.values import OPERATORS, SETTING_VERBS, TO
from ontogen.extractors.parts.model import Phrase
from ontogen.extractors.parts.phrases import noun_phrase
from ontogen.extractors.parts.words import Words, chunks, has_finite
from ontogen.language.function_words import OR, PARTICLES
from ontogen.language.modality import AUXILIARIES, BE, BECOME, HAVE, MODALS, RELEASING
from ontogen.language.morphology import is_zu_infinitive, verb_lemma
from ontogen.language.parsed import Word
from ontogen.language.tokens import NOUNS, VERBS

_Phrases = list[tuple[Phrase, set[str]]]


def read(words: Words, before: Predicate | None) -> Predicate:
    core = _core(words)
    depth = min(word.depth for word in core)
    said = [word for word in core if word.depth == depth and word.is_word]
    verbs = _verbs(said)
    helping = [word for word in verbs if word.key in AUXILIARIES]
    full = [word for word in verbs if word.key not in AUXILIARIES]
    full = [w for w in full if w.key not in rules.LET and w.key not in rules.NEED] or full
    if any(word.key in rules.LEADING_ON for word in said) and _ends_with_zu(said[-2:]):
        full = full[-1:]
    verb = full[0] if full else next((w for w in helping if w.key not in MODALS), None)
    lemma = verb_lemma(verb) if verb else ""
    if full and not helping:
        lemma = _particle(said) + lemma
    passive = bool(full) and _is_passive(full[0], helping, said)
    phrases = _free_phrases(core)
    subject = _subject(phrases, core, verbs, passive, before) if before else _first_subject(phrases)
    if subject and len(phrases) == 1 and not passive and (apart := _apart(subject, core, lemma)):
        subject, phrases = apart[0], [(apart[1], {"oa"})]
    others = [(phrase, roles) for phrase, roles in phrases if phrase is not subject]
    objects = [phrase for phrase, roles in others if "oa" in roles] or [p for p, _ in others]
    takes_object = full or any(word.key in HAVE for word in verbs)
    denials = (word for n, word in enumerate(core) if denies(core, n) and _denies_clause(core, n))
    return Predicate(
        core,
        [*(word for word in verbs if word is not verb), *filter(None, [verb])],
        lemma,
        bool(full),
        passive,
        subject,
        _agent(core) if passive else objects[0] if objects and takes_object else None,
        next(denials, None),
    )


def _core(words: Words) -> Words:
    """The clause without subordinate clauses, and without infinitives that hold no main verb."""
    pieces = [words[start:end] for start, end in chunks(words)]
    if len(pieces) < 2:
        return words
    dropped = [p for n, p in enumerate(pieces) if p[0].subordinate and (n or p[0].low == "wer")]
    # "Darf 5 mg, gemessen am Auslass, nicht überschreiten"
    dropped += [p for p in pieces[1:-1] if p[0].is_participle and p[1:] and not has_finite(p)]
    infinitives = [piece for piece in pieces[1:] if _ends_with_zu(piece)]
    if any(word.key in rules.LEADING_ON for word in pieces[0]):
        dropped += infinitives[1:]
    elif any(word.key in MODALS or word.pos == "VERB" for word in pieces[0]):
        dropped += infinitives
    outside = {word for piece in dropped for word in piece}
    return [word for word in words if word not in outside]


def _verbs(said: Words) -> list[Word]:
    return [
        word
        for word in said
        if word.finite or (word.pos in VERBS and not word.text.istitle()) or is_zu_infinitive(word)
        if word.key not in REMARKS
    ]


def _particle(said: Words) -> str:
    separated = next((word for word in said if word.tag == "PTKVZ"), said[-1])
    return separated.low if separated.tag == "PTKVZ" or separated.key in PARTICLES else ""


def _is_passive(verb: Word, helping: Words, said: Words) -> bool:
    """This takes in "ist abzuschalten" and "lässt sich öffnen", whose subject is acted on."""
    present = {word.key for word in said}
    if present & BE:
        return not present & rules.LEADING_ON
    if present & BECOME:
        return True
    if present & rules.LET:
        return "de:sich" in present
    return not helping and verb.is_participle and not verb.finite


def _free_phrases(core: Words) -> _Phrases:
    """The noun phrases that may be subject or object, each with the parser's roles in it."""
    phrases = []
    place = 0
    while place < len(core):
        word = core[place]
        opens = not word.finite and word.low not in ("(", "sich") and (word.is_word or word.depth)
        remark = word.depth and any(
            w.text == "(" for w in takewhile(_is_bracketed, core[place::-1])
        )
        found = noun_phrase(core, place) if opens and not remark else None
        if found is None:
            place += 1
            continue
        before = core[place - 1]
        governed = place and (
            before.pos == "ADP" or before.low in ("als", "wie", "§") or before.key in REMARKS
        )
        # "Nach Satz 1 Nummer 2"
        governed = governed or (before.text[0].isdigit() and core[found[1] - 1].pos == "NUM")
        oblique = word.key in rules.DATIVES or word.key in rules.OF
        if not (governed or oblique or core[found[1] - 1].key in rules.LEADING_ON):
            phrases.append((found[0], {other.token.dep_ for other in core[place : found[1]]}))
        place = found[1]
    return phrases


def _is_bracketed(word: Word) -> bool:
    return word.depth > 0


def _first_subject(phrases: _Phrases) -> Phrase | None:
    marked = [phrase for phrase, roles in phrases if "sb" in roles]
    return next(iter(marked or [phrase for phrase, _ in phrases]), None)


def _apart(subject: Phrase, core: Words, verb: str) -> tuple[Phrase, Phrase] | None:
    """The name in "wenn der Modus AUTO ist" is no part of the subject, since the verb needs it."""
    own = [word for word in core if subject.start <= word.start < subject.end]
    after = next((word for word in core if word.start >= subject.end), None)
    if after is None or len(own) < 3 or own[0].pos != "DET":
        return None
    if f"de:{verb}" in SETTING_VERBS:
        needed = after.key in TO and any(w.finite for w in core[: core.index(own[0])])
    else:
        needed = after.pos in VERBS and (verb == "sein" or operator_in(verb) is not None)
    last = next((n for n, word in enumerate(own) if word.key in OR or word.text == ","), len(own))
    noun, name = own[last - 2], own[last - 1]
    if not (needed and last > 2 and noun.pos in NOUNS and (name.is_name or name.quantity)):
        return None
    return Phrase(subject.start, noun.end, (noun.end - 1,)), Phrase(
        name.start, subject.end, (name.end - 1,)
    )


def _subject(
    phrases: _Phrases, core: Words, verbs: Words, passive: bool, before: Predicate
) -> Phrase | None:
    """The subject of a later conjunct, which may leave it out."""
    if not any(word.finite for word in verbs):
        # "Wenn die Tür geschlossen, der Gurt angelegt und ... ist"
        if before.obligation == "Indicative" and not (before.acts and before.complement):
            return _first_subject(phrases)
        if verbs and not passive:
            return None
    if core[0].finite:
        return next((phrase for phrase, roles in phrases if "sb" in roles), None)
    return _first_subject([(p, roles) for p, roles in phrases if "oa" not in roles])


def _agent(core: Words) -> Phrase | None:
    for place, word in enumerate(core[:-1]):
        marks = word.key in rules.AGENTS and (word.token.dep_ == "sbp" or word.low == "vom")
        if marks and not core[place + 1].quantity and (found := noun_phrase(core, place + 1)):
            return found[0]
    return None


def _ends_with_zu(chunk: Words) -> bool:
    return any(word.tag in ("PTKZU", "VVIZU") for word in chunk[-3:]) and not any(
        w.finite for w in chunk
    )


def _denies_clause(core: Words, place: int) -> bool:
    """ "Nicht" denies only an attribute in "nicht benutzte Eingänge" and "von nicht mehr als"."""
    if core[place].low != "nicht" or place + 1 == len(core):
        return True
    if place == 0 and core[1].tag == "ADJA" and not any(word.pos in VERBS for word in core):
        return True
    # "Die nicht mit Personal besetzten Wagen"
    if place and core[place - 1].tag == "ART":
        return False
    if core[place + 1].tag == "ADJA" and not core[place + 1].low.endswith("er"):
        return False
    if OPERATORS.starting(core, place):
        governed = place > 0 and core[place - 1].pos == "ADP"
        return not governed and any(w.key in MODALS and w.key not in RELEASING for w in core)
    return (
        core[place + 1].tag != "ADJA" or place + 2 == len(core) or core[place + 2].pos not in NOUNS
    )
