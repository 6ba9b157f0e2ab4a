"""The example is worked by hand, with three terms a, b, c and two classes.

The relevance R = dt * dd is (1, 0) for a, (1/4, 1/4) for b and (0, 1) for c. With alpha = 0.8
the groups are the first two sentences and the last two, and each one's neighbour is its partner.
"""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from sklearn.base import clone
from sklearn.model_selection import cross_val_predict

from ontogen.extractors.quality.paper.fsknn import FSKNN

X = sparse.csr_array([[1, 0, 0], [2, 1, 0], [0, 1, 1], [0, 0, 2]])
Y = np.array([[1, 0], [1, 0], [0, 1], [0, 1]])
RELATEDNESS = [[0.5, 0], [0.25, 0.0625], [0, 0.5]]
ONLY_B = sparse.csr_array([[0, 1, 0]])


def test_training_gives_the_worked_values():
    model = FSKNN(k=1).fit(X, Y)
    assert model.relevance_.tolist() == [[1, 0], [1 / 4, 1 / 4], [0, 1]]
    # Sim is (9/13, 1/21) for the second sentence and (1/12, 5/8) for the third.
    assert model.membership(X) == pytest.approx(
        np.array([[1, 0], [1, 13 / 189], [2 / 15, 1], [0, 1]])
    )
    assert model.prior_.tolist() == [1 / 2, 1 / 2]
    assert model.likelihood_[:, :, 0].tolist() == [[3 / 4, 1 / 4], [1 / 4, 3 / 4]]


def test_plain_fsknn_searches_both_groups_for_a_shared_term():
    model = FSKNN(k=1).fit(X, Y)
    assert model.predict_proba(ONLY_B).tolist() == [[1 / 4, 3 / 4]]
    assert model.predict(ONLY_B).tolist() == [[0, 1]]


def test_relatedness_confines_the_search_to_one_group():
    model = FSKNN(k=1, relatedness=RELATEDNESS).fit(X, Y)
    assert model.relevance_[1].tolist() == [1 / 8, 1 / 32]
    assert model.membership(ONLY_B).tolist() == [[1, 1 / 4]]
    assert model.predict(ONLY_B).tolist() == [[1, 0]]


def test_a_tie_gives_no_label():
    model = FSKNN(k=1).fit(np.eye(2), [[1], [0]])
    assert model.predict_proba([[0, 1]]).tolist() == [[0.5]]
    assert model.predict([[0, 1]]).tolist() == [[0]]


def test_it_works_with_scikit_learn():
    many, labels = sparse.vstack([X] * 4).tocsr(), np.vstack([Y] * 4)
    assert (cross_val_predict(clone(FSKNN(k=2)), many, labels, cv=2) == labels).all()


@given(
    arrays(int, (8, 4), elements=st.integers(0, 3)),
    arrays(bool, (8, 3)),
    st.integers(1, 10),
    st.sampled_from([0, 0.5, 1]),
)
def test_probabilities_are_proper_for_any_input(weights, labels, k, alpha):
    model = FSKNN(k, alpha).fit(sparse.csr_array(weights), labels)
    assert model.likelihood_.sum(axis=1) == pytest.approx(1)
    posteriors = model.predict_proba(weights)
    assert ((posteriors > 0) & (posteriors < 1)).all()
