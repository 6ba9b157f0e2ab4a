"""The words that are no terms, or no part of one, in English and German. All in lower case."""

from collections import defaultdict

from ontogen.options import Language


def _both(english: str, german: str) -> dict[Language, frozenset[str]]:
    return {"en": frozenset(english.split()), "de": frozenset(german.split())}


_SYMBOLS = """
    a ah bar baud bit bps byte c cd cm dan db dba deg dpi fit ft g gb gbit gbps ghz gib h hpa hz k
    kb kbit kbps kbyte kg khz kib km km/h kmh kn kohm kpa kph kv kva kw kwh l lb lm lux lx m m/s
    m/s2 m/s² m2 m3 m² m³ ma mah max mb mbar mbit mbps mbyte mg mhz mib min ml mm mpa mph ms msec
    mv mw n nm ns ohm pa ppm psi px rpm s sec t tb us v vac vdc w wh µa µm µs μs °c °f
"""

UNITS = _both(
    f"""{_SYMBOLS} amp ampere celsius centimeter centimetre decibel degree fahrenheit gigabyte gram
    hertz hour hr inch kelvin kilobyte kilogram kilometer kilometre knot liter litre megabyte meter
    metre microsecond mile millimeter millimetre millisecond minute month nanosecond percent pound
    second ton tonne volt watt week year""",
    f"""{_SYMBOLS} ampere celsius dezibel euro grad gramm hertz jahr kelvin kilogramm kilometer
    kilowatt liter meter millimeter millisekunde minute monat newton prozent sekunde std stunde
    tonne volt watt woche zentimeter zoll""",
)
# These are units only after a number: a meter is also a device, a bar part of a screen.
ALSO_THINGS = frozenset("amp bar knot meter pound tonne zoll".split())
COUNTED = _both("character cycle day digit foot pixel step time", "mal schritt stufe tag zeichen")

# Nouns that say nothing alone. They may still head a term: "error case", "Wertebereich".
FILLERS = _both(
    """
    ability absence accordance account addition advance amount anybody anyone anything approach
    aspect attempt average basis beginning behalf bottom capability case cause chance choice
    circumstance combination compliance conjunction consequence consideration context contrast
    course degree detail difference e.g. effect end etc etc. everybody everyone everything example
    exception excess existence extent fact favour following front half i.e. instance intent
    kind lack least lot majority manner matter maximum mean means minimum moment multiple n/a
    nature need nobody none nothing note number occasion occurrence one opportunity other
    others pair part particular percentage piece plenty portion possibility presence principle
    proportion purpose range reason receipt regard relation remainder respect rest result sake
    scope sense series set side situation somebody someone something sort stuff subset sum tbc tbd
    term thing top total type use variety way whole true false yes no on off ok shall must should
    approx action area content element fashion feature form functionality goal issue
    item manufacture point quarter stage step time today unit value
    january february march april june july august september october november december
    will may can not and or if then else when null
    """,
    """
    abhängigkeit allgemeine anbetracht anfang anlass ansatz anteil anzahl art aspekt
    ausmaß ausnahme basis beachtung bedarf beginn beispiel bereich berücksichtigung bestandteil
    betracht bezug blick dauer ding dritte drittel ebene einhaltung einklang einzelfall ende
    ergebnis fall folge folgende form frage gegensatz gegenteil gesamtheit grund grundlage hand
    hälfte hilfe hinblick hinsicht höhe kombination lage lauf maß maßgabe maximum mehrzahl menge
    minimum mittel möglichkeit nähe null paar rahmen regel regelfall reihe rest rücksicht sache
    seite sicht sinn situation sorge stand stelle teil tatsache typ umfang umstand unterschied
    verfügung vergleich verhältnis verlauf vielzahl viertel voraus voraussetzung
    vorliegen weg weise wert zahl zeit zeitpunkt zeitraum ziel zuge zusammenhang zweck zweifel
    alternative angabe aufschluss bedenken bedingung eigenschaft element erfordernis
    gegebenheit inhalt merkmal mithilfe platz punkt richtung stellung thema umfeld variante vorrang
    januar februar märz april mai juni juli august september oktober november dezember
    muss müssen darf dürfen soll sollen sollte sollten kann können nicht kein keine nur und oder
    wenn dann ein aus an true false tbd ca. bzw. z.b. ggf. usw. etc.
    """,
)
# They point into a document, so neither "section" nor "section 4" is a term.
CROSS_REFERENCES = _both(
    "annex appendix article chapter clause fig fig. figure paragraph ref section subsection",
    """abb. abbildung abs abs. absatz abschnitt anh. anhang art. artikel buchstabe halbsatz kap.
    kapitel nr nr. nummer paragraph s. satz ziffer""",
)
# The same, but only before a number: "table 3", "Anlage 4", "the value 0".
NOT_NUMBERED = _both(
    "factor page requirement size step table value version",
    "anlage faktor muster richtlinie seite tabelle teil verordnung version wert",
)
# A noun in one of these is part of a preposition or an idiom.
IDIOMS = _both(
    """
    at_time in_order in_place in_time in_turn in_event in_force in_line in_response in_progress
    in_operation in_question in_parallel in_future in_form on_time on_demand on_request at_rate
    by_default by_hand at_point up_date to_date take_place takes_place take_care
    """,
    """
    in_betrieb außer_betrieb in_kraft außer_kraft im_zug im_anschluss in_verbindung in_richtung
    in_anspruch zum_einsatz im_einsatz auf_anfrage auf_verlangen auf_wunsch zur_kenntnis vor_ort
    in_ordnung zur_anwendung in_gang in_reichweite zum_schutz
    """,
)

