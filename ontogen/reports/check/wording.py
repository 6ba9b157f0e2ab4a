"""Rules on how a single requirement is worded."""

import re
from collections.abc import Iterator
from functools import cache

from ontogen.options import Language
from ontogen.rdf.vocabulary import REQ
from ontogen.reports.check.facts import Facts, Requirement
from ontogen.reports.check.model import Fault, listed, quoted
from ontogen.reports.check.words import SENTENCE_END, is_quantity, tokens
from ontogen.reports.check.words.lists import Words
from ontogen.reports.check.words.vagueness import GRADING, UNSCALED, VAGUE, YARDSTICKS

_QUOTATION = re.compile(r'"[^"\n]{1,80}"|„[^“\n]{1,80}“|“[^”\n]{1,80}”|`[^`\n]{1,80}`')
_CUE = Words(
    "if, when, whenever, while, unless, as soon as, as long as, in case, in the event",
    "wenn, falls, sobald, solange, sofern, nachdem",
)
# Only with an article each are the three surely items of one list.
_ITEMS: dict[Language, tuple[str, str, str]] = {
    "en": ("and", "or", r"(?:the|an?) \w+(?: \w+){0,2}"),
    "de": ("und", "oder", r"(?:d(?:er|ie|as|e[mn])|ein\w*) (?:[a-zäöü]\w+ )?[A-ZÄÖÜ][\w-]+"),
}
_MIXED = {
    language: re.compile(rf"\b{item} (?:{both} {item} {either}|{either} {item} {both}) {item}")
    for language, (both, either, item) in _ITEMS.items()
}
_AND_OR = re.compile(r"\b(?:and ?/ ?or|und ?/ ?oder)\b")
_GROUPING = re.compile(r"\b(?:either|both|between|whether|entweder|sowohl|zwischen)\b")
_MODALS = frozenset({"_shall", "_may", "_zu"})
_LONGEST_BARE_CONDITION = 25


def unmeasurable_qualities(facts: Facts) -> Iterator[Fault]:
    for requirement in facts.requirements.values():
        if words := _unmeasured(facts, requirement):
            yield Fault(
                f"{_names(words)} cannot be measured. Give a number with its unit, or name the "
                "test or standard that decides.",
                [requirement],
                words[0],
            )


def vague_words(facts: Facts) -> Iterator[Fault]:
    for requirement in facts.requirements.values():
        words = _found(VAGUE, requirement)
        if words:
            verb = "leaves" if len(words) == 1 else "leave"
            message = (
                f"{_names(words)} {verb} open what is required. Say exactly what, when or how much."
            )
            yield Fault(message, [requirement], words[0])


def missing_postactions(facts: Facts) -> Iterator[Fault]:
    for requirement, part in facts.parts():
        text = facts.one("text").get(part, "")
        if part in facts.all("hasPrecondition"):
            outcomes = [
                facts.one("text").get(node, "") for node in facts.all("hasPostaction").get(part, ())
            ]
            stops = all(_breaks_off(outcome, requirement) for outcome in outcomes)
        else:
            stops = _is_bare_condition(text, requirement)
        if stops and not requirement.text.rstrip().endswith(":"):
            message = f"The condition in {quoted(text)} leads to nothing. Say what shall happen."
            yield Fault(message, [requirement])


def ambiguous_logic(facts: Facts) -> Iterator[Fault]:
    for requirement, part in facts.parts():
        text = facts.one("text").get(part, "")
        if part in facts.one("ambiguousLogic"):
            what = f"The condition in {quoted(text)}"
        elif mixed := _mixed_list(text, requirement.language):
            what = quoted(mixed)
        else:
            yield from _and_or(facts, requirement, part)
            continue
        yield Fault(
            f"{what} mixes “and” with “or”, and can be read in two ways. Group its parts with "
            "brackets or a list.",
            [requirement],
        )


def _and_or(facts: Facts, requirement: Requirement, part: str) -> Iterator[Fault]:
    """In a precondition it is a plain "or", but in a demand it leaves open which is due."""
    for node in facts.all("hasPostaction").get(part, [part]):
        demands = facts.one("obligation").get(node) == f"{REQ.iri}Shall"
        if demands and (found := _AND_OR.search(facts.one("text").get(node, ""))):
            message = f"{quoted(found[0])} leaves open whether one or both are required. Choose."
            yield Fault(message, [requirement], found[0])


def _mixed_list(text: str, language: Language) -> str:
    """Three short items, as in "the horn and the lamp or the buzzer"."""
    if not (mixed := _MIXED[language].search(text)):
        return ""
    before = text[max(0, mixed.start() - 60) : mixed.end()]
    return "" if _GROUPING.search(before) else mixed[0]


def _unmeasured(facts: Facts, requirement: Requirement) -> list[str]:
    words = _found(UNSCALED, requirement)
    if not words and requirement.iri in facts.all("hasQuality"):
        words = _found(GRADING, requirement)
    if not words or _found(YARDSTICKS, requirement):
        return []
    # A number in a precondition tells when, and not how well.
    demanded = requirement.text
    for part in facts.all("hasPart").get(requirement.iri, ()):
        for node in facts.all("hasPrecondition").get(part, ()):
            demanded = demanded.replace(facts.one("text")[node], "")
    return [] if any(map(is_quantity, tokens(demanded, requirement.language))) else words


def _breaks_off(outcome: str, requirement: Requirement) -> bool:
    """As "the ECU shall" and "muss das Steuergerät" do."""
    language = requirement.language
    if not requirement.text.rstrip(" .…").endswith(outcome):
        return False
    found = [word for word in tokens(outcome, language) if word != "_"]
    if language == "de" and found[:2] == ["_shall", "_the"]:
        return len(found) <= 3
    return not found or (language == "en" and found[-1] == "_shall")


def _is_bare_condition(text: str, requirement: Requirement) -> bool:
    language = requirement.language
    if not _pattern(_CUE, language).match(text) or not text[0].isupper():
        return False
    found = tokens(text, language)
    clause, _, rest = text.partition(",")
    has_main_clause = "_shall" in found or "_may" in found or len(tokens(rest, language)) > 1
    return not has_main_clause and len(clause.split()) <= _LONGEST_BARE_CONDITION


def _found(words: Words, requirement: Requirement) -> list[str]:
    """Quoted words are a message's or a label's, and a sentence that only explains may be loose."""
    pattern = _pattern(words, requirement.language)
    if not pattern.search(requirement.text):
        return []
    sentences = SENTENCE_END.split(_QUOTATION.sub("“”", requirement.text))
    binding = [s for s in sentences if not _MODALS.isdisjoint(tokens(s, requirement.language))]
    matches = pattern.findall("\n".join(sentences if len(sentences) == 1 else binding))
    return list(dict.fromkeys(" ".join(match.split()) for match in matches))


def _names(words: list[str]) -> str:
    return listed([quoted(word) for word in words])


@cache
def _pattern(words: Words, language: Language) -> re.Pattern[str]:
    entries = re.sub(r"\n\s*", "", getattr(words, language)).split(",")
    either = "|".join(entry.strip().replace(" ", r"\s") for entry in entries)
    return re.compile(rf"(?<![\w-])(?:{either})(?![\w-])", re.IGNORECASE)
