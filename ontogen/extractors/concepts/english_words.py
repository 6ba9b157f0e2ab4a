"""Whether an English word is a noun or an adjective: its tag, with the usual mistakes mended."""

from __future__ import annotations

import re
from itertools import takewhile

from ontogen.extractors.concepts.units import (
    Unit,
    is_measure,
    is_reference_number,
)
from ontogen.extractors.concepts.word_lists import DESCRIBING, NO_ACRONYMS
from ontogen.language.derivation import is_no_noun, is_only_a_verb, noun_lead
from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.inflection import english_noun

NOUN, ADJECTIVE, OTHER = "noun", "adjective", "other"
_MODALS = frozenset("shall should must will would may might can cannot could".split())
_AUXILIARIES = _MODALS | {"is", "are", "was", "were", "has", "have", "does"}
ARTICLES = frozenset("the a an each every any its their my our your his".split())
_FUNCTION_WORDS = (
    _MODALS
    | ARTICLES
    | frozenset(
        """
        about after all also and are as at be been before both but by e.g e.g. eg either else etc
        etc. false for from has have i i.e i.e. ie if in into is it no none nor not of on once only
        onto or per so than that then there these this those to true unless until upon via vs when
        whenever where whether which while with within without
        """.split()
    )
)
_NOUN_ROLES = ("nsubj", "nsubjpass", "dobj", "pobj")
_SUBORDINATORS = frozenset("if when whenever unless until while once that".split())
_IN_SUBJECT = ("NN", "JJ", "DT", "PRP$", "HYPH")
_COMPARATIVES = frozenset("greater higher larger longer lower shorter smaller".split())
_BEFORE_OBJECT = ARTICLES - {"each", "every"} | {"all", "both"}
_FINITE = ("VBZ", "VBP", "VBD", "MD")
# A clause may follow these with no "that".
_BEFORE_CLAUSE = ("assum", "check", "confirm", "ensur", "indicat", "mean", "sure", "verif")
# Between two nouns, these relate them: "a message containing data".
_LINKING = frozenset(
    """
    allowing being causing concerning containing exceeding following having including indicating
    providing regarding requiring showing using
    """.split()
)
_AGENTS = frozenset(
    "circuit device element equipment function machine mechanism module system unit valve".split()
)
_PLURAL_ACRONYM = re.compile(r"[A-Z]{2,}s")
_WORD = re.compile(r"[^\W_][\w/&+.²-]{0,79}")
_LONGEST_SUBJECT = 4
_LONGEST_CLAUSE = 12


def kind_of(unit: Unit, before: str) -> str:
    """`before` is the kind of the word before."""
    if unit.is_signal or not _WORD.fullmatch(unit.text) or not _has_letters(unit.text):
        return OTHER
    if unit.lower in _FUNCTION_WORDS and not (unit.text in ("CAN", "IT") and unit.tag != "MD"):
        return OTHER
    if is_measure(unit, "en") or is_reference_number(unit) or _follows_modal(unit):
        return OTHER
    if unit.next and unit.next.lower == "than" and unit.lower in _COMPARATIVES:
        return OTHER
    if before == OTHER and _is_imperative(unit):
        return OTHER
    if unit.text.isupper() and _is_shouted_value(unit.lower):
        return ADJECTIVE
    if unit.text[1:] != unit.lower[1:] and unit.text[-1].isalnum() and "-" not in unit.text:
        return NOUN
    if "-" in unit.text:
        return OTHER if unit.text.endswith("-") else _hyphenated_kind(unit)
    if unit.tag.startswith("NN"):
        return _tagged_noun_kind(unit, before)
    opened = before == ADJECTIVE or follows_article(unit)
    if unit.tag.startswith("JJ"):
        return _tagged_adjective_kind(unit, before, opened)
    if unit.tag.startswith("VB"):
        return _tagged_verb_kind(unit, before, opened)
    if before == NOUN and unit.token.dep_ in _NOUN_ROLES and unit.tag.startswith("RB"):
        return NOUN if _is_noun(unit.lower) else OTHER
    if opened and unit.tag in ("RB", "IN", "FW", "UH", "XX", "ADD") and _is_noun(unit.lower):
        return ADJECTIVE if unit.lower in dictionary("en").adjectives else NOUN
    return OTHER


