"""The base forms of nouns and adjectives, from the word alone."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ontogen.language.dictionary import UNKNOWN, dictionary

_ENGLISH_IRREGULAR = dict(
    pair.split(":")
    for pair in """
        analyses:analysis antennae:antenna appendices:appendix axes:axis buses:bus busses:bus
        children:child criteria:criterion diagnoses:diagnosis feet:foot formulae:formula gasses:gas
        halves:half hypotheses:hypothesis indices:index knives:knife leaves:leaf lives:life
        matrices:matrix maxima:maximum men:man mice:mouse minima:minimum parentheses:parenthesis
        phenomena:phenomenon radii:radius shelves:shelf spectra:spectrum stimuli:stimulus
        teeth:tooth vertices:vertex women:woman
    """.split()
)
_ENGLISH_INVARIANT = frozenset(
    """
    alias asbestos atlas bellows bias canvas chassis clothes gas goods headquarters kerberos lens
    means news pants pliers premises scissors series species trousers
    """.split()
)
_ENGLISH_PLURAL_IN_ICS = ("characteristics", "graphics", "metrics", "topics", "clinics", "plastics")
_PLURAL_ACRONYM = re.compile(r"[A-Z][A-Za-z0-9/&]*[A-Z0-9]s")


@lru_cache(maxsize=1 << 16)
def english_noun(word: str) -> str:
    """The singular, in the case in which the word is written."""
    if _PLURAL_ACRONYM.fullmatch(word):
        return word[:-1]
    front, hyphen, last = word.rpartition("-")
    lower = last.lower()
    if last.isupper() or len(lower) < 3:
        return word
    singular = _ENGLISH_IRREGULAR.get(lower) or _regular_singular(lower)
    return word if singular == lower else f"{front}{hyphen}{_cased_like(singular, last)}"


def _regular_singular(word: str) -> str:
    if not word.endswith("s") or word.endswith("ss") or word in _ENGLISH_INVARIANT:
        return word
    nouns = dictionary("en").nouns
    if word.endswith("ics") and not word.endswith(_ENGLISH_PLURAL_IN_ICS):
        return word
    if word.endswith(("us", "is")) and (word in nouns or word[:-1] not in nouns):
        return word
    candidates = [word[:-1]]
    if word.endswith("ies"):
        candidates.insert(0, f"{word[:-3]}y")
    elif word.endswith(("sses", "shes", "ches", "xes", "zzes")):
        candidates.insert(0, word[:-2])
    elif word.endswith(("ses", "oes")):
        candidates.append(word[:-2])
    return min(candidates, key=lambda candidate: nouns.get(candidate, UNKNOWN))


def _cased_like(base: str, word: str) -> str:
    return "".join(
        old if old.lower() == new else new
        for new, old in zip(base, word.ljust(len(base)), strict=False)
    )


_GERMAN_PLURAL_ONLY = ("daten", "kosten", "leute", "eltern", "ferien", "unterlagen", "spesen")
# Endings that settle the base form whatever stands before them.
_GERMAN_ENDINGS = dict(
    pair.split(":")
    for pair in """
        bauten:bau busse:bus bussen:bus busses:bus dissens:dissens ebene:ebene ebenen:ebene ens:en
        erinnen:erin firmen:firma gremien:gremium grösse:grösse grössen:grösse heiten:heit
        indizes:index ionen:ion ismen:ismus ithmen:ithmus keiten:keit konsens:konsens konten:konto
        kriterien:kriterium marke:marke marken:marke materialien:material matrizen:matrix
        medien:medium modi:modus namens:name nisse:nis nissen:nis nisses:nis policies:policy
        prinzipien:prinzip proxies:proxy radien:radius risiken:risiko schaften:schaft
        schemata:schema schütze:schütz schützen:schütz siemens:siemens soren:sor stadien:stadium
        szenarien:szenario themen:thema toren:tor täten:tät ungen:ung viren:virus zentren:zentrum
        zeuge:zeug zeugen:zeug zyklen:zyklus
    """.split()
)
_GERMAN_ENDING = re.compile(f"(?:{'|'.join(_GERMAN_ENDINGS)})$")
# Elsewhere -er makes a new word: a Drucker is not several Drucke.
_PLURAL_IN_ER = tuple(
    """
    amt bad band bild blatt brett buch dach fach fass feld geld glas glied gut haus holz kind kleid
    korn land licht loch mann rad rand schild schloss strauch tal tuch volk wald wort
    """.split()
)
_PLURAL_BY_UMLAUT = tuple(
    """
    böden bögen fäden gärten gräben häfen kästen
    mängel mängeln mäntel nägel öfen schäden vögel
    """.split()
)
_LAST_UMLAUT = re.compile(r"(äu|[äöü])(?=[^aeiouäöü]*(?:e[lnr])?$)")
_UMLAUTS = {"ae": "ä", "oe": "ö", "ue": "ü"}
_SPELLED_UMLAUT = re.compile("(?<![aeq])(?:ae|oe|ue)(?!ll\\b|$)")
SPELL_UMLAUTS = str.maketrans({umlaut: spelled for spelled, umlaut in _UMLAUTS.items()})
_WITHOUT_UMLAUT = {"äu": "au", "ä": "a", "ö": "o", "ü": "u"}
# People named by an adjective or participle: der Verantwortliche, die Angestellten.
_ADJECTIVAL_NOUN = re.compile(
    r"((?:\w{3}lich|ständig|\w{3}tigt|beamt|stellt|tragt|enstet|ligt|fugt|inner"
    r"|(?:eis|itz|ild|utz|eit|ier)end)e)[mnr]?$"
)
# Ends of a compound's first part that are too short or too changed for the dictionary.
_OTHER_FRONTS = re.compile(
    r"(?:ungs|ions|eits|güter|tür|zug|rad|^(?:ab|an|auf|aus|be|ein|er|ge|um|ver|vor|zu|öl|))$"
)
_UNCHANGED = {"Sing": 3.0, "Plur": -0.5}
_COMMON = 9.5
_RARE = 12.0
_LONGEST_NOUN = 24


@lru_cache(maxsize=1 << 16)
def german_noun(word: str, hint: str = "", number: str = "") -> str:
    """The nominative singular. A tagger's lemma and number (Sing, Plur) decide close cases."""
    front, hyphen, last = word.rpartition("-")
    if _PLURAL_ACRONYM.fullmatch(last):
        return word[:-1]
    lower = last.lower()
    if last.isupper() or len(lower) < 4 or lower.endswith(_GERMAN_PLURAL_ONLY):
        return word
    if (umlauted := _with_umlauts(lower)) != lower and _is_noun(base := german_noun(umlauted)):
        base = base.translate(SPELL_UMLAUTS)
    elif ending := _GERMAN_ENDING.search(lower):
        base = lower[: ending.start()] + _GERMAN_ENDINGS[ending[0]]
    elif adjectival := _ADJECTIVAL_NOUN.search(lower):
        base = lower[: adjectival.end(1)]
    elif len(candidates := list(german_noun_candidates(lower))) == 1:
        return word
    else:
        hinted = hint.rpartition("-")[2].lower()
        # The tagger strips "-es" from English plurals too: Includes, Releases.
        if lower == f"{hinted}es" and not _is_noun(hinted):
            hinted = lower[:-1]
        base = max(
            candidates,
            key=lambda candidate: (
                _plausibility(candidate, lower)
                + 1.5 * (candidate == hinted)
                + (candidate == lower) * _UNCHANGED.get(number, 1.0)
            ),
        )
    return word if base == lower else f"{front}{hyphen}{_cased_like(base, last)}"


