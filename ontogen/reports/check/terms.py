"""Rules on names: synonyms, acronyms and the glossary."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ontogen.language.function_words import FUNCTION_WORDS
from ontogen.language.morphology import stem
from ontogen.language.senses import senses_in
from ontogen.language.tokens import ALPHANUMERICS
from ontogen.language.word_classes import is_everyday_word, with_usual_head
from ontogen.options import Language
from ontogen.reports.check.facts import Facts, Requirement, in_order, once
from ontogen.reports.check.model import Fault, listed, quoted

# No reader of a technical text needs these spelt out.
_COMMON_ACRONYMS = frozenset(
    """
    ABl AC ANSI API ASCII BGBl CD CPU CSV DC DIN DVD EC ECE EEC EG EN EU EWG FAQ FTP GMT GPS GSM GUI
    HTML HTTP HTTPS ID IEC IEEE INFO IP ISO IT JPEG JSON LAN LCD LED LKW NASA NATO OK OS PC PDF PIN
    PKW RAM ROM SAE SI SMS SQL TBC TBD TBS TCP TV UK UN UNECE URL US USA USB UTC UTF VDE WLAN WWW
    XML
    """.split()
)
_LONGEST_ACRONYM = 6
_LONGEST_ENDING = 3
# A Roman numeral, a type such as RS232C, or a pair such as X/Y.
_NO_ACRONYM = re.compile(r"[IVX]+|.*\d\d.*|\w/\w")
# A glossary that has less of the central terms is not meant to be complete.
_COMPLETE_GLOSSARY = 0.5
_INNER_CAPITAL = re.compile(r"\w[A-Z]")


def several_names(facts: Facts) -> Iterator[Fault]:
    users = _concept_users(facts)
    things: dict[tuple[str, Language], list[str]] = defaultdict(list)
    for concept in users:
        for label, language in facts.preferred_labels.get(concept, ()):
            things[with_usual_head(label, language), language].append(concept)
    for (_, language), concepts in things.items():
        names = _names(facts, concepts, language)
        if len(names) < 2:
            continue
        candidates = [r for concept in concepts for r in users[concept] if r.language == language]
        used = _uses(names, in_order(candidates))
        if len(used) > 1:
            usual, *others = sorted(
                used, key=lambda name: (-len(used[name]), used[name][0].place, name)
            )
            yield Fault(
                f"{quoted(usual)} is also called {listed([quoted(name) for name in others])}. "
                "Use one name, or make plain that two things are meant.",
                list(
                    dict.fromkeys(
                        [*in_order(r for name in others for r in used[name]), used[usual][0]]
                    )
                ),
                usual,
            )


def undefined_acronyms(facts: Facts) -> Iterator[Fault]:
    states = set(facts.one("symbolicValue").values())
    defined = {
        label
        for concept in facts.one("skos:definition")
        for label, _ in (
            *facts.preferred_labels.get(concept, ()),
            *facts.other_labels.get(concept, ()),
        )
    }
    for acronym, users in facts.users("usesAcronym").items():
        name = facts.label(acronym)
        known = name in _COMMON_ACRONYMS or name in defined or name in states
        no_acronym = len(name) > _LONGEST_ACRONYM or _NO_ACRONYM.fullmatch(name)
        if acronym in facts.all("hasLongForm") or known or no_acronym:
            continue
        if not (_is_glossed(name, users) or is_everyday_word(name.lower())):
            advice = "Spell it out where it first occurs, or add it to the glossary."
            yield Fault(f"{name} is never defined. {advice}", users, name)


def ambiguous_acronyms(facts: Facts) -> Iterator[Fault]:
    several = {acronym: forms for acronym, forms in facts.all("hasLongForm").items() if forms[1:]}
    if not several:
        return
    users = facts.users("usesAcronym")
    for acronym, forms in several.items():
        written = sorted(map(facts.label, forms))
        meanings = list({"".join(senses_in(text, "en")): text for text in written}.values())
        places = (iri for form in forms for iri in facts.all("definedIn").get(form, ()))
        defining = in_order(facts.requirements[iri] for iri in places if iri in facts.requirements)
        name = facts.label(acronym)
        if len(meanings) > 1:
            yield Fault(
                f"{name} is defined as {listed([quoted(meaning) for meaning in meanings])}. "
                "Give each meaning a short form of its own.",
                defining or users.get(acronym, [])[:1],
                name,
            )


def missing_from_glossary(facts: Facts) -> Iterator[Fault]:
    """A term needs an entry if several requirements use it, or it acts or is acted on."""
    listed_terms = facts.one("inGlossary")
    if not listed_terms:
        return
    central = {
        c
        for role in ("actor", "object", "subject")
        for found in facts.all(role).values()
        for c in found
    }
    needed = {
        concept: users
        for concept, users in _concept_users(facts).items()
        # Acronyms have a rule of their own.
        if (concept in central or len(users) > 1) and not facts.label(concept).isupper()
    }
    missing = sorted(needed.keys() - listed_terms.keys(), key=lambda c: (-len(needed[c]), c))
    is_partial = len(missing) > (1 - _COMPLETE_GLOSSARY) * len(needed)
    if is_partial and "not-in-glossary" not in facts.settings.asked_for:
        yield Fault(
            f"The glossary lacks {len(missing):,} of the {len(needed):,} central terms, such as "
            f"{listed([quoted(facts.label(concept)) for concept in missing[:5]])}. To list them "
            "all, pass --rule not-in-glossary.",
            severity="note",
        )
        return
    for concept in missing:
        label = facts.label(concept)
        message = f"{quoted(label)} is not in the glossary. Add it, or use the glossary's term."
        yield Fault(message, needed[concept], label)


def _is_glossed(name: str, users: list[Requirement]) -> bool:
    """Brackets explain it even where the letters do not fit: "Flüssiggas (LPG)"."""
    bracketed = re.compile(rf"\w ?\({re.escape(name)}s?[)-]")
    return any(bracketed.search(requirement.text) for requirement in users)


@once
def _concept_users(facts: Facts) -> dict[str, list[Requirement]]:
    """The requirements that name each concept itself, in order."""
    found: dict[str, dict[Requirement, None]] = defaultdict(dict)
    parts, references = facts.all("hasPart"), facts.all("references")
    for iri, requirement in facts.requirements.items():
        for part in parts.get(iri, ()):
            for concept in references.get(part, ()):
                found[concept][requirement] = None
    return {concept: list(users) for concept, users in found.items()}


def _names(facts: Facts, concepts: list[str], language: Language) -> dict[tuple[str, ...], str]:
    """The labels that differ in more than inflection. Acronyms and signals are no other names."""
    names: dict[tuple[str, ...], str] = {}
    for concept in concepts:
        labels = [*facts.preferred_labels[concept], *facts.other_labels.get(concept, ())]
        # A concept in two languages is a general one, whose synonyms the text need not share.
        if len({tag for _, tag in labels}) > 1 and concept not in facts.one("inGlossary"):
            labels = facts.preferred_labels[concept]
        for label, tag in labels:
            coded = " " not in label and ("_" in label or _INNER_CAPITAL.search(label))
            if tag == language and not coded and not _is_paraphrase(label, language):
                spelling = _spelling(label, language)
                if spelling not in names and not any(
                    _is_inflection(label, known) for known in names.values()
                ):
                    names[spelling] = label
    return names


def _is_paraphrase(label: str, language: Language) -> bool:
    """ "The name of the object" is grammar, and no other name for the object name."""
    return any(f"{language}:{word}" in FUNCTION_WORDS for word in label.split()[1:])


def _is_inflection(one: str, other: str) -> bool:
    first, second = (
        [word.removesuffix("e") for word in ALPHANUMERICS.findall(text.lower())]
        for text in (one, other)
    )
    pairs = (sorted(pair, key=len) for pair in zip(first, second, strict=False))
    return len(first) == len(second) and all(
        long.startswith(short) and len(long) - len(short) <= _LONGEST_ENDING
        for short, long in pairs
    )


def _spelling(text: str, language: Language) -> tuple[str, ...]:
    """A hyphen for a space makes no other name: "at power on", but "a power-on reset"."""
    return tuple(stem(word, language) for word in ALPHANUMERICS.findall(text.lower()))


def _uses(
    names: dict[tuple[str, ...], str], requirements: list[Requirement]
) -> dict[str, list[Requirement]]:
    """A name does not count where it is a piece of a longer one."""
    used = defaultdict(list)
    longest_first = sorted(names, key=len, reverse=True)
    for requirement in requirements:
        text = f" {' '.join(_spelling(requirement.text, requirement.language))} "
        for spelling in longest_first:
            if (wanted := f" {' '.join(spelling)} ") in text:
                used[names[spelling]].append(requirement)
                text = text.replace(wanted, " | ")
    return used
