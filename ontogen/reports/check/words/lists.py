"""The words that the comparison of two requirements treats specially."""

from typing import NamedTuple

from ontogen.options import Language


class Words(NamedTuple):
    en: str
    de: str


def _pairs(written: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in written.split())


# Each token with the words that become it. The words of "_" say nothing that a check compares.
_CLASSES = {
    "_the": Words("a an the its their", "der die das des dem den eine einer eines einem einen"),
    "_": Words(
        "be is are was were been being do does of by then also immediately instantly automatically "
        "directly than that which both currently already still there respective additionally",
        "sein ist sind war waren wird werden wurde wurden worden sich es von vom durch dann so "
        "auch sofort unverzüglich umgehend automatisch direkt als dass bereits noch jeweils "
        "zusätzlich selbsttätig seine seinen seiner ihre ihren ihrer",
    ),
    "_shall": Words(
        "shall must will should ought", "muss müssen muß soll sollen sollte sollten"
    ),
    "_may": Words("may can could might", "darf dürfen kann können"),
    "_not": Words("not no never neither nor", "nicht kein keine keinen keiner keinem keines nie "
                  "niemals keinesfalls weder"),
    "_all": Words("all any each every", "alle allen aller jede jeder jedes jeden jedem sämtliche"),
    "_always": Words(
        "always permanently continuously constantly",
        "immer stets jederzeit dauerhaft ständig permanent dauernd durchgehend",
    ),
    "_if": Words("if when whenever once upon", "wenn falls sofern sobald"),
    "_while": Words("while during", "während solange"),
    "_in": Words("in inside at", "in im"),
    "_at": Words("", "bei beim"),
    "_to": Words("to into onto", "zum zur ins"),
    "_for": Words("for", "für"),
    "_with": Words("with", "mit"),
    "_via": Words("via through using", "per mittels"),
    "_within": Words("within", "innerhalb binnen"),
    "_after": Words("after", "nach nachdem"),
    "_and": Words("and", "und sowie"),
    "_or": Words("or", "oder"),
    "_only": Words("only", "nur ausschließlich"),
    "_have": Words("have has had", "haben hat aufweisen besitzen"),
    "_it": Words(
        "it they them this these those such he she",
        "er sie ihn ihm diese dieser dieses diesen diesem dies solche",
    ),
    **{f"_{word}": Words(word, "") for word in "on from as".split()},
    **{f"_{word}": Words("", word) for word in "an am auf aus ein ab zu um".split()},
    **{
        f"#{number} count": Words(*pair.split(":"))
        for number, pair in enumerate(
            "two:zwei three:drei four:vier five:fünf six:sechs seven:sieben eight:acht nine:neun "
            "ten:zehn eleven:elf twelve:zwölf".split(),
            start=2,
        )
    },
}  # fmt: skip
FUNCTION_WORDS: dict[Language, dict[str, str]] = {
    "en": {word: token for token, words in _CLASSES.items() for word in words.en.split()},
    "de": {word: token for token, words in _CLASSES.items() for word in words.de.split()},
}
ACRONYMS_LIKE_WORDS = frozenset({"CAN", "IT", "ES", "AM", "AS", "DAS", "DES"})

# The first word of each group stands for the others.
SYNONYMS = Words(
    "display show, send transmit, store save, log record, delete erase, detect recognise recognize,"
    "notify inform, start begin, check verify, calculate compute, press push, allow permit,"
    "provide offer, prevent inhibit, sound emit, select choose, need require, stop halt,"
    "create generate, change modify, maximum max, minimum min, flash blink, finish complete",
    "anzeigen darstellen, senden übertragen übermitteln versenden, speichern ablegen abspeichern,"
    "protokollieren aufzeichnen, erkennen detektieren feststellen, informieren benachrichtigen,"
    "starten beginnen, prüfen überprüfen, berechnen errechnen, drücken betätigen,"
    "erlauben gestatten, bereitstellen anbieten, verhindern unterbinden, wählen auswählen,"
    "stoppen anhalten, erzeugen erstellen generieren, ändern verändern,"
    "aktivieren einschalten anschalten zuschalten, deaktivieren ausschalten abschalten",
)

ENGLISH_IRREGULAR = _pairs(
    """
    sent:send shown:show kept:keep held:hold written:write given:give taken:take made:make lit:light
    hidden:hide forbidden:forbid driven:drive chosen:choose begun:begin built:build found:find
    lost:lose fallen:fall risen:rise frozen:freeze withdrawn:withdraw overwritten:overwrite
    """
)
GERMAN_PARTICLES = (
    "ab an auf aus ein frei her hin hoch los mit nach um vor weiter zu zuruck".split()
)
# How a strong verb ends once its ge- is gone, and how its infinitive does.
GERMAN_STRONG_FORMS = _pairs(
    """
    schlossen:schließen brochen:brechen bricht:brechen nommen:nehmen nimmt:nehmen gibt:geben
    hoben:heben zogen:ziehen worfen:werfen wirft:werfen bunden:binden kannt:kennen sandt:senden
    schritten:schreiten schrieben:schreiben wiesen:weisen boten:bieten schoben:schieben
    trieben:treiben stiegen:steigen sunken:sinken
    """
)

SIDES = Words(
    "left right front rear back upper lower inner outer first second third driver passenger",
    "linke links rechte rechts vordere vorn vorne hintere hinten obere oben untere unten innere "
    "innen äußere außen erste zweite dritte",
)
# Actors that may be any of the others.
GENERAL_ACTORS = Words(
    "system software product application controller ecu", "system software produkt steuergerät"
)
# Verbs that add nothing to the state or value that follows.
LIGHT_VERBS = Words(
    "be remain stay keep hold become get go set switch turn put make exceed fall drop rise reach "
    "equal lie range amount limit restrict adjust regulate maintain have configure measure",
    "sein bleiben halten werden setzen stellen einstellen schalten überschreiten übersteigen "
    "unterschreiten sinken fallen steigen liegen betragen beträgt erreichen begrenzen beschränken "
    "regeln haben stehen befinden",
)
STAYING = Words("remain stay keep hold", "bleiben halten")
