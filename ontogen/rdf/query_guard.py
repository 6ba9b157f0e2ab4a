"""Refuses the queries that would reach the network or change the store."""

import re
import secrets

import pyoxigraph as ox

from ontogen.errors import QueryError
from ontogen.rdf.vocabulary import PREFIXES


def _spellings(keyword: str) -> str:
    """A pattern for the keyword with any of its letters written as a code point escape."""
    return "".join(
        rf"(?:{letter}|\\u(?:0000)?00(?:{ord(letter):x}|{ord(letter.upper()):x}))"
        for letter in keyword
    )


_SERVICE = re.compile(_spellings("service"), re.IGNORECASE)
_SERVICE_CLAUSE = re.compile(rf"{_SERVICE.pattern}(?:\s*silent)?", re.IGNORECASE)
_UPDATE = re.compile(
    r"(?:\s|#.*|(?:PREFIX[^<]*|BASE\s*)<[^>]*>)*+"
    r"(LOAD|INSERT|DELETE|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)",
    re.IGNORECASE,
)


def refuse_remote_access(sparql: str) -> None:
    """Let Oxigraph's own parser say whether "service" is the keyword or only a word.

    In a string, a name or a comment, any other word does as well. Updates need no such care:
    the store is only ever asked to run queries, and the first check just words the refusal.
    """
    if update := _UPDATE.match(sparql):
        raise QueryError(f"{update[1].upper()} is refused: a built ontology is read-only.")
    if not _SERVICE.search(sparql):
        return
    # It is random, so that a query cannot declare a prefix that only the stand-in uses.
    stand_in = "".join(secrets.choice("ghjklmpqwxyz") for _ in "service")
    if error := _syntax_error(_SERVICE.sub(stand_in, sparql)):
        if _syntax_error(_SERVICE_CLAUSE.sub("GRAPH", sparql)):
            raise QueryError(f"Bad SPARQL: {error}")
        raise QueryError("SERVICE is refused: no query may reach the network.")


def _syntax_error(sparql: str) -> SyntaxError | None:
    try:
        ox.Store().query(sparql, prefixes=PREFIXES)
    except SyntaxError as error:
        return error
    return None
