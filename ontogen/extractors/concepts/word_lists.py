"""The words that are no terms, or no part of one, in English and German. All in lower case."""

from collections import defaultdict

from ontogen.language.modality import MODALS
from ontogen.language.phrases import spellings
from ontogen.options import Language


def _both(english: str, german: str) -> dict[Language, frozenset[str]]:
    return {"en": frozenset(english.split()), "de": frozenset(german.split())}


# These are units only after a number: a meter is also a device, a bar part of a screen.
ALSO_THINGS = frozenset(
    "amp bar day foot fuß knot knoten meter pixel pound rad tag tonne zoll".split()
)
COUNTED = _both("character cycle day digit foot pixel step time", "mal schritt stufe tag zeichen")

# Nouns that say nothing alone. They may still head a term: "error case", "Wertebereich".
FILLERS = _both(
    """
    ability absence accordance account action addition advance advantage amount and anybody anyone
    anything approach approx april area aspect attempt august average basis beginning behalf bottom
    can capability case cause certainty chance choice circumstance combination compliance
    conjunction consequence consideration content context contrast course december degree detail
    difference disadvantage discretion e.g. effect element else end etc etc. everybody everyone
    everything example exception excess existence extent fact false fashion favour feature february
    following form front functionality future goal half hereafter i.e. if importance inside instance
    intent issue item january july june kind lack latter least left lot majority manner march matter
    max maximum may mean means middle min minimum moment multiple must n/a nature necessity need no
    nobody non none not note nothing november null number occasion occurrence october off ok on one
    opportunity or other others outside pair part particular past percentage piece plenty point
    portion possibility presence principle proportion proximity purpose quarter range rear reason
    receipt regard relation remainder respect rest result right sake scope sense september series
    set shall should side situation somebody someone something sort stage step stuff sub subset
    succession sum tbc tbd term then thing time today top total true type unit use value variety
    vice vicinity way when whole will worth yes zero
    """,
    """
    abhängigkeit allgemeine alternative an anbetracht anfang angabe anlass ansatz anteil anzahl
    april art aspekt aufschluss augenblick august aus ausmaß ausnahme ausnahmefall basis beachtung
    bedarf bedarfsfall bedenken bedingung beginn beispiel belang bereich berücksichtigung
    bestandteil betracht bezug blick bzw. ca. dann darf dauer dezember ding dritt dritte drittel
    dürfen ebene eigenschaft ein einhaltung einklang einzelfall element ende erfolgsfall erfordernis
    ergebnis etc. fall false februar ferne folge folgende form frage gegebenheit gegensatz gegenteil
    gelegenheit gesamtheit ggf. grund grundlage hälfte hand hilfe hinblick hinsicht höhe inhalt
    januar juli juni kann kein keine kombination können lage lauf mai märz maß maßgabe maximum
    mehrzahl menge merkmal minimum mithilfe mittel möglichkeit muss müssen nachteil nähe nicht
    normalfall notwendigkeit november null nur oder oktober paar platz praxis punkt rahmen regel
    regelfall reihe rest richtung rücksicht sache seite september sicht sinn situation soll sollen
    sollte sollten sorge stand stelle stellung tatsache tbd teil thema true typ übrige übrigen
    umfang umfeld umstand und unterschied usw. variante verfügung vergleich verhältnis verlauf
    vielzahl viertel voraus voraussetzung vorfeld vorhandensein vorliegen vorrang vorteil weg weise
    wenn wert z.b. zahl zeit zeitpunkt zeitraum ziel zuge zuhilfenahme zukunft zusammenhang zweck
    zweifel zweifelsfall
    """,
)
# They point into a document, so neither "section" nor "section 4" is a term.
CROSS_REFERENCES = _both(
    """
    annex appendix article chapter clause fig fig. figure paragraph ref req section subchapter
    subclause subsection
    """,
    """
    abb. abbildung abl abl. abs abs. absatz abschnitt anh. anhang art. artikel bgbl bgbl. buchstabe
    halbsatz kap. kapitel nr nr. nummer paragraph s. satz unterabsatz vkbl vkbl. ziffer
    """,
)
# The same, but only before a number: "table 3", "Anlage 4", "the value 0".
NOT_NUMBERED = _both(
    "case example exception factor note option page requirement size step table value version",
    "anlage ausnahme beispiel bild faktor muster option richtlinie seite tabelle teil verordnung "
    "version wert",
)
# A noun in one of these is part of a preposition or an idiom.
IDIOMS = _both(
    """
    at_point at_rate at_time by_default by_hand in_event in_force in_form in_future in_line
    in_operation in_order in_parallel in_place in_progress in_question in_response in_time in_turn
    on_demand on_request on_time take_care take_place takes_place to_date up_date
    """,
    """
    auf_anfrage auf_verlangen auf_wunsch außer_betrieb außer_kraft im_anschluss im_einsatz im_falle
    im_freien im_inneren im_innern im_schnitt im_zug in_anspruch in_betrieb in_gang in_kraft
    in_ordnung in_reichweite in_richtung in_verbindung ins_freie vor_ort zum_einsatz zum_schutz
    zur_anwendung zur_kenntnis
    """,
)

