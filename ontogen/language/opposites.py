"""Which verbs and states exclude each other."""

from functools import cache, lru_cache

from ontogen.language.senses import WordClass, sense
from ontogen.options import Language

Pole = tuple[str, bool]

# Each axis with its two ends. A word may lie on several; a plus joins a verb and its particle.
_AXES: dict[str, tuple[WordClass, WordClass]] = {
    "power": (
        WordClass(
            "on switch+on turn+on power+on power+up activate enable start energise energize run "
            "illuminate light light+up resume continue operate",
            "an ein aktiv aktivieren starten laufen leuchten fortsetzen betreiben bestromen",
        ),
        WordClass(
            "off switch+off turn+off power+off power+down shut+down shut+off cut+off cut "
            "deactivate inactive disable stop de-energise de-energize extinguish suspend abort "
            "cancel interrupt terminate inhibit suppress pause",
            "aus inaktiv deaktivieren stoppen erlöschen abbrechen unterbrechen beenden abstellen "
            "unterdrücken stillsetzen sperren",
        ),
    ),
    "permission": (
        WordClass(
            "allow enable accept grant authorise authorize available unblock",
            "erlauben zulassen zulässig freigeben ermöglichen annehmen akzeptieren gewähren "
            "verfügbar entsperren freischalten",
        ),
        WordClass(
            "prohibit forbid prevent disable reject refuse deny block ignore discard disallow "
            "unavailable suppress",
            "verbieten unzulässig sperren verhindern ablehnen verweigern abweisen zurückweisen "
            "verwerfen ignorieren blockieren untersagen",
        ),
    ),
    "opening": (
        WordClass("open", "öffnen offen auffahren"),
        WordClass("close shut", "schließen zufahren"),
    ),
    "lock": (
        WordClass("lock latch", "verriegeln sperren abschließen versperren"),
        WordClass("unlock unlatch release", "entriegeln entsperren aufschließen freigeben"),
    ),
    "grip": (
        WordClass(
            "apply engage press tighten", "anlegen anziehen drücken einlegen spannen einrücken"
        ),
        WordClass("release disengage loosen", "lösen loslassen entspannen ausrücken"),
    ),
    "height": (
        WordClass("raise lift move+up up upwards", "heben anheben hochfahren oben aufwärts"),
        WordClass("lower move+down down downwards", "senken absenken herunterfahren unten abwärts"),
    ),
    "amount": (
        WordClass(
            "increase raise increment accelerate", "erhöhen vergrößern anheben beschleunigen"
        ),
        WordClass(
            "decrease reduce lower decrement decelerate",
            "verringern reduzieren verkleinern senken absenken vermindern",
        ),
    ),
    "comparison": (WordClass("more", "mehr"), WordClass("less fewer", "weniger")),
    "reach": (
        WordClass("extend deploy unfold fold+out", "ausfahren ausklappen"),
        WordClass("retract stow fold fold+in", "einfahren einklappen anklappen"),
    ),
    "sight": (
        WordClass("display issue visible", "anzeigen ausgeben einblenden sichtbar"),
        WordClass("hide invisible blank suppress", "ausblenden verbergen unsichtbar unterdrücken"),
    ),
    "keeping": (
        WordClass("store retain keep preserve", "speichern behalten beibehalten aufbewahren"),
        WordClass("delete discard clear", "löschen verwerfen"),
    ),
    "connection": (
        WordClass("connect couple", "verbinden anschließen kuppeln"),
        WordClass("disconnect decouple uncouple isolate", "trennen entkuppeln"),
    ),
    "sound": (
        WordClass("sound unmute", "ertönen"),
        WordClass("mute silence silent", "stummschalten stumm"),
    ),
    "flag": (
        WordClass("true set", "wahr true setzen"),
        WordClass("false reset clear", "falsch false zurücksetzen löschen"),
    ),
    "motion": (
        WordClass("move drive", "fahren bewegen"),
        WordClass(
            "stop stationary standstill park", "stoppen stehen stillstand stillstehen parken"
        ),
    ),
    "presence": (WordClass("present", "vorhanden"), WordClass("absent missing", "fehlen")),
    "validity": (
        WordClass("valid correct", "gültig korrekt"),
        WordClass("invalid incorrect wrong", "ungültig falsch"),
    ),
    "outcome": (
        WordClass("succeed successful pass", "erfolgreich gelingen"),
        WordClass("fail unsuccessful", "fehlschlagen scheitern"),
    ),
    "level": (WordClass("high full", "hoch voll"), WordClass("low empty", "niedrig leer")),
    "daylight": (
        WordClass("day daytime bright", "tag tagsüber hell"),
        WordClass("night dark darkness", "nacht nachts dunkel dunkelheit"),
    ),
    "direction": (
        WordClass("forward", "vorwärts vorn vorne"),
        WordClass("backward", "rückwärts hinten"),
    ),
}
# The prefixes that do and undo a verb which no axis lists. A hyphen stands for none.
_PREFIXES = WordClass(
    "-:un -:dis -:de en:de", "-:ent -:de -:un ver:ent ein:aus an:ab auf:ab an:aus"
)
_NO_PREFIX = WordClass("display discover design detail depress deliver", "entfernen entnehmen")
_OPPOSITE_PARTICLES = {
    "on": ("on", True),
    "off": ("on", False),
    "up": ("up", True),
    "down": ("up", False),
    "in": ("in", True),
    "out": ("in", False),
}
_SHORTEST_ROOT = 4


def are_opposites(one: str, other: str, language: Language) -> bool:
    return any((axis, not end) in poles(other, language) for axis, end in poles(one, language))


def listed_poles(word: str, language: Language) -> tuple[Pole, ...]:
    """The axes that list a sense."""
    return _listed(language).get(word, ())


@lru_cache(maxsize=1 << 14)
def poles(verb: str, language: Language) -> tuple[Pole, ...]:
    """Any verb lies on an axis of its own, and its prefix or particle may place it on another."""
    if listed := listed_poles(verb, language):
        return listed
    root, _, particle = verb.partition(" ")
    if particle in _OPPOSITE_PARTICLES:
        axis, end = _OPPOSITE_PARTICLES[particle]
        return ((f"{root} {axis}", end),)
    found = [(verb, True)]
    if verb not in _NO_PREFIX.senses(language):
        for pair in getattr(_PREFIXES, language).split():
            doing, undoing = pair.strip("-").split(":")
            if verb.startswith(undoing) and len(verb) - len(undoing) >= _SHORTEST_ROOT:
                found.append((doing + verb.removeprefix(undoing), False))
    return tuple(found)


@cache
def _listed(language: Language) -> dict[str, tuple[Pole, ...]]:
    found: dict[str, dict[Pole, None]] = {}
    for axis, ends in _AXES.items():
        for words, end in zip(ends, (True, False), strict=True):
            for word in getattr(words, language).split():
                found.setdefault(sense(word, language), {})[axis, end] = None
    return {word: tuple(places) for word, places in found.items()}
