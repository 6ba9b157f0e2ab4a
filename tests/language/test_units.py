import runpy
from decimal import Decimal
from pathlib import Path

import pytest

from ontogen.language.units import UNIT_TABLE, in_base_units, is_unit


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_unit_table.py"))


def test_the_table_is_what_pint_says(script):
    assert UNIT_TABLE.read_text("utf-8") == script["table"]()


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
        ("120 1/min", "120 rpm"),
        ("120 min-1", "120 per minute"),
        ("5 N m", "5 Nm"),
        ("10 MBps", "80 Mbit/s"),
        ("1 Mrad", "10 kGy"),
        ("2 V/mA", "2 kOhm"),
        ("1 KW", "1000 Watt"),
        ("45 dB (A)", "45 dBA"),
        ("1 square metre", "10000 cm2"),
    ],
)
def test_equal_quantities(left, right):
    def base(quantity):
        number, unit = quantity.split(" ", 1)
        assert is_unit(unit)
        return in_base_units(Decimal(number), unit)

    assert base(left) == base(right)


@pytest.mark.parametrize(
    "written", ["mV/K", "N·m/s", "Wh/kg", "m³/h", "%/s", "W/(m·K)", "bit/s/Hz", "cd/m²", "kg/m/K"]
)
def test_products_and_quotients_agree_with_pint(written, script):
    expected = script["by_pint"](written.replace("%", "percent"))
    value, dimension = in_base_units(Decimal(1), written)
    assert (value, dimension) == (pytest.approx(expected.factor), expected.dimension)


@pytest.mark.parametrize(
    ("one", "other"),
    [("mW", "MW"), ("MBps", "Mbps"), ("mrad", "Mrad"), ("dB", "dB(A)"), ("mvar", "Mvar")],
)
def test_case_and_weighting_tell_units_apart(one, other):
    assert in_base_units(Decimal(1), one) != in_base_units(Decimal(1), other)


def test_a_difference_of_temperature_has_no_offset():
    assert in_base_units(Decimal(5), "°C", difference=True) == (5, "K")
    assert in_base_units(Decimal(9), "°F", difference=True) == (5, "K")


def test_things_counted_are_their_own_dimension():
    assert in_base_units(Decimal(3), "Attempts") == (3, "attempts")
    assert in_base_units(Decimal(3), "") == (3, "count")
