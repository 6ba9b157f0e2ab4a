"""Refuses the queries that would reach the network, change the store or crash the engine."""

import re
import secrets

import pyoxigraph as ox

from ontogen.errors import QueryError
from ontogen.rdf.query_errors import explain_syntax_error, words_of_query
from ontogen.rdf.vocabulary import PREFIXES

# Oxigraph recurses over a query, and a full stack kills the process. With the usual 8 MB,
# that happens at about 700 nested calls or 3,000 chained steps.
DEEPEST_NESTING = 100
MOST_STEPS = 2000
_STEPS = frozenset("|| && + - * / | ! ^ . ; ,".split())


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


def refuse_oversized(sparql: str) -> None:
    """Count operators, patterns and brackets. The lists of VALUES and IN are read in a loop."""
    brackets: list[str] = []
    steps, in_values = 0, False
    for word in words_of_query(sparql):
        if word.endswith(("(", "{", "[")) or word == "<<":
            brackets.append(word[-1])
            steps += not in_values
        elif word in (")", "}", "]", ">>", ")>>"):
            del brackets[-1:]
        elif word in _STEPS and not in_values:
            steps += word != "," or brackets[-1:] != ["("]
        in_values = word != "}" and (in_values or word.upper() in ("VALUES", "VALUES("))
        if len(brackets) > DEEPEST_NESTING:
            raise QueryError(
                f"The query nests brackets deeper than the limit of {DEEPEST_NESTING}."
            )
        if steps > MOST_STEPS:
            raise QueryError(
                f"The query has more operators and patterns than the limit of {MOST_STEPS:,}. "
                "Put a long list of alternatives into VALUES or IN."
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

    def disguised(found: re.Match[str]) -> str:
        """?service and ?Service are two variables, so the case is kept."""
        letters = zip(stand_in, found[0].encode().decode("unicode_escape"), strict=False)
        return "".join(new.upper() if old.isupper() else new for new, old in letters)

    if _syntax_error(_SERVICE.sub(disguised, sparql)):
        if error := _syntax_error(_SERVICE_CLAUSE.sub("GRAPH", sparql)):
            raise QueryError(explain_syntax_error(sparql, error))
        raise QueryError("SERVICE is refused: no query may reach the network.")


def _syntax_error(sparql: str) -> SyntaxError | None:
    try:
        ox.Store().query(sparql, prefixes=PREFIXES)
    except SyntaxError as error:
        return error
    return None
