"""Which verbs and states exclude each other."""

from functools import cache, lru_cache

from ontogen.options import Language
from ontogen.reports.check.words import tokens
from ontogen.reports.check.words.lists import Words

Pole = tuple[str, bool]

# Each axis with its two ends. A word may lie on several; a hyphen joins a verb and its particle.
AXES: dict[str, tuple[Words, Words]] = {
    "power": (
        Words(
            "on switch-on turn-on power-on power-up activate enable start energise energize run "
            "illuminate light light-up resume continue operate",
            "an ein aktiv aktivieren starten laufen leuchten fortsetzen betreiben bestromen",
        ),
        Words(
            "off switch-off turn-off power-off power-down shut-down shut-off cut-off cut "
            "deactivate inactive disable stop de-energise de-energize extinguish suspend abort "
            "cancel interrupt terminate inhibit suppress pause",
            "aus inaktiv deaktivieren stoppen erlöschen abbrechen unterbrechen beenden abstellen "
            "unterdrücken stillsetzen sperren",
        ),
    ),
    "permission": (
        Words(
            "allow enable accept grant authorise authorize available unblock",
            "erlauben zulassen zulässig freigeben ermöglichen annehmen akzeptieren gewähren "
            "verfügbar entsperren freischalten",
        ),
        Words(
            "prohibit forbid prevent disable reject refuse deny block ignore discard disallow "
            "unavailable suppress",
            "verbieten unzulässig sperren verhindern ablehnen verweigern abweisen zurückweisen "
            "verwerfen ignorieren blockieren untersagen",
        ),
    ),
    "opening": (Words("open", "öffnen offen auffahren"), Words("close shut", "schließen zufahren")),
    "lock": (
        Words("lock latch", "verriegeln sperren abschließen versperren"),
        Words("unlock unlatch release", "entriegeln entsperren aufschließen freigeben"),
    ),
    "grip": (
        Words("apply engage press tighten", "anlegen anziehen drücken einlegen spannen einrücken"),
        Words("release disengage loosen", "lösen loslassen entspannen ausrücken"),
    ),
    "height": (
        Words("raise lift move-up up upwards", "heben anheben hochfahren oben aufwärts"),
        Words("lower move-down down downwards", "senken absenken herunterfahren unten abwärts"),
    ),
    "amount": (
        Words("increase raise increment accelerate", "erhöhen vergrößern anheben beschleunigen"),
        Words(
            "decrease reduce lower decrement decelerate",
            "verringern reduzieren verkleinern senken absenken vermindern",
        ),
    ),
    "reach": (
        Words("extend deploy unfold fold-out", "ausfahren ausklappen"),
        Words("retract stow fold fold-in", "einfahren einklappen anklappen"),
    ),
    "sight": (
        Words("display issue visible", "anzeigen ausgeben einblenden sichtbar"),
        Words("hide invisible blank suppress", "ausblenden verbergen unsichtbar unterdrücken"),
    ),
    "keeping": (
        Words("store retain keep preserve", "speichern behalten beibehalten aufbewahren"),
        Words("delete discard clear", "löschen verwerfen"),
    ),
    "connection": (
        Words("connect couple", "verbinden anschließen kuppeln"),
        Words("disconnect decouple uncouple isolate", "trennen entkuppeln"),
    ),
    "sound": (
        Words("sound unmute", "ertönen"),
        Words("mute silence silent", "stummschalten stumm"),
    ),
    "flag": (
        Words("true set", "wahr true setzen"),
        Words("false reset clear", "falsch false zurücksetzen löschen"),
    ),
    "motion": (
        Words("move drive", "fahren bewegen"),
        Words("stop stationary standstill park", "stoppen stehen stillstand stillstehen parken"),
    ),
    "presence": (Words("present", "vorhanden"), Words("absent missing", "fehlen")),
    "validity": (
        Words("valid correct", "gültig korrekt"),
        Words("invalid incorrect wrong", "ungültig falsch"),
    ),
    "outcome": (
        Words("succeed successful pass", "erfolgreich gelingen"),
        Words("fail unsuccessful", "fehlschlagen scheitern"),
    ),
    "level": (Words("high full", "hoch voll"), Words("low empty", "niedrig leer")),
    "daylight": (
        Words("day daytime bright", "tag tagsüber hell"),
        Words("night dark darkness", "nacht nachts dunkel dunkelheit"),
    ),
    "direction": (
        Words("forward", "vorwärts vorn vorne"),
        Words("backward", "rückwärts hinten"),
    ),
}
COLOURS = Words(
    "red green yellow amber orange blue white black grey gray",
    "rot grün gelb orange blau weiß schwarz grau",
)
# The prefixes that do and undo a verb which no axis lists. A hyphen stands for none.
_PREFIXES = Words("-:un -:dis -:de en:de", "-:ent -:de -:un ver:ent ein:aus an:ab auf:ab an:aus")
_NO_PREFIX = Words("display discover design detail depress deliver", "entfernen entnehmen")
_OPPOSITE_PARTICLES = {
    "_on": ("on", True),
    "off": ("on", False),
    "up": ("up", True),
    "down": ("up", False),
    "_in": ("in", True),
    "out": ("in", False),
}
_SHORTEST_ROOT = 4


def listed_poles(word: str, language: Language) -> tuple[Pole, ...]:
    """The axes that list a token, or a verb's tokens joined by a space."""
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
    if verb not in tokens(getattr(_NO_PREFIX, language), language):
        for pair in getattr(_PREFIXES, language).split():
            doing, undoing = pair.strip("-").split(":")
            if verb.startswith(undoing) and len(verb) - len(undoing) >= _SHORTEST_ROOT:
                found.append((doing + verb.removeprefix(undoing), False))
    return tuple(found)


@cache
def _listed(language: Language) -> dict[str, tuple[Pole, ...]]:
    found: dict[str, dict[Pole, None]] = {}
    for axis, ends in AXES.items():
        for words, end in zip(ends, (True, False), strict=True):
            for word in getattr(words, language).split():
                found.setdefault(" ".join(tokens(word, language)), {})[axis, end] = None
    return {word: tuple(places) for word, places in found.items()}
