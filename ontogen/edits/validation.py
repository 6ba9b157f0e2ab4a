"""Turns the keys that a user typed into an entry, or says what is wrong with them."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields
from difflib import get_close_matches
from typing import Any

from ontogen.edits.model import KINDS, Entry, Waive
from ontogen.edits.wording import tidy
from ontogen.errors import InputError

DECISION_WORDS = {
    "accept": "accept, accepted, approve, approved, confirm, confirmed, yes, y, ok, okay, true, "
    "correct, agree, agreed, valid, 1, +, ✓, ✔, ☑, ✅, "
    "akzeptieren, akzeptiert, annehmen, angenommen, bestätigen, bestätigt, bestaetigt, "
    "übernehmen, übernommen, freigegeben, ja, j, io, in ordnung, wahr, richtig, korrekt, passt, "
    "stimmt",
    "reject": "reject, rejected, decline, declined, no, n, nok, not ok, false, wrong, incorrect, "
    "disagree, invalid, not accepted, ✗, ✘, ❌, "
    "ablehnen, abgelehnt, verwerfen, verworfen, zurückweisen, zurückgewiesen, nein, nio, "
    "nicht ok, nicht io, nicht in ordnung, falsch, passt nicht, stimmt nicht, nicht akzeptiert",
}
_CHOICES = {"language": ("en", "de"), "side": ("design", "customer")}
LIST_KEYS = ("parents", "requirements", "wording")
_PROSE = ("note", "reason", "definition")
_NOISE = str.maketrans("", "", " .!\ufe0f")
_DECISIONS = {
    word.translate(_NOISE): decision
    for decision, words in DECISION_WORDS.items()
    for word in words.split(", ")
}


def decision_of(word: str) -> str | None:
    """`accept` or `reject` for any usual word for them, in English or German."""
    return _DECISIONS.get(tidy(word).lower().translate(_NOISE))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    choices = list(known)
    near = get_close_matches(word.lower(), choices, n=1)
    return f"Did you mean “{near[0]}”?" if near else f"Use one of: {', '.join(choices)}."


def make_entry(kind: str, values: Mapping[str, Any], line: int = 0) -> Entry:
    """Check the keys of one entry, whether they come from a file or from a form."""
    if kind.lower() not in KINDS:
        raise InputError(f"there is no such kind of entry. {did_you_mean(kind, KINDS)}")
    entry_class = KINDS[kind.lower()]
    keys = {key.name: key for key in fields(entry_class) if key.name != "line"}
    checked = {}
    for typed, value in values.items():
        if (key := typed.lower()) not in keys:
            raise InputError(f"it has no key “{typed}”. {did_you_mean(typed, keys)}")
        if key in checked:
            raise InputError(f"it has “{key}” twice.")
        checked[key] = _checked(key, value)
    for key, declared in keys.items():
        if declared.default is MISSING and key not in checked:
            raise InputError(f"“{key}” is missing.")
        if declared.default is MISSING and checked[key] == "" and key != "definition":
            raise InputError(f"“{key}” is empty.")
    entry = entry_class(**checked, line=line)
    if isinstance(entry, Waive) and not (entry.requirements or entry.term):
        raise InputError("name the finding's “requirements” or its “term”.")
    return entry


def _checked(key: str, value: object) -> Any:
    if key in LIST_KEYS:
        items = value if isinstance(value, list | tuple) else [value]
        return tuple(filter(None, (tidy(_text(key, item)) for item in items)))
    if key == "decision":
        if decision := decision_of(str(value)):
            return decision
        raise InputError(f"“{value}” is no decision. {did_you_mean(str(value), DECISION_WORDS)}")
    text = _text(key, value)
    if key in _CHOICES:
        if text.lower() in _CHOICES[key]:
            return text.lower()
        raise InputError(f"“{text}” is no {key}. {did_you_mean(text, _CHOICES[key])}")
    if key == "quality":
        from ontogen.extractors.quality.standard import resolve_quality

        return resolve_quality(text)
    if key == "fingerprint":
        return tidy(text).lower()
    return text if key in _PROSE else tidy(text)


def _text(key: str, value: object) -> str:
    # A float is refused because 3.10 would be read as requirement 3.1.
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(f"“{key}” must be one text in quotation marks.")
    return str(value).strip()
