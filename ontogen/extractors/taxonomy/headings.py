"""Reads the terms of a catalogue that are headings: "pumps and valves", "electrical relays"."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ontogen.extractors.concepts.model import Concept, Label
from ontogen.extractors.concepts.spelling import base_form, fold_word, head_place
from ontogen.extractors.taxonomy.general import look_up
from ontogen.extractors.taxonomy.inventory import Inventory, base_label
from ontogen.extractors.taxonomy.model import ConceptLink, is_a
from ontogen.extractors.taxonomy.word_lists import BELONGINGS

_JOINT = re.compile(r", | (?:and|or|und|oder|sowie) ")
_SUBJECT_ADJECTIVE = re.compile(r"\w{3,}(?:al|ic|isch)")
_MANAGEMENT = {
    "en": ("{} management",),
    "de": ("{}management", "{}smanagement", "{}verwaltung", "{}sverwaltung"),
}
_FROM_ONTOLOGY = ("ontology", "context", "classifier")
_FEWEST_WITH_SUBJECT = 12


def heading_links(inventory: Inventory) -> list[ConceptLink]:
    """Adds the nouns that the headings cover, so that compounds find them as heads."""
    terms = list(inventory.concepts.values())
    subject = _subject(terms)
    links = list(_management_links(terms, inventory))
    for concept in terms:
        text, language = concept.label
        words = text.split()
        if head_place(words, language) + 1 < len(words):
            continue
        is_on_subject = len(words) > 1 and _opening(concept) == subject
        members = list(_members(" ".join(words[1:] if is_on_subject else words)))
        for member in (Label(base_form(member, language), language) for member in members):
            if _names_a_branch(member) or member.text.lower() in BELONGINGS[language]:
                continue
            if len(members) > 1 and (is_on_subject or not concept.heads):
                evidence = f"“{text}” lists “{member.text}”"
                links.append(is_a(inventory.add(member), concept.key, "heading", 0.8, evidence))
            elif is_on_subject and not inventory.find(member):
                evidence = f"“{words[0]}” is the glossary's subject, and narrows nothing down"
                links.append(is_a(inventory.add(member), concept.key, "heading", 0.76, evidence))
    return links


def _management_links(terms: list[Concept], inventory: Inventory) -> Iterator[ConceptLink]:
    """ "Spare part management" heads what is done with spare parts, such as their procurement."""
    for concept in terms:
        language = concept.label.language
        noun = look_up(Label(concept.heads[-1], language)) if concept.heads else None
        if not noun or not noun.meaning or noun.meaning.branch != "Process":
            continue
        topic = concept.label.text.partition(" of ")[2] or concept.modifier
        for pattern in _MANAGEMENT[language] if topic else ():
            if key := inventory.find(Label(pattern.format(topic), language)):
                evidence = f"“{inventory.name(key)}” covers what is done with “{topic}”"
                yield is_a(concept.key, key, "heading", 0.76, evidence)


def _names_a_branch(label: Label) -> bool:
    """ "Electrical components" must not gather everything that is a component."""
    noun = look_up(label)
    return noun is not None and noun.is_name and noun.meanings[0].parent is None


def with_loose_top(link: ConceptLink, inventory: Inventory) -> ConceptLink:
    """A glossary's "equipment" may be narrower than "device", so it is only suggested."""
    label = base_label(inventory.concepts[link.parent])
    noun = look_up(label)
    is_synonym = noun is not None and label.text != noun.meanings[0].names[label.language][0]
    if link.method in _FROM_ONTOLOGY and is_synonym and _names_a_branch(label):
        return replace(link, relation="suggested", confidence=min(link.confidence, 0.7))
    return link


def _members(heading: str) -> Iterator[str]:
    """Only whole nouns: in "air and water pumps" or "Ein- und Ausgänge", words are shared."""
    members = _JOINT.split(heading)
    if all(member.replace("-", "").isalpha() and member == member.strip("-") for member in members):
        yield from members


def _opening(concept: Concept) -> str:
    return fold_word(concept.label.text.split()[0], concept.label.language, is_last=False)


def _subject(terms: list[Concept]) -> str | None:
    """The adjective that a long glossary repeats most, as an electrical one does "electrical"."""
    openings = Counter(_opening(concept) for concept in terms if " " in concept.label.text)
    ranked = [(word, count) for word, count in openings.most_common(2) if count > 1]
    if not ranked or not _SUBJECT_ADJECTIVE.fullmatch(ranked[0][0]):
        return None
    (word, count), *others = ranked
    stands_out = all(count >= 1.5 * rival for _, rival in others)
    return word if count >= _FEWEST_WITH_SUBJECT and stands_out else None
