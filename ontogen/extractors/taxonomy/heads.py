"""Links a compound to its head: a door switch is a switch."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ontogen.extractors.concepts.model import Concept, Label
from ontogen.extractors.concepts.spelling import head_place
from ontogen.extractors.taxonomy.general import look_up
from ontogen.extractors.taxonomy.inventory import Inventory, base_label
from ontogen.extractors.taxonomy.word_lists import DENYING, EMPTY_HEADS, IDIOMS
from ontogen.options import Language

_DENIAL = {
    language: re.compile(rf"(?:^|[ -])(?:{pattern})[ -]*$", re.IGNORECASE)
    for language, pattern in DENYING.items()
}
# A phrase in hyphens (on-train, end-to-end), a reference (ISO 9126), or a participle at the end.
_HEADLESS = re.compile(
    r"(?:in|on|off|per|out)-\w+|\w+-(?:to|by|on|in)-\w+|[A-Z]{2,} \d{3,}|.* [a-z]{3,}[^e]ed"
)


def true_heads(concept: Concept) -> Iterator[Label]:
    """The heads that the term is a kind of, longest first."""
    whole, language = base_label(concept)
    term, words = whole, whole.split()
    if (core := head_place(words, language) + 1) < len(words):
        # "manual release of the brake" is first of all a "release of the brake".
        rest = " ".join(words[core:])
        for head in concept.heads[1:]:
            if not _is_denied(concept.heads[0], head, language):
                yield Label(f"{head} {rest}", language)
    for head in concept.heads:
        if any(_is_denied(longer, head, language) for longer in {whole, term}):
            return
        if _is_idiom(term, language) or _HEADLESS.fullmatch(term):
            return
        yield Label(head, language)
        term = head


def _is_idiom(term: str, language: Language) -> bool:
    return term.lower().replace("-", " ") in IDIOMS[language]


def _is_denied(term: str, head: str, language: Language) -> bool:
    """A dummy sensor is no sensor, but a non-volatile memory is a memory."""
    front = term[: -len(head)] if term.lower().endswith(head.lower()) else ""
    return _DENIAL[language].search(front) is not None


class Head(NamedTuple):
    """`name` is the head as the term spells it."""

    key: str
    name: str


def choose_heads(inventory: Inventory) -> dict[str, Head]:
    """Each term's nearest head that deserves to be a concept."""
    terms = [concept for concept in inventory.concepts.values() if concept.heads]
    heads = {concept.key: list(true_heads(concept)) for concept in terms}
    sharing = Counter(found[-1] for found in heads.values() if found)
    chosen = {}
    for concept in terms:
        own = inventory.noun(concept.key)
        for head in heads[concept.key]:
            noun, key = look_up(head), inventory.find(head)
            in_glossary = key is not None and inventory.concepts[key].in_glossary
            if head.text.lower() in EMPTY_HEADS[head.language] and not in_glossary:
                continue
            # The ontology knows better: a steering wheel is no wheel, a Motorrad no Rad.
            if own and not (own.meaning and noun and own.meaning in noun.meanings):
                continue
            if key or (noun and noun.meaning) or sharing[head] > 1:
                chosen[concept.key] = head
                break
    added = {child: Head(inventory.add(head), head.text) for child, head in chosen.items()}
    return {child: head for child, head in added.items() if head.key != child}
