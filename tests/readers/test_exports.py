"""Tables as requirements tools and their users write them."""

import pytest

from ontogen.errors import InputError
from ontogen.readers import read_specification

DOOR, LAMP = "The door shall close.", "The lamp shall light."
BOTH = {"R1": DOOR, "R2": LAMP}


@pytest.mark.parametrize(
    ("content", "attributes"),
    [
        (
            f"Requirement,,Verification,\nID,Text,Method,Status\nR1,{DOOR},Review,Rejected",
            {"Verification Method": "Review", "Verification Status": "Rejected"},
        ),
        (
            f"ID,Requirement,Variant,,Supplier,\n,,Van,Bus,Status,Comment\nR1,{DOOR},x,x,rejected,",
            {"Variant Van": "x", "Variant Bus": "x", "Supplier Status": "rejected"},
        ),
        (f"Nr.,Text,Variant,\nNr.,Text,Van,Bus\nR1,{DOOR},,x", {"Variant Bus": "x"}),
        (f"Nr.,Anforderung,Prio\nNo.,Requirement,Priority\nR1,{DOOR},1", {"Prio": "1"}),
        (f"Project:,Door,Issue:,B,\nID,Text,Colour,,\nR1,{DOOR},red,,", {"Colour": "red"}),
    ],
)
def test_a_header_of_two_rows(read, content, attributes):
    (requirement,) = read("a.csv", content).requirements
    assert (requirement.identifier, dict(requirement.attributes)) == ("R1", attributes)


def test_a_first_row_of_keywords_is_no_part_of_the_header(read):
    found = read(
        "a.csv", "Requirement,Area,\nDark mode,Display,new\nFast login,Access,"
    ).requirements
    assert [r.text for r in found] == ["Dark mode", "Fast login"]


def test_a_text_column_for_each_language_below_one_name(read):
    with pytest.raises(InputError, match="“Anforderung deutsch” or “Anforderung englisch”"):
        read("a.csv", f"ID;Anforderung;\n;deutsch;englisch\n1;Die Tür muss schließen.;{DOOR}")


def test_sentences_with_commas_and_no_header(read):
    lines = ["If it rains, the roof shall close.", "The lamp shall light, then dim."]
    assert [r.text for r in read("a.csv", "\n".join(lines)).requirements] == lines


def test_doors_headings_in_the_text_column(read):
    rows = ["1 Doors", f'"1.1 Closing\n{DOOR}"', "It shall lock.", "2 CAN", LAMP, "24 Volt supply"]
    rows += ["It shall be red.", "It shall be wide."]
    content = "Object Identifier,Door System\n" + "\n".join(f"S{n},{r}" for n, r in enumerate(rows))
    found = {r.text: r.source.section for r in read("a.csv", content).requirements}
    assert (found[DOOR], found[LAMP]) == ("1 Doors > 1.1 Closing", "2 CAN")
    assert "24 Volt supply" in found
    assert len(found) == 6


def test_rows_that_continue_the_one_above(read):
    content = (
        "ID,Text\nR1,It shall log:\n,speed\n,Time\nR2,The door shall close\n,in 3 s.\n"
        f"R3,Lamps\n,- {LAMP}\n,Horn"
    )
    assert [r.text for r in read("a.csv", content).requirements] == [
        "It shall log:\nspeed\nTime",
        "The door shall close in 3 s.",
        "Lamps",
        f"- {LAMP}",
        "Horn",
    ]


@pytest.mark.parametrize(
    "content",
    [
        f"ID,Summary,Description\nR1,Door,{DOOR}\nR2,{LAMP},--",
        f"ID,Object Heading,Object Text\nR1,Door,{DOOR}\nR2,{LAMP},",
        f"ID,Text,Safety need\nR1,{DOOR},\nR2,,{LAMP}",
        f"ID,Text\n1 Doors,\nR1,{DOOR}\nR2,{LAMP}",
        f"ID,Text,Art\nR1,{DOOR},Dokument\nR2,{LAMP},Test",
        f"ID,State,Text\nR1,Invalid,{DOOR}\nR2,Idle,{LAMP}",
        f"ID,Text\nR1,{DOOR}\nNr,Description\nR2,{LAMP}",
        f'ID,Text\nR1,"The door __shall__ %%(color:rgb(0,0,0);)close%!."\nR2,{LAMP}',
        f"ID,Text\nR1,The door <b>shall</b> close.\nR2,<p>{LAMP}</p>",
        f"Issue key,Description\nR1,The +door+ _shall_ close.\nR2,{LAMP}",
    ],
)
def test_every_row_is_read(read, texts, content):
    assert texts(read("a.csv", content)) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "It shall set MAX_V_1 to a*b*c from -40 to +85.",
        "It shall print <br> and <MAX>.",
        "It shall show <b>x</b> and <img src=y> as typed.",
    ],
)
def test_what_only_looks_like_markup_stays(read, texts, text):
    assert texts(read("a.csv", f"Issue key,Description\nR1,{text}")) == {"R1": text}


def test_a_requirement_in_the_title_is_not_lost_to_its_description(read, texts):
    content = f"ID,Title,Description\nR1,Door,{DOOR}\nR2,{LAMP},See the picture."
    assert texts(read("a.csv", content))["R2"] == f"{LAMP}\nSee the picture."


@pytest.mark.parametrize(
    ("path", "target"),
    [
        ("/Train/Customer Needs/CN_2", "customer-CN_2"),
        ("/Train/Customer Needs: CN_2", "customer-CN_2"),
        ("/Train/Customer Needs 2", "customer-CN_2"),
        ("/Train/Customer Needs/2", "customer-CN_2"),
        ("/Train/Other Module/2", None),
    ],
)
def test_doors_paths(write, path, target):
    design = write("System.csv", f"ID,Object Text,Out-links\n1,{DOOR},{path}\n2,{LAMP},")
    customer = write("Customer Needs.csv", f"ID,Object Text\nCN_1,{DOOR}\nCN_2,{LAMP}")
    assert [link.target for link in read_specification([design], [customer]).links] == [target]


def test_links_that_are_left_out_are_counted(read):
    specification = read(
        "a.csv",
        "ID,Text,Type,Linked Work Items\nP-1,Doors,Heading,\n"
        f'P-2,{DOOR},Requirement,"has parent: P-1 - Doors, refines: C-1 - Close, at KL15 off"\n'
        "P-3,Close it.,Test Case,verifies: C-9",
    )
    assert [link.target_name for link in specification.links] == ["C-1"]
    assert "no requirement at either end, were left out (1)" in specification.notes[0]
