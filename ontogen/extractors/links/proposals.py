"""Links customer requirements to the design requirements that implement them."""

from collections.abc import Iterator, Sequence

import numpy as np

from ontogen.extractors.links.demands import Pair, answered
from ontogen.extractors.links.features import Profile, Stemmer, chunk_profiles, concept_profiles
from ontogen.extractors.links.model import TraceLink
from ontogen.extractors.links.reasons import Reasons
from ontogen.extractors.links.selection import select
from ontogen.extractors.links.similarity import MOST_COMPARED, find_candidates
from ontogen.extractors.links.stated import stated_links
from ontogen.extractors.links.translation import translate_words
from ontogen.extractors.rules import RuleSet
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job
from ontogen.language.words import Words
from ontogen.records import Specification


def link_requirements(
    specification: Specification,
    words: Sequence[Words],
    taxonomy: Taxonomy,
    rules: RuleSet,
    job: Job,
) -> list[TraceLink]:
    """Return the stated links between the two sides, and the proposed ones."""
    requirements = specification.requirements
    stated, tests = stated_links(specification)
    if len({r.side for r in requirements if r.key not in tests}) < 2:
        return stated
    if job.options.method == "paper":
        profiles, labels = chunk_profiles(requirements, rules), None
    else:
        stemmer = Stemmer()
        profiles = concept_profiles(requirements, words, taxonomy, rules, stemmer)
        translate_words(profiles, words, taxonomy, stemmer, job.encoders)
        labels = {key: concept.label.text for key, concept in taxonomy.lexicon.concepts.items()}

    profiles = [profile for profile in profiles if profile.requirement.key not in tests]
    # What the authors have traced at both ends needs no guess.
    traced = {key for link in stated for key in (link.customer, link.design)}
    return stated + [
        link
        for link in _proposals(profiles, Reasons(profiles, labels), job)
        if not {link.customer, link.design} <= traced
    ]


def _proposals(profiles: Sequence[Profile], reasons: Reasons, job: Job) -> Iterator[TraceLink]:
    ordered = sorted(profiles, key=lambda profile: profile.requirement.key)
    designs = [profile for profile in ordered if profile.requirement.side == "design"]
    customers = [profile for profile in ordered if profile.requirement.side == "customer"]
    rows, columns = (designs, customers) if len(designs) >= len(customers) else (customers, designs)
    by_meaning = job.options.method == "default"
    if by_meaning and len(columns) > MOST_COMPARED:
        job.note(
            f"For links, each requirement was compared with the {MOST_COMPARED:,} nearest in topic."
        )
    found = find_candidates(rows, columns, job.encoders if by_meaning else None)
    lengths = [np.array([len(p.requirement.text) for p in side], float) for side in (rows, columns)]
    chosen = select(found, lengths[0], lengths[1], job.options.method)
    ends = (chosen.columns, chosen.rows) if rows is designs else (chosen.rows, chosen.columns)
    pairs = [
        Pair(customers[customer], designs[design], float(score))
        for customer, design, score in zip(*ends, chosen.scores, strict=True)
    ]
    for customer, design, score in answered(pairs, ordered, job.encoders) if by_meaning else pairs:
        yield TraceLink(
            customer.requirement.key,
            design.requirement.key,
            "Proposed",
            score,
            "similarity" if by_meaning else "chunks",
            tuple(reasons.between(customer, design)) or ("similar meaning",),
        )
