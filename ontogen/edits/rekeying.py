"""Carries renamed, merged and dropped concepts through everything that refers to them."""

from collections.abc import Iterable
from dataclasses import replace

from ontogen.extractors.concepts.model import Concept, Lexicon
from ontogen.extractors.taxonomy.model import ConceptLink, Taxonomy


def rekeyed(
    taxonomy: Taxonomy,
    concepts: dict[str, Concept],
    links: Iterable[ConceptLink],
    keys: dict[str, str],
) -> Taxonomy:
    """`keys` maps each old key to the new one, and lacks the concepts that are gone."""
    groups = (dict.fromkeys(keys[k] for k in group if k in keys) for group in taxonomy.groups)
    return replace(
        taxonomy,
        lexicon=_rekeyed_lexicon(taxonomy.lexicon, concepts, keys),
        links=tuple(
            replace(link, child=keys[link.child], parent=keys[link.parent])
            for link in links
            if link.child in keys
        ),
        groups=tuple(tuple(group) for group in groups if len(group) > 1),
    )


def _rekeyed_lexicon(
    lexicon: Lexicon, concepts: dict[str, Concept], keys: dict[str, str]
) -> Lexicon:
    return replace(
        lexicon,
        concepts=concepts,
        references=[
            tuple(one._replace(key=keys[one.key]) for one in found if one.key in keys)
            for found in lexicon.references
        ],
        signal_concepts={s: keys[old] for s, old in lexicon.signal_concepts.items() if old in keys},
        glossary_links=tuple(
            (keys[child], keys[parent])
            for child, parent in lexicon.glossary_links
            if child in keys and parent in keys and keys[child] != keys[parent]
        ),
        acronyms=tuple(
            acronym._replace(
                expansions=tuple(
                    one._replace(key=keys.get(one.key, "")) for one in acronym.expansions
                )
            )
            for acronym in lexicon.acronyms
        ),
    )
