"""Thesauri behind one interface."""

from collections.abc import Collection

from ontogen.errors import InputError
from ontogen.language.thesauri.interface import Direction, Sense, Thesaurus, WordClass
from ontogen.options import BuildOptions, Language

__all__ = ["Direction", "Sense", "Thesaurus", "WordClass", "load_thesauri"]


def load_thesauri(options: BuildOptions, languages: Collection[Language]) -> list[Thesaurus]:
    if options.thesauri:
        raise InputError(f"Unknown thesaurus: {options.thesauri[0]}.")
    return []
