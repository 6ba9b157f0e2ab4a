"""German noun phrases. Capitals mark the nouns more surely than the tags do."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ontogen.extractors.concepts.model import Mention, Phrase, Word
from ontogen.extractors.concepts.units import Unit, designator, is_idiom, is_measure, units_of
from ontogen.extractors.concepts.word_lists import DESCRIBING
from ontogen.language.compounds import is_german_infinitive
from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.inflection import german_adjective, german_adjective_stem, german_noun

if TYPE_CHECKING:
    from spacy.tokens import Doc

_WORD = re.compile(r"[^\W_][\w/&+.-]*[\w+]")
_FRAGMENT = re.compile(r"[A-ZÄÖÜ][\w-]*\w-")
_JOINERS = frozenset(", / und oder bzw. bzw sowie beziehungsweise und/oder noch als auch".split())
_BEFORE_INFINITIVE = frozenset("das beim zum vom durchs ans".split())
_GENITIVES = frozenset(
    "des der eines einer von vom dieser dieses aller seiner seines ihrer ihres".split()
)
_SHOUTED = frozenset(
    """
    MUSS MÜSSEN DARF DÜRFEN SOLL SOLLEN SOLLTE SOLLTEN KANN KÖNNEN NICHT KEIN KEINE KEINEN KEINEM
    KEINER NUR UND ODER WENN DANN SONST WIRD IST EIN AUS
    """.split()
)
_MOST_FRAGMENTS = 8


def german_phrases(doc: Doc, signals: Sequence[Mention]) -> Iterator[Phrase]:
    units = units_of(doc, signals)
    taken = -1
    for place, unit in enumerate(units):
        if place <= taken or not _is_noun(unit):
            continue
        taken = place
        while (following := units[taken].next) and _continues_name(units[taken], following):
            taken += 1
        head = units[taken]
        if is_idiom(units, place, taken, "de") or _is_process(head):
            continue
        nouns = (
            *(Word(part.start, part.text, part.text) for part in units[place:taken]),
            Word(head.start, head.text, _base(head)),
        )
        fragments = _fragments(unit)
        yield from (Phrase((), nouns, fragment=fragment) for fragment in fragments)
        number = designator(head, "de")
        taken += number is not None
        yield Phrase(
            () if fragments else _adjectives(unit, nouns[-1].base),
            nouns,
            number,
            has_complement=bool(head.next and head.next.lower in _GENITIVES),
            is_subject=head.token.dep_ == "sb",
        )
        if tail := _borrowing_tail(head):
            yield Phrase((), nouns, fragment=tail)


def _is_noun(unit: Unit) -> bool:
    text = unit.text
    if unit.is_signal or text.islower() or text in _SHOUTED or not _WORD.fullmatch(text):
        return False
    last = text.rpartition("-")[2]
    if sum(map(str.isalpha, text)) < 2 or (last.islower() and unit.tag.startswith("ADJ")):
        return False
    if is_measure(unit, "de"):
        return False
    if unit.tag in ("NN", "NE") or text.isupper():
        return not (_opens_sentence(unit) and _is_fronted_verb(unit))
    if _opens_sentence(unit):
        return False
    return (
        unit.tag in ("FM", "XY")
        or unit.tag.startswith("VV")
        or (unit.tag.startswith("ADJ") and not (unit.next and unit.next.text[0].isupper()))
    )


def _opens_sentence(unit: Unit) -> bool:
    return not unit.previous or unit.previous.text in '.:;!?-–•)„"' or unit.previous.token.is_space


def _is_fronted_verb(unit: Unit) -> bool:
    """The tagger takes the verb of "Blockiert ein Motor, ..." for a noun now and then."""
    known = dictionary("de")
    stem = unit.lower.removesuffix("t").removesuffix("e")
    return (
        unit.lower.endswith("t")
        and unit.lower not in known.nouns
        and is_german_infinitive(f"{stem}en")
        and bool(unit.next and unit.next.tag == "ART")
    )


def _continues_name(unit: Unit, following: Unit) -> bool:
    """English terms keep their spaces in German text: "Active Directory"."""
    if not _is_noun(following) or unit.text.isupper() or following.text.isupper():
        return False
    foreign = unit.tag in ("NE", "FM") or following.tag in ("NE", "FM")
    return (
        foreign
        and "-" not in unit.text
        and german_noun(unit.text).lower() not in dictionary("de").nouns
        and unit.token.dep_ in ("pnc", "uc")
    )


def _is_neuter_singular(unit: Unit) -> bool:
    before = unit.previous
    if before and before.lower in _BEFORE_INFINITIVE - {"zum", "vom", "beim"}:
        return True
    morph = unit.token.morph
    return "Gender=Neut" in morph and "Number=Sing" in morph


def _is_process(unit: Unit) -> bool:
    """Whether the noun is a bare infinitive: "das Öffnen", but not "das Verfahren"."""
    word, nouns = unit.lower.removesuffix("s"), dictionary("de").nouns
    if not is_german_infinitive(word) or nouns.get(word, UNKNOWN) < 10:
        return False
    if _is_neuter_singular(unit) or (unit.previous and unit.previous.lower in _BEFORE_INFINITIVE):
        return "Gender=Masc" not in unit.token.morph or word[:-1] not in nouns
    return german_noun(unit.text).lower() not in nouns and "Number=Plur" not in unit.token.morph


def _base(unit: Unit) -> str:
    if unit.text.endswith("en") and unit.previous and unit.previous.lower == "das":
        return unit.text
    base = german_noun(unit.text, unit.token.lemma_)
    return (
        base.capitalize()
        if len(base) > 5 and base.isupper() and base.lower() in dictionary("de").nouns
        else base
    )


def _adjectives(noun: Unit, base: str) -> tuple[Word, ...]:
    """Only the adjective next to the noun, and only if nothing qualifies it in turn."""
    unit = noun.previous
    if not unit or unit.tag != "ADJA" or not unit.text.replace("-", "").isalpha():
        return ()
    if german_adjective_stem(unit.lower) in DESCRIBING["de"]:
        return ()
    if any(child.dep_ != "cd" for child in unit.token.lefts):
        return ()
    genders = noun.token.morph.get("Gender", [])
    gender = "" if base.lower().endswith(("daten", "kosten")) or not genders else genders[0]
    written = unit.text if "-" in unit.text else unit.lower
    return (Word(unit.start, unit.text, german_adjective(written, gender)),)


def _fragments(noun: Unit) -> list[Word]:
    """The "Ein-" and "Aus-" of "Ein-, Aus- oder Durchfahrt"."""
    found: list[Word] = []
    unit = noun.previous
    while unit and unit.lower in _JOINERS and len(found) < _MOST_FRAGMENTS:
        while unit and unit.lower in _JOINERS:
            unit = unit.previous
        if not unit or not _FRAGMENT.fullmatch(unit.text):
            break
        found.insert(0, Word(unit.start, unit.text, unit.text))
        unit = unit.previous
    return found


def _borrowing_tail(noun: Unit) -> Word | None:
    """The "-halter" of "Fahrzeugführer und -halter"."""
    joiner = noun.next
    unit = joiner.next if joiner and joiner.lower in _JOINERS else None
    if not unit or not re.fullmatch(r"-[^\W\d_]{3,}", unit.text):
        return None
    return Word(unit.start, unit.text, f"-{german_noun(unit.text[1:])}")
