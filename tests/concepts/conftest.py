import pytest

from ontogen.extractors.concepts import collect_concepts, observe_terms
from ontogen.job import Job
from ontogen.language.encoder import Encoders
from ontogen.language.parsed import read_words
from ontogen.language.parser import parse
from ontogen.options import BuildOptions
from ontogen.records import Requirement, Source, Specification


@pytest.fixture(scope="session")
def collect():
    """The lexicon of English texts, then German ones. `documents` names the file of each."""

    encoders = Encoders()

    def run(en=(), de=(), glossary=(), method="default", thesauri=(), documents=None):
        requirements, observations = [], []
        for language, texts in (("en", en), ("de", de)):
            for doc in parse(texts, language) if texts else ():
                name = f"R{len(requirements) + 1}"
                source = Source(documents[len(requirements)] if documents else "spec")
                requirements.append(Requirement(name, name, doc.text, language, "design", source))
                observations.append(observe_terms(doc, read_words(doc, language), language, method))
        job = Job(BuildOptions(method=method), encoders, thesauri, print)
        return collect_concepts(Specification(requirements), observations, glossary, job)

    return run


@pytest.fixture(scope="session")
def terms(collect):
    """The labels that each text refers to, in order."""

    def run(**arguments):
        lexicon = collect(**arguments)
        return [[lexicon.concepts[r.key].label.text for r in found] for found in lexicon.references]

    return run
