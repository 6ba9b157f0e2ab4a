"""Finds a clause's verb, its obligation, who acts and what is acted on."""

from dataclasses import replace

from ontogen.extractors.parts.clauses.predicate import Predicate
from ontogen.extractors.parts.english import predicates as english
from ontogen.extractors.parts.german import predicates as german
from ontogen.extractors.parts.grammar import verbs as rules
from ontogen.extractors.parts.words import Words
from ontogen.language.modality import BE, HAVE, MODALS, NEGATED, PREDICATES, RELEASING, Obligation
from ontogen.language.morphology import is_zu_infinitive
from ontogen.language.tokens import NOUNS


def read_predicate(words: Words, before: Predicate | None = None) -> Predicate:
    """`before` is the conjunct before, from which this one takes what it leaves out."""
    found = german.read(words, before) if words[0].german else english.read(words, before)
    found = replace(found, obligation=_obligation(found))
    if before is None:
        return found
    if not found.verbs and found.subject is None:
        return replace(before, core=words, denial=found.denial)
    if not any(word.finite and word.tag != "VBD" for word in found.core):
        shared = before.obligation if before.denial else _negated(before.obligation, found)
        found = replace(found, obligation=shared)
    names_own = not words[0].german and (words[0].quantity or words[0].pos in ("DET", *NOUNS))
    if found.subject or names_own:
        return found
    return replace(found, subject=before.subject)


def _obligation(predicate: Predicate) -> Obligation:
    verbs = predicate.verbs
    obligation = next((MODALS[w.key] for w in verbs if w.key in MODALS and w.finite), None)
    decisive = [word for word in verbs if word.key in MODALS][:1]
    leading_on = [word for word in verbs[:-1] if word.key in rules.LEADING_ON]
    if obligation is None and verbs:
        stating = verbs if predicate.acts and not verbs[0].german else predicate.core
        decisive = [
            word
            for word in stating
            if word.key in PREDICATES and word.tag not in ("ADJA", "NN", "NNS")
        ][:1]
        obligation = PREDICATES[decisive[0].key] if decisive else None
    if obligation is None and _has_to(predicate):
        obligation = "Shall"
        decisive = [word for word in verbs if word.key in HAVE]
    # "Shall not be required to" releases, as "muss nicht" does.
    if predicate.denial and any(word.key in RELEASING for word in (*decisive, *leading_on)):
        return "NeedNot"
    return _negated(obligation or "Indicative", predicate)


def is_restriction(predicate: Predicate) -> bool:
    """Whether a permission forbids all else: "darf nur", "darf höchstens"."""
    return (
        predicate.obligation == "May"
        and any(word.key in rules.PERMITTING for word in predicate.verbs)
        and any(word.key in rules.LIMITS for word in predicate.core)
    )


def _negated(obligation: Obligation, predicate: Predicate) -> Obligation:
    return NEGATED.get(obligation, obligation) if predicate.denial else obligation


def _has_to(predicate: Predicate) -> bool:
    """As in "has to stop", "is to be stopped", "ist abzuschalten"."""
    verbs, core = predicate.verbs, predicate.core
    helping = [word for word in verbs if word.key in BE or word.key in HAVE]
    if not helping:
        return False
    if verbs[0].german:
        return any(word.tag in ("VVIZU", "PTKZU") or is_zu_infinitive(word) for word in core)
    after = [word.low for word in core[core.index(helping[0]) + 1 :][:2] if word.low != "not"]
    return after[:1] == ["to"] and predicate.acts
