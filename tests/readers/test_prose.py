"""What is a requirement in running text, and where it begins and ends."""

import pytest

from ontogen.errors import InputError
from ontogen.language.detection import detect_languages

DOOR, LAMP = "The door shall close.", "The lamp shall light."
IDENTIFIED = "".join(f"R-{n}: The door shall close in {n} s.\n\n" for n in range(12))


@pytest.fixture
def found(read):
    return lambda content, name="a.txt": [r.text for r in read(name, content).requirements]


def test_a_requirement_whose_identifier_was_forgotten(found):
    content = (
        f"# Introduction\n\nStaff must know the norm.\n\n# Doors\n\n{IDENTIFIED}{DOOR}\n\n"
        "Doors are heavy. They must have been so for long.\n\n"
        f"# Lamps\n\n{LAMP}\n\nDas Licht soll erfreuen.\n\n# Horn\n\nR-20: It shall sound."
    )
    assert found(content, "a.md")[12:] == [DOOR, LAMP, "It shall sound."]


@pytest.mark.parametrize(
    "lines",
    [
        ["the door shall close within three seconds", "the lamp shall light while it is open"],
        ["The horn shall sound", "iOS devices shall be supported"],
        ["The door shall close", "The lamp is white."],
        ["The reader shall accept cards.", DOOR],
        [f"The unit shall {'log and ' * 9}store all data", *[f"It can {'so ' * 40}go."] * 3],
    ],
)
def test_lines_stay_apart(found, lines):
    assert found("\n".join(lines)) == lines


@pytest.mark.parametrize("marker", ["- ", "a) ", "{}. "])
def test_keywords_in_a_list_are_neither_joined_nor_headings(found, marker):
    lines = ["Login with password", "Export of reports", DOOR, "Dark mode"]
    assert found("\n".join(marker.format(n) + t for n, t in enumerate(lines, start=1))) == lines


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_indentation_tells_entries_from_siblings(found, name):
    content = f"- The unit shall log\n  - Speed\n- {DOOR}\n- It shall:\n  - stop\n- {LAMP}"
    assert found(content, name) == ["The unit shall log\n- Speed", DOOR, "It shall:\n- stop", LAMP]


def test_a_bar_in_a_markdown_cell_cuts_nothing_off(found):
    assert found("| ID | Text |\n|-|-|\n| R1 | It shall be a | b. |", "a.md") == [
        "It shall be a | b."
    ]


def test_criteria_are_attributes(read):
    content = f"Requirement #: 75\nDescription: {DOOR}\nFit Criterion: It shall take 3 s."
    (requirement,) = read("a.txt", content).requirements
    assert (requirement.identifier, requirement.attributes[0][0]) == ("75", "Fit Criterion")


def test_an_entry_among_requirements_is_one(found):
    content = f"# Door\n\nIt is new.\n\n- {DOOR}\n- The lamp is white.\n- {LAMP}"
    assert found(content, "a.md") == [DOOR, "The lamp is white.", LAMP]


def test_a_table_of_acceptance_criteria(found):
    content = "| Kennung | Abnahmekriterium |\n|-|-|\n| AK-1 | Die Tür schließt leise. |"
    assert found(content, "a.md") == ["Die Tür schließt leise."]


def test_a_label_heads_a_list_without_modal_verbs(found):
    assert found("Diagnostics:\n- Read faults\n- Clear faults") == ["Read faults", "Clear faults"]


def test_the_present_tense(found):
    lines = ["Die Tür öffnet leise.", "Sie muss schließen.", "Der Summer ertönt.", "Er ist laut."]
    content = "1 Einleitung\nDer Zug ist neu.\n\n2 Tür\n" + "\n".join(lines)
    short = ["Versorgung über 24 V", "Schutzart IP65"]
    assert found(content + "\n\n3 Elektrik\n" + "\n".join(short)) == lines + short


@pytest.mark.parametrize(
    ("written", "identifier"), [("#6 ", "6"), ("FR 8 - ", "FR 8"), ("10 - ", "10")]
)
def test_more_styles_of_identifiers(read, texts, written, identifier):
    assert texts(read("a.txt", written + DOOR)) == {identifier: DOOR}


def test_a_condition_above_its_list_is_no_title(found):
    text = "If one of these holds\na) it rains, or\nb) it snows, the door shall close."
    assert found(f"R1: {text}") == [text]


def test_a_name_at_the_start_of_a_wrapped_line_is_no_identifier(read, texts):
    content = (
        "R-1: The unit shall comply with the rules of the\n"
        "maker and with all parts of the architecture\n"
        f"(C3I) Joint Architecture as it stands.\nR-2: {DOOR}"
    )
    assert list(texts(read("a.txt", content))) == ["R-1", "R-2"]


def test_a_section_called_history_may_hold_requirements(read, texts):
    content = f"{IDENTIFIED}2 History\nR-30: The unit stores all events.\nR-3: Changed to be so."
    assert list(texts(read("a.txt", content)))[11:] == ["R-11", "R-30"]


def test_tabs_without_a_header(read, texts):
    assert texts(read("a.txt", f"R1\t{DOOR}\thigh\nR2\t{LAMP}\tlow")) == {"R1": DOOR, "R2": LAMP}


def test_markdown_with_boxes_products_and_html(read, texts, reasons):
    specification = read(
        "a.md",
        "- [x] R-1: It shall be 2*3*4.\n\n<!-- It shall go. -->\n\n"
        f"<table><tr><td>R-2</td><td>{DOOR}</td></tr><tr><td>R-3</td><td>{LAMP}</td></tr></table>",
    )
    assert texts(specification) == {"R-1": "It shall be 2*3*4.", "R-2": DOOR, "R-3": LAMP}
    assert list(reasons(specification).values()) == ["hidden"]


@pytest.mark.parametrize(
    "terms",
    [
        ["Coupé de Ville", "door", "brake"],
        ["Citroën DS", "Škoda Octavia", "Renault Mégane"],
        ["α β γ δ", "ΔT", "w = v * z"],
        [DOOR, "车门应在三秒内关闭并且在速度很高的时候保持锁定", "Lamp"],
        ["LA DE EN SE", "de-icing", "op amp"],
        ["Bézier curve", "de facto standard", "en route", "à la carte menu"],
        ["Union Internationale des Chemins de fer (UIC)", "brake pipe", "main reservoir"],
    ],
)
def test_short_and_technical_texts_are_not_refused(terms):
    assert len(detect_languages(terms)) == len(terms)


@pytest.mark.parametrize(
    ("lines", "language"),
    [
        (["Ouverture de la porte", "Fermeture des portes", "Détection en marche"], "French"),
        (["Le système doit fonctionner."], "French"),
        (["El sistema debe funcionar."], "Spanish"),
        (["De deur moet sluiten.", "Het systeem moet fouten opslaan."], "Dutch"),
    ],
)
def test_other_languages_are_refused(lines, language):
    with pytest.raises(InputError, match=language):
        detect_languages(lines)
