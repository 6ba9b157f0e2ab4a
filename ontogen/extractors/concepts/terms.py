"""The terms of all the distinct texts of one language, by either method."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from ontogen.extractors.concepts.fragments import Boundaries
from ontogen.extractors.concepts.genitives import with_genitives
from ontogen.extractors.concepts.matching import TermFinder, overlay
from ontogen.extractors.concepts.model import Occurrence, TermObservation
from ontogen.extractors.concepts.paper import is_nominalisation, merge_similar
from ontogen.extractors.concepts.selection import Selection
from ontogen.extractors.concepts.spelling import fold
from ontogen.extractors.concepts.strays import stray_terms
from ontogen.language.encoder import Encoders
from ontogen.language.thesauri import Thesaurus
from ontogen.options import Language

Terms = dict[str, list[Occurrence]]


def default_terms(
    texts: Mapping[str, TermObservation],
    identifiers: Collection[str],
    language: Language,
    encoders: Encoders,
) -> Terms:
    """What the parser found often enough, or the text defines, is then sought in every text."""
    phrases = {text: seen.phrases for text, seen in texts.items()}
    if language == "en":
        boundaries = Boundaries(chain.from_iterable(phrases.values()))
        phrases = {text: tuple(boundaries.mended(found)) for text, found in phrases.items()}
    selection = Selection(list(phrases.values()), language)
    terms = {text: selection.terms(found) for text, found in phrases.items()}
    uses = Counter(term.term for found in terms.values() for term in found)
    strays = stray_terms(uses, identifiers, language, encoders)
    known = sorted({definition.term for seen in texts.values() for definition in seen.definitions})
    if language == "en":
        known += sorted(term for term, count in uses.items() if count > 1 and " " in term)
    else:
        known = [term for term in known if " " in term]
    spelled = {
        fold(term, language): term for term in [*known, *sorted(uses, key=lambda t: (uses[t], t))]
    }
    finder = TermFinder(
        {fold(term, language): spelled[fold(term, language)] for term in known}, language
    )
    for text, seen in texts.items():
        long_forms = [
            Occurrence(
                d.start, d.end, spelled.get(fold(d.term, language), d.term), text[d.start : d.end]
            )
            for d in seen.definitions
        ]
        found = overlay(terms[text], list(finder.find(text)), seen.signals)
        found = overlay(
            [term for term in found if term.term not in strays], long_forms, seen.signals
        )
        terms[text] = with_genitives(text, found, spelled, language)
    return terms


def paper_terms(
    texts: Mapping[str, TermObservation], thesauri: Sequence[Thesaurus], language: Language
) -> Terms:
    nouns = {mention.term for seen in texts.values() for mention in seen.mentions}
    merged = merge_similar(n for n in nouns if not is_nominalisation(n, language, thesauri))
    return {
        text: [
            Occurrence(start, end, merged[noun], text[start:end])
            for start, end, noun in seen.mentions
            if noun in merged
        ]
        for text, seen in texts.items()
    }


def with_given_terms(
    terms: Terms, texts: Mapping[str, TermObservation], given: Sequence[str], language: Language
) -> Terms:
    finder = TermFinder.for_names(given, language)
    return {
        text: overlay(found, list(finder.find(text)), texts[text].signals)
        for text, found in terms.items()
    }
