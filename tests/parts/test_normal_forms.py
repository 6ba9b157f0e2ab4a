from decimal import Decimal
from pathlib import Path

import pytest

from ontogen.rdf.store import Store
from ontogen.reports.statements import Detail, Junction, NormalForms

SPECIFICATION = [
    "The recorder shall not permit the driver to erase the files.",
    "The driver shall be able to erase the files only from the cab.",
    "If the voltage is below 9500 mV or the lid is open, the unit shall switch off the heaters "
    "within 50 ms. Otherwise the unit shall send a message to the driver.",
    "Die Steuerung muss verhindern, dass die Türen geöffnet werden.",
]


def load_normal_forms(store):
    rows, forms = store.select("SELECT ?iri { ?iri a req:Requirement }"), NormalForms(store)
    return {row["iri"]: forms.of(row["iri"]) for row in rows}


@pytest.fixture(scope="module")
def forms(build):
    found = load_normal_forms(build(SPECIFICATION, jobs=1))
    return [found[iri] for iri in sorted(found)]


def roles(statement):
    actor, patient = statement.actor, statement.object
    return actor and actor.lemmas, statement.verb, patient and patient.lemmas


def test_a_forbidden_action_has_the_form_of_the_permitted_one(forms):
    forbidden, permitted = (provisions[0].statements[0] for provisions in forms[:2])
    assert (forbidden.obligation, forbidden.verb) == ("ShallNot", "permit")
    assert roles(forbidden.embedded) == roles(permitted) == (("driver",), "erase", ("file",))
    assert permitted.restrictions == {"able", "only"}
    assert permitted.restricted_to == ("cab",)


def test_a_german_clause_is_embedded_and_turned_active(forms):
    assert roles(forms[3][0].statements[0].embedded) == (None, "öffnen", ("tür",))


def test_conditions_keep_their_logic_and_values(forms):
    first, otherwise = forms[2]
    assert first.logic == Junction("AnyOf", first.preconditions)
    [limit] = first.preconditions[0].values
    assert (str(limit), limit.si) == ("the voltage < 9500 mV", Decimal("9.5"))
    assert otherwise.alternative_to == first.iri
    assert [leaf.negated for leaf in otherwise.logic.operands] == [True, True]
    assert otherwise.statements[0].details == (Detail("to", ("driver",)),)


def test_a_version_1_file_gives_what_it_holds():
    forms = load_normal_forms(Store(Path(__file__).parents[1] / "formats/version-1/req.ttl"))
    [provision] = forms["https://w3id.org/ontogen/data/requirement/design-R1"]
    assert str(provision.preconditions[0].values[0]) == "the battery voltage < 9 V"
    assert {"stop", "wiper", "motor"} <= set(provision.statements[0].lemmas)


def test_items_are_completed_by_their_lead_in(build):
    texts = [
        "The transition to standby shall occur:",
        "When the operator aborts the test",
        "The lamp shall be red.",
    ]
    found = load_normal_forms(build(texts, jobs=1))
    [lead], [item], [other] = (found[iri] for iri in sorted(found))
    assert (item.logic.text, item.statements) == ("the operator aborts the test", lead.statements)
    assert other.statements[0].text == "The lamp shall be red"


def test_a_rise_is_converted_as_a_difference(build):
    texts = ["The temperature shall rise by at least 5 °C.", "The temperature shall be 5 °C."]
    found = load_normal_forms(build(texts, jobs=1))
    values = [found[iri][0].statements[0].values[0] for iri in sorted(found)]
    assert [value.si for value in values] == [5, Decimal("278.15")]
