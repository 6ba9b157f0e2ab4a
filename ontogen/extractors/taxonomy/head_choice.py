"""Links each compound to one of its heads."""

from collections import Counter
from typing import NamedTuple

from ontogen.extractors.taxonomy.general import look_up
from ontogen.extractors.taxonomy.inventory import Inventory
from ontogen.extractors.taxonomy.word_lists import EMPTY_HEADS


class Head(NamedTuple):
    """`name` is the head as the term spells it."""

    key: str
    name: str


def choose_heads(inventory: Inventory) -> dict[str, Head]:
    """Each term's nearest head that deserves to be a concept."""
    terms = [concept for concept in inventory.concepts.values() if concept.heads]
    heads = {concept.key: inventory.heads(concept.key) for concept in terms}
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
