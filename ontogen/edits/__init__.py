"""The user's corrections, which outlive every rebuild."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontogen.edits.model import Edits
from ontogen.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from pathlib import Path

    from ontogen.extractors.links.model import TraceLink
    from ontogen.extractors.quality.model import QualityLabel
    from ontogen.extractors.taxonomy.model import Taxonomy
    from ontogen.job import Job
    from ontogen.options import BuildOptions
    from ontogen.rdf.terms import Names, Triple
    from ontogen.records import Requirement, Specification


@dataclass(frozen=True)
class BuildEdits(Edits):
    """`cover_output` says that `ontogen edits` has read the old output as it is now."""

    cover_output: bool = False


def edits_for_build(output: Path, options: BuildOptions) -> BuildEdits:
    """Read the edits, and refuse to drop those that the old output was built with."""
    if options.edits:
        raise InputError("--edits is not available in this version.")
    return BuildEdits()


def with_snapshot(triples: Iterable[Triple], names: Names) -> Iterator[Triple]:
    yield from triples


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
