"""The words that compare, set and time."""

from ontogen.extractors.parts.model import Operator, Role
from ontogen.language.phrases import Phrases, keys, phrases
from ontogen.language.quantities import WORKING_TIMES


def _than(adjectives: str, than: str, prefixes: tuple[str, ...] = ("",)) -> str:
    return "".join(f"{p} {word} {than}, " for word in adjectives.split() for p in prefixes)


_MORE_EN = (
    "more greater higher larger bigger longer faster later older hotter heavier wider "
    "further farther deeper thicker warmer stronger brighter louder"
)
_LESS_EN = (
    "less fewer lower smaller shorter slower earlier colder lighter narrower closer "
    "thinner cooler nearer sooner quieter"
)
_MORE_DE = (
    "mehr größer stärker höher länger schneller später älter wärmer schwerer breiter weiter "
    "lauter heißer dicker heller steiler"
)
_LESS_DE = (
    "weniger kleiner niedriger geringer kürzer langsamer früher kälter leichter tiefer näher "
    "leiser kühler dünner schmaler enger schwächer dunkler jünger"
)
COMPARATIVES: dict[str, Operator] = {
    **dict.fromkeys(keys(en=_MORE_EN, de=_MORE_DE), ">"),
    **dict.fromkeys(keys(en=_LESS_EN, de=_LESS_DE), "<"),
}
THAN = keys(en="than then", de="als")
BETTER = phrases(
    en="better than, no worse than, or better", de="besser als, nicht schlechter als, oder besser"
)
SMALLER_IS_BETTER = tuple(
    "accuracy accurate precision resolution uncertainty error genauigkeit auflösung".split()
)

