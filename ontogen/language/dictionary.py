"""Which words a language has, and how common they are.

The entries are the morpheme tables of HanTa's models. Looking a word up there takes a
microsecond, where HanTa's own analysis takes half a millisecond.
"""

from dataclasses import dataclass
from functools import cache

from ontogen.language.general_ontology import general_concepts
from ontogen.options import Language

# A cost is a negative log probability: about 6 for the commonest nouns, 13 for the rarest.
UNKNOWN = 99.0
_RAREST = 14.0

_MODELS: dict[Language, str] = {"en": "morphmodel_en.pgz", "de": "morphmodel_ger.pgz"}
_NOUN_TAGS = {"en": ("NN", "NNst"), "de": ("NN",)}
_VERB_TAGS = {"en": ("VV",), "de": ("VV", "VVnp")}
_ADJECTIVE_TAGS = {"en": ("AJ",), "de": ("ADJ", "ADJ_INVAR")}

# The models come from newspapers and books, which rarely use these.
_TECHNICAL_COST = 9.0
_LISTED_COST = 11.5
_TECHNICAL_NOUNS = {
    "en": """
        actuator app backup bogie browser cache checksum config download email firewall firmware
        gateway internet laptop login logout lookup menu plugin proxy reset router setpoint setup
        shutdown smartphone startup throughput timeout timer timestamp update upload username
        watchdog web website workflow
    """,
    "de": """
        account achse adapter ader administrator aggregat akku akkumulator aktor aktuator
        algorithmus anode antenne app armatur attribut backup batterie bit blende bolzen browser
        buchse byte cache client cloud code container controller datei detektor dichtung diode
        display drossel dynamo dübel düse ebene elektrode emitter ereignis feder felge filter
        firewall firmware flansch frequenz gateway gebläse gehäuse gelenk generator gestell getriebe
        gleis gurt hardware hebel host hupe impuls index intervall kabel kathode keil kessel klappe
        klemme knoten kolben kompressor kondensator konfiguration kranz kupplung lager lampe lanze
        lappen laser leuchte litze log luke lüfter magnet marke matrix menü modul modus monitor
        motor muffe mutter nabe niete oszillator parameter passwort patch pedal pegel pin platine
        policy port profil protokoll proxy prozessor puffer pumpe rampe regler relais riemen rotor
        router röhre scanner scharnier schelle schnittstelle schranke schraube schütz sensor server
        sirene smartphone sockel software sonde spindel spule stator status stecker tank taste
        taster telegramm terminal thermostat thyristor timer token trafo transformator transistor
        treiber turbine update ventil ventilator walze wandler weiche welle weste wicklung
        zertifikat zyklus zylinder zähler
    """,
}


@dataclass(frozen=True)
class Dictionary:
    """Lower-case base forms with their costs. German verbs are stems, without the -en.

    `listed` are the general ontology's nouns. Unlike `nouns`, many of them are compounds.
    """

    nouns: dict[str, float]
    verbs: dict[str, float]
    adjectives: dict[str, float]
    names: dict[str, float]
    listed: frozenset[str]

    def __contains__(self, word: str) -> bool:
        return word in self.nouns or word in self.verbs or word in self.adjectives


@cache
def dictionary(language: Language) -> Dictionary:
    from HanTa.HanoverTagger import HanoverTagger

    model = HanoverTagger(_MODELS[language])

    def entries(tags: tuple[str, ...]) -> dict[str, float]:
        costs: dict[str, float] = {}
        for tag in tags:
            for word, log_probability in model.LP_m_t[model.tag2int[tag]].items():
                costs[word] = min(-log_probability, costs.get(word, UNKNOWN))
        return costs

    nouns = entries(_NOUN_TAGS[language])
    adjectives = entries(_ADJECTIVE_TAGS[language])
    if language == "en":
        # Words such as "warning" are no morphemes; the model has them among its whole words.
        tables = {model.tag2int["NN1"]: nouns, model.tag2int["AJ0"]: adjectives}
        for word, readings in model.cache.items():
            for tag, log_probability in readings if word.endswith("ing") else ():
                if tag in tables and -log_probability < _RAREST:
                    tables[tag].setdefault(word, -log_probability)
    for word in _TECHNICAL_NOUNS[language].split():
        nouns[word] = min(_TECHNICAL_COST, nouns.get(word, UNKNOWN))
    listed = frozenset(
        noun.lower()
        for concept in general_concepts().values()
        for noun in concept.nouns(language)
        if noun.isalpha() and noun[1:].islower()
    )
    verbs = entries(_VERB_TAGS[language])
    if language == "en":
        nouns = dict.fromkeys(sorted(listed.difference(verbs, adjectives)), _LISTED_COST) | nouns
    # The German corpus is older than the spelling reform: Anschluß, Prozeß.
    for word in [word for word in nouns if word.endswith("ß")]:
        if not word.endswith(("maß", "fuß", "stoß", "gruß", "spaß")):
            nouns[f"{word[:-1]}ss"] = nouns[word]
    return Dictionary(
        nouns,
        verbs,
        adjectives,
        entries(("NP" if language == "en" else "NE",)),
        listed,
    )
