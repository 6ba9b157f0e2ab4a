"""Thesauri behind one interface."""

from collections.abc import Collection
from pathlib import Path

from ontogen.errors import InputError
from ontogen.language.thesauri.interface import Direction, Sense, Thesaurus, WordClass
from ontogen.language.thesauri.published import THESAURUS_MODELS, THESAURUS_OF, open_published
from ontogen.options import LANGUAGE_NAMES, BuildOptions, Language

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


_NO_THESAURUS = "none"


def load_thesauri(options: BuildOptions, languages: Collection[Language]) -> list[Thesaurus]:
    """Open the thesauri that the user names. Only the paper's method has some by default."""
    names = list(options.thesauri)
    if not names and options.method == "paper":
        names = [name for language, name in THESAURUS_OF.items() if language in languages]
    thesauri = [load_thesaurus(n) for n in dict.fromkeys(names) if n.lower() != _NO_THESAURUS]
    if thesauri and languages and all(t.languages.isdisjoint(languages) for t in thesauri):
        language = min(languages)
        raise InputError(
            f"The thesaurus {thesauri[0].name} has no {LANGUAGE_NAMES[language]} words. Use "
            f"--thesaurus {THESAURUS_OF[language]}, or --lang if the language was mistaken."
        )
    return thesauri


def load_thesaurus(name: str) -> Thesaurus:
    """Open a thesaurus by its name, its file or its folder."""
    if name.lower() in THESAURUS_MODELS:
        return open_published(name.lower())
    if not name or not (path := Path(name).expanduser()).exists():
        raise InputError(
            f"There is no thesaurus “{name}”. Give {', '.join(THESAURUS_MODELS)}, {_NO_THESAURUS}, "
            "or the path of your copy of GermaNet, OdeNet, Wiktionary or a SKOS or OWL file."
        )
    from ontogen.language.thesauri.own_files import open_own

    return open_own(path)
