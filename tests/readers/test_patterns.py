"""A document's own pattern is learned, whatever its format, and nothing of its text vanishes."""

import re
from random import Random

import pytest

from ontogen.errors import InputError
from tests.readers.layouts import LAYOUTS, WRITERS, specification, table, texts_in


def can_show(suffix, blocks):
    if suffix == "txt":
        return all(isinstance(block, str) for block in blocks)
    return suffix != "pdf" or all(text.isascii() for text in texts_in(blocks))


def missing_words(blocks, result):
    shown = [
        text
        for item in (*result.requirements, *result.skipped)
        for text in (item.identifier, item.text, *(t for pair in item.attributes for t in pair))
    ]
    shown += [text for link in result.links for text in (link.kind, link.target_name)]
    words = [set(re.findall(r"\w+", " ".join(texts))) for texts in (texts_in(blocks), shown)]
    return words[0] - words[1]


CASES = [
    (layout, suffix)
    for layout in LAYOUTS
    for suffix in WRITERS
    if can_show(suffix, specification(layout, Random(0), 1)[0])
]


@pytest.mark.parametrize(("layout", "suffix"), CASES)
def test_every_layout_in_every_format(read, layout, suffix):
    blocks, statements = specification(layout, Random(layout + suffix))
    result = read(f"a.{suffix}", WRITERS[suffix](blocks))
    found = [(r.identifier, " ".join(r.text.split())) for r in result.requirements]
    assert found == list(statements.items())
    assert not missing_words(blocks, result)


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("seed", range(6))
def test_nothing_vanishes_from_a_jumble_of_layouts(read, suffix, seed):
    random = Random(seed)
    blocks = [
        block
        for layout in random.sample(sorted(LAYOUTS), 6)
        for block in specification(layout, random, 4)[0]
        if can_show(suffix, [block]) and random.random() < 0.8
    ]
    start = random.randrange(len(blocks))
    blocks[start:] = random.sample(blocks[start:], len(blocks) - start)
    assert not missing_words(blocks, read(f"a.{suffix}", WRITERS[suffix](blocks)))


def entries(count, pattern):
    return "\n\n".join(pattern.format(n=n) for n in range(1, count + 1))


DOOR = "The door shall close."


def test_fields_before_the_identifier_belong_to_it(read):
    found = read("a.txt", entries(4, "Name: Door {n}\nID: F{n}\nText: " + DOOR)).requirements
    assert [dict(r.attributes)["Title"] for r in found] == [f"Door {n}" for n in range(1, 5)]


def test_the_summary_names_the_pattern_and_what_was_not_read(read):
    content = entries(4, f"R-{{n}}: {DOOR}\nUrgency: high") + "\n\nAs R-17 says, doors are heavy."
    result = read("a.txt", content)
    assert result.patterns == ["a.txt: identifiers like R-1 (4), in a paragraph with Urgency"]
    assert any("not read as requirements: R-17." in note for note in result.notes)


def test_an_overview_tests_and_questions_are_no_requirements(read, reasons):
    content = (
        f"# Overview\n\n{entries(4, '- R-{n} Door {n}')}\n\n# Doors\n\n"
        f"{entries(4, 'R-{n}: ' + DOOR)}\n\nR-5: Shall it lock too?\n\n"
        f"# Test cases\n\n{entries(3, 'T-{n}: Close door {n}.')}"
    )
    result = read("a.md", content)
    assert [r.text for r in result.requirements] == [DOOR] * 4
    assert [
        reasons(result)[text] for text in ("Door 1", "Shall it lock too?", "Close door 1.")
    ] == [
        "mention of a requirement",
        "question",
        "test case",
    ]


def test_references_after_the_statement_are_links(read):
    result = read("a.txt", entries(3, f"R-{{n}}: {DOOR} [SYS-{{n}}, SYS-9]"))
    assert {r.text for r in result.requirements} == {DOOR}
    assert [link.target_name for link in result.links][:2] == ["SYS-1", "SYS-9"]


def test_a_numbered_heading_identifies_a_labelled_statement(read, texts):
    content = entries(3, f"## 3.{{n}} Door {{n}}\n\n### 3.{{n}}.1 Description\n\n{DOOR}")
    assert texts(read("a.md", content)) == {"3.1": DOOR, "3.2": DOOR, "3.3": DOOR}