def _is_imperative(unit: Unit) -> bool:
    """The verb that opens a list's item: "shall: a) Enable event monitoring"."""
    before = unit.previous
    if before is not None and before.text not in ":)•" and not before.token.is_space:
        return False
    is_verb = unit.lower in dictionary("en").verbs and noun_lead(unit.lower) < -2.5
    return (
        is_verb and _starts_noun(unit.next) and not unit.text.isupper() and not _opens_subject(unit)
    )


def _opens_subject(unit: Unit) -> bool:
    """Whether an auxiliary follows the nouns, as in "Monitor data shall be stored"."""
    after = unit.next
    for _ in range(_LONGEST_SUBJECT):
        after = after.next if after and _starts_noun(after) else after
    return after is not None and after.lower in _AUXILIARIES


def _is_shouted_value(word: str) -> bool:
    """The OFF of "ignition OFF" and the LOCKED of "the door is LOCKED" are no acronyms."""
    known = dictionary("en")
    is_adjective = known.adjectives.get(word, UNKNOWN) < min(known.nouns.get(word, UNKNOWN), 11)
    return (
        word in NO_ACRONYMS["en"]
        or (len(word) > 3 and is_adjective)
        or (len(word) > 5 and word.endswith("ed"))
    )


def _has_letters(text: str) -> bool:
    return sum(map(str.isalpha, text)) > (0 if text[0].isupper() and len(text) > 1 else 1)


def _follows_modal(unit: Unit) -> bool:
    before = unit.previous
    if before and before.lower == "to" and before.tag == "TO":
        return unit.lower in dictionary("en").verbs and noun_lead(unit.lower) < 2
    if before and before.tag == "RB":
        before = before.previous
    if not before or before.lower not in _MODALS or before.text == "CAN":
        return False
    return before.previous is not None and not unit.text.isupper()


def _hyphenated_kind(unit: Unit) -> str:
    first, last = unit.lower.partition("-")[0], unit.lower.rpartition("-")[2]
    known = dictionary("en")
    adjectival = last.endswith("ed") and last not in known.nouns
    adjectival |= known.adjectives.get(last, UNKNOWN) < known.nouns.get(last, UNKNOWN)
    if adjectival or first.isdigit() or unit.first.like_num:
        return ADJECTIVE
    if unit.tag.startswith("VB") and unit.token.dep_ in ("ROOT", "xcomp", "conj", "advcl"):
        return OTHER
    return NOUN


def _tagged_noun_kind(unit: Unit, before: str) -> str:
    known, word, after = dictionary("en"), unit.lower, unit.next
    base = english_noun(word)
    if before != NOUN and _starts_noun(after):
        if word in DESCRIBING["en"] and (word, unit.tag) != ("current", "NN"):
            return ADJECTIVE
        if word in known.adjectives and not _is_noun(word):
            return ADJECTIVE
    if before == NOUN and unit.text.islower() and not _starts_noun(after) and is_no_noun(word):
        return OTHER
    if is_only_a_verb(base) and not follows_article(unit) and (before != NOUN or base != word):
        return NOUN if unit.text.istitle() and not unit.token.is_sent_start else OTHER
    if base not in known.verbs or not unit.text.islower():
        return NOUN
    if unit.previous and _PLURAL_ACRONYM.fullmatch(unit.previous.text):
        return OTHER
    takes_object = after is not None and after.lower in _BEFORE_OBJECT
    if base != word and before == NOUN:
        leans_to_verb = noun_lead(base) < -1.5 and not _clause_has_verb(unit)
        is_verb = takes_object or leans_to_verb or _clause_lacks_verb(unit)
        return OTHER if is_verb and not (after and after.lower in _AUXILIARIES) else NOUN
    joined = unit.previous is not None and unit.previous.lower in ("and", "or", "to", "then")
    return OTHER if joined and (takes_object or noun_lead(base) < -3) else NOUN


def follows_article(unit: Unit) -> bool:
    return unit.previous is not None and unit.previous.lower in ARTICLES


def _clause_lacks_verb(unit: Unit) -> bool:
    """Whether "if the pump stops," has only this word left to be its verb."""
    doc, place = unit.token.doc, unit.token.i
    before = reversed(doc[max(0, place - _LONGEST_CLAUSE) : place])
    opener = next((t for t in before if not t.tag_.startswith(_IN_SUBJECT)), None)
    if opener is None:
        is_sentence = place <= _LONGEST_CLAUSE and doc[-1].text == "." and _starts_noun(unit.next)
        return is_sentence and not any(token.tag_ in _FINITE for token in doc)
    if opener.lower_ not in _SUBORDINATORS:
        return False
    after = takewhile(lambda t: t.text not in ",;.", doc[place + 1 : place + _LONGEST_CLAUSE])
    return not any(token.tag_ in _FINITE for token in after)


