"""The words that introduce a condition, and the signs that they do not."""

from ontogen.extractors.parts.model import Meaning
from ontogen.language.phrases import Phrases, keys, phrases

NEGATING: frozenset[Meaning] = frozenset({"unless", "until", "before"})

BEFORE_CLAUSE = Phrases[Meaning]({
    "if": (
        "if and when, if, when, whenever, where, wherever, once, as soon as, "
        "provided that, provided, providing that, assuming that, assuming, given that, "
        "given, on condition that, "
        "on the condition that, in case, in case that, in the case, in the case that, "
        "in the case where, in the case when, in cases where, in case where, in the event, "
        "in the event that, each time, every time, any time, anytime, "
        "under the following conditions, under any of the following conditions, "
        "in the following cases, in any of the following cases, in one of the following cases",
        "wenn, falls, sobald, sofern, soweit, sooft, immer wenn, für den fall dass, im fall dass, "
        "für den fall ; dass, im fall ; dass, im falle ; dass, vorausgesetzt ; dass, "
        "vorausgesetzt dass, vorausgesetzt ;, "
        " unter der bedingung ; dass, unter der voraussetzung ; dass, "
        "unter folgenden bedingungen, unter den folgenden bedingungen, in folgenden fällen, "
        "in den folgenden fällen, in einem der folgenden fälle",
    ),
    "only if": ("if and only if, iff, when and only when", ""),
    "while": (
        "while, whilst, as long as, so long as, for as long as",
        "solange, während",
    ),
    "after": ("after", "nachdem"),
    "before": ("before", "bevor, ehe"),
    "until": ("until, till, until such time as, until such times as", "bis, solange bis"),
    "unless": (
        "unless, except when, except if, except where, except while, but not if, but not when, "
        "but not while",
        "außer, außer ;, außer wenn, außer ; wenn, ausgenommen wenn, "
        "es sei denn, es sei denn ; dass, es sei denn ; daß, "
        "aber nicht wenn, aber nicht ; wenn, jedoch nicht ; wenn",
    ),
})  # fmt: skip

# These state a condition with any noun.
BEFORE_NOUN = Phrases[Meaning]({
    "if": (
        "upon, in case of, in the case of, in cases of, in the event of, in event of",
        "im fall, im falle, im fall von, im falle von, für den fall",
    ),
    "while": ("during", "während"),
    "after": ("after", ""),
    "before": ("before, prior to", ""),
    "until": ("until", ""),
    "unless": (
        "except during, except in case of, except in the case of",
        "außer im fall, außer während",
    ),
})  # fmt: skip

# These state one only with an event or a state: "bei Unterspannung", but not "bei Anhängern".
BEFORE_EVENT = Phrases[Meaning]({
    "if": ("on, at, with, following", "bei, beim, mit, auf"),
    "while": ("in", "im, in"),
    "after": ("", "nach"),
    "before": ("", "vor"),
    "until": ("", "bis zum, bis zur"),
    "unless": (
        "without, except in, except on, except at",
        "ohne, außer bei, außer beim, außer im, außer in",
    ),
})  # fmt: skip
# These do so only at the start of a sentence.
LEADING_ONLY = keys(en="with without following in given assuming", de="mit ohne im in")
ALWAYS_LEADING = keys(en="following")
# These do so only before a denial: "Without a key, the engine shall not start".
LACKING = keys(en="without", de="ohne")
# "Auf" states one only with these.
REQUESTS = keys(de="anforderung anfrage befehl verlangen wunsch knopfdruck tastendruck")
# These need a state, since with an event they tell a place or a means.
STATES_ONLY = keys(en="in with", de="im in mit")
# "Above 50 km/h, ..." keeps its first word, which is the operator.
THRESHOLDS = keys(en="above below", de="ab oberhalb unterhalb über unter")
# A sentence that opens with one of these is a condition with its verb first.
INVERTED = keys(en="should were had")
# These are other things too, so a whole clause must follow them.
NEED_CLAUSE = keys(
    en="provided given assuming each every any after before until till",
    de="während bis außer",
)
# These start a further precondition inside another. "After" and "until" only date a verb there.
NESTING: frozenset[Meaning] = frozenset({"if", "only if", "while", "unless"})

