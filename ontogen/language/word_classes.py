"""Words that play a part of their own when two requirements are compared."""

from collections.abc import Collection

from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.function_words import FUNCTION_WORDS, PARTICLES
from ontogen.language.modality import NEGATIONS
from ontogen.language.phrases import phrases
from ontogen.language.senses import WordClass, sense
from ontogen.language.sentences import ABBREVIATIONS
from ontogen.language.tokens import ALPHANUMERICS, tokenise
from ontogen.options import LANGUAGE_NAMES, Language

# Two names that differ only in these last words are surely one thing.
_SAME_HEADS = WordClass(
    "lamp light, headlamp headlight, button pushbutton, display screen, velocity speed, "
    "windscreen windshield, bonnet hood, sensor detector, tank reservoir, buzzer beeper, "
    "fan blower, boot trunk, tailgate liftgate",
    "leuchte lampe, taster taste, steuergerät steuereinheit, anzeige display, sensor fühler, "
    "batterie akku, botschaft nachricht, kennwort passwort, benutzer nutzer anwender, "
    "lüfter gebläse ventilator, geschwindigkeit tempo",
)
_LONGEST_LOOSE_HEAD = 7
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
    "weight force torque energy frequency resistance volume bandwidth",
    "temperatur spannung strom druck geschwindigkeit beschleunigung zeit verzögerung dauer abstand "
    "entfernung länge breite höhe tiefe dicke durchmesser masse gewicht kraft drehmoment leistung "
    "energie frequenz drehzahl widerstand volumen",
)
# These stand for something that was named before.
PRONOUNS = WordClass(
    "it they them this these those such he she",
    "er sie es ihn ihm diese dieser dieses diesen diesem dies solche",
)
_NO_NAMES = FUNCTION_WORDS | PARTICLES | NEGATIONS | ABBREVIATIONS
_MEASURES = WordClass(
    "wide:width high:height tall:height long:length deep:depth heavy:mass weigh:mass weigh:weight",
    "hoch:höhe lang:länge schwer:masse wiegen:masse wiegen:gewicht",
)
_REACHING = phrases(en="up to, down to, as low as, as high as", de="bis, ab")
_REACH = 24
_EVERYDAY_COST = 11.0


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


def with_usual_head(label: str, language: Language) -> str:
    """Without spaces. A short head alone stays, since "the light" need not be "the lamp"."""
    joined = "".join(ALPHANUMERICS.findall(label.lower()))
    for usual, *others in (group.split() for group in getattr(_SAME_HEADS, language).split(",")):
        for head in filter(joined.endswith, others):
            is_whole_word = language == "de" or label.endswith(f" {head}") or joined == head
            if is_whole_word and (joined != head or len(head) > _LONGEST_LOOSE_HEAD):
                return joined.removesuffix(head) + str(usual)
    return joined


def is_mode(word: str, language: Language) -> bool:
    return word.endswith(tuple(MODES.senses(language)))
