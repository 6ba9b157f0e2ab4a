import re
from decimal import Decimal

from hypothesis import example, given, settings
from hypothesis import strategies as st

PIECES = {
    "en": "if|when|unless|until|while|in case of|otherwise|else|then|and|or|but|because|not|no"
    "|never|the lid|the unit|X_1|is|shall|should|open|stop|set|to|below|between|9 V|1,000|==|"
    "nor|!|±|+|*|<|5|two|fails to|check|of the following|only|,|.|;|:|(|)|\"|\n- |a)",
    "de": "wenn|falls|bis|bei|im Fall|es sei denn|andernfalls|so|und|oder|weil|dass|nicht|kein|nie"
    "|die Tür|das Gerät|Unterspannung|ist|wird|muss|darf|offen|abschalten|auf|unter|zwischen|"
    "folgende Bedingungen|außer|überschreitet|X_1|±|drei|9,5 V|nur|,|.|;|:|(|)|„|“|\n- |1.",
}  # fmt: skip
NEGATION = re.compile(r"\b(?:not|no|never|nicht|kein|nie)\b", re.IGNORECASE)


@st.composite
def jumbles(draw):
    language = draw(st.sampled_from(sorted(PIECES)))
    pieces = st.lists(st.sampled_from(PIECES[language].split("|")), min_size=1, max_size=20)
    return draw(pieces.map(" ".join) | st.text(max_size=30)), language


@settings(max_examples=200)
@given(jumbles(), st.sampled_from(["default", "paper"]))
@example(("", "en"), "default")
@example((" ", "de"), "paper")
def test_any_text_has_parts_whose_spans_lie_inside_it(split, jumble, method):
    text, language = jumble
    parts = split(text, language, method)
    assert parts
    for whole in parts:
        assert bool(whole.preconditions) == (whole.kind == "Condition")
        for part in (whole, *whole.preconditions, *whole.postactions):
            bounds = [0, *(bound for span in part.stretches for bound in span), len(text)]
            assert part.stretches and bounds == sorted(bounds)
            assert whole.stretches[0].start <= bounds[1] and bounds[-2] <= whole.stretches[-1].end
            assert all(
                0 <= c.span.start < c.span.end <= len(text) for c in part.statement.comparisons
            )


@settings(max_examples=200)
@given(jumbles())
def test_each_negation_stays_in_a_text_or_negates_a_precondition(leaves, jumble):
    text, language = jumble
    parts = leaves(text, language)
    for found in NEGATION.finditer(text):
        kept = any(a <= found.start() < b for part in parts for a, b in part.stretches)
        assert kept or any(part.negated for part in parts)


@given(
    st.sampled_from(["if", "when", "while", "unless", "until"]),
    st.lists(st.booleans(), min_size=1, max_size=3),
    st.sampled_from([" and ", " or "]),
    st.booleans(),
)
def test_polarity_of_every_conjunct(split, cue, denials, joiner, leading):
    things = ["the lid", "the valve", "the door"]
    clauses = [f"{t} is {'not ' * d}open" for t, d in zip(things, denials, strict=False)]
    condition = f"{cue} {joiner.join(clauses)}"
    text = f"{condition}, the fan shall run." if leading else f"The fan shall run {condition}."
    (found,) = split(text)
    negated = cue in ("unless", "until")
    assert [part.words(text) for part in found.preconditions] == clauses
    assert [part.statement.negative for part in found.preconditions] == denials
    assert {part.negated for part in found.preconditions} == {negated}
    if len(clauses) > 1:
        assert (found.logic.kind == "AnyOf") == ((joiner == " or ") != negated)


@given(st.decimals(min_value=-(10**7), max_value=10**7, places=2), st.booleans())
def test_numbers_survive_either_notation(leaves, number, german):
    written = f"{number:,}"
    if german:
        written = written.translate(str.maketrans(",.", ".,"))
        (part,) = leaves(f"Die Spannung muss unter {written} V liegen.", "de")
    else:
        (part,) = leaves(f"The voltage shall be below {written} V.")
    assert [(c.operator, c.value) for c in part.statement.comparisons] == [("<", Decimal(number))]


def test_a_huge_sentence_loses_no_word(leaves):
    text = "If the lid is open and " * 150 + "the fan is on, the unit shall beep."
    assert sum(part.words(text).count("lid") for part in leaves(text)) == 150
