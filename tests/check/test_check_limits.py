import csv

import pytest

import ontogen
from ontogen.rdf.store import Store
from ontogen.reports.check import find_faults
from ontogen.reports.check.limits import Limits

# The customer's wish, the linked design, and whether that breaks it.
LINKS = [
    (
        "New water consumption shall not exceed 200 l per kg feed.",
        "Make-up water shall not exceed 300 l per kg feed.",
        True,
    ),
    ("Nobody shall wait more than 3 s.", "The gate opens in 3800 ms.", True),
    ("The hall shall be no louder than 62 dB(A).", "The fan noise amounts to 66 dB(A).", True),
    ("The tank shall hold at least 2 m³.", "The vessel has a volume of 1800 l.", True),
    ("The hoist shall lift up to 500 kg.", "The winch is rated for at most 0.4 t.", True),
    ("The unit shall work from -25 °C to 40 °C.", "It operates between -20 °C and 70 °C.", True),
    (
        "The door shall lock above 5 km/h.",
        "If the speed exceeds 15 km/h, the latch shall lock.",
        True,
    ),
    ("The horn shall sound within 1 s.", "The horn shall sound within 2 s.", True),
    ("Die Fahrt darf höchstens zwei Minuten dauern.", "Die Fahrzeit beträgt 150 s.", True),
    ("The lamp shall light within 1 s.", "The lamp shall light within 200 ms.", False),
    ("The force shall not exceed 150 N.", "The edge presses with 0.15 kN.", False),
    ("The crane shall lift up to 500 kg.", "The hook is rated for up to 800 kg.", False),
    ("The step shall carry 300 kg.", "The step carries 350 kg.", False),
    ("The box shall work from -10 °C to 40 °C.", "It operates between -20 °C and 70 °C.", False),
    (
        "The filter shall be changed within 10 minutes.",
        "The filter can be changed in 5 minutes. The change interval is 90 days.",
        False,
    ),
    (
        "The room shall be no warmer than 26 °C.",
        "If the outside temperature is above 35 °C, the room shall be at most 25 °C.",
        False,
    ),
    ("The cable shall be at least 5 m long.", "The cable weighs 2 kg.", False),
]
BROKEN = {(f"D-{n}", f"C-{n}") for n, (_, _, broken) in enumerate(LINKS) if broken}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    tables = {
        "customer.csv": [("id", "text"), *((f"C-{n}", link[0]) for n, link in enumerate(LINKS))],
        "design.csv": [
            ("id", "text", "satisfies"),
            *((f"D-{n}", link[1], f"C-{n}") for n, link in enumerate(LINKS)),
        ],
    }
    for name, rows in tables.items():
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    ontogen.build(
        folder / "design.csv", folder / "req.ttl", customer=folder / "customer.csv", jobs=1
    )
    return Store(folder / "req.ttl")


def test_a_design_must_meet_the_limit_of_the_customer_that_it_is_linked_to(store):
    findings = find_faults(store, max_pairs=0)
    assert {f.requirements for f in findings if f.rule == "breaks-limit"} == BROKEN
    assert not [
        f for f in findings if f.rule == "conflict" and set(f.requirements) == {"C-7", "D-7"}
    ]


def test_the_matrix_gets_the_same_words(store):
    findings = find_faults(store, rules="breaks-limit")
    messages = {finding.iris[::-1]: finding.message for finding in findings}
    assert Limits(store).broken(messages) == messages
    assert any("C-1 asks for at most 3 s, but D-1 has" in message for message in messages.values())
