"""Reads the verbs, the subject and the object of an English clause."""

from ontogen.extractors.parts.clauses.predicate import Predicate, denies
from ontogen.extractors.parts.grammar import verbs as rules
from ontogen.extractors.parts.grammar.cues import INVERTED
from ontogen.extractors.parts.grammar.values import OPERATORS
from ontogen.extractors.parts.phrases import noun_phrase
from ontogen.extractors.parts.words import Words, chunks, opens_subclause
from ontogen.language.function_words import JOINERS, PARTICLES
from ontogen.language.modality import AUXILIARIES, BE, BINDING, DO, HAVE, MODALS
from ontogen.language.morphology import verb_lemma
from ontogen.language.parsed import Word
from ontogen.language.tokens import VERBS
from ontogen.language.units import is_time

_NEVER_VERBS = ("DET", "PRON", "NUM")


def read(words: Words, before: Predicate | None) -> Predicate:
    first = _finite_verb(words)
    if first is None:
        first = _bare_verb(words, before)
    if first is None:
        found = None if OPERATORS.starting(words, 0) else noun_phrase(words, 0)
        denial = words[0] if denies(words, 0) else None
        return Predicate(words, subject=found[0] if found else None, denial=denial)
    return read_from_verb(words, first)


def read_from_verb(words: Words, first: int) -> Predicate:
    chain = _chain(words, first)
    last, verb = chain[-1], words[chain[-1]]
    end = next((n for n in range(last + 1, len(words)) if opens_subclause(words[n])), len(words))
    acts = verb.is_word and (verb.key not in AUXILIARIES or verb.key in DO)
    after_be = words[chain[-2]].key in BE if len(chain) > 1 else not verb.finite
    passive = acts and verb.is_participle and after_be
    lemma, after = verb_lemma(verb), last + 1
    particles = [n for n in range(after, min(after + 8, end)) if words[n].key in PARTICLES]
    if acts and particles and _is_particle(words, particles[0], last):
        lemma += f" {words[particles[0]].low}"
        after += particles[0] == after
    if passive:
        after = next((n + 1 for n in range(after, end) if words[n].key in rules.AGENTS), end)
        after = end if after < end and words[after].tag == "VBG" else after
    complement = noun_phrase(words[:end], after) if acts or verb.key in HAVE else None
    inverted = last > first + 1 and is_inverted(words, first)
    start = first + 1 if inverted else _subject_place(words, first)
    subject = noun_phrase(words[: last if inverted else first], start)
    denial = _denial(words[:end], [start, *range(max(first - 1, 0), min(last + 2, end))])
    if failing := [words[place] for place in chain[:-1] if words[place].key in rules.FAILING]:
        denial = None if denial else failing[0]
    return Predicate(
        words[0 if inverted else start : end],
        [words[place] for place in chain],
        lemma if verb.is_word else "",
        acts,
        passive,
        subject[0] if subject else None,
        complement[0] if complement else None,
        denial,
    )


def is_inverted(words: Words, verb: int) -> bool:
    """Whether the subject follows: "should the link fail", "at no time shall it open"."""
    if verb + 1 == len(words):
        return False
    word, after = words[verb], words[verb + 1]
    if verb == 0 and word.key in INVERTED:
        return after.pos not in VERBS
    return word.key in MODALS and (after.tag == "PRP" or after.low in ("the", "a", "an"))


def _denial(words: Words, near_verb: list[int]) -> Word | None:
    """A negation denies the statement if it opens the subject or stands by the verbs."""
    emphatic = [n for n in range(len(words)) if rules.NEVER.starting(words, n)]
    for place in (*near_verb, *emphatic):
        compares = words[place].low == "no" and OPERATORS.starting(words, place)
        if denies(words, place) and not compares:
            return words[place]
    return None


def _bare_verb(words: Words, before: Predicate | None) -> int | None:
    """The verb of a clause without a finite one: an imperative, a participle or a conjunct."""
    first = next((n for n, word in enumerate(words) if word.pos != "ADV" and word.low != "not"), 0)
    shares_modal = before is not None and before.obligation != "Indicative"
    if shares_modal or (words[first].pos in VERBS and words[first].token.dep_ != "amod"):
        return first
    return None


