"""Links a compound to its head: a door switch is a switch."""

import re
from collections import Counter
from collections.abc import Iterator

from ontogen.extractors.concepts.model import Concept, Label
from ontogen.extractors.taxonomy.general import look_up
from ontogen.extractors.taxonomy.inventory import Inventory, base_label
from ontogen.extractors.taxonomy.word_lists import DENYING, EMPTY_HEADS, IDIOMS
from ontogen.options import Language

_DENIAL = {
    language: re.compile(rf"(?:^|[ -])(?:{pattern})", re.IGNORECASE)
    for language, pattern in DENYING.items()
}


def true_heads(concept: Concept) -> Iterator[Label]:
    """The heads that the term is a kind of, longest first."""
    term, language = base_label(concept)
    for head in concept.heads:
        if _is_idiom(term, language) or _is_denied(term, head, language):
            return
        yield Label(head, language)
        term = head


def _is_idiom(term: str, language: Language) -> bool:
    return term.lower().replace("-", " ") in IDIOMS[language]


def _is_denied(term: str, head: str, language: Language) -> bool:
    """A dummy sensor is no sensor, but a non-volatile memory is a memory."""
    front = term[: -len(head)] if term.lower().endswith(head.lower()) else ""
    found = _DENIAL[language].search(front)
    return found is not None and not front[found.end() :].strip(" -")


def choose_heads(inventory: Inventory) -> dict[str, str]:
    """The key of each term's nearest head that deserves to be a concept."""
    terms = list(inventory.concepts.values())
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
    keys = {child: inventory.add(head) for child, head in chosen.items()}
    return {child: head for child, head in keys.items() if head != child}
