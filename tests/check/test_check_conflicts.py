import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogen.reports.check import find_faults
from ontogen.reports.check.conflicts.candidates import candidates
from ontogen.reports.check.conflicts.claims import read_claims
from ontogen.reports.check.conflicts.values import Range
from ontogen.reports.check.facts import Facts

BANDS = 120
HOLDS = {
    "<": lambda x, low, high: x < high,
    "<=": lambda x, low, high: x <= high,
    ">": lambda x, low, high: x > low,
    ">=": lambda x, low, high: x >= low,
    "between": lambda x, low, high: low <= x <= high,
    "outside": lambda x, low, high: not low <= x <= high,
}
POINTS = [step / 2 for step in range(-2, 14)]
comparisons = st.tuples(
    st.sampled_from(sorted(HOLDS)), st.lists(st.integers(0, 5), min_size=2, max_size=2).map(sorted)
)


def test_conflicts_are_told_from_agreements(wrongly_judged):
    assert wrongly_judged("conflict_pairs.txt", "conflict") == []


@given(comparisons, comparisons, st.booleans())
def test_ranges_exclude_each_other_if_no_number_is_in_both(first, second, negate):
    one, other = (Range.of(operator, *ends) for operator, ends in (first, second))
    shared = any(
        HOLDS[first[0]](x, *first[1]) != negate and HOLDS[second[0]](x, *second[1]) for x in POINTS
    )
    assert (one.negated() if negate else one).excludes(other) == (not shared)


@pytest.fixture(scope="module")
def crowd(build):
    band = "If the speed is between {} km/h and {} km/h, the ECU shall set the gain to {}."
    texts = {f"B{n}": band.format(2 * n, 2 * n + 1, n) for n in range(BANDS)}
    texts["overlap"] = band.format(100.2, 100.8, 999)
    texts |= {f"T{n}": f"The timeout shall be {n} ms." for n in range(1, 61)}
    return build(texts)


def test_a_large_bucket_is_swept_and_not_paired(crowd):
    pairs = sum(1 for _ in candidates(read_claims(Facts(crowd))))
    assert pairs < 3 * (BANDS + 60)


def test_one_overlap_among_many_bands_is_found_and_mutual_conflicts_are_one_finding(crowd):
    overlap, timeouts = find_faults(crowd, rules="conflict", max_pairs=0)
    assert overlap.requirements == ("B50", "overlap")
    assert len(timeouts.requirements) == 60


@pytest.fixture(scope="module")
def judged(build):
    store = build(
        {
            "quick": "The horn shall sound within 100 ms.",
            "slow": "The lamp shall light up within 2 s.",
            "open": "When the button is pressed, the ECU shall open the roof.",
            "close": "When the key is removed, the ECU shall close the roof.",
            "hot": "If the temperature exceeds 80 °C, the ECU shall start the fan.",
            "weak": "If the voltage is below 9 V, the ECU shall stop the fan.",
        },
        customer=["The horn shall sound within 0.5 s.", "The lamp shall light up within 1 s."],
    )
    findings = find_faults(store, rules="conflict,possible-conflict", max_pairs=0)
    return {(f.rule, f.severity, *sorted(f.requirements)) for f in findings}


def test_severity_follows_how_sure_it_is_and_a_stricter_design_is_no_conflict(judged):
    assert judged == {
        ("conflict", "warning", "C2", "slow"),
        ("conflict", "warning", "hot", "weak"),
        ("possible-conflict", "note", "close", "open"),
    }
