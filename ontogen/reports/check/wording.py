"""Rules on how a single requirement is worded, after the INCOSE guide to writing requirements."""

from collections.abc import Iterator

from ontogen.language import vagueness
from ontogen.language.modality import MODALS, pattern_of
from ontogen.language.senses import senses_in
from ontogen.language.sentence_faults import (
    and_or,
    breaks_off,
    mixed_list,
    opening_pronoun,
)
from ontogen.language.word_classes import DIMENSIONED
from ontogen.reports.check.facts import Facts, Requirement
from ontogen.reports.check.model import Fault, listed, quoted
from ontogen.reports.statements import Provision, Statement, Value

_BINDING = pattern_of(frozenset(key for key, kind in MODALS.items() if kind in ("Shall", "Should")))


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
        if words := vagueness.VAGUE.found_in(requirement.text, requirement.language):
            verb = "leaves" if len(words) == 1 else "leave"
            message = (
                f"{_names(words)} {verb} open what is required. Say exactly what, when or how much."
            )
            yield Fault(message, [requirement], words[0])


def placeholders(facts: Facts) -> Iterator[Fault]:
    for requirement in facts.requirements.values():
        if words := vagueness.PLACEHOLDERS.anywhere_in(requirement.text, requirement.language):
            message = (
                f"{quoted(words[0])} marks something as undecided. Decide it, and write it in."
            )
            yield Fault(message, [requirement], words[0])


def several_demands(facts: Facts) -> Iterator[Fault]:
    """What happens on one occasion, or otherwise, is one demand."""
    for requirement in facts.requirements.values():
        binding = [
            provision.statements[0]
            for provision in facts.provisions(requirement)
            if not provision.alternative_to
            and any(s.obligation in ("Shall", "ShallNot") for s in provision.statements)
        ]
        if len(binding) > 1:
            yield Fault(
                f"It makes {len(binding)} demands, and the second is {quoted(binding[1].text)}. "
                "Give each its own requirement, so that it can be traced and tested alone.",
                [requirement],
            )


def dangling_pronouns(facts: Facts) -> Iterator[Fault]:
    for requirement in facts.requirements.values():
        pronoun = opening_pronoun(requirement.text, requirement.language)
        if pronoun and requirement.iri not in facts.one("hasLeadIn"):
            message = (
                f"{quoted(pronoun)} refers to nothing in this requirement. Name what is meant."
            )
            yield Fault(message, [requirement], pronoun)


def missing_units(facts: Facts) -> Iterator[Fault]:
    for requirement in facts.requirements.values():
        for statement in facts.statements(requirement):
            for value in statement.values:
                if value.subject and _lacks_unit(value, statement):
                    number = f"{value.number:f}".removesuffix(".0")
                    message = f"The {number} for {quoted(value.subject.text)} has no unit. Add it."
                    yield Fault(message, [requirement], number)


def missing_postactions(facts: Facts) -> Iterator[Fault]:
    for requirement in facts.requirements.values():
        if requirement.leads_in:
            continue
        for provision in facts.provisions(requirement):
            if _leads_to_nothing(provision, requirement):
                text = quoted(facts.one("text")[provision.iri])
                message = f"The condition in {text} leads to nothing. Say what shall happen."
                yield Fault(message, [requirement])


def ambiguous_logic(facts: Facts) -> Iterator[Fault]:
    for requirement in facts.requirements.values():
        for provision in facts.provisions(requirement):
            text = facts.one("text")[provision.iri]
            if provision.ambiguous:
                what = f"The condition in {quoted(text)}"
            elif mixed := mixed_list(text, requirement.language):
                what = quoted(mixed)
            else:
                yield from _and_or(requirement, provision)
                continue
            yield Fault(
                f"{what} mixes “and” with “or”, and can be read in two ways. Group its parts with "
                "brackets or a list.",
                [requirement],
            )


def _and_or(requirement: Requirement, provision: Provision) -> Iterator[Fault]:
    """In a precondition it is a plain "or", but in a demand it leaves open which is due."""
    for statement in provision.statements:
        if statement.obligation == "Shall" and (found := and_or(statement.text)):
            message = f"{quoted(found)} leaves open whether one or both are required. Choose."
            yield Fault(message, [requirement], found)


def _unmeasured(facts: Facts, requirement: Requirement) -> list[str]:
    said = requirement.text, requirement.language
    words = vagueness.UNSCALED.found_in(*said)
    if not words and requirement.iri in facts.all("hasQuality"):
        words = vagueness.GRADING.found_in(*said)
    if not words or vagueness.YARDSTICKS.found_in(*said):
        return []
    # A number in a precondition tells when, and not how well.
    demands = (s for provision in facts.provisions(requirement) for s in provision.statements)
    return [] if any(map(_has_number, demands)) else words


def _has_number(statement: Statement) -> bool:
    named = any(lemma[0].isdigit() for lemma in statement.lemmas)
    return named or bool(statement.unread) or any(v.number is not None for v in statement.values)


def _lacks_unit(value: Value, statement: Statement) -> bool:
    """Zero needs none, and a signal's raw value has none."""
    if not value.number or value.unit or not value.subject or "_" in value.subject.text:
        return False
    language = statement.language
    head = "".join(senses_in(" ".join(value.subject.lemmas[-1:]), language))
    kinds = DIMENSIONED.senses(language)
    return head in kinds or (language == "de" and head.endswith(tuple(kinds)))


def _leads_to_nothing(provision: Provision, requirement: Requirement) -> bool:
    if not provision.statements and _BINDING.search(requirement.text):
        return False  # It has a main clause, whose start the build did not find.
    clauses = (statement.text for statement in provision.statements)
    broken = (breaks_off(clause, requirement.text, requirement.language) for clause in clauses)
    return bool(provision.preconditions) and all(broken)


def _names(words: list[str]) -> str:
    return listed([quoted(word) for word in words])
