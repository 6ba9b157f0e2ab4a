"""Says in plain words how a link or label was found, and where."""

import re

from ontogen.rdf.resource import Resource
from ontogen.web.explorer.catalogue import Catalogue

_METHODS = {
    "classifier": "a trained model's guess",
    "context": "from how the requirements use it",
    "definition": "from its definition",
    "edit": "your decision",
    "genitive": "from the wording",
    "head": "from its name",
    "heading": "from the glossary",
    "modifier": "from its name",
    "ontology": "general engineering knowledge",
    "text": "stated in the text",
    "thesaurus": "from a thesaurus",
}
_QUOTATION = re.compile("“([^”]+)”")


def how_found(extraction: Resource) -> str:
    return ", ".join(_METHODS.get(method, f"by {method}") for method in extraction.all("method"))


def witness(catalogue: Catalogue, link: Resource) -> Resource | None:
    """The first requirement on the link's concept; if it can be, one with the quoted words."""
    on_concept = catalogue.having("concerns", link.one("child").iri)
    quoting = {
        requirement.value
        for words in _QUOTATION.findall(" ".join(link.all("evidence")))
        if " " in words
        for requirement in catalogue.store.requirements_containing(words)
    }
    found = catalogue.in_order(quoting & on_concept or on_concept)
    return catalogue.resource(found[0]) if found else None
