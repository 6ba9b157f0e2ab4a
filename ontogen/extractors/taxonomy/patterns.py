"""Finds what a text says about kinds and parts: "Y such as X", "X is a Y", "X of the Y".

The rules read the words between two noun phrases, which the parser gets wrong less often than
the attachment of a list.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple

from ontogen.extractors.concepts.model import Mention, TermObservation
from ontogen.language.general_ontology import LANGUAGES
from ontogen.language.modality import FINITE_BE, MODALS
from ontogen.language.phrases import any_of
from ontogen.options import Language

if TYPE_CHECKING:
    from spacy.tokens import Doc

Pattern = Literal["definition", "example", "topic", "genitive", "composition"]


class StatedRelation(NamedTuple):
    """`is_clear` says that no other noun phrase competes for the role of `parent`.

    A `topic` is an example whose parent opens the sentence.
    """

    pattern: Pattern
    child: Mention
    parent: Mention
    is_clear: bool = True


RelationObservation = tuple[StatedRelation, ...]


class _Wordings(NamedTuple):
    article: str
    joint: str
    examples: str
    others: str
    is_a: str
    is_part: str
    consists: str
    genitive: str
    item_end: str


_VERB = {language: any_of({*MODALS, *FINITE_BE}, language) for language in LANGUAGES}
_WORDINGS: dict[Language, _Wordings] = {
    "en": _Wordings(
        article=r"(?:(?:an?|the|each|every) )?",
        joint=r", (?:and |or |and/or )?| (?:and|or|and/or) ",
        examples=r",? \(?(?:such as|e\. ?g\.?|for example|for instance|like|namely)[,:]? ",
        others=r",? (?:and|or) (?:any |all )?other ",
        is_a=r" (?:is an? |(?:is|are) (?:an? )?(?:kind|type|sort)s? of |is defined as an? )",
        is_part=r" (?:is|are|shall be) (?:a )?(?:part|component)s? of ",
        consists=r" (?:shall |must |will )?(?:consists? of|comprises?|(?:is|be) composed of):? ",
        genitive=r" of (?:the|an?|each|every) ",
        item_end=rf"$|[,.;)]| (?:and|or|etc|{_VERB['en']})\b",
    ),
    "de": _Wordings(
        article=r"(?:(?:de[mnrs]|die|das|eine?[mnrs]?|jede[mnrs]?) )?",
        joint=r", | (?:und|oder|sowie|bzw\.|und/oder) ",
        examples=r",? \(?(?:(?:wie )?(?:z\. ?B\.|zum Beispiel|beispielsweise|bspw\.)"
        r"|wie etwa|wie):? ",
        others=r",? (?:und|oder|sowie) (?:andere|sonstige|ähnliche)[nr]? ",
        is_a=r" ist eine? (?:Art (?:von )?)?",
        is_part=r" (?:ist|sind) (?:ein )?(?:Teil|Bestandteil)e? (?:von )?",
        consists=r" (?:besteht|bestehen) aus:? ",
        genitive=r" (?:des|der|eines|einer|jedes|jeder) ",
        item_end=rf"$|[,.;)]| (?:und|oder|sowie|bzw|usw|etc|{_VERB['de']})\b",
    ),
}


class _Matchers:
    def __init__(self, rules: _Wordings) -> None:
        def before_noun(pattern: str) -> re.Pattern[str]:
            return re.compile(f"(?:{pattern}){rules.article}", re.IGNORECASE)

        self.joint = before_noun(rules.joint)
        self.examples = before_noun(rules.examples)
        self.others = before_noun(rules.others)
        self.is_a = before_noun(rules.is_a)
        self.is_part = before_noun(rules.is_part)
        self.consists = before_noun(rules.consists)
        self.genitive = re.compile(rules.genitive)
        self.item_end = re.compile(rules.item_end, re.IGNORECASE)
        self.opening = re.compile(rf"(?:^|[.:] ){rules.article}$", re.IGNORECASE)


_MATCHERS = {language: _Matchers(rules) for language, rules in _WORDINGS.items()}
_POSSESSIVE = re.compile(r"['’]s? ")
_ACRONYM = re.compile(r" \([A-Z][\w-]*\)")
# After a noun phrase, these make the next one a mere attribute of it.
_ATTRIBUTE = re.compile(
    r" (?:of|for|in|on|with|from|to|von|für|mit|an|auf|zu[mr]?|de[rs]|eine[rs])\b[^,.;]{0,20}"
)
_LAST_JOINT = re.compile(r",? (?:and|or|und|oder|sowie)\b")
# "X are Y" mostly says something else, unless a relative clause narrows Y down.
_PLURAL_COPULAS = (" are ", " sind ")
_RELATIVE_CLAUSE = re.compile(r",? (?:that|which|who) |, (?:die|welche) ")
_LONGEST_OPENING = 12


def observe_relations(doc: Doc, terms: TermObservation) -> RelationObservation:
    return tuple(_Reader(doc.text, terms).statements())


class _Reader:
    def __init__(self, text: str, terms: TermObservation) -> None:
        self._text = text
        self._match = _MATCHERS[terms.language]
        self._mentions: Sequence[Mention] = [
            mention
            for mention in terms.mentions
            if not _ACRONYM.fullmatch(text, max(0, mention.start - 2), mention.end + 1)
        ]
        self._gaps = [
            _ACRONYM.sub("", text[left.end : right.start])
            for left, right in pairwise(self._mentions)
        ]

    def statements(self) -> Iterator[StatedRelation]:
        match, mentions = self._match, self._mentions
        for place, gap in enumerate(self._gaps):
            left, right = mentions[place : place + 2]
            if match.genitive.fullmatch(gap):
                yield StatedRelation("genitive", left, right)
            elif _POSSESSIVE.fullmatch(gap):
                yield StatedRelation("genitive", right, left)
            elif match.examples.fullmatch(gap):
                is_clear = not self._is_attribute(place) and not gap.lower().endswith("like ")
                pattern: Pattern = "topic" if self._opens_sentence(left) else "example"
                for item in self._list_from(place + 1):
                    yield StatedRelation(pattern, item, left, is_clear)
            elif match.others.fullmatch(gap):
                yield StatedRelation("example", left, right, not self._is_attribute(place))
            elif self._opens_sentence(left):
                yield from self._predications(place)

    def _predications(self, place: int) -> Iterator[StatedRelation]:
        """Only what a sentence opens with is defined: "if the user is an admin" defines nothing."""
        match, gap, text = self._match, self._gaps[place], self._text
        left, right = self._mentions[place : place + 2]
        if match.consists.fullmatch(gap):
            yield from (
                StatedRelation("composition", item, left) for item in self._list_from(place + 1)
            )
        elif match.is_a.fullmatch(gap):
            if not _POSSESSIVE.match(text, right.end):
                yield StatedRelation("definition", left, right)
        elif gap in _PLURAL_COPULAS and _RELATIVE_CLAUSE.match(text, right.end):
            yield StatedRelation("definition", left, right)
        # Between the two, "part" or "kind" may be a noun phrase of its own.
        for last in self._mentions[place + 1 : place + 3]:
            if match.is_part.fullmatch(text, left.end, last.start):
                yield StatedRelation("composition", left, last)
            elif last is not right and match.is_a.fullmatch(text, left.end, last.start):
                yield StatedRelation("definition", left, last)

    def _list_from(self, place: int) -> Iterator[Mention]:
        """The items of a list, for as long as each is a bare noun phrase."""
        while self._match.item_end.match(self._text, self._mentions[place].end):
            yield self._mentions[place]
            if place == len(self._gaps) or not self._match.joint.fullmatch(self._gaps[place]):
                return
            if _LAST_JOINT.match(self._gaps[place - 1]):
                return
            place += 1

    def _is_attribute(self, place: int) -> bool:
        return place > 0 and _ATTRIBUTE.fullmatch(self._gaps[place - 1]) is not None

    def _opens_sentence(self, mention: Mention) -> bool:
        start = max(0, mention.start - _LONGEST_OPENING)
        return self._match.opening.search(self._text, start, mention.start) is not None
