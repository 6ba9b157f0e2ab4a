"""Reads one number, in digits or in words."""

import re
import unicodedata
from decimal import Context, Decimal
from math import gcd
from typing import NamedTuple

from ontogen.language.phrases import german_spellings
from ontogen.options import Language

_UP_TO_NINETEEN = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
    "de": "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn "
    "fünfzehn sechzehn siebzehn achtzehn neunzehn",
}
_TENS = {
    "en": "twenty thirty forty fifty sixty seventy eighty ninety",
    "de": "zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig",
}
_POWERS = {
    "en": {"hundred": 2, "thousand": 3, "million": 6, "billion": 9},
    "de": {"hundert": 2, "tausend": 3, "tsd": 3, "millionen": 6, "million": 6, "mio": 6}
    | {"milliarden": 9, "milliarde": 9, "mrd": 9},
}
_DENOMINATORS = {
    "en": {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10, "hundredth": 100},
    "de": {"drittel": 3, "viertel": 4, "fünftel": 5, "zehntel": 10, "hundertstel": 100},
}
# Without a unit these are no numbers: "half a page".
_SET_PHRASES = {
    "en": {"half an": "0.5", "half a": "0.5", "a half": "0.5"},
    "de": {"anderthalb": "1.5", "dreiviertel": "0.75"}
    | {f"ein{article} halbe{own}": "0.5" for article, own in [("e", ""), ("", "s"), ("", "r")]}
    | {f"ein{article} halben": "0.5" for article in ("er", "em", "en", "es")},
}
_ONE = {"en": "a", "de": "ein(?:e[mnrs]?)?"}
_POINT = {"en": " point", "de": " komma"}
_AND_A_HALF = {"en": re.compile(r"[ -]and[ -]a[ -]half\b"), "de": re.compile(r"(?:und)?einhalb\b")}
_THOUSANDS_MARK = {"en": ",", "de": "."}

_VALUES = {
    language: {
        spelling: number
        for word, number in (
            *((word, n) for n, word in enumerate(_UP_TO_NINETEEN[language].split())),
            *((word, 10 * n) for n, word in enumerate(_TENS[language].split(), start=2)),
            *((word, 10**power) for word, power in _POWERS[language].items()),
            *([("ein", 1)] if language == "de" else []),
        )
        for spelling in german_spellings(word)
    }
    for language in _TENS
}
_PIECES = {lg: "|".join(sorted(words, key=len, reverse=True)) for lg, words in _VALUES.items()}
_ENGLISH, _GERMAN = (f"(?:{_PIECES[language]})" for language in ("en", "de"))
_IN_WORDS = {
    "en": re.compile(
        rf"(?:a (?=hundred|thousand|[mb]illion))?{_ENGLISH}\b"
        rf"(?:(?:[- ]|(?<=hundred) and |(?<=thousand) and ){_ENGLISH}\b){{0,7}}"
    ),
    "de": re.compile(
        r"(?!ein(?:mal|halb)?\b)(?:eine[r]? (?=milli[oa]))?"
        rf"(?:(?:und)?{_GERMAN}){{1,8}}?(?=(?:mal|(?:und)?einhalb)?\b)"
    ),
}
_DECIMALS = {lg: re.compile(rf"{_POINT[lg]}((?: (?:{_PIECES[lg]})\b){{1,6}})") for lg in _POINT}
_FRACTION_IN_WORDS = {
    language: re.compile(
        rf"(?:{_ONE[language]}|({_PIECES[language]}))[ -]({'|'.join(denominators)})s?\b( of an?\b)?"
    )
    for language, denominators in _DENOMINATORS.items()
}
_SET_PHRASE = {lg: re.compile(rf"(?:{'|'.join(found)})\b") for lg, found in _SET_PHRASES.items()}
_MULTIPLIER = {
    language: re.compile(rf" ((?:mio|mrd|tsd)\b\.?|(?:{'|'.join(words)})\b)", re.IGNORECASE)
    for language, words in _POWERS.items()
}
# Contracts say it twice: "five (5) seconds", "5 (five) seconds".
_REPEATED = re.compile(rf" ?\((?:\d{{1,9}}|(?:[- ]?{_ENGLISH}|(?:und)?{_GERMAN}){{1,6}})\)")

