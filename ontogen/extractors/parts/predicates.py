"""Finds a clause's verb, its obligation, who acts and what is acted on."""

from dataclasses import dataclass, replace

from ontogen.extractors.parts.extents import is_german_subclause
from ontogen.extractors.parts.grammar import verbs as rules
from ontogen.extractors.parts.grammar.clauses import JOINERS, NEGATIONS, RELATIVES, SUBORDINATORS
from ontogen.extractors.parts.grammar.cues import INVERTED
from ontogen.extractors.parts.grammar.values import OPERATORS
from ontogen.extractors.parts.model import Obligation, Phrase
from ontogen.extractors.parts.phrases import noun_phrase
from ontogen.extractors.parts.words import NOUNS, VERBS, Word, Words, chunks


@dataclass(frozen=True, slots=True)
class Predicate:
    """`core` is the clause without its subordinate clauses, and `verbs` are its verbs in order.

    `verb` is the lemma of the last. `acts` says that it is neither modal nor auxiliary.
    """

    core: Words
    verbs: Words = ()
    verb: str = ""
    acts: bool = False
    passive: bool = False
    subject: Phrase | None = None
    complement: Phrase | None = None
    denial: Word | None = None
    obligation: Obligation = "Indicative"

    @property
    def actor(self) -> Phrase | None:
        return self.complement if self.passive else self.subject

    @property
    def object(self) -> Phrase | None:
        return self.subject if self.passive else self.complement


def read_predicate(words: Words, before: Predicate | None = None) -> Predicate:
    """`before` is the conjunct before, from which this one takes what it leaves out."""
    found = _german(words, before) if words[0].german else _english(words, before)
    found = replace(found, obligation=_obligation(found))
    if before is None:
        return found
    if not found.verbs and found.subject is None:
        return replace(before, core=words, denial=found.denial)
    if not any(word.finite and word.tag != "VBD" for word in found.core):
        found = replace(found, obligation=_negated(before.obligation, found))
    return found if found.subject else replace(found, subject=before.subject)


def _obligation(predicate: Predicate) -> Obligation:
    verbs = predicate.verbs
    obligation = next(
        (rules.MODALS[w.key] for w in verbs if w.key in rules.MODALS and w.finite), None
    )
    decisive = [word for word in verbs if word.key in rules.MODALS][:1]
    if obligation is None and verbs:
        stating = verbs if predicate.acts and not verbs[0].german else predicate.core
        decisive = [
            word
            for word in stating
            if word.key in rules.PREDICATES and word.tag not in ("ADJA", "NN", "NNS")
        ][:1]
        obligation = rules.PREDICATES[decisive[0].key] if decisive else None
    if obligation is None and _has_to(predicate):
        obligation = "Shall"
        decisive = [word for word in verbs if word.key in rules.HAVE]
    if obligation == "May" and any(word.key in rules.UPPER_LIMITS for word in predicate.core):
        return "Shall"
    if predicate.denial and decisive and decisive[0].key in rules.RELEASING:
        return "NeedNot"
    return _negated(obligation or "Indicative", predicate)


def _negated(obligation: Obligation, predicate: Predicate) -> Obligation:
    return rules.NEGATED.get(obligation, obligation) if predicate.denial else obligation


def _has_to(predicate: Predicate) -> bool:
    """ "Has to stop", "is to be stopped", "ist abzuschalten"."""
    verbs, core = predicate.verbs, predicate.core
    helping = [word for word in verbs if word.key in rules.BE or word.key in rules.HAVE]
    if not helping:
        return False
    if verbs[0].german:
        return any(word.tag in ("VVIZU", "PTKZU") or _is_zu_infinitive(word) for word in core)
    after = [word.low for word in core[core.index(helping[0]) + 1 :][:2] if word.low != "not"]
    return after[:1] == ["to"] and predicate.acts


def _denies(words: Words, place: int) -> bool:
    word = words[place]
    if word.key not in NEGATIONS or word.depth > words[0].depth:
        return False
    return not (
        rules.NOT_DENYING.starting(words, place) or rules.NOT_DENYING.ending(words, place + 1)
    )


