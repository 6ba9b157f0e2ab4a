"""Senses: a key for each lemma that is equal wherever two words mean the same."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.function_words import FUNCTION_WORDS, PARTICLES
from ontogen.language.modality import AUXILIARIES, NEGATIONS
from ontogen.language.morphology import fold, stem
from ontogen.language.phrases import keys, phrases
from ontogen.language.sentences import ABBREVIATIONS
from ontogen.language.tokens import TOKEN, tokenise
from ontogen.options import LANGUAGE_NAMES, Language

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
# Verbs that add nothing to the state or value that follows.
LIGHT_VERBS = WordClass(
    "be remain stay keep hold become get go set switch turn put make exceed fall drop rise reach "
    "equal lie range amount limit restrict adjust regulate maintain have configure measure cap",
    "sein bleiben halten werden setzen stellen einstellen schalten überschreiten übersteigen "
    "unterschreiten sinken fallen steigen liegen betragen beträgt erreichen begrenzen beschränken "
    "regeln haben stehen befinden aufweisen besitzen",
)
STAYING = WordClass("remain stay keep hold", "bleiben halten")
NOT = WordClass("not", "nicht")
HAVING = WordClass("have", "haben aufweisen besitzen")
ACCESS = WordClass("access", "zugreifen zugriff zugang")
MOVING = WordClass("move drive", "fahren bewegen verfahren verstellen")
ENTERING = WordClass("enter switch change go transition", "wechseln übergehen schalten gehen")
NOTICING = WordClass("detect occur", "erkennen auftreten vorliegen")
# To operate at 12 V does not keep a thing from operating at 24 V.
COPING = WordClass(
    "operate work function support withstand tolerate survive accept handle test provide allow "
    "include contain use",
    "arbeiten funktionieren unterstützen überstehen standhalten aushalten prüfen testen "
    "bereitstellen erlauben enthalten verwenden",
)
# Of what these measure, more is better.
ENDURING = WordClass(
    "carry bear withstand last life lifetime capacity payload endure survive",
    "tragen traglast tragfähigkeit nutzlast aushalten standhalten lebensdauer nutzungsdauer "
    "standzeit reichweite kapazität fassen befördern",
)
PREVENTING = WordClass(
    "prevent prohibit forbid restrict block suppress",
    "verhindern verbieten untersagen ausschließen sperren unterdrücken",
)
COMPELLING = WordClass("require force ensure guarantee", "sicherstellen gewährleisten")
# What happens at one moment.
EVENTS = WordClass(
    "press pull release touch tap click select request command receive receipt expire elapse "
    "finish end start reach enter leave insert remove move turn switch button key actuate",
    "drücken ziehen loslassen berühren wählen anfordern anforderung befehl empfangen empfang "
    "ablaufen ablauf beenden enden starten erreichen verlassen einstecken entfernen taste taster",
)
# "Upon receipt of a command" means a command of its own for each requirement.
REQUESTS = WordClass(
    "receipt receive reception request command demand message user operator need necessary "
    "valid applicable appropriate possible desire select be",
    "empfang empfangen erhalt anforderung anfordern anfrage befehl kommando bedarf nachricht "
    "benutzer nutzer bediener erforderlich nötig notwendig möglich wunsch verlangen sein",
)
MODES = WordClass("mode state", "modus zustand betrieb")
SIDES = WordClass(
    "left right front rear back upper lower inner outer first second third driver passenger",
    "linke links rechte rechts vordere vorn vorne hintere hinten obere oben untere unten innere "
    "innen äußere außen erste zweite dritte",
)
DIRECTIONS = WordClass(
    "up upwards down downwards forward backward",
    "oben aufwärts unten abwärts vorn vorne vorwärts hinten rückwärts",
)
COLOURS = WordClass(
    "red green yellow amber orange blue white black grey gray",
    "rot grün gelb orange blau weiß schwarz grau",
)
# Actors that may be any of the others.
GENERAL_ACTORS = WordClass(
    "system software product application controller ecu", "system software produkt steuergerät"
)
USERS = WordClass("user driver operator", "benutzer nutzer fahrer bediener")
SPEED = WordClass("speed velocity drive travel move", "geschwindigkeit fahren")
LATER = WordClass("later finally temporarily briefly", "anschließend später kurzzeitig")
# A requirement settles its own conflicts if it has a rank, or names an exception.
RANKS = WordClass("priority precedence", "vorrang priorität")
EXCEPTIONS = WordClass("override notwithstanding except", "abweichend ausgenommen standardmäßig")
REMARKS = WordClass("rationale note example", "hinweis begründung anmerkung")
# "With a period of 10 ms" is "every 10 ms", and "with a frequency of 2 Hz" is "at 2 Hz".
MEASURE_NAMES = WordClass(
    "period interval cycle duration frequency rate value latest earliest",
    "periode zykluszeit zyklus intervall takt abstand dauer frequenz rate wert spätestens "
    "frühestens",
)
# With or without these, it is nearly the same requirement.
SLIGHT = WordClass(
    "current actual corresponding associated given relevant correctly properly fully completely "
    "clearly simply system software whole entire respectively mandatory automatically",
    "aktuell entsprechend zugehörig jeweilig korrekt ordnungsgemäß vollständig komplett system "
    "software gesamte grundsätzlich zwingend automatisch selbsttätig",
)
# A number for one of these means nothing without a unit.
DIMENSIONED = WordClass(
    "temperature voltage current pressure speed velocity acceleration time timeout delay duration "
    "period interval latency distance length width height depth thickness diameter altitude mass "
    "weight force torque power energy frequency resistance volume bandwidth",
    "temperatur spannung strom druck geschwindigkeit beschleunigung zeit verzögerung dauer abstand "
    "entfernung länge breite höhe tiefe dicke durchmesser masse gewicht kraft drehmoment leistung "
    "energie frequenz drehzahl widerstand volumen",
)
# These stand for something that was named before.
PRONOUNS = WordClass(
    "it they them this these those such he she",
    "er sie es ihn ihm diese dieser dieses diesen diesem dies solche",
)

# Where a build has kept these, they tell things apart: "channel A", "CAN bus", "with no roof".
_TELLING = keys(en="a can more less not", de="mehr weniger nicht")
_SMALL_WORDS = (FUNCTION_WORDS | AUXILIARIES | NEGATIONS) - _TELLING
_NO_NAMES = FUNCTION_WORDS | PARTICLES | NEGATIONS | ABBREVIATIONS
_MEASURES = WordClass(
    "wide:width high:height tall:height long:length deep:depth heavy:mass weigh:mass weigh:weight",
    "hoch:höhe lang:länge schwer:masse wiegen:masse wiegen:gewicht",
)
_REACHING = phrases(en="up to, down to, as low as, as high as", de="bis, ab")
_REACH = 24
_SHORTEST_PIECE = 4
_EVERYDAY_COST = 11.0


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


def is_everyday_word(lower: str) -> bool:
    """In either language. Short nouns prove nothing, since "ecu" and "esp" are among them."""
    if any(f"{language}:{lower}" in _NO_NAMES for language in LANGUAGE_NAMES):
        return True
    english = dictionary("en")
    tables = (english.verbs, english.adjectives, english.nouns if len(lower) > 3 else {})
    return any(table.get(lower, UNKNOWN) < _EVERYDAY_COST for table in tables)


def reaches_to(text: str, start: int, end: int, language: Language) -> bool:
    """Whether the value at `start:end` is the far end of a span: "up to 5 t", "bis -20 °C"."""
    words = tokenise(text[max(0, start - _REACH) : end], language)
    return any(_REACHING.starting(words, place) for place in range(len(words)))


def measured_by(senses: Collection[str], language: Language) -> frozenset[str]:
    """The quantities of the adjectives among them: "width" for "wide"."""
    pairs = (pair.split(":") for pair in getattr(_MEASURES, language).split())
    return frozenset(
        sense(noun, language) for word, noun in pairs if sense(word, language) in senses
    )


def resemble(one: str, other: str) -> bool:
    """As the senses of "warten" and "Wartezeit" do."""
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) >= _SHORTEST_PIECE and short in long)


def is_mode(word: str, language: Language) -> bool:
    return word.endswith(tuple(MODES.senses(language)))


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
