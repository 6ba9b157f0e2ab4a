"""Gathers the evidence of every method, and settles the taxonomy."""

from collections.abc import Sequence

from ontogen.extractors.concepts.model import Lexicon
from ontogen.extractors.taxonomy.headings import heading_links, with_loose_top
from ontogen.extractors.taxonomy.hierarchy import among, settle, without_cycles
from ontogen.extractors.taxonomy.inventory import Inventory
from ontogen.extractors.taxonomy.model import ConceptLink, Taxonomy, above
from ontogen.extractors.taxonomy.part_of import part_of_links
from ontogen.extractors.taxonomy.patterns import RelationObservation
from ontogen.extractors.taxonomy.placement import Placement, general_links
from ontogen.extractors.taxonomy.statements import claims_of, defined_in, glossary_links, text_links
from ontogen.extractors.taxonomy.thesaurus_links import thesaurus_links
from ontogen.extractors.taxonomy.translations import join_translations
from ontogen.job import Job
from ontogen.records import Specification


def arrange_concepts(
    specification: Specification,
    lexicon: Lexicon,
    observations: Sequence[RelationObservation],
    job: Job,
) -> Taxonomy:
    lexicon = join_translations(lexicon)
    inventory = Inventory(lexicon)
    claims = claims_of(specification, lexicon, observations)
    candidates = list(glossary_links(lexicon, inventory))
    defined = {link.child for link in candidates} | defined_in(claims, inventory)
    if not specification.requirements:
        candidates += heading_links(inventory)
    placement = Placement(inventory, defined, job.encoders)
    candidates += placement.links()
    candidates += text_links(claims, inventory, placement)
    candidates += thesaurus_links(specification, lexicon, inventory, placement, job)
    candidates += general_links(inventory)
    if not specification.requirements:
        candidates = [with_loose_top(x, inventory) for x in among(candidates, lexicon.concepts)]
    kinds = Taxonomy(lexicon, tuple(settle(candidates)))

    parts = without_cycles(
        link
        for link in part_of_links(claims, inventory, placement)
        if link.parent not in kinds.ancestors(link.child)
        and link.child not in kinds.ancestors(link.parent)
    )
    keys = _needed(specification, kinds)
    links = [link for link in (*kinds.links, *parts) if link.child in keys and link.parent in keys]
    return Taxonomy(inventory.lexicon(keys), tuple(sorted(links, key=_order)))


def _needed(specification: Specification, kinds: Taxonomy) -> set[str]:
    """What the requirements or the glossary use, what prose defines, and what stands above them."""
    lexicon = kinds.lexicon
    used = lexicon.references[: len(specification.requirements)]
    keys = {reference.key for references in used for reference in references}
    keys.update(key for key, concept in lexicon.concepts.items() if concept.in_glossary)
    keys.update(lexicon.signal_concepts.values())
    keys.update(long.key for acronym in lexicon.acronyms for long in acronym.expansions)
    keys &= lexicon.concepts.keys()
    keys.update(x.child for x in kinds.links if x.method == "text" and x.relation == "is-a")
    return keys | above(kinds.parents, *keys)


def _order(link: ConceptLink) -> tuple[str, str, str]:
    return link.child, link.relation, link.parent