def _english(words: Words, before: Predicate | None) -> Predicate:
    first = _english_finite(words)
    if first is None:
        opening = next((n for n, w in enumerate(words) if w.pos != "ADV" and w.low != "not"), 0)
        shares_modal = before is not None and before.obligation != "Indicative"
        if words[opening].pos not in VERBS and not shares_modal:
            opening = _mistagged_verb(words) or opening
        if words[opening].pos not in VERBS and not shares_modal and not words[opening].finite:
            found = noun_phrase(words, 0) if not OPERATORS.starting(words, opening) else None
            denial = words[0] if _denies(words, 0) else None
            return Predicate(words, subject=found[0] if found else None, denial=denial)
        first = opening
    chain = _english_chain(words, first)
    last = chain[-1]
    verb = words[last]
    end = next((n for n in range(last + 1, len(words)) if _opens_subclause(words[n])), len(words))
    acts = verb.is_word and not (verb.key in rules.AUXILIARIES and (verb.key not in rules.DO))
    passive = (
        acts
        and verb.is_participle
        and (
            len(chain) == 1 and not verb.finite or words[chain[-2]].key in rules.BE
            if len(chain) > 1
            else not verb.finite
        )
    )
    lemma, after = _english_lemma(verb), last + 1
    particles = [n for n in range(after, min(after + 8, end)) if words[n].key in rules.PARTICLES]
    if acts and particles and _is_particle(words, particles[0], last):
        lemma += f" {words[particles[0]].low}"
        after += particles[0] == after
    if passive:
        after = next((n + 1 for n in range(after, end) if words[n].key in rules.AGENTS), end)
    complement = noun_phrase(words[:end], after) if acts or verb.key in rules.HAVE else None
    inverted = first == 0 and last > 1 and words[0].key in INVERTED and words[1].pos not in VERBS
    start = 1 if inverted else _subject_place(words, first)
    subject = noun_phrase(words[: last if inverted else first], start)
    scope = [start, *range(first - 1 if first else 0, min(last + 2, end))]
    scope += [
        n
        for n in range(end - 1)
        if words[n].low == "no" and words[n + 1].low in ("circumstances", "time", "case")
    ]
    denials = [
        words[n]
        for n in scope
        if _denies(words, n) and not (words[n].low == "no" and OPERATORS.starting(words, n))
    ]
    return Predicate(
        words[start:end] if not inverted else words[:end],
        [words[place] for place in chain],
        lemma if verb.is_word else "",
        acts,
        passive,
        subject[0] if subject else None,
        complement[0] if complement else None,
        denials[0] if denials else None,
    )


def _mistagged_verb(words: Words) -> int | None:
    """In a whole sentence without a verb, it is the word in which the numbers of nouns change."""
    text = words[0].token.doc.text
    if words[0].pos != "DET" or not words[0].text.istitle() or text[words[-1].end :][:1] != ".":
        return None
    for place in range(2, len(words) - 1):
        word, before = words[place], words[place - 1]
        if before.pos not in (*NOUNS, "ADJ"):
            break
        if (
            word.text.islower()
            and before.pos in NOUNS
            and word.low.endswith("s") != before.text.endswith("s")
        ):
            word.finite = True
            return place
    return None


def _opens_subclause(word: Word) -> bool:
    return word.key in SUBORDINATORS and word.pos != "DET" and not word.depth


def _english_finite(words: Words) -> int | None:
    """The main clause's finite verb, past those of relative clauses in its subject."""
    depth = min(word.depth for word in words)
    finite, waiting = [], 0
    for place, word in enumerate(words):
        if word.depth > depth:
            continue
        if place and _opens_subclause(word):
            waiting += 1
        elif word.finite and waiting:
            waiting -= 1
        elif word.finite:
            finite.append(place)
    modals = [place for place in finite if words[place].key in rules.MODALS]
    binding = [
        n for n, word in enumerate(words) if word.key in rules.BINDING and word.depth == depth
    ]
    spoken = [place for place in finite if words[place].is_word]
    return next(iter(modals or spoken or finite or binding), None)


def _english_chain(words: Words, first: int) -> list[int]:
    """The verbs of "shall not be able to stop", by their places."""
    chain = [first]
    while (word := words[chain[-1]]).key in rules.AUXILIARIES or word.key in rules.LEADING_ON:
        place, infinitive = chain[-1] + 1, word.key in rules.MODALS or word.key in rules.DO
        while place < len(words) and _is_skipped(words[place], word):
            infinitive |= words[place].low in ("to", "of") or word.low == "need"
            place += 1
        inserted = (
            words[chain[-1] + 1 :][:1]
            and words[chain[-1] + 1].text == ","
            or chain[-1] == 0
            and word.low == "should"
        )
        if infinitive and place < len(words) and (inserted or words[place].pos == "ADP"):
            place = next(
                (
                    n
                    for n in range(place, len(words))
                    if words[n].tag == "VB" or words[n].low == "be"
                ),
                place,
            )
        if place == len(words):
            break
        following = words[place]
        leads_on = following.key in rules.LEADING_ON and any(
            w.low in ("to", "of") for w in words[place + 1 : place + 2]
        )
        verbal = following.is_participle or following.tag == "VBG" or following.key in rules.BE
        if infinitive:
            verbal = following.text.isalpha() or following.pos == "VERB"
            verbal &= following.pos not in ("DET", "PRON", "NUM")
        elif word.key in rules.HAVE and following.token.dep_ == "amod":
            verbal = False
        if not (verbal or leads_on):
            break
        chain.append(place)
    return chain


