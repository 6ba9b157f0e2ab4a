"""The words that compare, set and time."""

from ontogen.extractors.parts.model import Operator, Role
from ontogen.language.phrases import Phrases, keys, phrases
from ontogen.language.quantities import WORKING_TIMES


def _than(adjectives: str, than: str, prefixes: tuple[str, ...] = ("",)) -> str:
    return "".join(f"{p} {word} {than}, " for word in adjectives.split() for p in prefixes)


_MORE_EN = "more greater higher larger bigger longer faster later older hotter heavier wider"
_LESS_EN = "less fewer lower smaller shorter slower earlier colder lighter narrower closer"
_MORE_DE = "mehr größer grösser höher länger schneller später älter wärmer schwerer breiter weiter"
_LESS_DE = "weniger kleiner niedriger geringer kürzer langsamer früher kälter leichter tiefer"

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
        "minimum, min ., at minimum, not below, reaches or exceeds, equals or exceeds, "
        "meet or exceed, equal or exceed",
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
        "without exceeding",
        _than(_MORE_DE, "als", ("nicht",)) + "<=, ≤, höchstens, maximal, max ., bis zu, bis, "
        "längstens, spätestens, innerhalb, innerhalb von, binnen, kleiner gleich, "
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
WEAK_OPERATORS = keys(
    en="over under within beyond above below outside out",
    de="über unter ab bis innerhalb außerhalb oberhalb unterhalb",
)
AFTER_VALUE = Phrases[Operator]({
    ">=": (
        "or more, or greater, or higher, or above, or longer, or faster, and above, minimum, "
        "min, ( min ), ( min . ), ( minimum )",
        "oder mehr, und mehr, oder höher, oder größer, oder länger, oder darüber, "
        "erreicht oder überschreitet, erreicht oder übersteigt, erreicht oder überschritten",
    ),
    "<=": (
        "or less, or fewer, or lower, or below, or shorter, and below, maximum, at the latest, "
        "at most, max, ( max ), ( max . ), ( maximum )",
        "oder weniger, und weniger, oder niedriger, oder kleiner, oder darunter, "
        "erreicht oder unterschreitet, erreicht oder unterschritten",
    ),
})  # fmt: skip
# Verbs that compare their subject with a value anywhere in the clause, by how they begin.
COMPARING_VERBS: dict[str, Operator] = {
    "exceed": ">", "reach": "=", "equal": "=", "amount": "=", "leave": "outside",
    "überschr": ">", "überstei": ">", "unterschr": "<", "erreich": "=", "beträg": "=",
    "betrag": "=", "verlass": "outside",
}  # fmt: skip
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
LASTING_VERBS = keys(en="take last persist", de="dauern andauern anhalten")
# "The maximum speed is 80 km/h" names a quantity, but "a maximum speed of 80 km/h" bounds one.
BOUNDS: dict[str, Operator] = {"maximum": "<=", "minimum": ">="}
INVERSE: dict[Operator, Operator] = {
    "<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<=",
    "between": "outside", "outside": "between", "one of": "!=",
}  # fmt: skip
MIRRORED: dict[Operator, Operator] = {"<": ">", "<=": ">=", ">=": "<=", ">": "<"}
# With these a value is a difference: "rises by 5 K", "5 K above the set point".
BEFORE_DIFFERENCE = keys(en="by", de="um")
AFTER_DIFFERENCE = keys(
    en="above below over under higher lower faster slower",
    de="über unter oberhalb unterhalb höher niedriger schneller langsamer",
)

# These may stand between an operator and its value.
FILLERS = phrases(
    en="about, approximately, approx ., around, roughly, ca ., ~, only, the range, the range of, "
    "a range of, range, a threshold of, the threshold of, a value of, the value of, the value, "
    "value, a limit of, the limit of, a period of, a duration of, a total of, a further, another, "
    "intervals of, an interval of",
    de="ca ., circa, etwa, ungefähr, rund, ~, nur, noch, jeweils, je, insgesamt, den wert, "
    "den wert von, einen wert von, dem wert, die schwelle von, den schwellwert von, "
    "das maß von, die grenze von, "
    "den grenzwert von, des bereichs, des bereichs von, dem bereich von, eine dauer von, "
    "die dauer von, einen zeitraum von, einer frist von, weitere",
)
RANGE_ENDINGS = ("range", "band", "window", "bereich", "fenster")
OF_VALUE = keys(en="of", de="von")

TIMES = Phrases[Role]({
    "hasDeadline": (
        "within, in, later than",
        "innerhalb, innerhalb von, binnen, in, spätestens, später als, vor ablauf von",
    ),
    "hasDuration": ("for, longer than", "für, seit, länger als"),
    "hasDelay": (
        "after, a delay of, earlier than",
        "nach, ablauf von, einer verzögerung von, frühestens, früher als",
    ),
    "hasPeriod": (
        "every, each, once, once per, once every, with a period of, at intervals of, "
        "at an interval of, cycle time of",
        "alle, jede, jeden, einmal pro, einmal je, im abstand von, im takt von, "
        "periode von, zykluszeit von",
    ),
})  # fmt: skip
TIMES_AFTER_VALUE = Phrases[Role]({
    "hasDelay": ("after, later", "nach, nachdem, ; nachdem, später"),
    "hasDuration": ("long", "lang"),
})  # fmt: skip

LATEST = keys(en="latest", de="spätestens")
COUNTED_TIMES = ("cycle", "cycles", "zyklen", "Zyklen", *WORKING_TIMES)

TIMES_COUNTED = ("times", "Mal", "mal")
PER = keys(en="per", de="pro je")

TO = keys(en="to", de="auf")
AT = TO | keys(en="at", de="bei")
# "Runs at 1500 rpm"
AT_RATE = keys(en="at", de="mit")
# The other setting verbs move things too, so only a number or a constant after "to" is a value.
SETTING_TO_ANYTHING = keys(en="set reset limit", de="setzen zurücksetzen begrenzen")
# After these operators a noun phrase is a quantity: "is lower than the limit".
BEFORE_QUANTITY = keys(
    en="than to above below greater-than-or-equal-to less-than-or-equal-to",
    de="als gleich ungleich",
)
ARITHMETIC = keys(en="+ - − * × / plus minus", de="+ - − * × / plus minus")
# These bound each of the values that follow: "at least 2 m wide and 3 m high".
SPREADING = phrases(en="at least, at most", de="mindestens, höchstens, wenigstens, maximal")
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