def _with_umlauts(word: str) -> str:
    return _SPELLED_UMLAUT.sub(lambda found: _UMLAUTS[found[0]], word)


def _is_noun(word: str) -> bool:
    return _plausibility(word, word) > 0


def german_noun_candidates(word: str) -> Iterator[str]:
    """The lower-case word, then all that it could be an inflection of."""
    yield word
    if word.endswith("s") and not word.endswith(("ss", "nis", "ismus")):
        yield word[:-1]
        if word.endswith("es"):
            yield word[:-2]
        return
    plural = word[:-1] if word.endswith(("en", "ern", "eln")) else word
    if plural != word:
        yield plural
    if plural.endswith("e"):
        yield plural[:-1]
        yield _without_umlaut(plural[:-1])
    elif plural.endswith("er") and (stem := _without_umlaut(plural[:-2])).endswith(_PLURAL_IN_ER):
        yield stem
    if word.endswith(_PLURAL_BY_UMLAUT):
        yield _without_umlaut(word.removesuffix("n") if word.endswith("ln") else word)


def _without_umlaut(word: str) -> str:
    return _LAST_UMLAUT.sub(lambda found: _WITHOUT_UMLAUT[found[0]], word)


def _plausibility(candidate: str, word: str) -> float:
    """Higher the more of the word's end a common noun accounts for, with a word before it."""
    known = dictionary("de")
    nouns, best = known.nouns, 0.0
    for start in range(max(0, len(candidate) - _LONGEST_NOUN), len(candidate) - 2):
        tail = candidate[start:]
        if tail in nouns or tail in known.listed:
            cost = nouns.get(tail, _COMMON)
            score = 2.5 * min(len(word) - start, 9) - cost + (1.0 if cost > _RARE else 4.0)
            # Where Rat and Rate are both common, "-rate" and "-raten" are the longer one.
            longer = tail + "e"
            if word.startswith(longer, start) and nouns.get(longer, UNKNOWN) < _COMMON:
                score -= 5.0
            best = max(best, score + (3.0 if _ends_in_word(candidate[:start]) else -1.0))
    return best


