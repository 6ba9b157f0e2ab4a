import csv
from pathlib import Path

import pytest

import ontogen
from ontogen.rdf.store import Store
from ontogen.reports.check import find_faults

PLANTED = Path(__file__).parents[2] / "benchmarks" / "planted"
WORDED = {
    "unmeasurable": [
        "The user interface shall be intuitive.",
        "If the speed exceeds 5 km/h, the flap shall close quickly.",
        "The server shall have a short response time.",
        "Die Bedienung muss benutzerfreundlich sein.",
    ],
    "vague": [
        "The logger shall record voltage, current, etc.",
        "The pump shall run for approximately 5 s.",
        "Das Gerät muss Fehler nach Möglichkeit melden.",
    ],
    "tbd": ["The mass shall be below TBD kg.", "Die Farbe ist noch festzulegen."],
    "no-unit": ["The supply voltage shall not exceed 16.", "Die Wartezeit muss 30 betragen."],
    "dangling-pronoun": ["It shall be painted red.", "Dies muss protokolliert werden."],
    "several-demands": ["The unit shall log faults. The pump shall be quiet at 40 dB(A)."],
    "no-postaction": [
        "If the brake fluid is low, the ECU shall",
        "When the coupler is open.",
        "Wenn der Tank leer ist, muss das Steuergerät",
    ],
    "ambiguous-logic": [
        "If the seat is hot or the belt is open and the key is in, the gong shall sound.",
        "The ECU shall activate the horn and the lamp or the siren.",
        "The ECU shall log errors and/or warnings.",
    ],
    "": [
        "The menu shall open quickly, that is within 200 ms.",
        'The display shall show the text "Refuel as soon as possible".',
        "The reset pin shall be low.",
        "It shall be possible to print the list.",
        "The retry count shall not exceed 3.",
        "If the lid opens, the ECU shall stop the motor and shall log the event.",
        "When a file is shown, the viewer shall print all pages at once.",
        "As soon as the lid opens, the lamp shall light up.",
        "The unit shall send the most significant bit first.",
        "The recorder shall encrypt the journey data.",
        "If (the seat is hot or the belt is open) and the key is in, the buzzer shall sound.",
    ],
}


def subjects(findings):
    return {(finding.rule, finding.term, *finding.requirements) for finding in findings}


def test_duplicates_are_told_from_different_requirements(wrongly_judged):
    assert wrongly_judged("duplicate_pairs.txt", "duplicate,near-duplicate") == []


def test_wording(build):
    store = build([text for texts in WORDED.values() for text in texts])
    found = {(f.rule, f.texts[0]) for f in find_faults(store, rules=filter(None, WORDED))}
    assert found == {(rule, text) for rule, texts in WORDED.items() for text in texts if rule}


def test_planted_faults_are_found_and_nothing_else(tmp_path):
    ontogen.build(
        PLANTED / "wipers-en.csv",
        tmp_path / "en.ttl",
        customer=PLANTED / "wipers-customer-en.csv",
        jobs=1,
    )
    ontogen.build(PLANTED / "zugtuer-de.csv", tmp_path / "de.ttl", jobs=1)
    findings = [
        f
        for name in ("en", "de")
        for f in find_faults(Store(tmp_path / f"{name}.ttl"), max_pairs=0)
        if f.fails
    ]
    with (PLANTED / "faults.csv").open(encoding="utf-8") as file:
        planted = [
            (row["rule"], set(row["requirements"].split()))
            for row in csv.DictReader(file, delimiter=";")
        ]
    assert len(findings) == len(planted) == 30
    for rule, names in planted:
        assert any(f.rule == rule and names <= set(f.requirements) for f in findings), names


@pytest.mark.parametrize("example", ["english_example", "german_example"])
def test_the_examples_have_only_their_known_fault(example, request):
    findings = find_faults(request.getfixturevalue(example), max_pairs=0)
    assert [finding.term for finding in findings if finding.fails] == ["MISRA"]


def test_names_and_glossary(build, tmp_path):
    glossary = tmp_path / "glossary.csv"
    glossary.write_text("term,definition\ntail lamp,A red lamp\nBCU,Switches the lamps\n", "utf-8")
    texts = [
        "The BCU shall dim the tail lamp.",
        "The BCU shall test the tail lamps.",
        "The XYZ shall monitor the tail light.",
    ]
    found = subjects(find_faults(build(texts, glossary=glossary), skip="conflict"))
    assert ("several-names", "tail lamp", "R3", "R1") in found
    assert ("not-in-glossary", "tail light", "R3") in found
    assert ("undefined-acronym", "XYZ", "R3") in found
    assert not {term for _, term, *_ in found} & {"BCU", "tail lamps"}


def test_a_small_glossary_is_one_note_and_words_in_capitals_are_no_acronyms(build, tmp_path):
    glossary = tmp_path / "glossary.csv"
    glossary.write_text("term,definition\nblower,Moves air\n", "utf-8")
    texts = [
        "The panel shall show FAN, MIN and OUT.",
        "The QRX shall feed the blower and the damper.",
    ]
    store = build([*texts, "The heater shall warm the duct."], glossary=glossary)
    findings = find_faults(store, skip="conflict,missing-quality")
    assert [(f.rule, f.severity, f.term) for f in findings] == [
        ("undefined-acronym", "warning", "QRX"),
        ("not-in-glossary", "note", ""),
    ]
    assert "heater" in {finding.term for finding in find_faults(store, rules="not-in-glossary")}


def test_items_under_a_lead_in_lead_to_what_it_says(build):
    texts = {
        "T.4": "The transition from test mode to standby mode shall occur:",
        "T.4.1": "When the self-test has been completed",
        "T.4.2": "When the operator aborts the self-test",
    }
    assert find_faults(build(texts), rules="no-postaction") == []


def test_variants_do_not_meet_and_links_to_an_absent_document_are_one_note(tmp_path):
    rows = [("EU", 80), ("US", 90), ("JP", 80), ("US, CA", 95)]
    lines = [
        f'R{n};The top speed shall be {speed} km/h.;"{variant}";SYS-{n}'
        for n, (variant, speed) in enumerate(rows)
    ]
    (tmp_path / "spec.csv").write_text("\n".join(["id;text;Variant;satisfies", *lines]), "utf-8")
    ontogen.build(tmp_path / "spec.csv", tmp_path / "req.ttl", jobs=1)
    findings = ontogen.Ontology(tmp_path / "req.ttl").check(
        rules=["conflict", "duplicate", "dangling-link"]
    )
    assert [(f.rule, f.severity, f.requirements) for f in findings] == [
        ("conflict", "error", ("R1", "R3")),
        ("dangling-link", "note", ()),
    ]