OPERATORS = Phrases[Operator]({
    ">": (
        _than(_MORE_EN, "than") + ">, above, over, beyond, in excess of, "
        "exceed, exceeds, exceeded, exceeding",
        _than(_MORE_DE, "als") + ">, größer, über, oberhalb, oberhalb von",
    ),
    "<": (
        _than(_LESS_EN, "than") + "<, below, under",
        _than(_LESS_DE, "als") + "<, kleiner, unter, unterhalb, unterhalb von, vor ablauf von",
    ),
    ">=": (
        _than(_LESS_EN, "than", ("no", "not")) + _than(_MORE_EN, "than or equal to")
        + _than(_MORE_EN, "than", ("equal to or",)) + _than(_MORE_EN, "or equal to")
        + "greater-than-or-equal-to, "
        + ">=, ≥, =>, at least, at or above, equal to or above, a minimum of, minimum of, "
        "minimum, min ., min, at minimum, not below, reaches or exceeds, equals or exceeds, "
        "as low as, as small as, as close as, as little as, down to, "
        "meet or exceed, meets or exceeds, equal or exceed",
        _than(_LESS_DE, "als", ("nicht",)) + ">=, ≥, mindestens, wenigstens, zumindest, minimal, "
        "min ., mind ., ab, frühestens, größer gleich, größer oder gleich, gleich oder größer als, "
        "größer als oder gleich, nicht unter",
    ),
    "<=": (
        _than(_MORE_EN, "than", ("no", "not")) + _than(_LESS_EN, "than or equal to")
        + _than(_LESS_EN, "than", ("equal to or",)) + _than(_LESS_EN, "or equal to")
        + "less-than-or-equal-to, "
        + "<=, ≤, at most, at or below, equal to or below, up to, a maximum of, maximum of, "
        "maximum, max ., at maximum, within, not above, not exceeding, not to exceed, "
        "to not exceed, without exceeding, max, as high as, as many as, as much as, as large as",
        _than(_MORE_DE, "als", ("nicht",)) + "<=, ≤, höchstens, maximal, max ., bis zu, bis, "
        "längstens, spätestens, bis maximal, bis höchstens, bis einschließlich, "
        "innerhalb, innerhalb von, binnen, kleiner gleich, "
        "kleiner oder gleich, gleich oder kleiner als, kleiner als oder gleich, nicht über",
    ),
    "=": ("=, ==, :=, equal to, equals, equal, exactly", "=, ==, :=, gleich, genau"),
    "!=": (
        "!=, <>, ≠, not equal to, unequal to, other than, different from, differs from",
        "!=, <>, ≠, ungleich, nicht gleich",
    ),
    "outside": ("outside, outside of, out of", "außerhalb, außerhalb von"),
})  # fmt: skip
# These are ordinary prepositions too, so they compare only measures: "über zwei Leitungen".
WEAK = keys(
    en="over under within beyond above below outside out",
    de="über unter ab bis innerhalb außerhalb oberhalb unterhalb",
)
# These compare before any noun that has a value: "ab einer Befüllung von 90 %".
SCALAR = keys(en="above below beyond", de="ab oberhalb unterhalb")
# "Under" says "at" with these.
APPLIED_ENDINGS = ("angle", "load", "force", "winkel", "last", "belastung", "kraft")
DESCRIBING = keys(en="with for", de="mit für")
AFTER_VALUE = Phrases[Operator]({
    ">=": (
        "or more, or greater, or higher, or above, or longer, or faster, and above, minimum, "
        "min, ( min ), ( min . ), ( minimum ), at least, at minimum, at a minimum, as a minimum",
        "oder mehr, und mehr, oder höher, oder größer, oder länger, oder darüber, "
        "erreicht oder überschreitet, erreicht oder übersteigt, erreicht oder überschritten",
    ),
    "<=": (
        "or less, or fewer, or lower, or below, or shorter, and below, maximum, at the latest, "
        "at most, max, ( max ), ( max . ), ( maximum ), at maximum, at a maximum, as a maximum",
        "oder weniger, und weniger, oder niedriger, oder kleiner, oder darunter, "
        "erreicht oder unterschreitet, erreicht oder unterschritten",
    ),
})  # fmt: skip
# Verbs that compare their subject with a value anywhere in the clause, by how they begin.
COMPARING_VERBS: dict[str, Operator] = {
    "exceed": ">", "undercut": "<", "reach": "=", "equal": "=", "amount": "=", "leave": "outside",
    "überschr": ">", "überstei": ">", "unterschr": "<", "erreich": "=", "beträg": "=",
    "betrag": "=", "verlass": "outside",
}  # fmt: skip
# "Nicht über- und nicht unterschreiten"
CLIPPED: dict[str, Operator] = {"über-": ">", "unter-": "<"}
# With these it is the subject that has the value.
MEASURING_VERBS = keys(
    en="be remain stay fall drop rise lie range go become get keep maintain hold weigh measure "
    "vary increase decrease",
    de="sein liegen bleiben sinken fallen steigen halten wiegen absinken abfallen ansteigen",
)
# With these it is the object.
HOLDING_VERBS = keys(en="keep maintain hold", de="halten")
# With these "from 12 V to 9 V" is no range.
MOVING_VERBS = keys(en="fall drop rise", de="sinken fallen steigen absinken abfallen ansteigen")
# These rule out what they govern.
AVERTING_VERBS = keys(en="prevent avoid preclude", de="verhindern vermeiden ausschließen")
# After these a bare count is demanded: "shall have two brakes".
HAVING_VERBS = keys(
    en="have contain include comprise consist provide support equip fit maintain accommodate",
    de="haben enthalten umfassen besitzen verfügen bestehen aufweisen ausrüsten ausstatten",
)
EXISTING = keys(en="there", de="vorhanden")
BEFORE_PARTS = keys(en="with of", de="mit aus über")
BEFORE_KNOWN = keys(
    en="these those all following both any between",
    de="diese alle allen folgende folgenden zwischen der die den",
)
# These bound the noun that they start or stand before: "a maximum speed of", "die Mindestlänge".
BOUNDS: dict[str, Operator] = {
    "maxim": "<=", "höchst": "<=", "hoechst": "<=", "minim": ">=", "mindest": ">=",
}  # fmt: skip
INVERSE: dict[Operator, Operator] = {
    "<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<=",
    "between": "outside", "outside": "between", "one of": "!=",
}  # fmt: skip
MIRRORED: dict[Operator, Operator] = {"<": ">", "<=": ">=", ">=": "<=", ">": "<"}
# With these a value is a difference: "rises by 5 K", "5 K above the set point".
BEFORE_DIFFERENCE = keys(en="by", de="um")
AFTER_DIFFERENCE = keys(en="above below over under", de="über unter oberhalb unterhalb")
DIFFERING_VERBS = keys(en="deviate differ", de="abweichen")
DIFFERENCE_ENDINGS = tuple(
    "difference rise increase drop change deviation variation error accuracy tolerance hysteresis "
    "uncertainty precision resolution differenz unterschied anstieg erhöhung abfall änderung "
    "abweichung schwankung genauigkeit toleranz hysterese auflösung".split()
)

