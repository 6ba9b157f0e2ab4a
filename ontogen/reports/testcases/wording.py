"""Steps in words, in English and German."""

from decimal import Decimal

from ontogen.options import Language
from ontogen.reports.testcases.model import Case, Measure, Step

_GERMAN = {
    "value": "Wert",
    "difference": "Differenz",
    "deadline": "Frist",
    "duration": "Dauer",
    "delay": "Verzögerung",
    "lead time": "Vorlauf",
    "period": "Periode",
    "time": "Zeit",
    "later": "später",
    "not yet": "noch nicht",
    "without": "ohne",
    "this must not happen": "dies darf nicht geschehen",
    "between": "zwischen",
    "outside": "außerhalb",
    "one of": "wahlweise",
    "and": "und",
    "this is false": "dies gilt nicht",
    "not demanded": "nicht gefordert",
}


def translated(english: str, language: Language) -> str:
    return _GERMAN.get(english, english) if language == "de" else english


def given_in_words(case: Case, language: Language) -> list[str]:
    """Such as "this is false: the speed exceeds 5 km/h [the speed = 5 km/h]"."""
    return [_step(step, _denial(step), language) for step in case.given]


def _denial(step: Step) -> str:
    if step.awaited:
        return "not yet"
    return "without" if step.cue else "this is false"


def expect_in_words(case: Case, language: Language) -> list[str]:
    denial = "this must not happen" if case.demanded else "not demanded"
    return [_step(step, denial, language) for step in case.expect]


def _step(step: Step, denial: str, language: Language) -> str:
    text = " ".join((f"({step.about}) {step.text}" if step.about else step.text).split())
    if not step.holds:
        text = f"{translated(denial, language)}: {text}"
    elif step.awaited:
        text = f"{translated('later', language)}: {text}"
    elif step.cue:
        text = f"{step.cue} {text}"
    measures = "; ".join(_measure(measure, language) for measure in step.measures)
    return f"{text} [{measures}]" if measures else text


def _measure(measure: Measure, language: Language) -> str:
    def number(value: Decimal | None, sign: str = "") -> str:
        if value is None:
            return ""
        return sign + f"{value.normalize():f}".replace(".", "," if language == "de" else ".")

    is_named = measure.subject and measure.aspect == "value"
    words = (
        measure.subject if is_named else translated(measure.aspect, language),
        translated(measure.operator, language),
        measure.state or number(measure.value),
        number(measure.upper, f"{translated('and', language)} "),
        number(measure.tolerance, "± "),
        "" if is_named and measure.unit in measure.subject.split()[-1:] else measure.unit,
    )
    return " ".join(" ".join(words).split())
