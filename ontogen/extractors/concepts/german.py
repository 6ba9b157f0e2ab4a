"""German noun phrases. Capitals mark the nouns more surely than the tags do."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ontogen.extractors.concepts.model import Mention, Phrase, Word
from ontogen.extractors.concepts.units import (
    Unit,
    designator,
    is_defined,
    is_idiom,
    is_measure,
    is_reference_number,
    rating,
    units_of,
)
from ontogen.language.derivation import is_german_infinitive
from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.inflection import (
    german_adjective,
    german_adjective_stem,
    german_gender,
    german_noun,
    german_noun_candidates,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc

_WORD = re.compile(r"[^\W_][\w/&+.-]{0,78}[\w+]")
_FRAGMENT = re.compile(r"[A-ZÄÖÜ][\w-]{0,40}\w-")
_JOINERS = frozenset(", / und oder bzw. bzw sowie beziehungsweise und/oder noch als auch".split())
_BEFORE_INFINITIVE = frozenset("das beim zum vom durchs ans".split())
_BEFORE_SINGULAR = frozenset("am dem des einem eines im".split())
_GENITIVES = frozenset(
    "des der eines einer von vom dieser dieses aller seiner seines ihrer ihres".split()
)
_SHOUTED = frozenset(
    """
    MUSS MÜSSEN DARF DÜRFEN SOLL SOLLEN SOLLTE SOLLTEN KANN KÖNNEN NICHT KEIN KEINE KEINEN KEINEM
    KEINER NUR UND ODER WENN DANN SONST WIRD IST EIN AUS
    """.split()
)
_ADJECTIVE_ENDINGS = ("lich", "isch", "ig", "bar", "iert", "end", "stellt", "igt")
_BEFORE_PLURAL = frozenset("die den der alle allen diese diesen beide beiden zwei drei".split())
_ESTABLISHED_NOUN = 10.0
_PRONOMINAL_ADVERB = re.compile("(?:hier|dar?)(?:an|auf|aus|bei|durch|für|in|mit|von|zu|über)")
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
            is_defined=is_defined(head),
            is_bare=_is_bare(unit) and head.text == nouns[-1].base,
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
    if is_measure(unit, "de") or is_reference_number(unit):
        return False
    if unit.tag in ("NN", "NE") or text.isupper():
        return not (_opens_sentence(unit) and _is_capitalised_by_place(unit))
    if _opens_sentence(unit):
        return False
    return (
        unit.tag in ("FM", "XY")
        or unit.tag.startswith("VV")
        or (unit.tag.startswith("ADJ") and not (unit.next and unit.next.text[0].isupper()))
    )


def _opens_sentence(unit: Unit) -> bool:
    return not unit.previous or unit.previous.text in '.:;!?-–•)„"' or unit.previous.token.is_space


def _is_capitalised_by_place(unit: Unit) -> bool:
    """The tagger takes a sentence's first verb or adjective for a noun now and then."""
    known, after = dictionary("de"), unit.next
    if _PRONOMINAL_ADVERB.fullmatch(unit.lower):
        return True
    if not after or unit.text.isupper() or german_noun(unit.text).lower() in known.nouns:
        return False
    if unit.lower.endswith("t") and (after.tag in ("ART", "PPER") or after.lower == "sich"):
        return is_german_infinitive(f"{unit.lower[:-1].removesuffix('e')}en")
    stem = german_adjective_stem(unit.lower)
    is_adjective = stem in known.adjectives or stem.endswith(_ADJECTIVE_ENDINGS)
    return is_adjective and (stem == unit.lower or after.tag in ("NN", "NE", "ADJA"))


def _is_bare(unit: Unit) -> bool:
    """Whether a preposition is all that stands before the noun: "ohne Anpassung"."""
    return unit.previous is not None and unit.previous.tag in ("APPR", "APPRART")


def _continues_name(unit: Unit, following: Unit) -> bool:
    """English terms keep their spaces in German text: "Active Directory"."""
    if not _is_noun(following) or unit.text.isupper() or following.text.isupper():
        return False
    if "-" in unit.text or german_noun(unit.text).lower() in dictionary("de").nouns:
        return False
    return unit.token.dep_ in ("pnc", "uc") and bool({unit.tag, following.tag} & {"NE", "FM"})


def _feature(unit: Unit, name: str) -> str:
    return "".join(unit.token.morph.get(name, [])[:1])


def _is_process(unit: Unit) -> bool:
    """Whether the noun is a bare infinitive: "das Öffnen", but not "das Verfahren"."""
    word, nouns = unit.lower.removesuffix("s"), dictionary("de").nouns
    before = unit.previous.lower if unit.previous else ""
    if before in _BEFORE_SINGULAR and word.endswith("eln"):
        return True
    if not is_german_infinitive(word) or nouns.get(word, UNKNOWN) < _ESTABLISHED_NOUN:
        return False
    gender, number = _feature(unit, "Gender"), _feature(unit, "Number")
    if before in _BEFORE_INFINITIVE:
        return before == "das" or gender != "Masc" or word[:-1] not in nouns
    if (gender, number) == ("Neut", "Sing"):
        return True
    could_be_plural = any(base in nouns for base in list(german_noun_candidates(word))[1:])
    return not could_be_plural and (number != "Plur" or before not in _BEFORE_PLURAL)


def _base(unit: Unit) -> str:
    word = unit.text
    if word.endswith("en") and unit.previous and unit.previous.lower in ("das", "beim"):
        return (
            word
            if unit.previous.lower == "das" or _feature(unit, "Gender") == "Neut"
            else german_noun(word)
        )
    if (
        len(word) > 5
        and word.isupper()
        and german_noun(word.title()).lower() in dictionary("de").nouns
    ):
        word = word.title()
    base = german_noun(word, unit.token.lemma_, _feature(unit, "Number"))
    is_name = unit.tag in ("NE", "FM") and word.isalpha() and word.istitle()
    return (
        word if is_name and base.lower() not in dictionary("de").nouns and len(word) < 11 else base
    )


def _adjectives(noun: Unit, base: str) -> tuple[Word, ...]:
    """Only the adjective next to the noun, and only if nothing qualifies it in turn."""
    unit = noun.previous
    if rated := rating(noun, "de"):
        return (rated,)
    if not unit or unit.tag != "ADJA" or not unit.text.replace("-", "").isalpha():
        return ()
    if any(child.dep_ != "cd" for child in unit.token.lefts):
        return ()
    gender = german_gender(base) or _feature(noun, "Gender")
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
