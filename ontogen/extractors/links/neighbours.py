"""How the requirements of one side stand to each other: by their text, order and section."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import coo_array

from ontogen.extractors.links.profiles import Profile
from ontogen.extractors.links.similarity import Places, Similarity
from ontogen.extractors.rules.sparse import Matrix, incidence

_MOST_ALIKE = 15
# Nearness falls by a factor of e over this many requirements, and ends after _FARTHEST.
_REACH, _FARTHEST = 2, 6
_ACROSS_SECTIONS = 0.5
# Shuffled documents stay below 0.02, and most that are in order reach this.
_COHERENT = 0.06


class Neighbours:
    """Each matrix relates a requirement to the others, and never to itself.

    The `profiles` are in the order of their identifiers, and stand at `places` in `similarity`.
    """

    def __init__(self, profiles: Sequence[Profile], places: Places, similarity: Similarity) -> None:
        self._profiles, self._places, self._similarity = profiles, places, similarity
        self._shape = len(profiles), len(profiles)
        self.log_lengths = np.log([len(profile.words) + 1 for profile in profiles])

    @cached_property
    def alike(self) -> Matrix:
        """Any two texts are a little alike, so the score is squared."""
        rows, columns, scores = self._similarity.within(self._places, _MOST_ALIKE)
        return coo_array((np.clip(scores, 0, 1) ** 2, (rows, columns)), self._shape).tocsr()

    @cached_property
    def near(self) -> Matrix:
        order, _ = self._order
        sources = [profile.requirement.source for profile in self._profiles]
        _, sections = np.unique(
            [f"{s.document}\n{s.section}" for s in sources], return_inverse=True
        )
        steps = range(1, _FARTHEST + 1)
        rows = np.concatenate([order[:-step] for step in steps])
        columns = np.concatenate([order[step:] for step in steps])
        weights = np.concatenate(
            [np.full(len(order[step:]), np.exp(-step / _REACH)) for step in steps]
        )
        weights[sections[rows] != sections[columns]] *= _ACROSS_SECTIONS
        ahead = coo_array((weights, (rows, columns)), self._shape)
        return (ahead + ahead.T).tocsr()

    @property
    def coherence(self) -> float:
        """From 0 where the order is arbitrary to 1 where neighbours share their topic."""
        return self._order[1]

    @cached_property
    def sections(self) -> Matrix:
        """A row a requirement and a column a section. One that is in none is its own."""
        sources = (profile.requirement.source for profile in self._profiles)
        names = [
            f"{s.document}\n{s.section}" if s.section else str(n) for n, s in enumerate(sources)
        ]
        return incidence(([name] for name in names), sorted(set(names)))

    @cached_property
    def _order(self) -> tuple[Places, float]:
        """An export may be sorted by anything, and identifiers may be in order of creation."""
        sources = [profile.requirement.source for profile in self._profiles]
        by_identifier = np.arange(len(sources))
        by_line = np.array(
            sorted(by_identifier, key=lambda n: (sources[n].document, sources[n].line or 0))
        )
        orders = [
            (order, self._similarity.coherence(self._places[order]))
            for order in (by_identifier, by_line)
        ]
        order, coherence = max(orders, key=lambda found: found[1])
        return order, float(np.clip(coherence / _COHERENT, 0, 1))
