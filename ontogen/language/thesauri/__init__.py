"""Thesauri behind one interface."""

from collections.abc import Collection

from ontogen.errors import InputError
from ontogen.language.thesauri.interface import Direction, Sense, Thesaurus, WordClass
from ontogen.language.thesauri.published import THESAURUS_MODELS, THESAURUS_OF, open_published
from ontogen.options import BuildOptions, Language

__all__ = [
    "THESAURUS_MODELS",
    "THESAURUS_OF",
    "Direction",
    "Sense",
    "Thesaurus",
    "WordClass",
    "load_thesauri",
    "load_thesaurus",
]


def load_thesauri(options: BuildOptions, languages: Collection[Language]) -> list[Thesaurus]:
    names = list(options.thesauri)
    if not names and options.method == "paper":
        names = [name for language, name in THESAURUS_OF.items() if language in languages]
    return [load_thesaurus(name) for name in dict.fromkeys(names) if name.lower() != "none"]


def load_thesaurus(name: str) -> Thesaurus:
    if name.lower() in THESAURUS_MODELS:
        return open_published(name.lower())
    raise InputError(f"Unknown thesaurus: {name}.")
