"""Finds the unit that follows a number in a text."""

import re
from typing import NamedTuple

from ontogen.language.units import dimension_of, is_time, is_unit

# Counted, these tell a time, although they have no fixed length.
WORKING_TIMES = (
    *(f"{kind} {unit}" for kind in ("business", "working") for unit in ("days", "day", "hours")),
    *(f"{kind}tag{ending}" for kind in ("Werk", "Arbeits") for ending in ("en", "e", "")),
)
# These may stand between a number and its unit of time: "3 consecutive days".
_BEFORE_TIME = re.compile(
    r" (?:consecutive|continuous|contiguous|successive|calendar|full|whole|further|more|additional"
    r"|operating|(?:aufeinander ?folgend|zusammenhängend|weiter|voll|ganz)e[nr]?)(?= )"
)

_NAME = r"[^\W\d_²³¹]{1,24}"
_FACTOR = rf"(?:[°º˚] ?[CFK]\b|[°º%‰℃℉€$£]|{_NAME}(?:\^?[-−⁻][1-4¹²³⁴]|\^?[23²³⁴])?(?!\w|[.,]\d))"
_PRODUCT = rf"{_FACTOR}(?:[·⋅*]{_FACTOR}|[ .]{_NAME}\^?[-−⁻][1-4¹²³⁴]\b){{0,3}}"
_SIDE = rf"(?:(?:square|cubic|sq\.?) {_NAME}|{_NAME} squared|\({_PRODUCT}\)|{_PRODUCT})"
_PER = r"(?: ?/ ?| (?:per|pro|je) )"
# From the longest way to write a unit to the shortest. The first that is a unit counts.
_SHAPES = [
    re.compile(rf"[^\S\n]?-?({shape})")
    for shape in (
        r"dB ?\([A-Z]\)|per ?cent\b|v\. ?[HT]\.|vo[mn] Hundert\b|(?:Vol|Gew)\.?[- ]?%",
        rf"(?:nautical|percentage|business|working|metric|[Nn]ewton|kilowatt|ampere)[ -]{_NAME}",
        rf"(?:[°º˚]|(?i:degrees?|deg\.?|grad)) ?{_NAME}(?:{_PER}{_SIDE})?",
        rf"(?:[°º˚]|(?i:degrees?|deg\.?|grad)) ?{_NAME}",
        r"(?:[mk]?N m|[mkM]?[AW] h|m?Pa s)\b(?![-/])",
        # A raised digit often arrives as one of its own: "5 m/s 2", "3000 min -1".
        rf"(?:{_NAME}/(?:s|[cm]?m)|[cmdk]?m) [23]\b(?![.,]?\d| ?(?:%|mal|times|x)(?!\w))",
        r"min [-−] ?1\b",
        rf"{_SIDE}{_PER}{_SIDE}{_PER}{_SIDE}",
        rf"(?:{_SIDE}{_PER}|1?/|(?:per|pro|je) ){_SIDE}",
        _SIDE,
        _FACTOR,
    )
]
# Steels and standards, and the page after a year: "316L", "6061T", "1973 S. 558".
_GRADE = re.compile(r"(?<=\d{3})[BHLST]\b(?!/)| S\. ?\d")
_RUNS_ON = re.compile(r"/([^\W\d_]+)")
_NEXT_WORD = re.compile(rf" ?({_NAME})")

_TEMPERATURE = "temperat|thermostat|warmer|colder|hotter|wärmer|kälter|°[CF]"
_ANGLE = re.compile("angle|winkel|neigung|rotat|dreh|tilt|latitude|resolution", re.IGNORECASE)
_CAPACITANCE = re.compile("capacit|kapazit|kondensator", re.IGNORECASE)
# What a unit means near certain words. A bare degree of temperature may be on either scale.
_BY_CONTEXT = {
    written: (re.compile(words, re.IGNORECASE), meant)
    for spellings, words, meant in (
        ("g", "celerat|shock|vibration|beschleunig|verzögerung|schock", "g₀"),
        ("rad", "dos[ei]|radiation|strahlung", "rad (dose)"),
        ("mrad", "dos[ei]|radiation|strahlung", "mrad (dose)"),
        ("C", _TEMPERATURE, "°C"),
        ("F", _TEMPERATURE, "°F"),
        ("Grad", _TEMPERATURE, "°C"),
        ("° º deg degree degrees", _TEMPERATURE, "° (temperature)"),
    )
    for written in spellings.split()
}
_CONTEXT_BEFORE, _CONTEXT_AFTER = 80, 30


class WrittenUnit(NamedTuple):
    name: str
    end: int


def unit_at(text: str, start: int) -> WrittenUnit | None:
    """The unit that starts here, or after one space or hyphen."""
    if _GRADE.match(text, start):
        return None
    if adjective := _BEFORE_TIME.match(text, start):
        unit = _plain_unit_at(text, adjective.end())
        return unit if unit and (is_time(unit.name) or unit.name in WORKING_TIMES) else None
    return _plain_unit_at(text, start)


def _plain_unit_at(text: str, start: int) -> WrittenUnit | None:
    for shape in _SHAPES:
        found = shape.match(text, start)
        if found and (name := _meaning(found[1], text, start)) and not _is_cut_short(found, text):
            return _with_thing_counted(WrittenUnit(name, found.end()), text)
    return None


def _meaning(written: str, text: str, place: int) -> str | None:
    if written == "v" and text[place] == "v":
        return "V"
    if written in _BY_CONTEXT:
        words, meant = _BY_CONTEXT[written]
        near = text[max(place - _CONTEXT_BEFORE, 0) : place + _CONTEXT_AFTER]
        if words.search(near) and not (dimension_of(written) == "rad" and _ANGLE.search(near)):
            return meant
        if written == "F" and not _CAPACITANCE.search(near):
            return None
    return written if is_unit(written) else None


def _is_cut_short(found: re.Match[str], text: str) -> bool:
    """Whether the last digit starts the next value, as in "at 5 m 2 kV" and "5 V-12 V"."""
    following = _NEXT_WORD.match(text, found.end()) if found[1][-1].isdigit() else None
    return bool(following and is_unit(following[1]))


def _with_thing_counted(unit: WrittenUnit, text: str) -> WrittenUnit | None:
    """ "5 kg/seat" is no mass, and "three s/c axes" no time."""
    thing = _RUNS_ON.match(text, unit.end)
    if thing is None or thing[1].isupper():
        return unit
    return WrittenUnit(unit.name + thing[0], thing.end()) if len(thing[1]) > 2 else None
