"""The plain procedure of Ringsquandl and Schraps (2014), on the parse tree alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ontogen.extractors.parts.grammar.clauses import THEN
from ontogen.extractors.parts.model import Connective, Junction, Part, Span
from ontogen.language.function_words import JOINERS, OR
from ontogen.language.modality import AUXILIARIES
from ontogen.language.phrases import keys
from ontogen.options import Language

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_NEGATING = keys(en="unless until")
_CUES = _NEGATING | keys(
    en="if when whenever while once", de="wenn falls sobald solange sofern nachdem"
)


def split_plainly(doc: Doc, language: Language) -> Iterator[Part]:
    for sentence in doc.sents:
        if whole := _stretches(sentence):
            yield _statement(list(sentence), whole, language)


def _statement(tokens: list[Token], whole: tuple[Span, ...], language: Language) -> Part:
    def key(token: Token) -> str:
        return f"{language}:{token.lower_}"

    def acts(words: list[Token]) -> bool:
        return any(token.pos_ == "VERB" and key(token) not in AUXILIARIES for token in words)

    cue = next((token for token in tokens if key(token) in _CUES and _opens_clause(token)), None)
    # A German subtree may cross others, and then does not come in the order of the text.
    inside = set() if cue is None else {token.i for token in cue.head.subtree if token.i > cue.i}
    protasis = [token for token in tokens if token.i in inside]
    verbs = [] if cue is None else [cue.head, *cue.head.conjuncts]
    groups: list[list[Token]] = [[]]
    links = []
    for token in protasis:
        if key(token) in JOINERS and (token.head in verbs or token.head.pos_ in ("VERB", "AUX")):
            groups.append([])
            links.append(key(token) in OR)
        else:
            groups[-1].append(token)
    spans = [found for group in groups if (found := _stretches(group))]
    if cue is None or not spans:
        return Part("Action" if acts(tokens) else "Assertion", whole)

    negated = key(cue) in _NEGATING
    taken = {cue.i, *inside}
    apodosis = [token for token in tokens if token.i not in taken]
    while apodosis and (apodosis[0].is_punct or key(apodosis[0]) in THEN):
        del apodosis[0]
    kind: Connective = "AnyOf" if any(links) != negated else "AllOf"
    return Part(
        "Condition",
        whole,
        preconditions=tuple(
            Part(
                "Precondition",
                span,
                cue=cue.lower_,
                meaning="unless" if negated else "if",
                negated=negated,
            )
            for span in spans
        ),
        postactions=(Part("Postaction", _stretches(apodosis)),) if acts(apodosis) else (),
        logic=Junction(kind, tuple(range(len(spans)))) if spans[1:] else 0,
        ambiguous=len(set(links)) > 1,
    )


def _opens_clause(cue: Token) -> bool:
    """Unlike the "once" of "once per second" and the "until" of "until Friday"."""
    return cue.dep_ in ("mark", "cp") or cue.tag_ in ("WRB", "KOUS")


def _stretches(tokens: Iterable[Token]) -> tuple[Span, ...]:
    runs: list[list[Token]] = []
    for token in tokens:
        if runs and runs[-1][-1].i + 1 == token.i:
            runs[-1].append(token)
        else:
            runs.append([token])
    said = ([t for t in run if not (t.is_space or t.text in ",.;:")] for run in runs)
    return tuple(Span(run[0].idx, run[-1].idx + len(run[-1])) for run in said if run)