# These may stand between an operator and its value.
FILLERS = phrases(
    en="about, approximately, approx ., around, roughly, typically, nominally, ca ., ~, only, "
    "a, an, the, any, the last, the first, the next, the past, a total of, a further, another, "
    "the other, the value, value, range",
    de="ca ., circa, etwa, ungefähr, rund, ~, nur, noch, jeweils, je, insgesamt, den wert, "
    "jedoch, aber, "
    "dem wert, weitere, weiterer, weiteren, die letzten, der letzten, den letzten, die ersten, "
    "der ersten, den ersten",
)
# After or before these a number means something else than itself: "from 5 V", "5 V or so".
UNSURE_BEFORE = keys(
    en="to from than then as between until / × x", de="bis von als zwischen ab / × x"
)
UNSURE_AFTER = keys(en="/ +", de="/ +")
FRACTIONS = keys(
    en="half third thirds quarter quarters fifth fifths tenth tenths",
    de="hälfte drittel viertel fünftel sechstel achtel zehntel",
)
OUT_OF = phrases(en="in, out of", de="von, aus")
MULTIPLYING = keys(en="x", de="x")
EXAMPLES = phrases(
    en="( i.e, ( i.e ., e.g, e.g ., eg, for example, for instance, such as",
    de="( d.h ., ( d . h ., z.b, z.b ., z . b ., bspw ., beispielsweise, zum beispiel",
)
# Nouns that the general concepts do not list as quantities or times.
MORE_QUANTITIES = keys(
    en="number value limit threshold area volume error uncertainty variation coverage drop rise "
    "increase change usage fraction share",
    de="zahl wert grenze schwelle fläche volumen leistung druck kraft abweichung verzögerung",
)
MORE_TIMES = keys(en="time life timer deadline window", de="zeit timer laufzeit")
# These name a place on the subject's scale, and no quantity of their own.
SCALES = keys(en="range value limit threshold", de="bereich bereichs wert grenze schwelle")
SCALE_ENDINGS = tuple(
    "range band window limit threshold value bereich bereichs fenster grenze schwelle wert "
    "maß".split()
)
ADVERBIAL = keys(de="mehr weniger nicht mindestens wenigstens höchstens maximal um")
OF_VALUE = keys(en="of", de="von")

TIMES = Phrases[Role]({
    "hasDeadline": (
        "within, in, later than",
        "innerhalb, innerhalb von, binnen, in, spätestens, später als, vor ablauf von",
    ),
    "hasDuration": ("for, during, longer than", "für, seit, während, länger als"),
    "hasDelay": (
        "after, a delay of, earlier than",
        "nach, ablauf, ablauf von, einer verzögerung von, frühestens, früher als",
    ),
    "hasPeriod": (
        "every, each, once, once per, once every, with a period of, at intervals of, "
        "at an interval of, in intervals of, once a, cycle time of",
        "alle, jede, jeden, einmal pro, einmal je, im abstand von, in abständen von, "
        "in zeitabständen von, "
        "einmal im, im takt von, "
        "periode von, zykluszeit von",
    ),
})  # fmt: skip
TIMES_AFTER_VALUE = Phrases[Role]({
    "hasDelay": ("after, later, following, from, past", "nach, nachdem, ; nachdem, später"),
    "hasDuration": ("long", "lang"),
})  # fmt: skip