CASES = keys(
    en="if when whenever once until unless while otherwise", de="wenn falls sobald solange sofern"
)
# Without a verb of their own, these leave a way out and state no condition: "where possible".
ESCAPES = keys(
    en="possible necessary applicable appropriate feasible practicable practical needed required "
    "desired relevant reasonable otherwise any",
    de="möglich nötig notwendig erforderlich sinnvoll zutreffend machbar anwendbar gewünscht "
    "angemessen anders abweichend bedarf",
)
BEFORE_ESCAPE = keys(
    en="not and or as deemed considered so", de="nicht und oder wie als immer irgend ausdrücklich"
)
ESCAPE_CUES = keys(
    en="if when whenever where wherever unless as except",
    de="wenn falls sofern soweit wo bei",
)
BEFORE_BARE_TIME = keys(en="delay maximum", de="ablauf")
REFERRING = keys(en="see cf ref refer", de="siehe vgl s")
ONLY = keys(en="only", de="nur erst ausschließlich")
# A concession or a likeness: the statement holds whether or not the rest does.
NOT_AFTER = phrases(
    en="even, especially, as, than, e.g ., such as, for example",
    de="auch, selbst, sogar, als, wie, je, z.b ., z . b ., zum beispiel, insbesondere",
)
CONCEDING = phrases(de="auch dann, selbst dann, sogar dann")
NOT_CUES = phrases(
    en="after that, after which, before which, during which, upon which, until then, "
    "once per, once every, once each, once more, once again, "
    "as long as possible, as soon as possible, as long as necessary, "
    "once in, once for, once and, once or, when and where, when and how, where and when, "
    "when and from, when and by, when and why, before and after, while also, while still, "
    "while maintaining, while keeping, while ensuring, while preserving, while retaining, "
    "while allowing, while providing, while meeting, while minimizing, while minimising",
    de="nach wie vor, nach maßgabe, nach möglichkeit, nach außen, nach innen, vor allem, "
    "vor und nach, bei denen, bei weitem, bis zu",
)
# "Check if" asks, but "is checked if" does not.
ASKING = keys(
    en="check verify determine test see ask know decide indicate show detect evaluate assess "
    "identify specify define record tell confirm establish state choose select query "
    "predict note describe understand learn examine investigate"
)
BEFORE_QUESTION = phrases(
    en="of, about, from, as to, find out, the time, the date, the moment, and time"
)
QUESTION_WORDS = keys(en="whether how what why")
ASKING_SOMEONE = keys(en="ask")
GOVERNING_UPON = keys(
    en="agree base depend dependent rely act call build draw impose decide impact effect "
    "contingent insist touch operate"
)

# "Nach" says "for" or "by" with the verbs that start like this.
GOVERNING_NACH = tuple("such gesucht sortier filter gefilter gefragt gegliedert bemess".split())
# "During the whole mission" rules nothing out.
WHOLE = keys(en="all whole entire full", de="aller gesamten ganzen")
# Kinds of general concept with which "after" says where.
PLACES = frozenset("Component Device Document Place Rule Structure Way".split())

EVENTS = keys(
    en="loss receipt reception completion detection failure request demand expiry expiration "
    "timeout time-out startup start-up power-up power-on power-down power-off shutdown reset "
    "restart entry exit arrival activation deactivation initialization initialisation "
    "termination occurrence error success release wake-up wakeup boot login logout collision "
    "confirmation command overflow",
)
# Kinds of general concept that are no occasion, however their name ends.
THINGS = frozenset(
    "Component Container Data Device Document Facility Format Machine Material Method Organisation "
    "Person Place Protocol Role Rule Software Structure System Tool Vehicle Way".split()
)
EVENT_ENDINGS = {
    "de": tuple(
        "ung ungen fall fällen fehler fehlern ablauf anlauf eingang empfang erhalt verlust bruch "
        "schluss start stopp halt ende beginn wechsel druck bedarf verdacht eintritt austritt "
        "zugriff angriff versuch versuchen reset timeout alarm brand crash aufprall kollision "
        "problem problemen defekt ausbau einbau tausch gefahr mangel mängeln anfrage "
        "abfrage eingabe freigabe "
        "klick nahme fahrt aufruf vorgang tion update rückkehr wiederkehr anstieg einsatz".split()
    ),
}
STATE_ENDINGS = {
    "en": tuple(
        "mode state standstill undervoltage overvoltage subvoltage overload overcurrent "
        "overtemperature darkness emergency absence presence".split()
    ),
    "de": tuple(
        "modus zustand betrieb stillstand unterspannung überspannung überlast überstrom "
        "übertemperatur dunkelheit regen tag nacht frost nässe nebel notfall fehlerfall störfall "
        "brandfall gefahrenfall crashfall störungsfall verhältnissen umständen".split()
    ),
}
# Things, documents and the engineers' own work, whose names end like events.
THING_ENDINGS = {
    "de": tuple(
        "richtung richtungen ausführung ausführungen anwendung anwendungen verwaltung anschluss "
        "bestimmungen organisation auslegung planung entwicklung bemessung berechnung gestaltung "
        "umsetzung bewertung dimensionierung festlegung beschaffung aufkommen vorhaben vorgehen "
        "ermittlung beurteilung ermessen wissen auswahl erstellung".split()
    ),
}