# Adjectives that describe, count or point, and so never belong to a term.
DESCRIBING = _both(
    """
    able above absent acceptable accurate actual additional adequate affected aforementioned
    allowed alternate applicable appropriate arbitrary associated assigned available bad basic
    below best better big brief certain chosen clear common complete comprehensive concerned
    configured consecutive consistent convenient correct corresponding current defined
    designated desired detailed different distinct due earlier easy effective efficient enough
    entire equal equivalent essential exact excessive existing expected explicit extra faulty few
    final first following former fourth free frequent full further future general given good great
    ideal identical identified immediate important inappropriate incorrect indicated individual
    initial insufficient intended involved large last later latest latter least less likely listed
    little long major many mentioned minimal minor missing more most much multiple necessary
    needed new next numerous old only optimal optional original other overall own particular
    possible potential preceding predefined preferred present previous prior proper provided
    quick ready reasonable received recent regular related relevant remaining requested required
    respective responsible resulting said same second selected separate several short significant
    similar simple simultaneous single small sole special specific specified stated subsequent
    successful such sufficient suitable supplied supported third total typical unique unnecessary
    used useful usual various very whole wrong valid invalid active inactive maximum minimum calling
    requesting offending leading nominal real unusual principal
    """,
    """
    aktuell allgemein alt ander angegeben angemessen anwendbar aufeinanderfolgend ausreichend
    beid beliebig benötigt besonder bestehend bestimmt betreffend betroffen bisherig definiert
    derartig deutlich dritt eigen eindeutig einfach eingesetzt einschlägig einzeln einzig
    entsprechend erforderlich erfolgreich erst etwaig falsch festgelegt folgend ganz geeignet
    gefordert geltend gemeinsam genannt genau genutzt gering gesamt gewünscht gleich groß
    grundlegend gut gültig hoh identisch jeweilig klein konkret korrekt kurz lang letzt maximal
    mehrer minimal möglich nachfolgend neu nächst notwendig nötig obig passend potenziell
    regelmäßig relevant richtig selb separat sonstig speziell spezifisch sämtlich tatsächlich
    typisch unterschiedlich ursprünglich verfügbar verschieden verwendet viel vollständig
    vorgeschrieben vorgesehen vorhanden vorherig weiter wesentlich wichtig zentral zugehörig
    zusätzlich zuständig zweit üblich übrig ähnlich unmissverständlich
    """,
)
# Adjectives that name a kind, besides those that `selection` knows by their endings.
CLASSIFYING = _both(
    """
    adaptive ambient analog analogue automated auxiliary back backup cold dark dead direct double
    front hard heavy high hot human idle inboard indoor inner inside integrated left light live low
    lower main master mobile native negative offline onboard online open outboard outdoor outer
    outside overhead passive portable positive primary private public raw rear remote reverse
    right secondary smart soft spare standby tractive manual upper warm wireless
    """,
    "analog hinter inner link mobil ober privat recht unter vorder äußer öffentlich extern intern",
)
# Pairs in which a describing adjective has become part of a name.
FIXED_PAIRS = _both(
    """broken_wire common_mode full_load long_integer short_circuit single_sign-on single_fault
    actual_value free_text full_text active_directory""",
    "erst_hilfe",
)
# Any adjective before one of these names it: "degraded mode", "sicherer Zustand".
NAMED_BY_ADJECTIVES = _both("mode state", "betrieb modus zustand")
# Made from verbs, but things, states or quantities in any technical text.
ESTABLISHED = _both(
    """
    acceleration application attachment bearing building cabling casing ceiling coating
    communication condition configuration connection cooling coupling deceleration department
    documentation enclosure equipment fitting heating housing ignition illumination information
    instruction insulation lighting location notification organisation organization payment
    permission pollution position pressure procedure radiation recording requirement resistance
    setting signal signature steering suspension terminal transaction transmission ventilation
    vibration warning wiring
    """,
    """
    abdeckung anforderung anleitung anwendung ausrüstung beleuchtung berechtigung beschleunigung
    bestellung buchung dichtung dokumentation einrichtung einstellung federung halterung heizung
    information isolierung kennung konfiguration kühlung kupplung ladung leistung leitung lenkung
    lüftung meldung öffnung organisation rechnung schaltung sicherung sitzung spannung steuerung
    störung strahlung verbindung verkabelung verkleidung verriegelung verzögerung vorrichtung
    warnung wicklung zahlung zündung
    """,
)
STANDARDS = frozenset("DIN ECE EN IEC IEEE ISO RFC SAE UIC VDE".split())