@lru_cache(maxsize=1 << 16)
def _ends_in_word(front: str) -> bool:
    """Whether a compound can part here: Zugfolge|stelle, but not Zugfol|gestelle."""
    known = dictionary("de")
    return bool(_OTHER_FRONTS.search(front)) or any(
        stem[-length:] in known
        for stem in {front.removesuffix(link) for link in ("", "s", "n", "e", "en")}
        for length in range(4 if len(stem) > 3 else 3, min(len(stem), _LONGEST_NOUN) + 1)
    )


_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")
_GENDERS = {
    "Neut": tuple(
        """
        amt bild blatt buch ende feld gebäude gehäuse gerät getriebe gleis glied ium konzept licht
        mal ment modul netz profil programm protokoll rad signal system trum ventil verfahren werk
        zeichen zertifikat zeug
        eignis ergebnis fenster image kabel lager verzeichnis wasser
        """.split()
    ),
    "Masc": tuple(
        """
        antrieb bau bereich betrieb code dienst druck fall fehler gang ismus name pfad platz punkt
        raum regler satz schalter schutz sitz stand strom tor wert
        """.split()
    ),
    "Fem": tuple(
        "e art daten ei enz heit ik ion keit kosten schaft tät tür ung tur zahl zeit".split()
    ),
}
_STRONG_ENDINGS = {"Masc": "er", "Fem": "e", "Neut": "es"}


def german_gender(noun: str) -> str:
    """Masc, Fem or Neut where the base form's ending tells, and otherwise nothing."""
    lower = noun.lower()
    return next((gender for gender, ends in _GENDERS.items() if lower.endswith(ends)), "")


def german_adjective_stem(word: str) -> str:
    return _ADJECTIVE_ENDING.sub("", word)


def german_adjective(word: str, gender: str) -> str:
    """The form that stands before a noun of this gender with no article: digitaler Tacho."""
    stem = german_adjective_stem(word)
    return word if stem == word else stem + _STRONG_ENDINGS.get(gender, "e")
