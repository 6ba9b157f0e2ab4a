from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from ontogen.extractors.concepts.model import Lexicon
from ontogen.extractors.taxonomy.hierarchy import DEEPEST, MOST_PARENTS, STATED, among, settle
from ontogen.extractors.taxonomy.model import Taxonomy, is_a

KEYS = st.sampled_from("abcdefghijkl")
CANDIDATES = st.lists(
    st.builds(is_a, KEYS, KEYS, st.sampled_from("xy"), st.floats(0.2, 0.95), st.just("")),
    max_size=60,
)


def settled(candidates):
    return Taxonomy(Lexicon({}, [], []), tuple(settle(candidates)))


def chain(keys, confidence):
    return [is_a(a, b, "x", confidence, "") for a, b in pairwise(keys)]


def depth(taxonomy, key):
    return max((1 + depth(taxonomy, up) for up in taxonomy.parents.get(key, ())), default=0)


@given(CANDIDATES)
def test_no_cycle_and_no_redundant_link(candidates):
    taxonomy = settled(candidates)
    for child, parents in taxonomy.parents.items():
        assert child not in taxonomy.ancestors(child)
        assert len(parents) <= MOST_PARENTS
        assert not any(taxonomy.ancestors(parent) & set(parents) for parent in parents)


@given(CANDIDATES)
def test_the_order_of_candidates_does_not_matter(candidates):
    assert settle(candidates) == settle(candidates[::-1])


def test_only_the_user_makes_deep_chains():
    keys = "abcdefghijkl"
    assert depth(settled(chain(keys, 0.9)), "a") == DEEPEST
    assert depth(settled(chain(keys, STATED)), "a") == len(keys) - 1


def test_two_methods_that_agree_assert_what_neither_does_alone():
    text, classifier = is_a("a", "b", "text", 0.6, "one"), is_a("a", "b", "classifier", 0.5, "two")
    assert settled([text, text]).parents == {}
    (link,) = settle([text, classifier])
    assert (link.relation, link.method, link.evidence) == ("is-a", "text", "one; two")


def test_a_path_through_other_concepts_is_as_sure_as_its_weakest_link():
    (link,) = among([*chain("ab", 0.9), *chain("bc", 0.8)], {"a", "c"})
    assert (link.child, link.parent, link.confidence) == ("a", "c", 0.8)