def _is_skipped(word: Word, verb: Word) -> bool:
    if word.low == "of":
        return verb.low == "capable"
    adverb = word.pos == "ADV" and word.key not in rules.PARTICLES
    return (
        adverb
        or word.low in ("not", "to", "either", "neither", "both", "all", ",", ":")
        or word.depth > verb.depth
    )


def _english_lemma(verb: Word) -> str:
    if verb.key in rules.BE:
        return "be"
    head, hyphen, _ = verb.low.rpartition("-")
    return head + hyphen + verb.token.lemma_.lower()


def _is_particle(words: Words, place: int, verb: int) -> bool:
    word = words[place]
    if word.tag == "RP":
        return place == verb + 1 or word.token.head.idx == words[verb].token.idx
    stranded = place + 1 == len(words) or words[place + 1].pos in ("ADP", "SCONJ", "ADV")
    return stranded or (place == verb + 1 and words[verb].token.lemma_ in ("switch", "turn"))


def _subject_place(words: Words, verb: int) -> int:
    """The subject follows any opening phrase: "For each car, the unit shall"."""
    for start, end in chunks(words[:verb]):
        opener = words[start]
        if opener.pos not in ("ADP", "ADV", "PART", "SCONJ") and opener.key not in JOINERS:
            return start
        if end == verb:
            later = range(start + 1, end)
            seams = (n for n in later if words[n].pos == "DET" and words[n - 1].pos != "ADP")
            return next(seams, start + (opener.pos == "ADV"))
    return 0


def _german(words: Words, before: Predicate | None) -> Predicate:
    pieces = [words[start:end] for start, end in chunks(words)] or [words]
    kept = [pieces[0], *(piece for piece in pieces[1:] if not is_german_subclause(piece))]
    infinitives = [piece for piece in kept[1:] if _ends_with_zu(piece)]
    if any(word.key in rules.LEADING_ON for word in pieces[0]):
        infinitives = infinitives[1:]
    elif any(word.key in rules.BE or word.key in rules.HAVE for word in pieces[0]) and not any(
        w.key in rules.MODALS or w.tag in ("VVPP", "VVIZU", "PTKZU") for w in pieces[0]
    ):
        infinitives = []
    dropped = {
        word for piece in pieces if piece not in kept or piece in infinitives for word in piece
    }
    core = [word for word in words if word not in dropped]
    depth = min(word.depth for word in core)
    said = [word for word in core if word.depth == depth and word.is_word]
    verbs = [
        w
        for w in said
        if w.finite or (w.pos in VERBS and not w.text.istitle()) or _is_zu_infinitive(w)
    ]
    if said and said[-1] not in verbs and said[-1].low.endswith("en") and said[-1].text.islower():
        if any(word.key in rules.MODALS for word in verbs):
            verbs.append(said[-1])
    becomes = [word for word in verbs if word.key in rules.BECOME]
    full = [word for word in verbs if word.key not in rules.AUXILIARIES]
    if becomes and not full:
        full = [w for w in said if w.tag == "ADJD" and (w.low.endswith("t") or "ge" in w.low)][-1:]
    if len(full) > 1:
        full = [word for word in full if word.key not in rules.LET] or full
    helping = [word for word in verbs if word.key in rules.AUXILIARIES]
    verb = full[0] if full else next((w for w in helping if w.key not in rules.MODALS), None)
    lemma = _german_lemma(verb) if verb else ""
    if verb and full and not helping:
        ends = [
            w
            for w, after in zip(said, [*said[1:], None], strict=True)
            if after is None or w.tag == "PTKVZ"
        ]
        lemma = (
            next((w.low for w in ends if w.key in rules.PARTICLES or w.tag == "PTKVZ"), "") + lemma
        )
    with_be = any(word.key in rules.BE for word in verbs) and not any(
        w.key in rules.LEADING_ON for w in said
    )
    reflexive = any(word.key in rules.LET for word in verbs) and any(w.low == "sich" for w in said)
    passive = bool(full) and (reflexive or with_be or (bool(becomes) and full[0].tag != "VVINF"))
    passive |= bool(full) and not helping and full[0].tag == "VVPP" and not full[0].finite
    elliptic = (
        before is not None
        and not any(word.finite for word in verbs)
        and bool(verbs)
        and not passive
    )
    subject, complement = _german_arguments(core, passive, elliptic, before is not None)
    denial = next(
        (w for n, w in enumerate(core) if _denies(core, n) and _german_denies(core, n)), None
    )
    ordered = [*(word for word in verbs if word is not verb), *filter(None, [verb])]
    if not full and not any(word.key in rules.HAVE for word in verbs):
        complement = None
    return Predicate(core, ordered, lemma, bool(full), passive, subject, complement, denial)