VULGAR_FRACTIONS = "½⅓⅔¼¾⅕⅛⅜⅝⅞"
_GROUP_MARKS = " \u00a0\u202f\u2009'’"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_PROGRAMMERS = re.compile(r"0[xX][0-9A-Fa-f]{1,16}\b|0b[01]{1,64}\b")
_FRACTION = re.compile(
    rf"(?:(?P<whole>[0-9]{{1,6}})[ -]?)?(?P<vulgar>[{VULGAR_FRACTIONS}])"
    r"|(?:(?P<units>[0-9]{1,6})[ -])?(?P<above>[0-9]{1,2})[/⁄](?P<below>[0-9]{1,4})(?![.,/]?\d)"
)
# Other pairs are alternatives, as in "12/24 V".
_USUAL_DENOMINATORS = frozenset([2, 3, 4, 5, 8, 10, 16, 32, 64, 100, 1000])
_DIGITS = re.compile(
    rf"[1-9][0-9]{{0,2}}(?:[{_GROUP_MARKS}][0-9]{{3}}){{1,5}}(?:[.,][0-9]{{1,18}})?(?!\d)"
    r"|[0-9]{1,18}(?:[.,][0-9]{1,18}){0,5}|\.[0-9]{1,18}"
)
_SIGNED = r"[-+−–]?[0-9]{1,2}(?![.,]?\d)"
_RAISED_POWER = rf"(?:(?:\^|\*\*) ?(?:{_SIGNED}|[({{]{_SIGNED}[)}}])|[⁻⁺]?[{_RAISED}]{{1,2}})"
# After "× 10" a minus can only be that of an exponent which has lost its place: "4×10-16".
_TIMES_TEN = re.compile(
    rf" ?[xX×*·⋅] ?10(?P<exponent>{_RAISED_POWER}| ?(?=[-−–]){_SIGNED}|[eE]{_SIGNED})"
    rf"|[eE](?P<after_e>{_SIGNED})"
)
_POWER = re.compile(_RAISED_POWER)
_PLAIN = str.maketrans(f"−–⁻⁺{_RAISED}", "---+0123456789", f"{_GROUP_MARKS}^*(){{}}eE")
_SHARE = Context(prec=6)

# Most words can be told from numbers by their first letters alone.
_OPENINGS = frozenset(
    f"{language}:{word[:3]}"
    for language in _VALUES
    for word in (*_VALUES[language], "half", "anderthalb")
) | {"en:a"}
_LONGEST_IN_WORDS = 120


class Numeral(NamedTuple):
    """The value keeps the digits as written. Without a unit, one that `needs_unit` is something
    else: "3/4" may be a date."""

    value: Decimal
    end: int
    needs_unit: bool = False


def may_open_numeral(key: str) -> bool:
    return key[:6] in _OPENINGS or key[3].isdecimal() or key[3] in VULGAR_FRACTIONS


def numeral_at(text: str, start: int, language: Language) -> Numeral | None:
    if found := _PROGRAMMERS.match(text, start):
        return Numeral(Decimal(int(found[0], 0)), found.end())
    if fraction := _fraction(text, start):
        return fraction
    if digits := _DIGITS.match(text, start):
        number = _in_digits(digits, text, language)
    else:
        number = _in_words(text[start : start + _LONGEST_IN_WORDS].lower(), language)
        number = number and number._replace(end=start + number.end)
    if number is None:
        return None
    repeated = _REPEATED.match(text, number.end)
    again = repeated and numeral_at(repeated[0].strip(" ()"), 0, language)
    if repeated and again and again.value == number.value:
        number = number._replace(end=repeated.end())
    multiplier = _MULTIPLIER[language].match(text, number.end)
    if multiplier and (power := _POWERS[language].get(multiplier[1].lower().rstrip("."))):
        return Numeral(number.value.scaleb(power), multiplier.end())
    return number


