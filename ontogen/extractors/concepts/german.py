"""German noun phrases. Capitals mark the nouns more surely than the tags do."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ontogen.extractors.concepts.linked_words import LinkedWord
from ontogen.extractors.concepts.model import Phrase, TermWord
from ontogen.extractors.concepts.surroundings import (
    ABBREVIATED,
    designator,
    is_defined,
    is_idiom,
    is_measure,
    is_reference_number,
    rating,
)
from ontogen.language.derivation import is_german_infinitive
from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.function_words import FUNCTION_WORDS, JOINERS
from ontogen.language.inflection import (
    english_noun,
    german_adjective,
    german_adjective_stem,
    german_gender,
    german_noun,
    german_noun_candidates,
)
from ontogen.language.modality import AUXILIARIES, NEGATIONS
from ontogen.language.phrases import spellings

_WORD = re.compile(r"[^\W_][\w/&+.-]{0,78}[\w+]")
_FRAGMENT = re.compile(r"[A-ZÄÖÜ][\w-]{0,40}\w-")
_JOINERS = spellings(JOINERS, "de") | {",", "/", ".", "noch", "als", "auch"}
_BEFORE_INFINITIVE = frozenset("das beim zum vom durchs ans".split())
_BEFORE_SINGULAR = frozenset("am dem des einem eines im".split())
_GENITIVES = frozenset(
    "des der eines einer von vom dieser dieses aller seiner seines ihrer ihres".split()
)
_SHOUTED = frozenset(
    word.upper() for word in spellings(FUNCTION_WORDS | AUXILIARIES | NEGATIONS, "de")
)
_ADJECTIVE_ENDINGS = ("lich", "isch", "ig", "bar", "iert", "end", "stellt", "igt")
_BEFORE_PLURAL = frozenset("die den der alle allen diese diesen beide beiden zwei drei".split())
_ESTABLISHED_NOUN = 10.0
_PRONOMINAL_ADVERB = re.compile("(?:hier|dar?)(?:an|auf|aus|bei|durch|für|in|mit|von|zu|über)")
_MOST_FRAGMENTS = 8


def german_phrases(items: Sequence[LinkedWord]) -> Iterator[Phrase]:
    taken = -1
    for place, item in enumerate(items):
        if place <= taken or not _is_noun(item):
            continue
        taken = place
        while (following := items[taken].next) and _continues_name(items[taken], following):
            taken += 1
        head = items[taken]
        if is_idiom(items, place, taken, "de") or _is_process(head):
            continue
        nouns = (
            *(TermWord(part.start, part.text, part.text) for part in items[place:taken]),
            TermWord(head.start, head.text, _base(head)),
        )
        fragments = _fragments(item)
        yield from (Phrase((), nouns, fragment=fragment) for fragment in fragments)
        number = designator(head, "de")
        if number:
            taken += 1
        yield Phrase(
            () if fragments else _adjectives(item, nouns[-1].base),
            nouns,
            number,
            has_complement=bool(head.next and head.next.lower in _GENITIVES),
            is_subject=head.token.dep_ == "sb",
            is_defined=is_defined(head),
            is_bare=_is_bare(item) and head.text == nouns[-1].base,
        )
        if tail := _borrowing_tail(head):
            yield Phrase((), nouns, fragment=tail)


def _is_noun(item: LinkedWord) -> bool:
    text = item.text
    if item.reserved or text.islower() or text in _SHOUTED or not _WORD.fullmatch(text):
        return False
    last = text.rpartition("-")[2]
    if sum(map(str.isalpha, text)) < 2 or (last.islower() and item.tag.startswith("ADJ")):
        return False
    if is_measure(item, "de") or is_reference_number(item) or ABBREVIATED.fullmatch(text):
        return False
    if item.tag in ("NN", "NE") or text.isupper():
        return not (_opens_sentence(item) and _is_capitalised_by_place(item))
    if _opens_sentence(item):
        return False
    return (
        item.tag in ("FM", "XY")
        or item.tag.startswith("VV")
        or (item.tag.startswith("ADJ") and not (item.next and item.next.text[0].isupper()))
    )


def _opens_sentence(item: LinkedWord) -> bool:
    return not item.previous or item.previous.text in '.:;!?-–•)„"' or item.previous.text == "\n"


def _is_capitalised_by_place(item: LinkedWord) -> bool:
    """The tagger takes a sentence's first verb or adjective for a noun now and then."""
    known, after = dictionary("de"), item.next
    if _PRONOMINAL_ADVERB.fullmatch(item.lower):
        return True
    if not after or item.text.isupper() or german_noun(item.text).lower() in known.nouns:
        return False
    if item.lower.endswith("t") and (after.tag in ("ART", "PPER") or after.lower == "sich"):
        return is_german_infinitive(f"{item.lower[:-1].removesuffix('e')}en")
    stem = german_adjective_stem(item.lower)
    is_adjective = stem in known.adjectives or stem.endswith(_ADJECTIVE_ENDINGS)
    is_adjective |= stem.endswith("t") and is_german_infinitive(f"{stem[:-1]}en")
    return is_adjective and (stem == item.lower or after.tag in ("NN", "NE", "ADJA"))


