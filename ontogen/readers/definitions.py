"""Words the entries of a glossary so that concept extraction finds what they define."""

import re
from collections.abc import Sequence

from ontogen.readers.names import normal

_TERM_COLUMN = re.compile(
    r"(?:terms?|abbreviations?|abbrev|abbr|acronyms?|begriffe?|abkuerzung(?:en)?|abk|akronym"
    r"|kuerzel|benennung|or|oder| )+"
)
_ENTRY = re.compile(r"(.{1,60}?)(?: ?: +| +[-–—=] +|\t+| {2,})(\S.*)", re.DOTALL)
_SPACED_ACRONYM = re.compile(r"([A-Z][A-Z\d/&()-]+) +(\S.*)", re.DOTALL)
_LONGEST_EXPANSION = 8


def names_terms(column: str) -> bool:
    return bool(_TERM_COLUMN.fullmatch(normal(column[:80])))


def _is_acronym(term: str) -> bool:
    return " " not in term and len(term) <= 12 and sum(map(str.isupper, term)) >= 2


def definition(cells: Sequence[str]) -> str:
    """ "door control unit (DCU)" or "term: meaning", from the cells of a glossary row."""
    term, *rest = [" ".join(cell.split()) for cell in cells if cell]
    if rest:
        short, long = sorted((term, rest[0]), key=len)
        if _is_acronym(short) and len(long.split()) <= _LONGEST_EXPANSION:
            term, rest = f"{long.rstrip('.')} ({short})", rest[1:]
    return f"{term}: {' '.join(rest)}" if rest else term


def glossary_entry(line: str) -> str | None:
    found = _ENTRY.fullmatch(line) or _SPACED_ACRONYM.fullmatch(line)
    return definition(found.groups()) if found else None
