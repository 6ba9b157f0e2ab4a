import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogen.edits.file import load_edits, record_decisions
from ontogen.edits.model import Drop, IsA, Link, Move, Quality, Rename
from ontogen.errors import InputError

COMMENTED = """\
# Our corrections
version = 1

# Agreed with the supplier
[[link]]
customer = "C1"  # the kick gesture
design = "R1"
decision = "accept"  # for now

# Not a thing
[[drop]]
concept = "hand"
note = '''
[[merge]]
# is only text here'''

[[link]]
customer = "C2"
design = 7
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "edits.toml"


def test_entries_keep_their_order_and_lines(path):
    path.write_text(COMMENTED, encoding="utf-8")
    entries = load_edits(path).entries
    assert [(entry.kind, entry.line) for entry in entries] == [
        ("link", 5),
        ("drop", 11),
        ("link", 17),
    ]
    assert entries[2] == Link("C2", "7", "accept")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_replacing_a_decision_keeps_comments_and_line_ends(path, newline):
    path.write_text(COMMENTED, encoding="utf-8", newline=newline)
    assert record_decisions(path, [Link("C1", "R1", "reject")])
    assert not record_decisions(path, [Link("C1", "R1", "reject")])
    text = path.read_text("utf-8")
    assert '# Agreed with the supplier\n[[link]]\ncustomer = "C1"  # the kick gesture' in text
    assert 'decision = "reject"  # for now' in text
    assert "# Not a thing\n[[drop]]" in text
    assert len(tomllib.loads(text)["link"]) == 2
    assert (b"\r\n" in path.read_bytes()) == (newline == "\r\n")


def test_a_decision_that_was_undone_can_be_made_again(path):
    steps = [Rename("a", "b"), Rename("b", "a"), Rename("a", "b")]
    steps += [Move("b", ("c",)), IsA("b", "d"), Move("b", ("c",))]
    assert all(record_decisions(path, [step]) for step in steps)
    assert load_edits(path).entries == (*steps[:3], *steps[4:])


def test_writers_at_the_same_time_lose_nothing(path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: record_decisions(path, [Drop(f"term {n}")]), range(12)))
    assert len(load_edits(path).entries) == 12


@given(note=st.text(st.sampled_from("a\"'\\\n\r\t#[]= ä\x1b\x7f")))
def test_any_text_stays_text(tmp_path_factory, note):
    path = tmp_path_factory.mktemp("text") / "edits.toml"
    record_decisions(path, [Drop("a", note=note), Drop("b")])
    assert load_edits(path).entries == (Drop("a", note=note.strip()), Drop("b"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[marge]]\nconcept = "a"', r"line 1, \[\[marge\]\].*Did you mean “merge”"),
        ('\n[[drop]]\nconcpet = "a"', "line 2.*no key “concpet”. Did you mean “concept”"),
        ('[[merge]]\nconcept = "a"', "“into” is missing"),
        ('[[drop]]\nconcept = " "', "“concept” is empty"),
        ('[[drop]]\nconcept = "a"\n[[drop]]\nconcept = door', "line 4.*`concept = door`"),
        ("[[drop]]\nconcept = „Tür“", "straight quotation marks"),
        ('[[link]]\ncustomer = 3.10\ndesign = "a"', "“customer” must be one text"),
        ('[[link]]\ncustomer = 1\ndesign = 2\ndecision = "acept"', "Did you mean “accept”"),
        ('[[quality]]\nrequirement = "R"\nquality = "Securty"', "Did you mean Security"),
        ('[[waive]]\nrule = "vague"\nreason = "x"', "“requirements” or its “term”"),
        ('concept = "a"', "before the first entry"),
        ("version = 3\n[[new]]", "Upgrade ontogen"),
        ("a = " + "[" * 5000, "nested too deep"),
    ],
    ids=range(13),
)
def test_a_typo_is_named_and_the_file_left_alone(path, text, message):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        record_decisions(path, [Drop("z")])
    assert path.read_text("utf-8") == text


def test_spellings_are_forgiven(path):
    path.write_text(
        '[Quality]\nRequirement = " R1 "\nquality = "Zeitverhalten"\ndecision = "Nein"\n'
        '[[move]]\nconcept = "a"\nparents = "b"',
        encoding="utf-8-sig",
    )
    assert load_edits(path).entries == (Quality("R1", "TimeBehaviour", "reject"), Move("a", ("b",)))
