"""Gathers the evidence of every method, and settles the taxonomy."""

from collections import defaultdict
from collections.abc import Sequence

from ontogen.extractors.concepts.model import Lexicon
from ontogen.extractors.parts.model import Part
from ontogen.extractors.taxonomy.headings import heading_links, with_loose_top
from ontogen.extractors.taxonomy.hierarchy import among, settle, without_cycles
from ontogen.extractors.taxonomy.inventory import Inventory
from ontogen.extractors.taxonomy.meanings import Use
from ontogen.extractors.taxonomy.model import ConceptLink, Taxonomy, above
from ontogen.extractors.taxonomy.part_of import part_of_links
from ontogen.extractors.taxonomy.patterns import RelationObservation
from ontogen.extractors.taxonomy.placement import Placement, general_links
from ontogen.extractors.taxonomy.roles import count_roles
from ontogen.extractors.taxonomy.statements import (
    claims_of,
    definitions_among,
    glossary_links,
    text_links,
)
from ontogen.extractors.taxonomy.thesaurus_links import thesaurus_links
from ontogen.extractors.taxonomy.translations import join_translations
from ontogen.job import Job
from ontogen.records import Specification

_SAMPLE = 12


def arrange_concepts(
    specification: Specification,
    lexicon: Lexicon,
    observations: Sequence[RelationObservation],
    parts: Sequence[Sequence[Part]],
    job: Job,
) -> Taxonomy:
    lexicon = join_translations(lexicon)
    inventory = Inventory(lexicon)
    claims = claims_of(specification, lexicon, observations)
    candidates = list(glossary_links(lexicon, inventory))
    stated = [(link.child, link.parent) for link in candidates]
    stated += [(claim.child, claim.parent) for claim in definitions_among(claims, inventory)]
    if not specification.requirements:
        candidates += heading_links(inventory)
    roles = count_roles(specification.requirements, parts, lexicon)
    use = Use(_sample_texts(specification, lexicon), roles)
    placement = Placement(inventory, {child for child, _ in stated}, use, job.encoders)
    for child, parent in stated:
        placement.yield_to(child, parent)
    candidates += placement.links()
    candidates += text_links(claims, inventory, placement)
    candidates += thesaurus_links(specification, lexicon, inventory, placement, job)
    candidates += general_links(inventory)
    if not specification.requirements:
        candidates = [with_loose_top(x, inventory) for x in among(candidates, lexicon.concepts)]
    kinds = Taxonomy(lexicon, tuple(settle(candidates)))

    wholes = without_cycles(
        link
        for link in part_of_links(claims, inventory, placement)
        if link.parent not in kinds.ancestors(link.child)
        and link.child not in kinds.ancestors(link.parent)
    )
    keys = _needed(specification, kinds)
    links = [link for link in (*kinds.links, *wholes) if link.child in keys and link.parent in keys]
    return Taxonomy(inventory.lexicon(keys), tuple(sorted(links, key=_order)))


def _sample_texts(specification: Specification, lexicon: Lexicon) -> dict[str, list[str]]:
    """Which texts are taken does not depend on their order."""
    users = defaultdict(set)
    for requirement, references in zip(
        specification.requirements, lexicon.references, strict=False
    ):
        for reference in references:
            users[reference.key].add(requirement.text)
    return {key: sorted(texts)[:: len(texts) // _SAMPLE + 1] for key, texts in users.items()}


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
