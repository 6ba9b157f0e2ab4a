"""Says what two linked requirements have in common."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ontogen.extractors.links.profiles import TRANSLATED_AS, Profile

_MOST_NAMED = 5


class Reasons:
    """`labels` names the concepts. Without it, the terms are chunks and name themselves."""

    def __init__(self, profiles: Sequence[Profile], labels: Mapping[str, str] | None) -> None:
        self._labels = labels or {}
        self._noun = "chunks" if labels is None else "concepts"
        self._term_uses = Counter(term for profile in profiles for term in profile.terms)
        self._stem_uses = Counter(stem for profile in profiles for stem in dict(profile.words))

    def between(self, customer: Profile, design: Profile) -> list[str]:
        """The rarest features come first, since they weigh most."""
        terms = [self._label(term) for term in self._rarest(customer.terms & design.terms)]
        found = {
            f"shared {self._noun}": terms,
            "shared words": list(self._words(customer, design, terms)),
            "taxonomy": [*self._narrower(customer, design), *self._narrower(design, customer)],
            "rules": [*self._rules(customer, design), *self._rules(design, customer)],
        }
        return [
            f"{title}: {', '.join(list(dict.fromkeys(items))[:_MOST_NAMED])}"
            for title, items in found.items()
            if items
        ]

    def _label(self, term: str) -> str:
        return self._labels.get(term, term)

    def _rarest(self, terms: Iterable[str]) -> list[str]:
        return sorted(terms, key=lambda term: (self._term_uses[term], term))

    def _words(self, customer: Profile, design: Profile, terms: list[str]) -> Iterator[str]:
        named = {word for term in terms for word in term.lower().split()}
        one, other = dict(customer.words), dict(design.words)
        for stem in sorted(one.keys() & other.keys(), key=lambda s: (self._stem_uses[s], s)):
            # A translated word is shown with its translation.
            shown = other[stem] if TRANSLATED_AS in other[stem] else one[stem]
            if shown.lower() not in named:
                yield shown

    def _narrower(self, one: Profile, other: Profile) -> Iterator[str]:
        for parent in self._rarest((one.broader.keys() & other.terms) - one.terms):
            yield f"{self._label(one.broader[parent])} is a kind of {self._label(parent)}"

    def _rules(self, one: Profile, other: Profile) -> Iterator[str]:
        return (one.implied[term] for term in self._rarest(one.implied.keys() & other.terms))
