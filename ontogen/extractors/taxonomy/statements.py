"""Turns what the texts and the glossary say into is-a links."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from ontogen.extractors.concepts.model import Concept, Label, Lexicon, Mention, Reference
from ontogen.extractors.concepts.spelling import NARROWING, base_form
from ontogen.extractors.taxonomy.general import look_up
from ontogen.extractors.taxonomy.hierarchy import STATED
from ontogen.extractors.taxonomy.inventory import Inventory
from ontogen.extractors.taxonomy.model import ConceptLink, is_a
from ontogen.extractors.taxonomy.patterns import Pattern, RelationObservation
from ontogen.extractors.taxonomy.placement import THINGS, Placement, branches_clash
from ontogen.extractors.taxonomy.word_lists import CLAUSE_OPENERS, EMPTY_HEADS, NO_GENUS
from ontogen.records import Passage, Requirement, Specification

# Examples of these are kinds of them. Those of data or a process are often only aspects.
_CONCRETE = {*THINGS, "Fault", "Material", "Person", "Protocol", "Signal", "Vehicle"}
_LONGEST_QUOTE = 120
_LONGEST_GENUS = 6
_CLAUSE_END = re.compile(r"[,.;:(]")


class Claim(NamedTuple):
    """A statement between two concepts, with the words that make it."""

    pattern: Pattern
    child: str
    parent: str
    is_clear: bool
    quote: str


def claims_of(
    specification: Specification, lexicon: Lexicon, observations: Sequence[RelationObservation]
) -> list[Claim]:
    texts: Iterator[Requirement | Passage] = chain(
        specification.requirements, specification.passages
    )
    claims = set()
    for text, references, statements in zip(texts, lexicon.references, observations, strict=True):
        ordered = sorted(references) if statements else []
        for pattern, child, parent, is_clear in statements:
            lower, upper = _reference_at(child, ordered), _reference_at(parent, ordered)
            # In "faults such as a broken wire", the wire alone is no fault.
            if lower and upper and (lower.start <= child.start or pattern == "genitive"):
                quote = _quote(text.text, *sorted((child, parent)))
                claims.add(Claim(pattern, lower.key, upper.key, is_clear, quote))
    return sorted(claims)


def _reference_at(mention: Mention, references: Sequence[Reference]) -> Reference | None:
    """The reference that ends where the mention does, and so has its head."""
    place = bisect_left(references, mention.end, key=lambda reference: reference.end)
    found = references[place] if place < len(references) else None
    return found if found and found.end == mention.end else None


def _quote(text: str, first: Mention, last: Mention) -> str:
    if last.end - first.start > _LONGEST_QUOTE:
        cut = first.start + _LONGEST_QUOTE // 2
        return f"“{text[first.start : cut]} … {text[last.start : last.end]}”"
    return f"“{text[first.start : last.end]}”"


def definitions_among(claims: Sequence[Claim], inventory: Inventory) -> list[Claim]:
    return [
        claim
        for claim in claims
        if claim.pattern == "definition"
        and not _is_no_genus(inventory.concepts[claim.parent].label)
    ]


def text_links(
    claims: Sequence[Claim], inventory: Inventory, placement: Placement
) -> Iterator[ConceptLink]:
    """An example is often only loosely one, so the general ontology gets a say."""
    for pattern, child, parent, is_clear, quote in claims:
        label = inventory.concepts[parent].label
        if pattern not in ("definition", "example", "topic") or _is_no_genus(label):
            continue
        lower, upper = placement.branch(child), placement.branch(parent)
        agree = lower is not None and lower == upper
        if pattern == "definition":
            confidence = 0.85
        elif branches_clash(lower, upper):
            confidence = 0.3
        elif not is_clear:
            confidence = 0.55 if agree else 0.35
        elif agree:
            confidence = 0.55 if _are_siblings(child, parent, inventory) else 0.8
        else:
            confidence = 0.78 if upper in _CONCRETE or pattern == "topic" else 0.6
        yield is_a(child, parent, "text", confidence, quote)


def _are_siblings(first: str, second: str, inventory: Inventory) -> bool:
    nouns = inventory.noun(first), inventory.noun(second)
    return nouns[0] is not None and nouns[0] == nouns[1]


def _is_no_genus(label: Label) -> bool:
    word = label.text.lower()
    return word in NO_GENUS[label.language] or word in EMPTY_HEADS[label.language]


def glossary_links(lexicon: Lexicon, inventory: Inventory) -> Iterator[ConceptLink]:
    for child, parent in lexicon.glossary_links:
        yield is_a(child, parent, "glossary", STATED, "the glossary states it")
    for concept in lexicon.concepts.values():
        if concept.definition and (found := _genus(concept, inventory)):
            genus, opening = found
            evidence = f"its definition opens with “{opening}”"
            yield is_a(concept.key, inventory.add(genus), "definition", 0.85, evidence)


def _genus(concept: Concept, inventory: Inventory) -> tuple[Label, str] | None:
    """The known noun that a definition opens with: "A valve that ...", "Gerät zur ..."."""
    language = concept.label.language
    stops = NARROWING[language] | CLAUSE_OPENERS[language]
    first, *rest = _CLAUSE_END.split(concept.definition, maxsplit=1)[0].split() or [""]
    words = [first, *takewhile(lambda word: word.lower() not in stops, rest)]
    if language == "en" and len(words) > 2 and words[-1].endswith("ed"):
        words.pop()
    if not first or len(words) > _LONGEST_GENUS or first.lower() in CLAUSE_OPENERS[language]:
        return None
    for start in range(len(words)):
        label = Label(base_form(" ".join(words[start:]), language), language)
        noun = look_up(label)
        if not _is_no_genus(label) and (inventory.find(label) or (noun and noun.meaning)):
            return label, " ".join(words)
    return None