# Adjectives that describe, count or point, and so belong to no term unless they are opposed.
DESCRIBING = _both(
    """
    able above absent acceptable accurate active actual additional adequate affected aforementioned
    allowed alternate applicable appropriate arbitrary assigned associated available bad basic below
    best better big brief calling certain chosen clear common complete comprehensive concerned
    configured consecutive consistent convenient correct corresponding current defined designated
    desired detailed different distinct due earlier easy effective efficient enough entire equal
    equivalent essential exact excessive existing expected explicit extra faulty few final first
    following former fourth free frequent full further future general given good great half ideal
    identical identified immediate important inactive inappropriate incorrect indicated individual
    initial insufficient intended invalid involved large last later latest latter leading least less
    likely listed little long major many maximum mentioned minimal minimum minor missing more most
    much multiple necessary needed new next nominal numerous offending old only optimal optional
    original other overall own particular possible potential preceding predefined preferred present
    previous principal prior proper provided quick ready real reasonable received recent regular
    related relevant remaining requested requesting required respective responsible resulting said
    same second selected separate several short significant similar simple simultaneous single small
    sole special specific specified stated subsequent successful such sufficient suitable supplied
    supported third total typical unique unnecessary unusual used useful usual valid various very
    whole wrong
    """,
    """
    ähnlich aktuell allgemein alt ander angegeben angemessen anwendbar aufeinanderfolgend äußerst
    ausreichend beid beliebig benötigt besonder bestehend bestimmt betreffend betroffen bisherig
    breitest definiert derartig deutlich dritt eigen eindeutig einfach eingesetzt einschlägig
    einzeln einzig entsprechend erfolgreich erforderlich erst etwaig falsch festgelegt folgend ganz
    geeignet gefordert geltend gemeinsam genannt genau genutzt gering gesamt gewünscht gleich groß
    größt grundlegend gültig gut höchst hoh identisch jeweilig klein kleinst konkret korrekt kurz
    lang laufend letzt maximal mehrer minimal möglich nachfolgend nächst neu niedrigst nötig
    notwendig obig passend potenziell regelmäßig relevant richtig sämtlich selb separat sonstig
    speziell spezifisch tatsächlich typisch üblich übrig unmissverständlich unterschiedlich
    ursprünglich verfügbar verschieden verwendet viel vollständig vorgeschrieben vorgesehen
    vorhanden vorherig weiter wesentlich wichtig zentral zugehörig zusätzlich zuständig zweit
    """,
)
# Adjectives that name a kind, besides those that their endings give away.
CLASSIFYING = _both(
    """
    adaptive aft ambient analog analogue audible auditory automated auxiliary back backup cold
    compressed continuous dark dead direct double downstream dry exterior fixed forward front hard
    hazardous heavy high hot human idle inboard indoor inner inside integrated interior left light
    live low lower main manual master mobile native nearside negative offline offside onboard online
    open outboard outdoor outer outside overhead passive portable positive primary private
    protective public rated raw rear remote reverse right secondary smart soft spare standby sterile
    underground upper upstream warm wet wireless
    """,
    """
    analog äußer extern hinter induktiv inner intern kapazitiv link mittler mobil ober öffentlich
    privat recht rückwärtig seitlich unter vorder
    """,
)
# Pairs in which a describing adjective has become part of a name.
FIXED_PAIRS = _both(
    """
    active_directory actual_value common_mode free_text full_load full_text half_bridge half_shaft
    leading_edge long_integer short_circuit single_sign-on
    """,
    "erst_hilfe",
)
# Any adjective before one of these names it: "degraded mode", "sicherer Zustand".
NAMED_BY_ADJECTIVES = _both("mode state", "betrieb modus zustand")
# Made from verbs, but things, states or quantities in any technical text.
ESTABLISHED = _both(
    """
    acceleration application attachment bearing building cabling casing ceiling coating
    communication concentration condition configuration connection consumption cooling coupling
    deceleration department deviation displacement documentation elevation enclosure equipment
    fitting heating housing ignition illumination inclination information instruction insulation
    lighting location notification organisation organization payment permission pollution position
    pressure procedure radiation recording requirement resistance resolution setting signal
    signature steering suspension terminal transaction transmission utilisation ventilation
    vibration warning wiring
    """,
    """
    abdeckung abmessung abweichung anforderung anleitung anwendung auflösung auslastung auslenkung
    ausrüstung belastung beleuchtung berechtigung beschleunigung bestellung buchung dichtung
    dokumentation einrichtung einstellung federung halterung heizung information isolierung kennung
    konfiguration konzentration kühlung kupplung ladung leistung leitung lenkung lüftung meldung
    neigung öffnung organisation rechnung schaltung sicherung sitzung spannung steigung steuerung
    störung strahlung verbindung verkabelung verkleidung verriegelung verzögerung vorrichtung
    warnung wicklung zahlung zündung
    """,
)
POSITIONS = frozenset(
    "back bottom center centre front left lower middle rear right top upper".split()
)
STANDARDS = frozenset(
    """
    ANSI ARINC ASME ASTM BS CCSDS CENELEC CISPR DGUV DIN DNV ECE ECSS EN ETSI FIPS FMVSS IATF IEC
    IEEE ISA ISO ITU MIL NASA-STD NEMA NFPA NIST RFC RTCA SAE SUBSET Subset UIC UL UN UNECE VDA VDE
    VDI VDMA VDV
    """.split()
)
# Beside a slash or in brackets, they are part of a law's number: 2006/42/EG, (EU) 2019/2144.
LEGISLATORS = frozenset("EC EEC EG EU EWG".split())
# German texts give these English acronyms to German terms, which do not spell them.
BORROWED_ACRONYMS = {
    acronym: tuple(endings.split("|"))
    for acronym, endings in (
        pair.split(":")
        for pair in """
            ACC:abstandsregeltempomat|abstandsregelung API:programmierschnittstelle
            BCM:karosseriesteuergerät CPU:zentraleinheit|hauptprozessor DTC:fehlercode
            ECU:steuergerät|steuereinheit EV:elektrofahrzeug FMEA:einflussanalyse
            GUI:benutzeroberfläche|bedienoberfläche HMI:maschine-schnittstelle|bedienoberfläche
            HVAC:klimaanlage IMU:messeinheit LCD:flüssigkristallanzeige LED:leuchtdiode
            OBC:bordladegerät|bordlader OBU:fahrzeuggerät OEE:gesamtanlageneffektivität
            OEM:fahrzeughersteller|erstausrüster PCB:leiterplatte|platine PLC:steuerung
            RAM:arbeitsspeicher RBC:streckenzentrale RCD:schutzschalter|schutzeinrichtung
            ROM:festwertspeicher RTC:echtzeituhr SOC:ladezustand SoC:ladezustand
            SOH:gesundheitszustand|alterungszustand TCU:getriebesteuergerät
            UI:benutzerschnittstelle|benutzeroberfläche UPS:stromversorgung
            VIN:identifizierungsnummer|identifikationsnummer|fahrgestellnummer
        """.split()
    )
}


