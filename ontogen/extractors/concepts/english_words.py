"""Whether an English word is a noun or an adjective: its tag, with the usual mistakes mended."""

from __future__ import annotations

import re
from itertools import takewhile

from ontogen.extractors.concepts.linked_words import LinkedWord
from ontogen.extractors.concepts.surroundings import (
    ABBREVIATED,
    is_measure,
    is_number_word,
    is_reference_number,
)
from ontogen.extractors.concepts.word_lists import DESCRIBING, NO_ACRONYMS
from ontogen.language.derivation import is_no_noun, is_only_a_verb, noun_lead
from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.function_words import FUNCTION_WORDS
from ontogen.language.inflection import english_noun
from ontogen.language.modality import BE, FINITE_BE, MODALS
from ontogen.language.phrases import spellings

NOUN, ADJECTIVE, OTHER = "noun", "adjective", "other"
_MODALS = spellings(MODALS, "en")
_AUXILIARIES = _MODALS | spellings(FINITE_BE, "en") | {"has", "have", "does"}
ARTICLES = frozenset("the a an each every any its their my our your his".split())
# Some of them also name places: "the outside temperature".
_FUNCTION_WORDS = (
    spellings(FUNCTION_WORDS | BE, "en") - {"inside", "outside", "over", "under"}
    | _AUXILIARIES
    | ARTICLES
    | frozenset("also eg either else etc false i ie none there true vs where whether".split())
)
_NOUN_ROLES = ("nsubj", "nsubjpass", "dobj", "pobj")
_SUBORDINATORS = frozenset("if when whenever unless until while once that".split())
_IN_SUBJECT = ("NN", "JJ", "DT", "PRP$", "HYPH")
_PARTICLES = ("over", "out", "off", "up", "down")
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
# A noun that follows one of these starts a new phrase: "take into account factors such as".
_CLOSED_IDIOMS = ("as regards", "in case", "into account", "into consideration", "vice versa")
_PLURAL_ACRONYM = re.compile(r"[A-Z]{2,}s")
_WORD = re.compile(r"[^\W_][\w/&+.²-]{0,79}")
_LONGEST_SUBJECT = 4
_LONGEST_CLAUSE = 12


def kind_of(item: LinkedWord, before: str) -> str:
    """`before` is the kind of the word before."""
    if item.reserved or not _WORD.fullmatch(item.text) or not _has_letters(item.text):
        return OTHER
    if ABBREVIATED.fullmatch(item.text):
        return OTHER
    if item.lower in _FUNCTION_WORDS and not (item.text in ("CAN", "IT") and item.tag != "MD"):
        return OTHER
    if is_measure(item, "en") or is_reference_number(item) or _follows_modal(item):
        return OTHER
    if item.previous and f"{item.previous.lower} {item.lower}" in _CLOSED_IDIOMS:
        return OTHER
    if item.next and item.next.lower == "than" and item.lower.endswith("er"):
        return OTHER
    if before == NOUN and _has_particle(item):
        return OTHER
    if before == OTHER and _is_imperative(item):
        return OTHER
    if item.text.isupper() and _is_shouted_value(item.lower):
        return ADJECTIVE
    if item.text[1:] != item.lower[1:] and item.text[-1].isalnum() and "-" not in item.text:
        return NOUN
    if "-" in item.text:
        return OTHER if item.text.endswith("-") else _hyphenated_kind(item)
    if item.tag.startswith("NN"):
        return _tagged_noun_kind(item, before)
    opened = before == ADJECTIVE or follows_article(item)
    if item.tag.startswith("JJ"):
        return _tagged_adjective_kind(item, before, opened)
    if item.tag.startswith("VB"):
        return _tagged_verb_kind(item, before, opened)
    if before == NOUN and item.token.dep_ in _NOUN_ROLES and item.tag.startswith("RB"):
        return NOUN if _is_noun(item.lower) else OTHER
    if opened and item.tag in ("RB", "IN", "FW", "UH", "XX", "ADD") and _is_noun(item.lower):
        return ADJECTIVE if item.lower in dictionary("en").adjectives else NOUN
    return OTHER


