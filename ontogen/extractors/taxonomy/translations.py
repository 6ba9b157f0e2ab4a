"""In a specification that mixes the languages, "valve" and "Ventil" are one general concept."""

from dataclasses import replace

from ontogen.extractors.concepts.model import Label, Lexicon, concept_key
from ontogen.language.general_ontology import general_concepts


def join_translations(lexicon: Lexicon) -> Lexicon:
    """The English term keeps its key. The glossary's terms stay as the user gave them."""
    concepts, moved = dict(lexicon.concepts), {}
    for general in general_concepts().values():
        english = concepts.get(concept_key(Label(general.names["en"][0], "en")))
        german = concepts.get(concept_key(Label(general.names["de"][0], "de")))
        if english and german and not (english.in_glossary or german.in_glossary):
            alternatives = tuple(sorted({*english.alternatives, *german.alternatives}))
            concepts[english.key] = replace(
                english, translation=german.label, alternatives=alternatives
            )
            moved[concepts.pop(german.key).key] = english.key
    if not moved:
        return lexicon

    def new(key: str) -> str:
        return moved.get(key, key)

    return replace(
        lexicon,
        concepts=concepts,
        references=[tuple(r._replace(key=new(r.key)) for r in rs) for rs in lexicon.references],
        signal_concepts={signal: new(key) for signal, key in lexicon.signal_concepts.items()},
        acronyms=tuple(
            short._replace(expansions=tuple(e._replace(key=new(e.key)) for e in short.expansions))
            for short in lexicon.acronyms
        ),
    )