def _chain(words: Words, first: int) -> list[int]:
    """The verbs of "shall not be able to stop", by their places."""
    chain = [first]
    while (following := _next_verb(words, chain[-1])) is not None:
        chain.append(following)
    return chain


def _next_verb(words: Words, at: int) -> int | None:
    word = words[at]
    if word.key not in AUXILIARIES and word.key not in rules.LEADING_ON:
        return None
    if word.key in rules.FAILING and not any(other.low == "to" for other in words[at + 1 :][:1]):
        return None
    place = next((n for n in range(at + 1, len(words)) if not _is_skipped(words[n], word)), None)
    if place is None:
        return None
    skipped = {other.low for other in words[at + 1 : place]}
    following = words[place]
    modal = word.key in MODALS or word.key in DO or word.low == "needn't"
    if modal or skipped & {"to", "of"} or (word.low == "need" and "not" in skipped):
        later = range(place, len(words))
        if words[place - 1].text == "," and following.tag != "VB":
            place = next((n + 1 for n in later[:-1] if words[n].text == ","), place)
        elif following.pos == "ADP" or is_inverted(words, at):
            parsed = (n for n in later if words[n].token == word.token.head and words[n].is_word)
            bare = (n for n in later if words[n].tag in ("VB", "VBP"))
            place = next(bare, None) or next(parsed, place)
        # Only a verb can stand here, whatever the tagger says.
        return place if words[place].is_word and words[place].pos not in _NEVER_VERBS else None
    if following.key in rules.LEADING_ON and any(w.low in ("to", "of") for w in words[place:][1:2]):
        return place
    if word.key in HAVE and following.token.dep_ == "amod":
        return None
    verbal = following.is_participle or following.tag == "VBG" or following.key in BE
    return place if verbal else None


def _finite_verb(words: Words) -> int | None:
    """The main clause's finite verb, past those of relative clauses in its subject."""
    depth = min(word.depth for word in words)
    finite, waiting = [], 0
    for place, word in enumerate(words):
        if word.depth > depth:
            continue
        if place and opens_subclause(word):
            waiting += 1
        elif word.finite and waiting:
            waiting -= 1
        elif word.finite:
            finite.append(place)
    modals = [place for place in finite if words[place].key in MODALS]
    binding = [n for n, word in enumerate(words) if word.key in BINDING and word.depth == depth]
    spoken = [place for place in finite if words[place].is_word]
    # In "the length contained in the header is" the first verb is a participle.
    present = [
        place for place in spoken if words[place].tag != "VBD" or words[place].key in AUXILIARIES
    ]
    return next(iter(modals or present or spoken or finite or binding), None)


def _is_skipped(word: Word, verb: Word) -> bool:
    if word.low == "of":
        return verb.low == "capable"
    adverb = word.pos == "ADV" and word.key not in PARTICLES
    return (
        adverb
        or word.low in ("not", "to", "either", "neither", "both", "all", ",", ":")
        or word.depth > verb.depth
    )


def _is_particle(words: Words, place: int, verb: int) -> bool:
    word = words[place]
    if not word.text.islower() and place > verb + 1:
        return False
    if word.tag == "RP":
        attached = word.token.head.idx == words[verb].token.idx
        return place == verb + 1 or attached or words[verb].key in rules.SWITCHING
    stranded = place + 1 == len(words) or words[place + 1].pos in ("ADP", "SCONJ", "ADV")
    return stranded or (place == verb + 1 and f"en:{words[verb].token.lemma_}" in rules.SWITCHING)


def _subject_place(words: Words, verb: int) -> int:
    """The subject follows any opening phrase: "For each car, the unit shall"."""
    for start, end in chunks(words[:verb]):
        opener = words[start]
        timed = opener.quantity and is_time(opener.quantity.unit)
        if not (timed or opener.pos in ("ADP", "ADV", "PART", "SCONJ") or opener.key in JOINERS):
            return start
        if end == verb:
            later = range(start + 1, end)
            seams = (n for n in later if words[n].pos == "DET" and words[n - 1].pos != "ADP")
            return next(seams, start + (opener.pos == "ADV"))
    return 0
