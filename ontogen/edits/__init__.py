"""The user's corrections, which outlive every rebuild.

These are the stages that the build calls. They import their work when they run, so that reading
and writing the edits file stays quick to import.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ontogen.edits.embedded import BuildEdits, edits_for_build
from ontogen.edits.locator import Locator
from ontogen.edits.model import Link
from ontogen.edits.snapshot import Recorder

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ontogen.extractors.links.model import Pair, TraceLink
    from ontogen.extractors.quality.model import QualityLabel
    from ontogen.extractors.taxonomy.model import Taxonomy
    from ontogen.job import Job
    from ontogen.rdf.terms import Names, Triple
    from ontogen.records import Requirement, Specification

__all__ = [
    "Recorder",
    "dismissed_synonyms",
    "edit_labels",
    "edit_links",
    "edit_taxonomy",
    "edit_triples",
    "edits_for_build",
    "link_verdicts",
]


def edit_taxonomy(
    specification: Specification, taxonomy: Taxonomy, edits: BuildEdits, job: Job
) -> Taxonomy:
    """As the first of the stages, it also reports on the edits file as a whole."""
    from ontogen.edits.concepts import apply_to_taxonomy
    from ontogen.edits.waivers import check_waivers

    for note in edits.notes:
        job.note(note)
    check_waivers(specification.requirements, edits, job.note)
    return apply_to_taxonomy(taxonomy, edits, job.note)


def dismissed_synonyms(taxonomy: Taxonomy, edits: BuildEdits, job: Job) -> set[frozenset[str]]:
    """The pairs of concept keys that must not be suggested as synonyms."""
    from ontogen.edits.concepts import dismissed_pairs

    return dismissed_pairs(taxonomy, edits, job.note)


def edit_labels(
    requirements: Sequence[Requirement],
    labels: list[tuple[QualityLabel, ...]],
    edits: BuildEdits,
    job: Job,
) -> list[tuple[QualityLabel, ...]]:
    from ontogen.edits.labels import apply_to_labels

    return apply_to_labels(requirements, labels, edits, job.note)


def edit_links(
    requirements: Sequence[Requirement], links: list[TraceLink], edits: BuildEdits, job: Job
) -> list[TraceLink]:
    from ontogen.edits.links import apply_to_links
    from ontogen.edits.notes import standing_with_notes

    return apply_to_links(links, standing_with_notes(Link, Locator(requirements), edits, job.note))


def link_verdicts(requirements: Sequence[Requirement], edits: BuildEdits) -> dict[Pair, bool]:
    """The decisions on links, for the proposals to learn from."""
    from ontogen.edits.links import verdicts

    return verdicts(Locator(requirements).standing(edits.of(Link)))


def edit_triples(edits: BuildEdits, names: Names) -> Iterator[Triple]:
    """State the edits, so that a rebuild can miss them and `ontogen edits` can recover them."""
    from ontogen.edits.embedded import embedded_triples

    return embedded_triples(edits.entries, edits.name, names)