def _has_particle(item: LinkedWord) -> bool:
    """The "hand" of "the RBC hand over", and the "drop" of "should the brake drop out"."""
    after = item.next
    if not after or after.lower not in _PARTICLES or item.lower not in dictionary("en").verbs:
        return False
    takes_object = after.next is not None and after.next.tag in ("DT", "CD", "PRP$")
    return not takes_object and (after.tag == "RP" or _is_noun(item.lower + after.lower))


def _is_imperative(item: LinkedWord) -> bool:
    """The verb that opens a list's item: "shall: a) Enable event monitoring"."""
    before = item.previous
    if before is not None and before.text not in ":)•" and before.text != "\n":
        return False
    is_verb = item.lower in dictionary("en").verbs and noun_lead(item.lower) < -2.5
    return (
        is_verb and _starts_noun(item.next) and not item.text.isupper() and not _opens_subject(item)
    )


def _opens_subject(item: LinkedWord) -> bool:
    """Whether an auxiliary follows the nouns, as in "Monitor data shall be stored"."""
    after = item.next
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


def _follows_modal(item: LinkedWord) -> bool:
    before = item.previous
    if before and before.lower == "to" and before.tag == "TO":
        return item.lower in dictionary("en").verbs and noun_lead(item.lower) < 2
    if before and before.tag == "RB":
        before = before.previous
    if not before or before.lower not in _MODALS or before.text == "CAN":
        return False
    return before.previous is not None and not item.text.isupper()


def _hyphenated_kind(item: LinkedWord) -> str:
    first, last = item.lower.partition("-")[0], item.lower.rpartition("-")[2]
    known = dictionary("en")
    if last in _PARTICLES and first in known.verbs and not item.tag.startswith("VB"):
        return NOUN
    adjectival = last.endswith("ed") and last not in known.nouns
    adjectival |= known.adjectives.get(last, UNKNOWN) < known.nouns.get(last, UNKNOWN)
    if adjectival or first.isdigit() or is_number_word(first, "en"):
        return ADJECTIVE
    if item.tag.startswith("VB") and item.token.dep_ in ("ROOT", "xcomp", "conj", "advcl"):
        return OTHER
    return NOUN


def _tagged_noun_kind(item: LinkedWord, before: str) -> str:
    known, word, after = dictionary("en"), item.lower, item.next
    base = english_noun(word)
    if before != NOUN and _starts_noun(after):
        if word in DESCRIBING["en"] and (word, item.tag) != ("current", "NN"):
            return ADJECTIVE
        if word in known.adjectives and not _is_noun(word):
            return ADJECTIVE
    if before == NOUN and item.text.islower() and not _starts_noun(after) and is_no_noun(word):
        return OTHER
    if is_only_a_verb(base) and not follows_article(item) and (before != NOUN or base != word):
        return NOUN if item.text.istitle() and not item.token.is_sent_start else OTHER
    if base not in known.verbs or not item.text.islower():
        return NOUN
    if item.previous and _PLURAL_ACRONYM.fullmatch(item.previous.text):
        return OTHER
    takes_object = after is not None and after.lower in _BEFORE_OBJECT
    if base != word and before == NOUN:
        leans_to_verb = noun_lead(base) < -1.5 and not _clause_has_verb(item)
        is_verb = takes_object or leans_to_verb or _clause_lacks_verb(item)
        return OTHER if is_verb and not (after and after.lower in _AUXILIARIES) else NOUN
    joined = item.previous is not None and item.previous.lower in ("and", "or", "to", "then")
    return OTHER if joined and (takes_object or noun_lead(base) < -3) else NOUN


def follows_article(item: LinkedWord) -> bool:
    return item.previous is not None and item.previous.lower in ARTICLES


def _clause_lacks_verb(item: LinkedWord) -> bool:
    """Whether "if the pump stops," has only this word left to be its verb."""
    doc, place = item.token.doc, item.token.i
    before = reversed(doc[max(0, place - _LONGEST_CLAUSE) : place])
    opener = next((t for t in before if not t.tag_.startswith(_IN_SUBJECT)), None)
    if opener is None:
        is_sentence = place <= _LONGEST_CLAUSE and doc[-1].text == "." and _starts_noun(item.next)
        return is_sentence and not any(token.tag_ in _FINITE for token in doc)
    if opener.lower_ not in _SUBORDINATORS:
        return False
    after = takewhile(lambda t: t.text not in ",;.", doc[place + 1 : place + _LONGEST_CLAUSE])
    return not any(token.tag_ in _FINITE for token in after)