@pytest.mark.parametrize(
    ("pattern", "line", "identifier"),
    [
        (r"door/\w+", f"door/close {DOOR}", "door/close"),
        (r"(?i)iso-\d", f"ISO-1: {DOOR}", "ISO-1"),
        (r"^(S|H) \d$", f"[S 1] {DOOR}", "S 1"),
        (r"\d{4}", f"1234 {DOOR}", "1234"),
    ],
)
def test_a_given_pattern_settles_the_identifiers(read, texts, pattern, line, identifier):
    assert texts(read("a.txt", line, id_pattern=pattern)) == {identifier: DOOR}


def test_what_does_not_fit_a_given_pattern_is_text(read):
    result = read("a.txt", f"K1: {DOOR}", id_pattern=r"R-\d")
    assert [r.text for r in result.requirements] == [f"K1: {DOOR}"]
    assert "--id-pattern" in result.notes[0]


@pytest.mark.parametrize("pattern", ["R-(", "x*"])
def test_a_pattern_that_is_none_is_refused(read, pattern):
    with pytest.raises(InputError, match="regular expression"):
        read("a.txt", DOOR, id_pattern=pattern)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("if the temperature of the coolant falls below", "-40 °C or rises above 85 °C."),
        ("if the voltage of the battery falls below", "9.5 V for more than 2 s."),
        ("under the limits that are given in requirement", "R-2. It shall also be quiet."),
        ("when the number of failed starts reaches", "3. It shall then log a fault."),
    ],
)
def test_what_wrapping_puts_at_the_start_of_a_line_opens_nothing(read, first, second):
    content = entries(3, f"R-{{n}}: The heater shall stop {first}\n{second}")
    found = [r.text for r in read("a.txt", content).requirements]
    assert found == [f"The heater shall stop {first} {second}"] * 3


@pytest.mark.parametrize("text", ["1.5 A shall not be exceeded.", "0.5 Nm shall be the limit."])
def test_a_leading_value_is_no_identifier(read, text):
    assert [r.text for r in read("a.txt", f"{DOOR}\n{text}").requirements] == [DOOR, text]


def test_the_next_line_belongs_to_the_requirement(read, texts):
    content = f"R–2: {DOOR}\nThis applies only at night.\n\nR–3: {DOOR}"
    assert texts(read("a.txt", content))["R–2"] == f"{DOOR}\nThis applies only at night."


def test_contents_without_dots_and_typed_headings(read):
    content = f"1.1\tPurpose\t2\n\n1.2\tDoors\t3\n\n1.2.1.1 Inputs\n\n{DOOR}"
    assert [r.text for r in read("a.txt", f"Contents list\n\n{content}").requirements] == [DOOR]


def test_a_table_stands_within_the_statement_below_its_heading(read, texts):
    content = f"## R-1 Door\n\n{DOOR}\n\n| Side | Time |\n|-|-|\n| left | 3 s |\n\nIt is quiet."
    assert texts(read("a.md", content)) == {"R-1": f"{DOOR}\nSide | Time\nleft | 3 s\nIt is quiet."}


def test_a_rare_series_is_known_by_its_shape(read, texts):
    content = entries(10, "FE{n:03}\nExport of maps") + "\n\nFU001\nDark mode"
    assert texts(read("a.txt", content))["FU001"] == "Dark mode"


def test_an_empty_field_does_not_take_the_next_identifier(read, texts):
    content = entries(4, f"R-{{n}}\n\n{DOOR}\n\nDepends on:")
    assert texts(read("a.txt", content)) == {f"R-{n}": DOOR for n in range(1, 5)}


def test_a_card_without_an_identifier_is_one_requirement(read):
    card = table(["Name", "Closing"], ["Goal", DOOR], ["Actor", "Driver"], ["Note", "It must."])
    found = read("a.html", WRITERS["html"]([card, "Doors are heavy.", card, card])).requirements
    assert [(r.text, dict(r.attributes)["Actor"]) for r in found] == [(DOOR, "Driver")] * 3


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("The door shall close within 3 s?", True),
        ("Door closes within 3 s?", True),
        ("The door closes. How fast?", True),
        ("When it rains the wiper shall start?", True),
        ("Should the door jam, the unit shall stop?", True),
        ("Das Ergebnis zeigt: Wer hat gewonnen?", True),
        ("What's the limit?", False),
        ("When shall it close? And how fast?", False),
        ("Muss die Tür schließen?", False),
    ],
)
def test_only_what_is_worded_as_a_question_is_left_out(read, texts, text, is_kept):
    assert ("2" in texts(read("a.csv", f'id,text\n1,{DOOR}\n2,"{text}"\n'))) is is_kept


