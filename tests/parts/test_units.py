import runpy
from decimal import Decimal
from pathlib import Path

import pytest

from ontogen.language.units import UNIT_TABLE, conversion_by_pint, in_base_units, is_unit


def test_the_table_is_what_pint_says():
    script = Path(__file__).parents[2] / "scripts" / "make_unit_table.py"
    assert UNIT_TABLE.read_text("utf-8") == runpy.run_path(str(script))["table"]()


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("200 ms", "0.2 Sekunden"),
        ("36 km/h", "10 m/s"),
        ("36 kilometres per hour", "10 m/s"),
        ("212 °F", "100 Grad Celsius"),
        ("0 °C", "273.15 K"),
        ("1 bar", "100 kPa"),
        ("50 %", "500 ‰"),
        ("1 KiB", "8192 bit"),
        ("1 MW", "1000000000 mW"),
        ("1000 mV/K", "1 V/°C"),
        ("60 per minute", "1 Hz"),
    ],
)
def test_equal_quantities(left, right):
    def base(quantity):
        number, unit = quantity.split(" ", 1)
        assert is_unit(unit)
        return in_base_units(Decimal(number), unit)

    assert base(left) == base(right)


@pytest.mark.parametrize("written", ["mV/K", "Nm/s", "Wh/kg", "m³/h", "per hour", "°C/min", "%/s"])
def test_usual_quotients_need_no_pint_and_agree_with_it(written, monkeypatch):
    expected = conversion_by_pint(written.replace("per ", "1/").replace("Nm", "N*m"))
    monkeypatch.delattr("ontogen.language.units.conversion_by_pint")
    value, dimension = in_base_units(Decimal(1), written)
    assert (value, dimension) == (pytest.approx(expected.factor), expected.dimension)


def test_an_unusual_quotient_is_left_to_pint():
    assert in_base_units(Decimal(2), "V/mA") == in_base_units(Decimal(2), "kOhm")


def test_things_counted_are_their_own_dimension():
    assert in_base_units(Decimal(3), "Attempts") == (3, "attempts")
    assert in_base_units(Decimal(3), "") == (3, "count")
