"""Says what is wrong with a query in the words of the query itself."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from difflib import get_close_matches

import pyoxigraph as ox

from ontogen.rdf.vocabulary import PREFIXES

_COMMENT_OR_IRI = r"#.*|<[^<>\s]*>"
_STRING = r"""('''|"{3})[\s\S]*?\1|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*+\""""
_NAME_OR_NUMBER = r"[A-Za-z_]+\(|[?$@]?[\w:]+(?:[.%-]+[\w:]+)*"
_SIGN = r"&&|\|\||\^\^|!=|\{\||\|\}|<<\(?|\)?>>|\S"
_WORD = re.compile("|".join((_COMMENT_OR_IRI, _STRING, _NAME_OR_NUMBER, _SIGN)))
_ERROR_LINE = re.compile(r"error at (\d+):")
# Among the tokens that it expected, Oxigraph words any other fault as a sentence.
_REASON = re.compile(r"(?:(?<=, )|(?<= of ))[A-Z][\w*]*(?: [\w*]+){3,}")
# It reports an error up to a keyword's length after its cause. This end lies beyond that,
# and makes the text invalid, so that nothing is ever run.
_FAR_END = " " * 40 + "\n\x01"
_OWN_PREFIXES = ("req", "iso")
_SHOWN_AROUND = 60


def words_of_query(sparql: str) -> Iterator[str]:
    return (word[0] for word in _WORD.finditer(sparql) if not word[0].startswith("#"))


def explain_syntax_error(sparql: str, error: SyntaxError) -> str:
    """Name the first word with which the query cannot go on, and show its line."""
    if "variable that is unbound" in str(error):
        return "Bad SPARQL: a selected variable is neither in GROUP BY nor inside an aggregate."
    words = [word for word in _WORD.finditer(sparql) if not word[0].startswith("#")]
    place = bisect_left(words, True, key=lambda word: not _can_go_on(sparql[: word.end()]))
    if place == len(words):
        if reason := _REASON.search(str(error)):
            return f"Bad SPARQL: {reason[0]}."
        unclosed = sum((word[0] == "{") - (word[0] == "}") for word in words) > 0
        return f"Bad SPARQL: the query ends too early.{' A “}” is missing.' if unclosed else ''}"

    word = words[place]
    line_start = sparql.rfind("\n", 0, word.start()) + 1
    before = sparql[max(line_start, word.start() - _SHOWN_AROUND) : word.start()].expandtabs(2)
    rest = sparql[word.start() : word.start() + _SHOWN_AROUND].splitlines()[0]
    line = sparql.count("\n", 0, word.start()) + 1
    return (
        f"Bad SPARQL in line {line}: {_fault(word[0][:_SHOWN_AROUND], sparql)}\n"
        f"  {before}{rest}\n  {' ' * len(before)}^"
    )


def _can_go_on(beginning: str) -> bool:
    try:
        ox.Store().query(beginning + _FAR_END, prefixes=PREFIXES)
    except SyntaxError as error:
        line = _ERROR_LINE.match(str(error))
        return line is not None and int(line[1]) > beginning.count("\n") + 1
    return True


def _fault(word: str, sparql: str) -> str:
    prefix, colon, _ = word.partition(":")
    declared = re.search(rf"(?i:PREFIX)\s*{re.escape(prefix)}:", sparql)
    if colon and re.fullmatch(r"[\w.-]*", prefix) and prefix not in PREFIXES and not declared:
        return f"the prefix “{prefix}:” is not declared. Preset are {', '.join(PREFIXES)}."
    if word in ("'", '"'):
        return "this string does not end on its line."
    return f"“{word}” is not expected here."


def unknown_terms(sparql: str, store: ox.Store) -> list[str]:
    """A sentence for each `req:` or `iso:` term that the ontology lacks, and so never matches."""
    words = dict.fromkeys(words_of_query(sparql))
    notes = []
    for prefix in _OWN_PREFIXES:
        redeclared = re.search(rf"(?i:PREFIX)\s*{prefix}:\s*<([^>]*)>", sparql)
        if redeclared and redeclared[1] != PREFIXES[prefix]:
            continue
        used = [word.partition(":")[2] for word in words if word.startswith(f"{prefix}:")]
        known = _declared(store, PREFIXES[prefix]) if any(used) else []
        for name in used:
            if name and name not in known:
                near = get_close_matches(name, known, n=1)
                hint = f" Did you mean {prefix}:{near[0]}?" if near else ""
                notes.append(f"{prefix}:{name} does not exist in this ontology.{hint}")
    return notes


def _declared(store: ox.Store, namespace: str) -> list[str]:
    """Only the schema's terms have comments, so this does not grow with the specification."""
    comment = ox.NamedNode(f"{PREFIXES['rdfs']}comment")
    iris = {str(quad.subject)[1:-1] for quad in store.quads_for_pattern(None, comment, None)}
    return sorted(iri.removeprefix(namespace) for iri in iris if iri.startswith(namespace))
