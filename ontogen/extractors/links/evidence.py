"""The evidence on each candidate pair: from the texts, and from the decisions on other pairs."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, diags_array
from scipy.special import expit

from ontogen.extractors.links.demands import Demands
from ontogen.extractors.links.model import Pair
from ontogen.extractors.links.neighbours import Neighbours
from ontogen.extractors.links.profiles import Profile
from ontogen.extractors.links.similarity import Places, Similarity
from ontogen.extractors.rules.sparse import Matrix
from ontogen.language.encoder import Encoders
from ontogen.ordering import natural_order

Values = NDArray[np.float64]
Features = dict[str, Values]

# Up to this many pairs, all are candidates. Beyond, each requirement keeps its best few.
MOST_PAIRS, FEWEST_PARTNERS = 200_000, 10
# The score of two unrelated requirements, and the one that "no partner" competes with.
UNRELATED, NO_PARTNER = 0.06, 0.24
# A lead of 1 / SHARPNESS makes a partner e times as likely as its rival.
SHARPNESS = 20
# Being the best of a handful says little, so a small side is filled up with usual rivals.
FEW_PARTNERS, USUAL_ODDS = 20, 0.2
# A pair gains where the requirements around it match too, on one side or on both.
NEAR_ON_ONE_SIDE, NEAR_ON_BOTH_SIDES = 0.5, 0.4
# These bring the features to about the same range, so that one prior serves them all.
_SCORE_SCALE, _CHOICE_SCALE, _LIKENESS_SCALE = 5, 1 / 3, 3


class Evidence:
    """`rows` and `columns` are the pairs' places among the `customers` and the `designs`."""

    def __init__(self, profiles: Sequence[Profile], encoders: Encoders) -> None:
        ordered = sorted(profiles, key=_rank)
        self.customers = [p for p in ordered if p.requirement.side == "customer"]
        self.designs = [p for p in ordered if p.requirement.side == "design"]
        self._shape = len(self.customers), len(self.designs)
        similarity = Similarity([*self.customers, *self.designs], encoders)
        ours, theirs = np.split(np.arange(len(ordered)), [len(self.customers)])
        most = max(FEWEST_PARTNERS, MOST_PAIRS // max(self._shape))
        self.rows, self.columns, scores = (
            similarity.between(ours, theirs, most)
            if len(ours) > len(theirs)
            else similarity.between(theirs, ours, most).transposed()
        )
        self._customer = Neighbours(self.customers, ours, similarity)
        self._design = Neighbours(self.designs, theirs, similarity)
        # Many short requirements refine few long ones. This is how far the design is the finer.
        longer = self._design.log_lengths.mean() - self._customer.log_lengths.mean()
        self._fineness = expit(2 * (np.log(len(theirs) / len(ours)) - longer))
        self._place = {
            profile.requirement.key: place
            for side in (self.customers, self.designs)
            for place, profile in enumerate(side)
        }
        self.demands = Demands(self.customers, self.designs)
        self.scores = scores.astype(float)
        self.of_texts = self._of_texts(self.scores)

    def decided(self, verdicts: Mapping[Pair, bool]) -> tuple[Values, Values, Features]:
        """Which candidates are accepted, which rejected, and what the others say of each."""
        accepted, rejected = (
            self._marked([pair for pair, verdict in verdicts.items() if verdict == wanted])
            for wanted in (True, False)
        )
        features = self._of_decisions("accepted", accepted) | self._of_decisions(
            "rejected", rejected
        )
        return self._at(accepted), self._at(rejected), features

    def prepare_for_decisions(self) -> None:
        """Compare each side with itself now, which the first decision would otherwise wait for."""
        _ = self._customer.alike, self._design.alike

    def _of_texts(self, scores: Values) -> Features:
        customer, design = self._customer, self._design
        excess = coo_array((scores - UNRELATED, (self.rows, self.columns)), self._shape).tocsr()
        above, beside = (side.coherence * _averaging(side.near) for side in (customer, design))
        of_customers, of_designs = above @ excess, excess @ beside.T
        in_context = (
            scores
            + NEAR_ON_ONE_SIDE * self._finer(self._at(of_customers), self._at(of_designs))
            + NEAR_ON_BOTH_SIDES * self._at(of_customers @ beside.T)
        )
        choices = (
            _log_share(in_context, self.rows, len(self.designs)),
            _log_share(in_context, self.columns, len(self.customers)),
        )
        return {
            "constant": np.ones(len(scores)),
            "score": _SCORE_SCALE * scores,
            "score in context": _SCORE_SCALE * in_context,
            "choice of the finer": _CHOICE_SCALE * self._finer(*choices),
            "choice of the coarser": _CHOICE_SCALE * self._finer(*choices[::-1]),
            "only the subject": self.demands.only_the_subject(self.rows, self.columns),
            "customer's length": (customer.log_lengths - customer.log_lengths.mean())[self.rows],
            "design's length": (design.log_lengths - design.log_lengths.mean())[self.columns],
        }

    def _of_decisions(self, name: str, decided: Matrix) -> Features:
        """A pair's own decision is left out, so that decided pairs can be learnt from."""
        if not decided.nnz:
            return {}
        customer, design, own = self._customer, self._design, self._at(decided)
        counts = decided.sum(axis=1)[self.rows] - own, decided.sum(axis=0)[self.columns] - own
        alike = customer.alike @ decided, decided @ design.alike.T
        near = customer.near @ decided, decided @ design.near.T
        sections = (customer.sections.T @ decided @ design.sections).tocsr()
        ends = customer.sections.indices[self.rows], design.sections.indices[self.columns]
        features = {
            "any of the finer": self._finer(*(count > 0 for count in counts)),
            "any of the coarser": self._finer(*(count > 0 for count in counts[::-1])),
            "of the finer": self._finer(*map(np.log1p, counts)),
            "of the coarser": self._finer(*map(np.log1p, counts[::-1])),
            "alike": sum(np.log1p(_LIKENESS_SCALE * self._at(each)) for each in alike),
            "alike on both sides": np.log1p(
                _LIKENESS_SCALE**2 * self._at(alike[0] @ design.alike.T)
            ),
            "near": sum(np.log1p(self._at(each)) for each in near),
            "near on both sides": np.log1p(self._at(near[0] @ design.near.T)),
            "between the sections": np.log1p(sections[ends] - own),
        }
        return {f"{name}, {feature}": values for feature, values in features.items()}

    def _finer(self, of_customer: Values, of_design: Values) -> Values:
        return (1 - self._fineness) * of_customer + self._fineness * of_design  # type: ignore[no-any-return]

    def _marked(self, pairs: Sequence[Pair]) -> Matrix:
        known = [pair for pair in pairs if pair[0] in self._place and pair[1] in self._place]
        places = np.array([[self._place[key] for key in pair] for pair in known], int).reshape(
            -1, 2
        )
        return coo_array((np.ones(len(places)), tuple(places.T)), self._shape).tocsr()

    def _at(self, matrix: Matrix) -> Values:
        matrix = matrix.tocsr()
        matrix.sum_duplicates()  # Sorted rows are searched by halving.
        return matrix[self.rows, self.columns]  # type: ignore[no-any-return]


def _rank(profile: Profile) -> tuple[object, ...]:
    requirement = profile.requirement
    return requirement.source.document, natural_order(requirement.identifier), requirement.text


def _averaging(weights: Matrix) -> Matrix:
    return diags_array(1 / np.maximum(weights.sum(axis=1), 1e-9)) @ weights


def _log_share(scores: Values, groups: Places, partners: int) -> Values:
    """The log of each pair's share, where a requirement chooses one of `partners` or none."""
    odds = np.exp(SHARPNESS * (scores - NO_PARTNER))
    unseen = 1 + USUAL_ODDS * max(0, FEW_PARTNERS - partners)
    return np.log(odds / (unseen + np.bincount(groups, odds)[groups]))  # type: ignore[no-any-return]