def _clause_has_verb(unit: Unit) -> bool:
    """Whether "shall transmit cycle counts" has no room for this word as a verb."""
    doc, place = unit.token.doc, unit.token.i
    for token in reversed(doc[max(0, place - _LONGEST_CLAUSE) : place]):
        if token.lower_.startswith(_BEFORE_CLAUSE):
            return False
        if token.tag_ in ("VB", "VBZ"):
            return token.pos_ != "AUX"
        if not token.tag_.startswith(("NN", "JJ", "HYPH")) and token.lower_ != "and":
            return False
    return False


def _tagged_adjective_kind(unit: Unit, before: str, opened: bool) -> str:
    known, after = dictionary("en"), unit.next
    cost = known.adjectives.get(unit.lower, UNKNOWN)
    lead = 0 if unit.lower in known.listed and _starts_noun(after) else 1
    if known.nouns.get(unit.lower, UNKNOWN) < cost - lead and unit.lower not in DESCRIBING["en"]:
        return NOUN
    if before == NOUN and unit.text.istitle():
        return NOUN
    if before == NOUN and cost == UNKNOWN and unit.tag == "JJR" and not is_no_noun(unit.lower):
        return NOUN
    closes = after is None or after.lower in _AUXILIARIES or after.text in (".", "of")
    if closes and _is_noun(unit.lower) and (opened or before == NOUN):
        is_subject = after is not None and after.lower in _AUXILIARIES
        if unit.lower == "current" or (
            unit.lower not in DESCRIBING["en"] and (opened or is_subject)
        ):
            return NOUN
    return OTHER if unit.tag in ("JJR", "JJS") and unit.lower != "lower" else ADJECTIVE


def _tagged_verb_kind(unit: Unit, before: str, opened: bool) -> str:
    after = unit.next
    if unit.token.pos_ == "AUX":
        return OTHER
    if unit.lower.endswith("ing") and unit.lower not in ("spring", "string", "ring", "wing"):
        if before == NOUN and (unit.text.istitle() or unit.token.dep_ == "compound"):
            return NOUN
        if before == NOUN and unit.lower not in _LINKING and _is_agent(after):
            return NOUN
        if opened and not _starts_noun(after) and _is_noun(unit.lower):
            return NOUN
        opened |= bool(
            unit.previous and unit.previous.lower in ("in", "during") and _is_noun(unit.lower)
        )
        modifies = opened or unit.token.dep_ in ("amod", "compound")
        return ADJECTIVE if modifies and _starts_noun(after) else OTHER
    if unit.tag in ("VBN", "VBD") and not _is_noun(unit.lower):
        return ADJECTIVE if opened or unit.token.dep_ == "amod" else OTHER
    if opened and (unit.previous and unit.previous.lower != "each"):
        return NOUN
    if not _is_noun(english_noun(unit.lower)):
        return OTHER
    if before == NOUN and unit.text.istitle():
        return NOUN
    if after and after.lower in _AUXILIARIES and unit.tag not in ("VBN", "VBD"):
        return NOUN if before == NOUN or unit.tag == "VB" else OTHER
    takes_object = after is not None and after.lower in ARTICLES
    if before == NOUN and unit.tag == "VBZ" and not takes_object and _clause_has_verb(unit):
        return NOUN
    # A verb with no -s cannot follow its singular subject.
    singular = before == NOUN and unit.previous is not None and unit.previous.tag in ("NN", "NNP")
    if singular and unit.tag in ("VB", "VBP") and not takes_object:
        return NOUN if noun_lead(unit.lower) > -1.5 else OTHER
    return NOUN if unit.token.dep_ == "compound" else OTHER


def _is_agent(unit: Unit | None) -> bool:
    """The "device" of "the load weighing device shall"."""
    return bool(unit and unit.lower in _AGENTS and not _starts_noun(unit.next))


def _starts_noun(unit: Unit | None) -> bool:
    return unit is not None and unit.tag.startswith(("NN", "JJ"))


def _is_noun(word: str) -> bool:
    return word in dictionary("en").nouns
