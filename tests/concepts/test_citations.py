import pytest

import ontogen
from ontogen.extractors.concepts.citations import find_citations


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("as ISO 26262-6:2018 demands", [("ISO 26262-6", "Standard")]),
        (
            "nach DIN EN 81-20 und EN50128.",
            [("DIN EN 81-20", "Standard"), ("EN 50128", "Standard")],
        ),
        ("SAE J1939, MIL-STD-810G", [("SAE J1939", "Standard"), ("MIL-STD-810G", "Standard")]),
        ("Directive 2006/42/EC applies", [("2006/42/EC", "Law")]),
        ("gemäß § 26 Abs. 1 BDSG", [("BDSG", "Law")]),
        ("as specified in ICD-SW-0042.", [("ICD-SW-0042", "CitedDocument")]),
        ("see [12] for the ISO date", [("[12]", "CitedDocument")]),
        ("set output DO 12 and EN 1 per CAN frame", []),
    ],
)
def test_citations(text, expected):
    assert [(found.name, found.kind) for found in find_citations(text)] == expected


def test_a_standard_is_an_individual_that_can_be_traced(build):
    texts = ["The software shall comply with EN 50128:2011.", "EN 50128 applies as per REQ-77."]
    ontology = ontogen.Ontology(build({"REQ-77": texts[0], "REQ-78": texts[1]}).source)
    rows = ontology.query("citations")
    assert [(row["document"], row["kind"]) for row in rows] == [("EN 50128", "standard")] * 2
    assert {row["Term"] for row in ontology.glossary()} == {"software"}
    assert ontology.trace("en 50128").identifiers() == ["REQ-77", "REQ-78"]