def _is_bare(item: LinkedWord) -> bool:
    """Whether a preposition is all that stands before the noun: "ohne Anpassung"."""
    return item.previous is not None and item.previous.tag in ("APPR", "APPRART")


def _continues_name(item: LinkedWord, following: LinkedWord) -> bool:
    """English terms keep their spaces in German text: "Active Directory"."""
    if not _is_noun(following) or item.text.isupper() or following.text.isupper():
        return False
    if item.text == following.text:
        return False
    if _is_english(item) and _is_english(following):
        german = dictionary("de").nouns
        # "File Transfer Protocol" is one name, but "dem Partner Material geben" has two nouns.
        first = item.previous if item.lower in german else item
        if first and _is_english(first) and first.lower not in german:
            return True
    if item.tag == following.tag == "NE" and item.lower in dictionary("de").names:
        return True
    if "-" in item.text or german_noun(item.text).lower() in dictionary("de").nouns:
        return False
    return item.token.dep_ in ("pnc", "uc") and bool({item.tag, following.tag} & {"NE", "FM"})


def _is_english(item: LinkedWord) -> bool:
    is_word = english_noun(item.lower) in dictionary("en")
    return is_word and item.text.istitle() and item.tag in ("NN", "NE", "FM")


def _feature(item: LinkedWord, name: str) -> str:
    return "".join(item.token.morph.get(name, [])[:1])


def _is_process(item: LinkedWord) -> bool:
    """Whether the noun is a bare infinitive: "das Öffnen", but not "das Verfahren"."""
    word, nouns = item.lower.removesuffix("s"), dictionary("de").nouns
    before = item.previous.lower if item.previous else ""
    if before in _BEFORE_SINGULAR and word.endswith("eln"):
        return True
    # A list of functions reads "Anzeigen der Daten", and "beim" is never followed by a plural.
    opens_item = _opens_sentence(item) and item.next is not None and item.next.lower in _GENITIVES
    if (opens_item or before == "beim") and is_german_infinitive(word.rpartition("-")[2]):
        return word not in nouns or (opens_item and nouns[word] > _ESTABLISHED_NOUN)
    if not is_german_infinitive(word) or nouns.get(word, UNKNOWN) < _ESTABLISHED_NOUN:
        return False
    gender, number = _feature(item, "Gender"), _feature(item, "Number")
    if before in _BEFORE_INFINITIVE:
        return before == "das" or gender != "Masc" or word[:-1] not in nouns
    if (gender, number) == ("Neut", "Sing"):
        return True
    could_be_plural = any(base in nouns for base in list(german_noun_candidates(word))[1:])
    return not could_be_plural and (number != "Plur" or before not in _BEFORE_PLURAL)


def _base(item: LinkedWord) -> str:
    word = item.text
    if word.endswith("en") and item.previous and item.previous.lower in ("das", "beim"):
        return (
            word
            if item.previous.lower == "das" or _feature(item, "Gender") == "Neut"
            else german_noun(word)
        )
    if (
        len(word) > 5
        and word.isupper()
        and german_noun(word.title()).lower() in dictionary("de").nouns
    ):
        word = word.title()
    base = german_noun(word, item.token.lemma_, _feature(item, "Number"))
    is_name = item.tag in ("NE", "FM") and word.isalpha() and word.istitle()
    return (
        word if is_name and base.lower() not in dictionary("de").nouns and len(word) < 11 else base
    )


def _adjectives(noun: LinkedWord, base: str) -> tuple[TermWord, ...]:
    """Only the adjective next to the noun, and only if nothing qualifies it in turn."""
    item = noun.previous
    if rated := rating(noun, "de"):
        return (rated,)
    if not item or item.tag != "ADJA" or not item.text.replace("-", "").isalpha():
        return ()
    if any(child.dep_ != "cd" for child in item.token.lefts):
        return ()
    gender = german_gender(base) or _feature(noun, "Gender")
    written = item.text if "-" in item.text else item.lower
    return (TermWord(item.start, item.text, german_adjective(written, gender)),)


def _fragments(noun: LinkedWord) -> list[TermWord]:
    """The "Ein-" and "Aus-" of "Ein-, Aus- oder Durchfahrt"."""
    found: list[TermWord] = []
    item = noun.previous
    while item and item.lower in _JOINERS and len(found) < _MOST_FRAGMENTS:
        while item and item.lower in _JOINERS:
            item = item.previous
        if not item or not _FRAGMENT.fullmatch(item.text):
            break
        found.insert(0, TermWord(item.start, item.text, item.text))
        item = item.previous
    return found


def _borrowing_tail(noun: LinkedWord) -> TermWord | None:
    """The "-halter" of "Fahrzeugführer und -halter"."""
    joiner = noun.next
    item = joiner.next if joiner and joiner.lower in _JOINERS else None
    if not item or not re.fullmatch(r"-[^\W\d_]{3,}", item.text):
        return None
    return TermWord(item.start, item.text, f"-{german_noun(item.text[1:])}")
