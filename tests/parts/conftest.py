from functools import cache

import pytest

from ontogen.extractors.parts import split_requirement
from ontogen.language.parsed import read_words
from ontogen.language.parser import parse


@pytest.fixture(scope="session")
def split():
    @cache
    def run(text, language="en", method="default"):
        doc = next(parse([text], language))
        return split_requirement(doc, read_words(doc, language), language, method)

    return run


@pytest.fixture(scope="session")
def leaves(split):
    """The parts that hold statements: all but the conditions themselves."""

    def run(text, language="en"):
        parts = split(text, language)
        return [leaf for p in parts for leaf in (*p.preconditions, *p.postactions) or (p,)]

    return run