def _ends_with_zu(chunk: Words) -> bool:
    return any(word.tag in ("PTKZU", "VVIZU") for word in chunk[-3:]) and not any(
        w.finite for w in chunk
    )


def _is_zu_infinitive(word: Word) -> bool:
    particle, zu, verb = word.low.partition("zu")
    return word.tag == "VVIZU" or (
        bool(zu)
        and f"de:{particle}" in rules.PARTICLES
        and verb.endswith("n")
        and word.pos != "ADJ"
        and word.text.islower()
    )


def _german_lemma(verb: Word) -> str:
    if verb.key in rules.BE:
        return "sein"
    if _is_zu_infinitive(verb):
        infix = verb.low.find("zu", 2)
        return verb.low[:infix] + verb.low[infix + 2 :] if infix > 0 else verb.low
    lemma: str = verb.token.lemma_.lower()
    if verb.tag in ("VVINF", "VAINF") and not verb.low.startswith("ge"):
        return verb.low
    if lemma.endswith("n"):
        return lemma
    stem = verb.low.removesuffix("t").removesuffix("e")
    return stem + ("n" if stem.endswith(("el", "er")) and not stem.endswith("ier") else "en")


def _german_denies(core: Words, place: int) -> bool:
    """ "Nicht" denies only an attribute in "nicht benutzte Eingänge" and "von nicht mehr als"."""
    if core[place].low != "nicht" or place + 1 == len(core):
        return True
    if core[place + 1].tag == "ADJA" and not core[place + 1].low.endswith("er"):
        return False
    if OPERATORS.starting(core, place):
        governed = place > 0 and core[place - 1].pos == "ADP"
        return not governed and not any(word.key in rules.RELEASING for word in core)
    return (
        core[place + 1].tag != "ADJA" or place + 2 == len(core) or core[place + 2].pos not in NOUNS
    )


def _german_arguments(
    core: Words, passive: bool, elliptic: bool, follows: bool
) -> tuple[Phrase | None, Phrase | None]:
    """The subject, and the object or the agent."""
    free: list[tuple[Phrase, set[str]]] = []
    agent = None
    place = 0
    while place < len(core):
        word = core[place]
        before = core[place - 1] if place else None
        found = (
            None
            if word.pos == "PUNCT" and not word.depth or word.text == "("
            else noun_phrase(core, place)
        )
        if found is None or word.finite:
            place += 1
            continue
        phrase, end = found
        if before and before.key in rules.AGENTS and not word.quantity:
            agent = agent or (
                phrase
                if before.token.dep_ in ("sbp", "mo")
                and before.low != "durch"
                or before.token.dep_ == "sbp"
                else None
            )
        elif (
            not (
                before and (before.pos == "ADP" or before.low in ("als", "wie") or before.quantity)
            )
            and word.key not in rules.DATIVES
            and word.key not in rules.OF
            and word.low != "sich"
        ):
            free.append((phrase, {w.token.dep_ for w in core[place:end]}))
        place = end
    if elliptic:
        return None, free[0][0] if free else None
    marked = [phrase for phrase, roles in free if "sb" in roles]
    unmarked = [phrase for phrase, roles in free if not (follows and "oa" in roles)]
    subject = next(iter(marked or unmarked), None)
    if follows and core[0].finite and not marked:
        subject = None
    others = [(phrase, roles) for phrase, roles in free if phrase is not subject]
    objects = [phrase for phrase, roles in others if "oa" in roles] or [p for p, _ in others]
    return subject, agent if passive else next(iter(objects), None)
