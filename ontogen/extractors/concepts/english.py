"""English noun phrases, from the tags once their commonest mistakes are mended."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from ontogen.extractors.concepts.model import Mention, Phrase, Word
from ontogen.extractors.concepts.spelling import usual_english_case
from ontogen.extractors.concepts.units import (
    Unit,
    designator,
    is_idiom,
    is_measure,
    is_reference_number,
    rating,
    units_of,
)
from ontogen.extractors.concepts.word_lists import DESCRIBING, NO_ACRONYMS, OPPOSITES
from ontogen.language.derivation import is_only_a_verb, names_a_kind, noun_lead
from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.inflection import english_noun

if TYPE_CHECKING:
    from spacy.tokens import Doc

_NOUN, _ADJECTIVE, _OTHER = "noun", "adjective", "other"
_MODALS = frozenset("shall should must will would may might can cannot could".split())
_AUXILIARIES = _MODALS | {"is", "are", "was", "were", "has", "have", "does"}
_ARTICLES = frozenset("the a an each every any its their my our your his".split())
_FUNCTION_WORDS = (
    _MODALS
    | _ARTICLES
    | frozenset(
        """
        about after all also and are as at be been before both but by e.g e.g. eg either else etc
        etc. false for from has have i i.e i.e. ie if in into is it no none nor not of on once only
        onto or per so than that then there these this those to true unless until upon via vs when
        whenever where whether which while with within without
        """.split()
    )
)
_DETERMINERS = ("DT", "PRP$", "POS", "CD")
_NOUN_ROLES = ("nsubj", "nsubjpass", "dobj", "pobj")
_SUBORDINATORS = frozenset("if when whenever unless until while once that".split())
_IN_SUBJECT = ("NN", "JJ", "DT", "PRP$", "HYPH")
_COMPARATIVES = frozenset("greater higher larger longer lower shorter smaller".split())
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
_MOST_ADJECTIVES = 4
_LONGEST_CLAUSE = 12


def english_phrases(doc: Doc, signals: Sequence[Mention]) -> Iterator[Phrase]:
    units = units_of(doc, signals)
    kinds: list[str] = []
    for unit in units:
        kinds.append(_kind(unit, kinds[-1] if kinds else _OTHER))
    borrowers = {
        n - 2: n for n in range(2, len(units)) if _shares_head(units[n], kinds[n - 2 : n + 2])
    }
    start = 0
    for place, kind in enumerate(kinds):
        if kind == _OTHER or place in borrowers:
            start = place + 1
        elif kind == _NOUN and _ends_phrase(units, kinds, place):
            phrase = _phrase(units[start : place + 1], kinds.index(_NOUN, start) - start)
            if start - 2 in borrowers and place > start:
                yield phrase._replace(fragment=_word(units[start - 2]))
            if not is_idiom(units, start, place, "en") and not _only_modifies_measure(units[place]):
                yield phrase
            start = place + 1


def _shares_head(unit: Unit, kinds: Sequence[str]) -> bool:
    """Whether this is the "output" of "input and output signals"; `kinds` are of those four."""
    joiner = unit.previous
    if not joiner or not joiner.previous or joiner.lower not in ("and", "or", "/", "and/or"):
        return False
    first = joiner.previous
    is_pair = first.lower in OPPOSITES["en"].get(unit.lower, ()) or all(
        word.tag == "JJ" and word.lower not in DESCRIBING["en"] and names_a_kind(word.lower, "en")
        for word in (first, unit)
    )
    return is_pair and len(kinds) == 4 and _OTHER not in kinds[2:]


def _ends_phrase(units: Sequence[Unit], kinds: Sequence[str], place: int) -> bool:
    unit = units[place]
    if not unit.next or kinds[place + 1] != _NOUN:
        return True
    return unit.tag == "NNS" and unit.token.dep_ not in ("compound", "nmod", "amod")


def _only_modifies_measure(unit: Unit) -> bool:
    """The "operating" of "operating hours"."""
    after = unit.next
    return bool(
        after and unit.token.dep_ == "compound" and after.text.isalpha() and is_measure(after, "en")
    )


def _word(unit: Unit) -> Word:
    return Word(unit.start, unit.text, usual_english_case(unit.text))


def _phrase(units: Sequence[Unit], first_noun: int) -> Phrase:
    head, before, words = units[-1], units[0].previous, [_word(unit) for unit in units]
    singular = english_noun(words[-1].base)
    determined = before is not None and (before.lower in _ARTICLES or before.tag in _DETERMINERS)
    is_subject = head.token.dep_ in ("nsubj", "nsubjpass")
    return Phrase(
        tuple(filter(None, [rating(units[0], "en"), *words[:first_noun]]))[-_MOST_ADJECTIVES:],
        (*words[first_noun:-1], words[-1]._replace(base=singular)),
        designator(head, "en"),
        has_complement=bool(head.next and head.next.lower == "of"),
        is_subject=is_subject,
        is_bare=singular == words[-1].base and not determined and not is_subject,
        is_definite=before is not None and before.lower in ("the", "this", "that"),
    )


def _kind(unit: Unit, before: str) -> str:
    """`before` is the kind of the word before."""
    if unit.is_signal or not _WORD.fullmatch(unit.text) or not _has_letters(unit.text):
        return _OTHER
    if unit.lower in _FUNCTION_WORDS and not (unit.text in ("CAN", "IT") and unit.tag != "MD"):
        return _OTHER
    if is_measure(unit, "en") or is_reference_number(unit) or _follows_modal(unit):
        return _OTHER
    if unit.next and unit.next.lower == "than" and unit.lower in _COMPARATIVES:
        return _OTHER
    if before == _OTHER and _is_imperative(unit):
        return _OTHER
    if unit.text.isupper() and _is_shouted_value(unit.lower):
        return _ADJECTIVE
    if unit.text[1:] != unit.lower[1:] and unit.text[-1].isalnum() and "-" not in unit.text:
        return _NOUN
    if "-" in unit.text:
        return _OTHER if unit.text.endswith("-") else _hyphenated_kind(unit)
    if unit.tag.startswith("NN"):
        return _tagged_noun_kind(unit, before)
    opened = before == _ADJECTIVE or _follows_article(unit)
    if unit.tag.startswith("JJ"):
        return _tagged_adjective_kind(unit, before, opened)
    if unit.tag.startswith("VB"):
        return _tagged_verb_kind(unit, before, opened)
    if before == _NOUN and unit.token.dep_ in _NOUN_ROLES and unit.tag.startswith("RB"):
        return _NOUN if _is_noun(unit.lower) else _OTHER
    if opened and unit.tag in ("RB", "IN", "FW", "UH", "XX", "ADD") and _is_noun(unit.lower):
        return _ADJECTIVE if unit.lower in dictionary("en").adjectives else _NOUN
    return _OTHER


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
    for _ in range(_MOST_ADJECTIVES):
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
        return _ADJECTIVE
    if unit.tag.startswith("VB") and unit.token.dep_ in ("ROOT", "xcomp", "conj", "advcl"):
        return _OTHER
    return _NOUN


def _tagged_noun_kind(unit: Unit, before: str) -> str:
    known, word, after = dictionary("en"), unit.lower, unit.next
    base = english_noun(word)
    if before != _NOUN and _starts_noun(after):
        if word in DESCRIBING["en"] and (word, unit.tag) != ("current", "NN"):
            return _ADJECTIVE
        if word in known.adjectives and not _is_noun(word):
            return _ADJECTIVE
    if is_only_a_verb(base) and not _follows_article(unit) and (before != _NOUN or base != word):
        return _NOUN if unit.text.istitle() and not unit.token.is_sent_start else _OTHER
    if base not in known.verbs or not unit.text.islower():
        return _NOUN
    if unit.previous and _PLURAL_ACRONYM.fullmatch(unit.previous.text):
        return _OTHER
    takes_object = after is not None and after.lower in _ARTICLES - {"each", "every"}
    if base != word and before == _NOUN:
        leans_to_verb = noun_lead(base) < -1.5 and not _clause_has_verb(unit)
        is_verb = takes_object or leans_to_verb or _clause_lacks_verb(unit)
        return _OTHER if is_verb and not (after and after.lower in _AUXILIARIES) else _NOUN
    joined = unit.previous is not None and unit.previous.lower in ("and", "or", "to", "then")
    return _OTHER if joined and (takes_object or noun_lead(base) < -3) else _NOUN


def _follows_article(unit: Unit) -> bool:
    return unit.previous is not None and unit.previous.lower in _ARTICLES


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
        return _NOUN
    if before == _NOUN and unit.text.istitle():
        return _NOUN
    if before == _NOUN and cost == UNKNOWN and unit.tag == "JJR":
        return _NOUN
    closes = after is None or after.lower in _AUXILIARIES or after.text in (".", "of")
    if closes and _is_noun(unit.lower) and (opened or before == _NOUN):
        is_subject = after is not None and after.lower in _AUXILIARIES
        if unit.lower == "current" or (
            unit.lower not in DESCRIBING["en"] and (opened or is_subject)
        ):
            return _NOUN
    return _OTHER if unit.tag in ("JJR", "JJS") and unit.lower != "lower" else _ADJECTIVE


def _tagged_verb_kind(unit: Unit, before: str, opened: bool) -> str:
    after = unit.next
    if unit.token.pos_ == "AUX":
        return _OTHER
    if unit.lower.endswith("ing") and unit.lower not in ("spring", "string", "ring", "wing"):
        if before == _NOUN and (unit.text.istitle() or unit.token.dep_ == "compound"):
            return _NOUN
        if before == _NOUN and unit.lower not in _LINKING and _is_agent(after):
            return _NOUN
        if opened and not _starts_noun(after) and _is_noun(unit.lower):
            return _NOUN
        opened |= bool(
            unit.previous and unit.previous.lower in ("in", "during") and _is_noun(unit.lower)
        )
        modifies = opened or unit.token.dep_ in ("amod", "compound")
        return _ADJECTIVE if modifies and _starts_noun(after) else _OTHER
    if unit.tag in ("VBN", "VBD") and not _is_noun(unit.lower):
        return _ADJECTIVE if opened or unit.token.dep_ == "amod" else _OTHER
    if opened and (unit.previous and unit.previous.lower != "each"):
        return _NOUN
    if not _is_noun(english_noun(unit.lower)):
        return _OTHER
    if before == _NOUN and unit.text.istitle():
        return _NOUN
    if after and after.lower in _AUXILIARIES and unit.tag not in ("VBN", "VBD"):
        return _NOUN if before == _NOUN or unit.tag == "VB" else _OTHER
    takes_object = after is not None and after.lower in _ARTICLES
    if before == _NOUN and unit.tag == "VBZ" and not takes_object and _clause_has_verb(unit):
        return _NOUN
    # A verb with no -s cannot follow its singular subject.
    singular = before == _NOUN and unit.previous is not None and unit.previous.tag in ("NN", "NNP")
    if singular and unit.tag in ("VB", "VBP") and not takes_object:
        return _NOUN if noun_lead(unit.lower) > -1.5 else _OTHER
    return _NOUN if unit.token.dep_ == "compound" else _OTHER


def _is_agent(unit: Unit | None) -> bool:
    """The "device" of "the load weighing device shall"."""
    return bool(unit and unit.lower in _AGENTS and not _starts_noun(unit.next))


def _starts_noun(unit: Unit | None) -> bool:
    return unit is not None and unit.tag.startswith(("NN", "JJ"))


def _is_noun(word: str) -> bool:
    return word in dictionary("en").nouns
