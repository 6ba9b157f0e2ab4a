"""Reads one number, in digits or in words."""

import re
from decimal import Decimal
from typing import NamedTuple

from ontogen.options import Language

NUMBER_WORDS = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen".split(),
    "de": "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn "
    "fünfzehn sechzehn siebzehn achtzehn neunzehn".split(),
}
TENS = {
    "en": "twenty thirty forty fifty sixty seventy eighty ninety".split(),
    "de": "zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig".split(),
}
MULTIPLIERS = {
    "en": {"hundred": 2, "thousand": 3, "million": 6, "billion": 9},
    "de": {"hundert": 2, "tausend": 3, "millionen": 6, "million": 6, "mio": 6, "mrd": 9},
}
HALVES = {
    "en": {"half an": "0.5", "half a": "0.5", "one and a half": "1.5"},
    "de": {"eine halbe": "0.5", "einer halben": "0.5", "anderthalb": "1.5", "eineinhalb": "1.5"},
}
_SPELLED = {
    language: {
        **{word: number for number, word in enumerate(NUMBER_WORDS[language])},
        **{word: 10 * number for number, word in enumerate(TENS[language], start=2)},
        **({"ein": 1} if language == "de" else {}),
        **{word: 10**power for word, power in MULTIPLIERS[language].items()},
    }
    for language in NUMBER_WORDS
}
_PIECES = {lg: "|".join(sorted(words, key=len, reverse=True)) for lg, words in _SPELLED.items()}
_ENGLISH, _GERMAN = (f"(?:{_PIECES[language]})" for language in ("en", "de"))
_IN_WORDS = {
    "en": re.compile(
        rf"(?i){_ENGLISH}\b(?:(?:[- ]|(?<=hundred) and |(?<=thousand) and ){_ENGLISH}\b){{0,7}}"
    ),
    "de": re.compile(rf"(?i)(?!ein(?:mal)?\b)(?:(?:und)?{_GERMAN}){{1,8}}(?=(?:mal)?\b)"),
}
_HALF = {lg: re.compile(rf"(?:{'|'.join(HALVES[lg])})\b", re.IGNORECASE) for lg in HALVES}
_REPEATED = re.compile(r" \(\d{1,9}\)")
_IN_DIGITS = re.compile(
    r"(?P<hex>0[xX][0-9A-Fa-f]{1,16})\b"
    r"|(?P<binary>0b[01]{1,64})\b"
    r"|(?P<digits>[1-9]\d{0,2}(?:[ \u00a0\u202f\u2009'’]\d{3}){1,5}(?:[.,]\d{1,18})?(?!\d)"
    r"|\d{1,18}(?:[.,]\d{1,18}){0,5}|\.\d{1,18})"
    r"(?:/(?P<divisor>[1-9]\d?)\b"
    r"|(?:[eE]|(?P<times> ?[x×*·] ?10)?(?P<power>\^|(?=[⁻⁰¹²³⁴-⁹])))"
    r"(?P<exponent>[-+−⁻]?[0-9⁰¹²³⁴-⁹]{1,2}))?"
)
_PLAIN_DIGITS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", " \u00a0\u202f\u2009'’")
_MULTIPLIER = {
    language: re.compile(rf" ((?:mio|mrd)\b\.?|(?:{'|'.join(words)})\b)", re.IGNORECASE)
    for language, words in MULTIPLIERS.items()
}
_THOUSANDS = {"en": ",", "de": "."}

# Most words can be told from numbers by their first letters alone.
OPENINGS = frozenset(
    f"{language}:{word[:3]}"
    for language in _SPELLED
    for word in (*_SPELLED[language], *HALVES[language])
)


class Numeral(NamedTuple):
    """It `needs_unit` if it is something else without one: "3/4" may be a date."""

    value: Decimal
    end: int
    needs_unit: bool = False


def numeral_at(text: str, start: int, language: Language) -> Numeral | None:
    found = _IN_DIGITS.match(text, start)
    if found is None:
        return _in_words(text, start, language)
    if found["hex"] or found["binary"]:
        return Numeral(Decimal(int(found[0], 0)), found.end())
    value = _decimal(found["digits"].translate(_PLAIN_DIGITS), language)
    if value is None:
        return None
    if found["divisor"]:
        return Numeral(value / int(found["divisor"]), found.end(), needs_unit=True)
    if found["exponent"]:
        exponent = int(found["exponent"].translate(_PLAIN_DIGITS))
        plain_power = found["power"] is not None and not found["times"]
        value = value**exponent if plain_power and value else value.scaleb(exponent)
    return _multiplied(Numeral(value, found.end()), text, language)


def _multiplied(number: Numeral, text: str, language: Language) -> Numeral:
    found = _MULTIPLIER[language].match(text, number.end)
    power = found and MULTIPLIERS[language].get(found[1].lower().rstrip("."))
    return Numeral(number.value.scaleb(power), found.end()) if found and power else number


def _decimal(digits: str, language: Language) -> Decimal | None:
    """The language decides only where the digits do not: 1,000 and 1.000, but not 9,5 or 9.5."""
    groups, marks = re.split("[.,]", digits), re.findall("[.,]", digits)
    fraction = "0"
    if marks:
        could_group = len(groups[-1]) == 3 and len(groups[0]) <= 3 and digits[0] not in "0."
        groups_only = marks[0] == marks[-1] and (len(marks) > 1 or marks[0] == _THOUSANDS[language])
        if not (could_group and groups_only):
            fraction = groups.pop()
            if marks[-1] in marks[:-1]:
                return None
    if any(len(group) != 3 for group in groups[1:]):
        return None
    return Decimal(f"{''.join(groups)}.{fraction}")


def _in_words(text: str, start: int, language: Language) -> Numeral | None:
    if half := _HALF[language].match(text, start):
        value = HALVES[language].get(half[0].lower())
        return Numeral(Decimal(value), half.end(), needs_unit=True) if value else None
    found = _IN_WORDS[language].match(text, start)
    if found is None:
        return None
    total = group = 0
    end = start
    for piece in re.finditer(_PIECES[language], found[0].lower()):
        number = _SPELLED[language][piece[0]]
        if number >= 1000:
            total, group = total + (group or 1) * number, 0
        elif number == 100:
            group = (group or 1) * 100
        elif language == "en" and group % 100 and (group % 10 or group % 100 < 20 or number > 9):
            break  # "two ten-second pulses"
        else:
            group += number
        end = start + piece.end()
    # Contracts say it twice: "five (5) seconds".
    repeated = _REPEATED.match(text, end)
    whole = Numeral(Decimal(total + group), repeated.end() if repeated else end)
    return _multiplied(whole, text, language)
