"""Senses: a key for each lemma that is equal wherever two words mean the same."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ontogen.language.function_words import FUNCTION_WORDS
from ontogen.language.modality import AUXILIARIES, NEGATIONS
from ontogen.language.morphology import fold, stem
from ontogen.language.phrases import keys
from ontogen.language.tokens import TOKEN
from ontogen.options import Language

Senses = tuple[str, ...]


class WordClass(NamedTuple):
    """Words that play one part. A plus joins a verb and its particle."""

    en: str
    de: str

    def senses(self, language: Language) -> frozenset[str]:
        return _senses_of(self, language)

    def first(self, language: Language) -> str:
        return str(getattr(self, language).split()[0])

    def meets(self, senses: Iterable[str], language: Language) -> bool:
        return not _senses_of(self, language).isdisjoint(senses)


# The first word of each group stands for the others.
_SYNONYMS = WordClass(
    "display show, send transmit, store save, log record, delete erase, detect recognise recognize,"
    "notify inform, start begin, check verify, calculate compute, press push, allow permit,"
    "provide offer, prevent inhibit, sound emit, select choose, need require, stop halt,"
    "create generate, change modify alter, maximum max, minimum min, flash blink, finish complete,"
    "activate switch+on turn+on, deactivate switch+off turn+off",
    "anzeigen darstellen, senden übertragen übermitteln versenden, speichern ablegen abspeichern,"
    "protokollieren aufzeichnen, erkennen detektieren feststellen, informieren benachrichtigen,"
    "starten beginnen, prüfen überprüfen, berechnen errechnen, drücken betätigen,"
    "erlauben gestatten, bereitstellen anbieten, verhindern unterbinden, wählen auswählen,"
    "stoppen anhalten, erzeugen erstellen generieren, ändern verändern,"
    "aktivieren einschalten anschalten zuschalten, deaktivieren ausschalten abschalten",
)
# These add nothing that a comparison of two requirements could use.
_FILLERS = WordClass(
    "also immediately instantly directly currently already still there respective additionally",
    "auch sofort unverzüglich umgehend direkt bereits noch jeweils zusätzlich",
)

# Where a build has kept these, they tell things apart: "channel A", "CAN bus", "with no roof".
_TELLING = keys(en="a can more less not", de="mehr weniger nicht")
_SMALL_WORDS = (FUNCTION_WORDS | AUXILIARIES | NEGATIONS) - _TELLING
_SHORTEST_PIECE = 4


@lru_cache(maxsize=1 << 17)
def sense(lemma: str, language: Language) -> str:
    """The lemma may be a verb with its particle: "switch off"."""
    found = _stems(lemma, language)
    return _synonyms(language).get(found, found)


def content(lemmas: Iterable[str], language: Language) -> Senses:
    """The senses of those lemmas that are neither small words nor fillers."""
    return tuple(found for lemma in lemmas for found in _content(lemma, language))


def senses_in(name: str, language: Language) -> Senses:
    """The content of a label or of a symbolic value, which have no lemmas."""
    return content((word for word in TOKEN.findall(name.lower()) if word[0].isalnum()), language)


def resemble(one: str, other: str) -> bool:
    """As the senses of "warten" and "Wartezeit" do."""
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) >= _SHORTEST_PIECE and short in long)


@lru_cache(maxsize=1 << 17)
def _content(lemma: str, language: Language) -> Senses:
    if f"{language}:{lemma}" in _SMALL_WORDS:
        return ()
    found = sense(lemma, language)
    return () if found in _FILLERS.senses(language) else (found,)


def _stems(lemma: str, language: Language) -> str:
    return " ".join(fold(stem(word, language)) for word in lemma.replace("+", " ").split())


@cache
def _senses_of(words: WordClass, language: Language) -> frozenset[str]:
    return frozenset(sense(word, language) for word in getattr(words, language).split())


@cache
def _synonyms(language: Language) -> dict[str, str]:
    groups = (group.split() for group in getattr(_SYNONYMS, language).split(","))
    return {
        _stems(word, language): _stems(group[0], language) for group in groups for word in group
    }
