"""The user's corrections, which outlive every rebuild."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ontogen.errors import InputError
from ontogen.extractors.links.model import TraceLink
from ontogen.extractors.quality.model import QualityLabel
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job
from ontogen.options import BuildOptions
from ontogen.rdf.terms import Names, Triple
from ontogen.records import Requirement, Specification


@dataclass(frozen=True)
class Edits:
    entries: tuple[object, ...] = ()


def edits_for_build(output: Path, options: BuildOptions) -> Edits:
    """Read the edits, and refuse to drop those that the old output was built with."""
    if options.edits:
        raise InputError("--edits is not available in this version.")
    return Edits()


def edit_taxonomy(
    specification: Specification, taxonomy: Taxonomy, edits: Edits, job: Job
) -> Taxonomy:
    return taxonomy


def edit_labels(
    requirements: Sequence[Requirement],
    labels: list[tuple[QualityLabel, ...]],
    edits: Edits,
    job: Job,
) -> list[tuple[QualityLabel, ...]]:
    return labels


def edit_links(
    requirements: Sequence[Requirement], links: list[TraceLink], edits: Edits, job: Job
) -> list[TraceLink]:
    return links


def edit_triples(
    edits: Edits,
    specification: Specification,
    taxonomy: Taxonomy,
    labels: Sequence[tuple[QualityLabel, ...]],
    links: Sequence[TraceLink],
    names: Names,
) -> Iterator[Triple]:
    """State what `ontogen edits` needs in order to work from the built file alone."""
    yield from ()