def _clause_has_verb(item: LinkedWord) -> bool:
    """Whether "shall transmit cycle counts" has no room for this word as a verb."""
    doc, place = item.token.doc, item.token.i
    for token in reversed(doc[max(0, place - _LONGEST_CLAUSE) : place]):
        if token.lower_.startswith(_BEFORE_CLAUSE):
            return False
        if token.tag_ in ("VB", "VBZ"):
            return token.pos_ != "AUX"
        if not token.tag_.startswith(("NN", "JJ", "HYPH")) and token.lower_ != "and":
            return False
    return False


def _tagged_adjective_kind(item: LinkedWord, before: str, opened: bool) -> str:
    known, after = dictionary("en"), item.next
    cost = known.adjectives.get(item.lower, UNKNOWN)
    lead = 0 if item.lower in known.listed and _starts_noun(after) else 1
    if known.nouns.get(item.lower, UNKNOWN) < cost - lead and item.lower not in DESCRIBING["en"]:
        return NOUN
    if before == NOUN and item.text.istitle():
        return NOUN
    if before == NOUN and cost == UNKNOWN and item.tag == "JJR" and not is_no_noun(item.lower):
        return NOUN
    closes = after is None or after.lower in _AUXILIARIES or after.text in (".", "of")
    if closes and _is_noun(item.lower) and (opened or before == NOUN):
        is_subject = after is not None and after.lower in _AUXILIARIES
        if item.lower == "current" or (
            item.lower not in DESCRIBING["en"] and (opened or is_subject)
        ):
            return NOUN
    return OTHER if item.tag in ("JJR", "JJS") and item.lower != "lower" else ADJECTIVE


def _tagged_verb_kind(item: LinkedWord, before: str, opened: bool) -> str:
    after = item.next
    if item.token.pos_ == "AUX":
        return OTHER
    if item.lower.endswith("ing") and item.lower not in ("spring", "string", "ring", "wing"):
        if before == NOUN and (item.text.istitle() or item.token.dep_ == "compound"):
            return NOUN
        if before == NOUN and item.lower not in _LINKING and _is_agent(after):
            return NOUN
        if opened and not _starts_noun(after) and _is_noun(item.lower):
            return NOUN
        opened |= bool(
            item.previous and item.previous.lower in ("in", "during") and _is_noun(item.lower)
        )
        modifies = opened or item.token.dep_ in ("amod", "compound")
        return ADJECTIVE if modifies and _starts_noun(after) else OTHER
    if item.tag in ("VBN", "VBD") and not _is_noun(item.lower):
        return ADJECTIVE if opened or item.token.dep_ == "amod" else OTHER
    if opened and (item.previous and item.previous.lower != "each"):
        return NOUN
    if not _is_noun(english_noun(item.lower)):
        return OTHER
    if before == NOUN and item.text.istitle():
        return NOUN
    if after and after.lower in _AUXILIARIES and item.tag not in ("VBN", "VBD"):
        return NOUN if before == NOUN or item.tag == "VB" else OTHER
    takes_object = after is not None and after.lower in ARTICLES
    if before == NOUN and item.tag == "VBZ" and not takes_object and _clause_has_verb(item):
        return NOUN
    # A verb with no -s cannot follow its singular subject.
    singular = before == NOUN and item.previous is not None and item.previous.tag in ("NN", "NNP")
    if singular and item.tag in ("VB", "VBP") and not takes_object:
        return NOUN if noun_lead(item.lower) > -1.5 or _opens_subject(item) else OTHER
    return NOUN if item.token.dep_ == "compound" else OTHER


def _is_agent(item: LinkedWord | None) -> bool:
    """The "device" of "the load weighing device shall"."""
    return bool(item and item.lower in _AGENTS and not _starts_noun(item.next))


def _starts_noun(item: LinkedWord | None) -> bool:
    return item is not None and item.tag.startswith(("NN", "JJ"))


def _is_noun(word: str) -> bool:
    return word in dictionary("en").nouns