def _opposites(pairs: str) -> dict[str, set[str]]:
    opposites = defaultdict(set)
    for one, other in (pair.split(":") for pair in pairs.split()):
        opposites[one].add(other)
        opposites[other].add(one)
    return dict(opposites)


# Where a document has both of a pair before one noun, each makes a term of its own.
OPPOSITES: dict[Language, dict[str, set[str]]] = {
    "en": _opposites(
        """actual:desired active:passive enabled:disabled first:second second:third front:rear
        front:back high:low incoming:outgoing inner:outer input:output internal:external left:right
        long:short major:minor maximum:minimum maximal:minimal open:closed positive:negative
        primary:secondary read:write source:destination start:stop start:end transmit:receive
        upper:lower horizontal:vertical manual:automatic analog:digital"""
    ),
    "de": _opposites(
        """aktiv:passiv eingehend:ausgehend erst:zweit zweit:dritt groß:klein hoh:niedrig kurz:lang
        maximal:minimal offen:geschlossen positiv:negativ"""
    ),
}

# Written in capitals for emphasis, as values, or as Roman numerals.
_EMPHASISED = "ok tbc tbd tbs true false null on off n/a"
NO_ACRONYMS = _both(
    f"""{_EMPHASISED} all and any are else end for if in is low may must new no nor not of only or
    red run set shall should the then to up when will xor yes""",
    f"""{_EMPHASISED} an auf aus dann darf dürfen ein ist kann kein keine keinem keinen keiner
    können muss müssen nicht nur oder soll sollen sollte sollten sonst und wenn wird zu""",
)
# In "the signal DS_FL" these say what the name is, not what it stands for.
KINDS_OF_IDENTIFIER = _both(
    """attribute boolean command constant field flag function information input message output
    parameter signal state status variable""",
    """attribut ausgang ausgangssignal botschaft eingang eingangssignal funktion nachricht parameter
    signal status variable zustand""",
)
