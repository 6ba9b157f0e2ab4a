import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogen.options import ReadOptions
from ontogen.readers.model import Document
from ontogen.readers.plain_text import text_blocks
from ontogen.readers.running_text import read_blocks

DOOR, LAMP = "The door shall close within 3 s.", "The lamp shall light while the door is open."


@pytest.mark.parametrize(
    ("written", "identifier"),
    [
        ("REQ-12: ", "REQ-12"),
        ("[R1] ", "R1"),
        ("3.2.1 ", "3.2.1"),
        ("3.2.1. ", "3.2.1"),
        ("- REQ_7 - ", "REQ_7"),
        ("/LF10/ ", "LF10"),
        ("SYS.4\t", "SYS.4"),
        ("REQ 12: ", "REQ 12"),
        ("R1. ", "R1"),
        ("REQ-12\n", "REQ-12"),
        ("ID: D-4\nDescription: ", "D-4"),
    ],
)
def test_identifiers_as_people_write_them(read, texts, written, identifier):
    assert texts(read("a.txt", written + DOOR)) == {identifier: DOOR}


@pytest.mark.parametrize(
    "text",
    [
        "CAN1 shall run at 500 kbit/s.",
        "RS232 Leitungen müssen geschirmt sein.",
        "It shall sense the terminal (KL15).",
    ],
)
def test_a_code_within_the_sentence_is_no_identifier(read, text):
    assert [r.text for r in read("a.txt", text).requirements] == [text]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [38, 45, 60, 72, 500])
@pytest.mark.parametrize("prefix", ["", "R-{}: "])
def test_wrapping_changes_nothing(read, gap, width, prefix):
    sentences = [
        "When the driver presses the switch for more than 500 ms, the control unit shall open the "
        "tailgate and send the Door Status Message within 20 ms.",
        "Wenn der Fahrer den Schalter drückt, muss das Steuergerät Meldungen an das Display "
        "senden und die Heckklappe innerhalb von 3 Sekunden öffnen.",
        DOOR,
    ]
    lines = [textwrap.fill(prefix.format(n) + text, width) for n, text in enumerate(sentences)]
    found = read("a.txt", gap.join(lines)).requirements
    assert [(r.text, r.language) for r in found] == [
        *zip(sentences, ["en", "de", "en"], strict=True)
    ]


def test_prose_and_rationale_are_context_and_places_are_kept(read, reasons):
    specification = read(
        "a.txt",
        "Door specification\n\n1 Introduction\nThis document should be read first.\n\n"
        "2 Glossary\nDCU: door control unit\n\n3 Functions\n3.1 Closing\n"
        f"The door is made of steel.\n\n{DOOR}\nRationale: Passengers must not wait.\n",
    )
    (requirement,) = specification.requirements
    assert (requirement.text, requirement.source.line) == (DOOR, 13)
    assert requirement.source.section == "3 Functions > 3.1 Closing"
    assert requirement.attributes == (("Rationale", "Passengers must not wait."),)
    assert reasons(specification)["The door is made of steel."] == "prose"
    assert "door control unit (DCU)" in [passage.text for passage in specification.passages]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "entries",
    [
        ["a) close the door,", "b) lock it."],
        ["- Speed", "- Status"],
        ["1. Close the door", "2. Lock it"],
        ["- T1: 100 ms", "- T2: 200 ms"],
        ["close the door", "lock the door."],
    ],
)
def test_a_lead_in_and_its_list_are_one(read, gap, entries):
    lines = ["The unit shall:", *entries]
    found = read("a.txt", gap.join([*lines, LAMP])).requirements
    assert [r.text for r in found] == ["\n".join(lines), LAMP]


def test_whole_requirements_in_a_list_stay_apart(read):
    found = read("a.txt", f"The following applies:\n- {DOOR}\n- {LAMP}").requirements
    assert [r.text for r in found] == [DOOR, LAMP]


def test_every_line_of_a_bare_list_is_a_requirement(read):
    lines = [DOOR, "The lamp is white.", "As a driver, I want a quiet door."]
    assert [r.text for r in read("a.txt", "\n".join(lines)).requirements] == lines


def test_markdown(read, texts, reasons):
    specification = read(
        "a.md",
        f"# Door\n## Closing\n### D-1 Speed\n{DOOR}\n\nCovers:\n\n* [C-1](#c)\n\n## Light\n"
        f"- **D-2**: {LAMP}\n- ~~D-3: The horn shall sound.~~\n\n"
        "| ID | Requirement |\n|--|--|\n| `D-4` | Limit of <MAX> |\n\n```\nx shall y\n```\n",
    )
    assert texts(specification) == {"D-1": DOOR, "D-2": LAMP, "D-4": "Limit of <MAX>"}
    assert [(link.kind, link.target_name) for link in specification.links] == [("Covers", "C-1")]
    assert reasons(specification)["D-3: The horn shall sound."] == "struck through"


PIECES = ["R-1:", "R-2", "3.1", "1.", "-", "a)", "Note:", "Covers:", "Title", "it shall:", "x.", ""]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(PIECES)), max_size=12))
def test_no_line_vanishes(pieces):
    text = "\n".join(f"{a} word{chr(97 + n)} {b}" for n, (a, b) in enumerate(pieces))
    document = Document("a")
    read_blocks(text_blocks(text), document, ReadOptions(), is_plain=True)
    assert all(f"word{chr(97 + n)}" in repr(document.items) for n in range(len(pieces)))


@pytest.mark.parametrize("text", ["3.3 V shall be supplied.", "100 Türen müssen geliefert werden."])
def test_a_quantity_is_no_clause_number(read, text):
    assert [r.text for r in read("a.txt", text).requirements] == [text]


def test_a_list_of_keywords_has_no_headings(read):
    lines = ["Log in with password", "Export reports", "The system shall be fast"]
    assert [r.text for r in read("a.txt", "\n".join(lines)).requirements] == lines


def test_the_autosar_frame(read, texts):
    specification = read("a.txt", f"[SWS_1] Closing ⌈{DOOR}\n\n{LAMP}⌋ (SRS_7)")
    assert texts(specification) == {"SWS_1": f"{DOOR}\n{LAMP}"}
    assert [link.target_name for link in specification.links] == ["SRS_7"]
