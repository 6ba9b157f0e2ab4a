"""From the observations of all texts, and the glossary, to the concepts of a build."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from ontogen.extractors.concepts.abbreviations import Abbreviations
from ontogen.extractors.concepts.given import fitted
from ontogen.extractors.concepts.model import (
    Label,
    Lexicon,
    Occurrence,
    Reference,
    SignalEvidence,
    TermObservation,
)
from ontogen.extractors.concepts.register import Entry, Register, identity
from ontogen.extractors.concepts.signals import (
    SignalLink,
    best_links,
    name_words,
    spread_signals,
    stated_links,
)
from ontogen.extractors.concepts.terms import Terms, default_terms, paper_terms, with_given_terms
from ontogen.extractors.concepts.word_lists import KINDS_OF_IDENTIFIER
from ontogen.job import Job
from ontogen.options import Language
from ontogen.readers.glossary import GlossaryEntry
from ontogen.records import Passage, Requirement, Specification

_LISTED = SignalEvidence("glossary", 1.0, "the glossary lists it")


def collect_concepts(
    specification: Specification,
    observations: Sequence[TermObservation],
    glossary: Sequence[GlossaryEntry],
    job: Job,
) -> Lexicon:
    texts: list[Requirement | Passage] = [*specification.requirements, *specification.passages]
    identifiers = {requirement.identifier for requirement in specification.requirements}
    observations = spread_signals([text.text for text in texts], observations, identifiers)
    distinct: dict[Language, dict[str, TermObservation]] = defaultdict(dict)
    for text, seen in zip(texts, observations, strict=True):
        distinct[text.language][text.text] = seen

    glossary = fitted(glossary, distinct)
    register = Register(glossary)
    terms = {
        language: _terms(found, identifiers, register, language, job)
        for language, found in distinct.items()
    }
    abbreviations = Abbreviations(texts, observations, register)
    abbreviations.join_glossary_acronyms()

    written = {
        identity(Label(term, language))
        for language, by_text in terms.items()
        for term in {found.term for found in chain.from_iterable(by_text.values())}
        if " " in term
    }

    def enter(found: Occurrence, number: int) -> Entry:
        term = Label(found.term, texts[number].language)
        if job.options.method != "default" or register.is_given(term):
            return register.add(term, found.form)
        if long_form := abbreviations.meaning(found.term, number):
            return register.add(long_form, long_form.text)
        # The "PTT button" is the "push-to-talk button", if the text has that too.
        spelled = abbreviations.spelled_out(found.term, number)
        if spelled != found.term and identity(long := Label(spelled, term.language)) in written:
            entry = register.add(long, found.form)
            register.join(term, entry)
            return entry
        return register.add(term, found.form)

    entered = [
        [(found, enter(found, number)) for found in terms[text.language][text.text]]
        for number, text in enumerate(texts)
    ]
    if job.options.method == "default":
        abbreviations.label_long_forms()
    concepts = register.concepts()
    lexicon = Lexicon(
        concepts,
        [tuple(Reference(o.start, o.end, entry.key) for o, entry in found) for found in entered],
        [tuple(Reference(*signal) for signal in seen.signals) for seen in observations],
        glossary_links=tuple(sorted(set(_glossary_links(glossary, register)))),
        acronyms=abbreviations.acronyms([seen.signals for seen in observations]),
        citations=[
            tuple(c for c in seen.citations if c.name not in identifiers) for seen in observations
        ],
    )
    links = best_links(_signal_links(texts, lexicon, register))
    return replace(
        lexicon,
        signal_concepts={link.signal: link.key for link in links},
        signal_evidence={link.signal: link.evidence for link in links},
    )


def _terms(
    texts: Mapping[str, TermObservation],
    identifiers: Collection[str],
    register: Register,
    language: Language,
    job: Job,
) -> Terms:
    if job.options.method == "paper":
        terms = paper_terms(texts, job.thesauri, language)
    else:
        terms = default_terms(texts, identifiers, language, job.encoders)
    given = [name.text for name in register.given_names() if name.language == language]
    return with_given_terms(terms, texts, given, language) if given else terms


def _glossary_links(
    glossary: Sequence[GlossaryEntry], register: Register
) -> Iterator[tuple[str, str]]:
    for given in glossary:
        child = register.find(Label(*given.label))
        for parent in (register.find(Label(*label)) for label in given.parents):
            if child and parent and child is not parent:
                yield child.key, parent.key


def _signal_links(
    texts: Sequence[Requirement | Passage], lexicon: Lexicon, register: Register
) -> Iterator[SignalLink]:
    def is_generic(key: str) -> bool:
        label = lexicon.concepts[key].label
        return label.text.lower() in KINDS_OF_IDENTIFIER[label.language]

    for text, signals, references in zip(texts, lexicon.signals, lexicon.references, strict=True):
        if signals:
            yield from stated_links(text.text, signals, references, is_generic)
        for name in (signal.key for signal in signals):
            is_listed = register.is_given(Label(name, text.language))
            words = name if is_listed else name_words(name)
            if entry := register.find(Label(words, text.language)):
                spelled = SignalEvidence("name", 0.85, f"it spells “{words}”")
                yield SignalLink(name, entry.key, _LISTED if is_listed else spelled)