def _fraction(text: str, start: int) -> Numeral | None:
    found = _FRACTION.match(text, start)
    if found is None:
        return None
    if found["vulgar"]:
        share = _SHARE.create_decimal(str(unicodedata.numeric(found["vulgar"])))
        return Numeral(int(found["whole"] or 0) + share, found.end())
    above, below = int(found["above"]), int(found["below"])
    if below not in _USUAL_DENOMINATORS or above >= below or gcd(above, below) > 1:
        return None
    value = int(found["units"] or 0) + _SHARE.divide(above, below)
    return Numeral(value, found.end(), needs_unit=not found["units"])


def _in_digits(digits: re.Match[str], text: str, language: Language) -> Numeral | None:
    value = _decimal(digits[0].translate(_PLAIN), language)
    if value is None:
        return None
    if scaled := _TIMES_TEN.match(text, digits.end()):
        exponent = int((scaled["exponent"] or scaled["after_e"]).translate(_PLAIN))
        return Numeral(value.scaleb(exponent), scaled.end())
    if value and (power := _POWER.match(text, digits.end())):
        return Numeral(value ** int(power[0].translate(_PLAIN)), power.end())
    return Numeral(value, digits.end())


def _decimal(digits: str, language: Language) -> Decimal | None:
    """The language decides only where the digits do not: 1,000 and 1.000, but not 9,5 or 9.5."""
    groups, marks = re.split("[.,]", digits), re.findall("[.,]", digits)
    fraction = ""
    if marks:
        could_group = len(groups[-1]) == 3 and len(groups[0]) <= 3 and digits[0] not in "0."
        alike = marks[0] == marks[-1]
        if not (could_group and alike and (marks[1:] or marks[0] == _THOUSANDS_MARK[language])):
            fraction = groups.pop()
            if marks[-1] in marks[:-1]:
                return None
    if any(len(group) != 3 for group in groups[1:]):
        return None
    return Decimal(f"{''.join(groups)}.{fraction}")


def _in_words(text: str, language: Language) -> Numeral | None:
    """The number with which this lower-case text starts."""
    if found := _SET_PHRASE[language].match(text):
        return Numeral(Decimal(_SET_PHRASES[language][found[0]]), found.end(), needs_unit=True)
    if found := _FRACTION_IN_WORDS[language].match(text):
        share = _SHARE.divide(_VALUES[language].get(found[1], 1), _DENOMINATORS[language][found[2]])
        # "A third day" is an ordinal number.
        is_ordinal = language == "en" and not (found[1] or found[3] or found[2] == "quarter")
        return None if is_ordinal else Numeral(share, found.end(), needs_unit=True)
    found = _IN_WORDS[language].match(text)
    if found is None:
        return None
    whole = _whole_number(found[0], language)
    if half := _AND_A_HALF[language].match(text, whole.end):
        return Numeral(whole.value + Decimal("0.5"), half.end())
    if decimals := _DECIMALS[language].match(text, whole.end):
        digits = [_VALUES[language][word] for word in decimals[1].split()]
        after = "".join(map(str, digits))
        if max(digits) > 9:
            after = str(_whole_number(decimals[1], language).value)
        return Numeral(Decimal(f"{whole.value}.{after}"), decimals.end())
    return whole


def _whole_number(words: str, language: Language) -> Numeral:
    total = group = end = 0
    for piece in re.finditer(_PIECES[language], words):
        number = _VALUES[language][piece[0]]
        if number >= 1000:
            total, group = total + (group or 1) * number, 0
        elif number == 100:
            group = (group or 1) * 100
        elif language == "en" and group % 100 and (group % 10 or group % 100 < 20 or number > 9):
            break  # "two ten-second pulses"
        else:
            group += number
        end = piece.end()
    return Numeral(Decimal(total + group), end)
