"""Evidence that a pair shares its subject, while the customer's demand goes unanswered.

“The tailgate shall be painted” resembles every requirement on the tailgate.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ontogen.extractors.links.profiles import Profile, content_words
from ontogen.extractors.links.similarity import Places
from ontogen.extractors.links.vectors import word_vectors

# A longer text demands several things, and a partner need answer only one.
_MOST_WORDS = 15
# Other shared words that add 1 / _FADING to the cosine leave about a third of the doubt.
_FADING = 20
# Authors word things differently, so only a demand that is almost all unknown counts much.
_STEEPNESS = 3
# A design with fewer requirements lacks most words anyway.
_FEWEST_DESIGNS = 20


class Demands:
    def __init__(self, customers: Sequence[Profile], designs: Sequence[Profile]) -> None:
        self._customers, self._design_tells = customers, len(designs) >= _FEWEST_DESIGNS
        self._words, self._subjects = word_vectors([*customers, *designs])

    def only_the_subject(self, rows: Places, columns: Places) -> NDArray[np.float64]:
        """For each pair: 1 if the two share words of their subjects and no others."""
        columns = columns + len(self._customers)
        of_subjects = self._subjects[rows].multiply(self._subjects[columns]).sum(axis=1)
        same = np.flatnonzero(of_subjects)
        of_all = self._words[rows[same]].multiply(self._words[columns[same]]).sum(axis=1)
        only = np.zeros(len(rows))
        only[same] = np.exp(-_FADING * (of_all - of_subjects[same]))
        return only

    def unknown_to_the_design(self) -> NDArray[np.float64]:
        """For each short customer requirement: 1 if no design text has a word of its demand."""
        count = len(self._customers)
        demands = (self._words - self._subjects)[:count]
        missing = demands @ (self._words[count:].sum(axis=0) == 0)
        share = missing / np.maximum(demands.sum(axis=1), 1e-9)
        requirements = (profile.requirement for profile in self._customers)
        is_short = [len(content_words(r.text, r.language)) <= _MOST_WORDS for r in requirements]
        has_subject = self._subjects[:count].sum(axis=1) > 0
        return np.where(has_subject & is_short & self._design_tells, share**_STEEPNESS, 0)