def _opposites(pairs: str) -> dict[str, set[str]]:
    opposites = defaultdict(set)
    for one, other in (pair.split(":") for pair in pairs.split()):
        opposites[one].add(other)
        opposites[other].add(one)
    return dict(opposites)


# Where a document has both of a pair before one noun, each makes a term of its own.
OPPOSITES: dict[Language, dict[str, set[str]]] = {
    "en": _opposites(
        """
        active:passive actual:desired analog:digital enabled:disabled first:second front:back
        front:rear high:low horizontal:vertical incoming:outgoing inner:outer input:output
        internal:external left:right long:short major:minor manual:automatic maximal:minimal
        maximum:minimum open:closed positive:negative primary:secondary read:write second:third
        source:destination start:end start:stop transmit:receive upper:lower
        large:small fast:slow coarse:fine clean:dirty local:global
        near:far thick:thin wide:narrow
        """
    ),
    "de": _opposites(
        """
        aktiv:passiv eingehend:ausgehend erst:zweit groß:klein hoh:niedrig kurz:lang maximal:minimal
        offen:geschlossen positiv:negativ zweit:dritt breit:schmal fein:grob kalt:warm
        lokal:global schnell:langsam
        """
    ),
}

# Written in capitals for emphasis or as values.
_EMPHASISED = "ok tbc tbd tbs true false null on off n/a"
_MODALS = " ".join(spellings(MODALS) - {"can"})
NO_ACRONYMS = _both(
    f"""
    {_EMPHASISED} {_MODALS} all and any are else end for if in is low new no nor not of only or red
    run set the then to up when xor yes
    """,
    f"""
    {_EMPHASISED} {_MODALS} an auf aus dann ein ist kein keine keinem keinen keiner nicht nur oder
    sonst und wenn wird zu
    """,
)
# In "the signal DS_FL" these say what the name is, not what it stands for.
KINDS_OF_IDENTIFIER = _both(
    """
    attribute boolean command constant field flag function information input message mode output
    parameter position signal state status variable
    """,
    """
    attribut ausgang ausgangssignal botschaft eingang eingangssignal funktion nachricht parameter
    signal status variable zustand
    """,
)
