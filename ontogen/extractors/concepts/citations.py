"""References to standards, laws and other documents. They are individuals, and no concepts."""

import re
from collections.abc import Iterator

from ontogen.extractors.concepts.model import Citation
from ontogen.extractors.concepts.word_lists import STANDARDS

_BODY = rf"(?:{'|'.join(sorted(STANDARDS, key=lambda body: (-len(body), body)))}|DO(?=-\d{{3}}))"
_NUMBER = r"\d+[A-Za-z]?(?:[-.]\d+[A-Za-z]{0,2})*"
# ISO 26262-6:2018, DIN EN 81-20, SAE J1939, MIL-STD-810G, UN R79. The edition is left out.
_STANDARD = re.compile(
    rf"(?<![\w-])(?P<bodies>{_BODY}(?:[ /-]{{1,3}}(?:{_BODY}|T[RS]|PAS|SPEC|S[Tt][Dd]\.?"
    r"|SP|PUB|fiche|[Ll]eaflet|Merkblatt)){0,3})"
    rf"(?P<gap>[ \u00a0-]?)(?P<number>(?:[A-Z]{{1,2}}[ .-]?)?(?=[\d.-]{{2}}){_NUMBER})"
    r"(?::\d{4}(?:-\d\d)?)?(?!\w)"
)
# 2006/42/EG, (EU) 2016/679, § 12 Abs. 1 BDSG
_LAW = re.compile(
    r"(?P<act>\b\d{2,4}/\d{1,4}/(?:E[CGU]|E[EW][CG])\b"
    r"|\((?:E[CGU]|E[EW][CG])\) (?:N[or]\.? )?\d{1,4}/\d{2,4}\b)"
    r"|§§? ?\d+[a-z]?(?: (?:Abs\.|Absatz|Satz|Nr\.) \d+){0,3} (?P<statute>[A-Z]\w{0,9}[GVOB])\b"
)
# A document's number, or a bibliography's key, after words that point to it.
_DOCUMENT = re.compile(
    r"\b(?i:according to|accordance with|compl\w+ with|conform\w* to|(?:defined|described|given"
    r"|listed|specified) in|per|see|refer to|document|gemäß|laut|nach|siehe|entsprechend|Dokument)"
    r" (?:the )?(?P<name>[A-Z][A-Za-z\d]*(?:[-_][A-Z][A-Z\d]*)*[-_]\d{2,}(?:[-_][A-Z\d]+)*"
    r"(?![.-]?\w)"
    r"|\[[A-Z][\w .-]{0,20}\]|\[\d{1,3}\])"
)
_HYPHENATED = ("DO", "SUBSET")


def find_citations(text: str) -> list[Citation]:
    found: list[Citation] = []
    for citation in sorted(_candidates(text), key=lambda c: (c.start, c.kind != "Standard")):
        if not found or found[-1].end <= citation.start:
            found.append(citation)
    return found


def _candidates(text: str) -> Iterator[Citation]:
    for found in _STANDARD.finditer(text):
        bodies = (
            re.sub(r" ?/ ?", "/", found["bodies"])
            .replace("CENELEC EN", "EN")
            .replace("Subset", "SUBSET")
        )
        gap = "-" if found["gap"] == "-" and ("-" in bodies or bodies in _HYPHENATED) else " "
        yield Citation(*found.span(), f"{bodies}{gap}{found['number']}", "Standard")
    for found in _LAW.finditer(text) if "/" in text or "§" in text else ():
        yield Citation(*found.span(), found["act"] or found["statute"], "Law")
    for found in _DOCUMENT.finditer(text):
        yield Citation(*found.span("name"), found["name"], "CitedDocument")