AHEAD = phrases(
    en="before, prior to, ahead, in advance, earlier",
    de="vor, bevor, ; bevor, vorher, zuvor, im voraus",
)
LATEST = keys(en="latest", de="spätestens")
DATING = keys(en="later earlier", de="spätestens frühestens später früher")
THROUGHOUT = keys(en="over", de="über")
WITHIN = keys(en="within", de="innerhalb")
# These nouns add nothing to their time: "for a period of 5 s".
SPANS = keys(en="period periods duration time interval", de="dauer zeit zeitraum zeitspanne")
# With these, "5 Jahre nach der Prüfung" says how long.
RETAINING = tuple("retain kept aufbewahr aufzubewahr".split())
AGED = keys(en="old older", de="alt älter")
OCCASIONS = keys(en="during upon case", de="während bei")
THAT = keys(en="that", de="dass daß")
COUNTED_TIMES = ("cycle", "cycles", "zyklen", "Zyklen", *WORKING_TIMES)

TIMES_COUNTED = ("times", "Mal", "mal")
PER = keys(en="per", de="pro je")

TO = keys(en="to", de="auf")
UP_TO = keys(en="to", de="bis")
AT = TO | keys(en="at", de="bei")
BACK = keys(en="back down up")
# The other setting verbs move things too, so only a number or a constant after "to" is a value.
SETTING_TO_ANYTHING = keys(en="set reset limit", de="setzen zurücksetzen begrenzen")
# After these operators a noun phrase is a quantity: "is lower than the limit".
BEFORE_QUANTITY = keys(
    en="than to above below greater-than-or-equal-to less-than-or-equal-to",
    de="als gleich ungleich",
)
ARITHMETIC = keys(en="+ - − * × / plus minus", de="+ - − * × / plus minus")
# These bound each of the values that follow: "at least 2 m wide and 3 m high".
SPREADING = phrases(
    en="at least, at most", de="mindestens, höchstens, wenigstens, maximal, längstens"
)
LINKING_VERBS = keys(en="become remain", de="stehen bleiben")
STILL = keys(en="still already currently switched turned longer", de="noch bereits schon mehr")
SETTING_VERBS: dict[str, Operator] = {
    **dict.fromkeys(
        keys(
            en="set reset change switch turn adjust reduce increase raise lower dim initialize "
            "transition initialise update default restore move drive regulate configure "
            "force bring",
            de="setzen zurücksetzen stellen einstellen ändern schalten umschalten reduzieren "
            "erhöhen senken absenken anheben dimmen initialisieren regeln verringern "
            "fahren wechseln",
        ),
        "=",
    ),
    **dict.fromkeys(
        keys(en="limit restrict cap", de="begrenzen beschränken limitieren drosseln"), "<="
    ),
}
# "Is in position Auto" gives the state that follows.
IN_STATE = phrases(
    en="in position, in the position, in state, in the state, in mode, in the mode, position, "
    "the position, state, the state, mode, the value, value",
    de="in stellung, in der stellung, in position, in der position, im zustand, im modus, "
    "den wert, den zustand, stellung",
)
STATES = keys(
    en="on off true false open closed active inactive enabled disabled locked unlocked valid "
    "invalid high low full empty available unavailable activated deactivated engaged present "
    "absent connected disconnected",
    de="an aus ein wahr falsch offen geöffnet geschlossen aktiv inaktiv aktiviert deaktiviert "
    "eingeschaltet ausgeschaltet verriegelt entriegelt gültig ungültig voll leer verfügbar "
    "gesperrt freigegeben true false",
)
