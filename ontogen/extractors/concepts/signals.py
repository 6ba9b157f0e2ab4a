"""Identifiers such as FH_POS_VL: design elements, and the concepts that they stand for."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ontogen.extractors.concepts.model import Mention, Reference, SignalEvidence, TermObservation
from ontogen.language.units import is_unit

_CANDIDATE = re.compile(r"(?<![\w/\\@.-])[^\W\d_]\w{1,80}(?:\.[A-Za-z]\w{0,80}){0,3}(?![\w@])")
# Every name has an underscore, or a capital after its first letter.
_MAYBE_NAME = re.compile(r"_|\B[A-Z]")
_CAMEL_CASE = re.compile(r"[a-z]{2,}\d*[A-Z]+[a-z\d][A-Za-z\d]*")
_PASCAL_CASE = re.compile(r"[A-Z]+[a-z]+\d*[A-Z][A-Za-z\d]*")
# Unlike PowerPoint or JavaScript, these are no product names.
_PROGRAMMERS_NAME = re.compile(
    r"(?:[A-Z][a-z]+\d*){3,}|(?:Is|No|Not)[A-Z]\w+|\w+[a-z](?:[A-Z][a-z]{2,}ed|On|Off|Open|Active|"
    r"Ready|Valid|Status|State|Req|Request|Cmd|Flag|Speed|Position|Error|Fault|Value|Aktiv|Ein|Aus)"
)
_CAPITALS = re.compile(r"[A-Z]{2,}\d+[A-Z\d]*")
_FILE_NAME = re.compile(
    r"\.(?:c|h|cpp|csv|docx?|exe|html?|json|log|pdf|py|txt|xlsx?|xml|zip|com|org|de)$", re.I
)
_REQUIREMENT_NUMBER = re.compile(
    r"(?:[A-Z]+_)*(?:REQ|RQ|ANF|SRS|SYS|SWR|UC|FR|NFR|LH)(?:_[A-Z]+)*_\d+", re.I
)
_INTRODUCED = re.compile(
    r"(?:signal|variable|parameter|flag|boolean|input|output|message|botschaft|eingang|ausgang)"
    r"(?:e?s|en?)? [\"'“„‚`]?$",
    re.IGNORECASE,
)
_COMPARED = re.compile(r"`? ?(?:[=≠≤≥<>]|!=|:=)")


def find_signals(text: str) -> Iterator[Mention]:
    """A name with an underscore or in camelCase; one like DoorOpen or KL15 only if used as one."""
    for found in _CANDIDATE.finditer(text) if _MAYBE_NAME.search(text) else ():
        name = found[0]
        if name.isalpha() and name[1:].islower():
            continue
        if "_" in name.strip("_"):
            is_signal = not (_FILE_NAME.search(name) or _REQUIREMENT_NUMBER.fullmatch(name))
        elif _CAMEL_CASE.fullmatch(name):
            is_signal = not is_unit(name)
        else:
            is_signal = bool(_PASCAL_CASE.fullmatch(name) or _CAPITALS.fullmatch(name)) and bool(
                _PROGRAMMERS_NAME.fullmatch(name)
                or _INTRODUCED.search(text[max(0, found.start() - 16) : found.start()])
                or _COMPARED.match(text, found.end())
            )
        if is_signal:
            yield Mention(found.start(), found.end(), name)


def spread_signals(
    texts: Sequence[str], observations: Sequence[TermObservation], identifiers: Container[str]
) -> list[TermObservation]:
    """A name that is a signal in one text is one in all, unless it names a requirement."""
    names = {s.term for seen in observations for s in seen.signals if s.term not in identifiers}
    spread = []
    for text, seen in zip(texts, observations, strict=True):
        candidates = _CANDIDATE.finditer(text) if names and _MAYBE_NAME.search(text) else ()
        signals = tuple(
            Mention(*found.span(), found[0]) for found in candidates if found[0] in names
        )
        if signals != seen.signals:
            starts = {signal.start for signal in signals}
            phrases = tuple(p for p in seen.phrases if p.nouns[-1].start not in starts)
            seen = replace(seen, signals=signals, phrases=phrases)
        spread.append(seen)
    return spread


class _Pattern(NamedTuple):
    """What stands between a concept and its signal."""

    method: str
    confidence: float
    between: re.Pattern[str]


def _pattern(method: str, confidence: float, between: str) -> _Pattern:
    return _Pattern(method, confidence, re.compile(between, re.IGNORECASE))


_ARTICLE = r"(?:(?:the|an?|de[rnms]|die|das|eine?[nm]?) )?(?:(?:current|actual|aktuellen?) )?"
_KIND = r"(?:[\w-]*(?:signal|variable|parameter|flag) )?"
_OWNER = r"(?: (?:of|der|des) [\w -]{1,40}?)?"
_CONCEPT_FIRST = (
    _pattern("bracket", 0.9, rf" ?\({_KIND}"),
    _pattern("apposition", 0.8, " "),
    _pattern(
        "statement",
        0.8,
        rf"{_OWNER} (?:is|are|shall be) (?:\w+ly )?(?:provided|sent|transmitted|reported|given|"
        rf"indicated|signall?ed|published|stored|represented|available|encoded) "
        rf"(?:in|by|via|as|on|through) {_ARTICLE}{_KIND}",
    ),
    _pattern(
        "statement",
        0.8,
        rf"{_OWNER} (?:wird|werden|ist|steht|muss|soll) (?:\w+ )?(?:im|in|über|als|durch) "
        rf"{_ARTICLE}[\w-]*(?:signal|variablen?|parameter) ",
    ),
    # After the verb: "send the speed to the display in the signal X".
    _pattern(
        "statement",
        0.75,
        rf"{_OWNER}(?: (?:from|to|an|vom|von) [\w -]{{1,40}}?)?"
        r"(?: (?:every|alle) \d+ \w+| \w+ly| zyklisch)? "
        rf"(?:in|via|as|from|im|aus|über|als) {_ARTICLE}[\w-]*(?:signal|variablen?|parameter) ",
    ),
)
_SIGNAL_FIRST = (
    _pattern("bracket", 0.9, rf" ?\({_ARTICLE}"),
    _pattern(
        "statement",
        0.85,
        r"(?: (?:shall )?(?:indicates?|holds?|contains?|represents?|reports?|carries|carry|gives?|"
        r"denotes?|stands for|provides?|enthält|meldet|liefert|beschreibt|überträgt|bezeichnet|"
        rf"steht für|gibt|zeigt|signalisiert)|:) {_ARTICLE}",
    ),
)
_OWNED_BY = re.compile(
    r"(?:\b(?:of|from|to)(?: the| an?)?|\b(?:an d\w\w|vom|von de[mr])|\b[A-ZÄÖÜ]\w+ de[rs]) $"
)
_NO_QUOTES = str.maketrans("", "", "`\"'“”„‚‘’")
_NEAREST = 3


class SignalLink(NamedTuple):
    signal: str
    key: str
    evidence: SignalEvidence


def stated_links(
    text: str,
    signals: Sequence[Reference],
    references: Sequence[Reference],
    is_generic: Callable[[str], bool],
) -> Iterator[SignalLink]:
    """`is_generic` knows the concepts, such as "signal", that only say what the name is."""
    spans = sorted([*signals, *(r for r in references if not is_generic(r.key))])
    names = set(signals)
    for place, signal in enumerate(spans):
        near = spans[max(0, place - _NEAREST) : place + 2] if signal in names else ()
        for concept in near:
            if concept not in names and (evidence := _evidence(text, signal, concept)):
                yield SignalLink(signal.key, concept.key, evidence)


def _evidence(text: str, signal: Reference, concept: Reference) -> SignalEvidence | None:
    first, second = sorted([signal, concept])
    between = text[first.end : second.start].translate(_NO_QUOTES)
    quote = text[first.start : second.end].translate(_NO_QUOTES)
    for method, confidence, pattern in _CONCEPT_FIRST if first is concept else _SIGNAL_FIRST:
        if not pattern.fullmatch(between):
            continue
        if method == "bracket":
            if text.startswith((")", "`)"), second.end):
                return SignalEvidence(method, confidence, f"{quote})")
        elif first is signal or not _is_owner(text, concept):
            return SignalEvidence(method, confidence, quote)
    return None


def _is_owner(text: str, concept: Reference) -> bool:
    """In "the position of the window is sent in X", X is the position and not the window."""
    return bool(_OWNED_BY.search(text[max(0, concept.start - 40) : concept.start]))


def name_words(signal: str) -> str:
    """ "vehicleSpeed" and "VEHICLE_SPEED" both spell "vehicle speed"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", signal).lower()


def best_links(links: Iterable[SignalLink]) -> list[SignalLink]:
    """For each signal, the concept with the most evidence."""
    by_signal: dict[str, list[SignalLink]] = defaultdict(list)
    for link in sorted(set(links)):
        by_signal[link.signal].append(link)
    best = []
    for found in by_signal.values():
        votes = Counter(link.key for link in found)
        best.append(max(found, key=lambda link: (link.evidence.confidence, votes[link.key])))
    return best
