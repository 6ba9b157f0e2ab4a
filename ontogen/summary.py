"""What a build read, skipped and found."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class BuildSummary:
    """`languages` counts the requirements in each language, and `skipped` each reason."""

    output: Path
    languages: dict[str, int]
    skipped: dict[str, int]
    concepts: int
    subconcept_links: int
    parts: int
    rules: int
    quality_requirements: int
    trace_links: dict[str, int]
    busiest_concept: str | None
    notes: tuple[str, ...]
    patterns: tuple[str, ...] = ()

    @property
    def requirements(self) -> int:
        return sum(self.languages.values())
