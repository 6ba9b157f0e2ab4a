import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogen.edits.wording import exact_fingerprint, fingerprint, fits

SAME = """\
The door shall lock. | the Door shall  lock
If it rains, the tail-gate shall close; always! | If it rains the tailgate shall close – always.
Close within 3 s. | Close within 3s
Close within 3 Seconds. | Close within 3 seconds.
Hold 10–20 km/h | Hold 10 - 20 km / h
Show “Ready” (green). | Show "Ready" green
Cool to −5 °C | Cool to -5°C
Wait 5 μs | Wait 5 µs
Die Größe muss passen. | DIE GRÖSSE MUSS PASSEN
See REQ-5. | See REQ 5"""
OTHER = """\
Draw 5 mW | Draw 5 MW
Show the power in mW | Show the power in MW
Send 10 MBps | Send 10 Mbps
Send 10 Mbit/s | Send 10 mbit/s
Wait 3.2 s | Wait 32 s
Wait 1,250 ms | Wait 1.250 ms
Gears 1,250 | Gears 1, 250
Wait .5 s | Wait 5 s
Cool to -5 °C | Cool to 5 °C
Use gears 1-5 | Use gears 1, 5
Last 10⁶ cycles | Last 106 cycles
Wait 5 ms | Wait 5 m s
Hold 5 m/s | Hold 5 ms
Keep 5 % | Keep 5
If x < 5 | If x > 5
If x != 5 | If x = 5
If !locked | If locked
If (a or b) and c | If a or (b and c)
Within [9;16] | Within (9;16)
It shall close. | It shall not close."""


@pytest.mark.parametrize("line", SAME.splitlines())
def test_punctuation_case_and_spacing_are_no_rewording(line):
    assert len(set(fingerprint(*line.split(" | ")).split())) == 1


@pytest.mark.parametrize("line", OTHER.splitlines())
def test_numbers_units_and_logic_are(line):
    assert len(set(fingerprint(*line.split(" | ")).split())) == 2


def test_stored_fingerprints_stay_valid():
    text = "The door shall close within 3 s."
    assert fits("376a5f91", text)
    assert fits("376a5f91", text.rstrip("."))
    assert not fits("376a5f91", text.replace("3", "4"))
    assert fingerprint(text) == "67a4b749e9"


@given(st.text())
def test_any_text_fits_its_own_fingerprints(text):
    assert fits(fingerprint(text), f" {text}\n")
    assert fits(exact_fingerprint(text), text)
