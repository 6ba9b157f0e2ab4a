"""The heads that a compound is a kind of: a door switch is a switch, a dummy sensor no sensor."""

import re
from collections.abc import Iterator

from ontogen.extractors.concepts.model import Concept, Label
from ontogen.extractors.concepts.spelling import head_place
from ontogen.extractors.taxonomy.word_lists import DENYING, IDIOMS
from ontogen.options import Language

_DENIAL = {
    language: re.compile(rf"(?:^|[ -])(?:{pattern})[ -]*$", re.IGNORECASE)
    for language, pattern in DENYING.items()
}
# A phrase in hyphens (on-train, end-to-end), a reference (ISO 9126), or a participle at the end.
_HEADLESS = re.compile(
    r"(?:in|on|off|per|out)-\w+|\w+-(?:to|by|on|in)-\w+|[A-Z]{2,} \d{3,}|.* [a-z]{3,}[^e]ed"
)


def true_heads(concept: Concept, label: Label) -> Iterator[Label]:
    """The heads that the term is a kind of, longest first. `label` is its base form."""
    whole, language = label
    term, words = whole, whole.split()
    if (core := head_place(words, language) + 1) < len(words):
        # "manual release of the brake" is first of all a "release of the brake".
        rest = " ".join(words[core:])
        for head in concept.heads[1:]:
            if not _is_denied(concept.heads[0], head, language):
                yield Label(f"{head} {rest}", language)
    for head in concept.heads:
        if any(_is_denied(longer, head, language) for longer in {whole, term}):
            return
        if _is_idiom(term, language) or _HEADLESS.fullmatch(term):
            return
        yield Label(head, language)
        term = head


def _is_idiom(term: str, language: Language) -> bool:
    return term.lower().replace("-", " ") in IDIOMS[language]


def _is_denied(term: str, head: str, language: Language) -> bool:
    """A dummy sensor is no sensor, but a non-volatile memory is a memory."""
    front = term[: -len(head)] if term.lower().endswith(head.lower()) else ""
    return _DENIAL[language].search(front) is not None