def test_parents_listed_below_a_label_are_links(read, texts):
    entry = f"## Door {{n}}\n\nID: D-{{n}}\n\nText: {DOOR}\n\nDerived from requirements:\n\n"
    result = read("a.md", entries(4, entry + "SYS-{n}: Safe doors\n\nSYS-9: Quiet doors"))
    assert texts(result) == {f"D-{n}": DOOR for n in range(1, 5)}
    assert [link.target_name for link in result.links][:2] == ["SYS-1", "SYS-9"]


def test_a_list_goes_on_though_an_entry_looks_like_a_field_or_a_demand(read):
    entry = (
        "R-1: The states shall be:\n\n1. Status: known\n2. Lost: unknown\n\n"
        "Rationale:\n\n- It is cheap.\n- Nobody has to wait.\n\nStatus: new"
    )
    [found] = read("a.md", entry).requirements
    assert found.text.endswith("Lost: unknown")
    assert dict(found.attributes)["Rationale"].endswith("has to wait.")


def test_markup_in_a_listing_is_no_identifier(read):
    result = read("a.txt", f"{DOOR}\n\n" + entries(3, "<DOOR_UNIT>\n\nWidth {n}"))
    assert "DOOR_UNIT" not in {r.identifier for r in result.requirements}


def test_an_identifier_after_the_modal_verb_is_learned(read, texts):
    result = read("a.txt", entries(6, "The door shall [SRS-{n}] close."))
    assert texts(result) == {f"SRS-{n}": DOOR for n in range(1, 7)}


@pytest.mark.parametrize("line", ["The unit shall read the input (DI{n}).", "Step {n}: " + DOOR])
def test_signals_and_steps_stay_in_the_text(read, line):
    found = read("a.txt", entries(8, line)).requirements
    assert [r.text for r in found] == [line.format(n=n) for n in range(1, 9)]


def test_a_field_in_brackets_after_the_statement_is_an_attribute(read):
    found = read("a.txt", entries(3, f"R-{{n}}: {DOOR} (Priority: high)")).requirements
    assert [(r.text, dict(r.attributes)) for r in found] == [(DOOR, {"Priority": "high"})] * 3


def test_a_row_of_limits_with_an_identifier_of_its_own_is_a_requirement(read, texts):
    rows = "|Quantity|Item|Min|Unit|\n|-|-|-|-|\n|Power|R-21|50|W|\n|Mass|R-2|3|kg|"
    found = texts(read("a.md", entries(10, f"R-{{n}}: {DOOR}") + f"\n\n## Limits\n\n{rows}"))
    assert (len(found), found["R-2"], found["R-21"]) == (11, DOOR, "Power | 50 | W")


def test_two_requirements_in_one_paragraph_are_parted(read, texts):
    result = read("a.md", entries(4, f"R-{{n}}: {DOOR}") + f" R-5: {DOOR}")
    assert texts(result) == {f"R-{n}": DOOR for n in range(1, 6)}


def entries_with_a_status(*entries):
    usual = [(f"Valve {n}", f"The valve {n} shall close.") for n in range(5)]
    return "\n\n".join(
        f"## {heading}\n\nVLV-{number}\n\nStatus: approved\n\n{text}\n\nOwner: brakes"
        for number, (heading, text) in enumerate([*usual, *entries])
    )


@pytest.mark.parametrize(
    "statement",
    [
        "When the tank is empty, the pump:\n- stops the motor\n- reports the level",
        "The pump stops with an empty tank",
    ],
)
def test_a_statement_without_a_modal_verb_is_no_part_of_the_field_above(read, statement):
    last = read("a.md", entries_with_a_status(("Dry run", statement))).requirements[-1]
    assert (last.identifier, last.text) == ("VLV-5", statement)
    assert ("Status", "approved") in last.attributes


def test_a_heading_with_a_modal_verb_above_an_identifier_is_no_requirement(read, texts):
    entry = "The pump shall not run dry", "If the tank is empty, the pump shall stop."
    found = texts(read("a.md", entries_with_a_status(entry)))
    assert (len(found), found["VLV-5"]) == (6, entry[1])
