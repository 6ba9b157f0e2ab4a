"""Reads the user's own terms."""

from dataclasses import dataclass
from pathlib import Path

from ontogen.options import Language


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    term: str
    language: Language


def read_glossary(path: Path, language: Language | None) -> list[GlossaryEntry]:
    lines = path.read_text("utf-8-sig").splitlines()
    return [GlossaryEntry(line.strip(), language or "en") for line in lines if line.strip()]
