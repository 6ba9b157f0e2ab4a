import random
import subprocess
import sys
from decimal import Decimal

import pytest

from ontogen.language.quantities import quantities_in, read_tokens


def reading(text, language):
    found = []
    for token in read_tokens(text, language):
        if quantity := token.quantity:
            value, until, tolerance = (
                None if number is None else f"{number.normalize():f}"
                for number in (quantity.value, quantity.until, quantity.tolerance)
            )
            shown = value + (f"..{until}" if until else "") + (f"±{tolerance}" if tolerance else "")
            found.append((quantity.start, f"{shown} {quantity.unit}".strip()))
        elif token.unread and (not found or found[-1][1] != "?"):
            found.append((token.start, "?"))
    return "; ".join(shown for _, shown in dict.fromkeys(found))


ENGLISH = {
    "within 1 000 ms": "1000 ms",
    "at least 1,000.5 kg or 2,5 kg": "1000.5 kg; 2.5 kg",
    "at most 3 1/2 m": "3.5 m",
    "at most ½ mm or 1¾ inches": "0.5 mm; 1.75 inches",
    "a 3/8 inch bolt": "0.375 inch",
    "less than zero point five seconds": "0.5 seconds",
    "one point two five volts": "1.25 volts",
    "two and a half hours": "2.5 hours",
    "within half an hour or a quarter of an hour": "0.5 hour; 0.25 hour",
    "on a third day": "",
    "a hundred metres": "100 metres",
    "two hundred and fifty-five attempts": "255",
    "two ten-second pulses": "2; 10 second",
    "for a five (5) minute period": "5 minute",
    "within 10 (ten) working days": "10 working days",
    "for 3 consecutive days": "3 days",
    "between -78 and -5 °C": "-78..-5 °C",
    "from −40 °C to +85 °C": "-40..85 °C",
    "at -40...+85 °C and -25/+70 °C": "-40..85 °C; -25..70 °C",
    "from minus 5 to minus 1 degrees Celsius": "-5..-1 degrees Celsius",
    "at 10 V -20 V or 5V-12V": "10..20 V; 5..12 V",
    "after 3 to 5 attempts": "3..5",
    "set channel 1 to 5 V": "1; 5 V",
    "from 70 MHz to 3 GHz": "0.07..3 GHz",
    "below 1e-7 per hour": "0.0000001 per hour",
    "below 10⁻⁷/h": "0.0000001 /h",
    "below 10^(-7) per hour": "0.0000001 per hour",
    "below 4⋅10-3 m/s2 and 2 × 10⁶ cycles": "0.004 m/s2; 2000000",
    "5 V ± 2 % and (5 ± 0.1) V": "5±0.1 V; 5±0.1 V",
    "24 V +25/-30 %": "16.8..30 V",
    "24 V -30 % / +25 %": "16.8..30 V",
    "20 °C ± 2 K": "20±2 °C",
    "within ±2 mm": "-2..2 mm",
    "after 1 min 30 s": "90 s",
    "at most 5 N m and 1300 kg.m-3": "5 N m; 1300 kg.m-3",
    "120 1/min or 3000 min-1": "120 1/min; 3000 min-1",
    "12 square metres": "12 square metres",
    "2 metres per second squared": "2 metres per second squared",
    "65 dB(A) and 5 per cent": "65 dB(A); 5 per cent",
    "at most 80 kg/seat on three s/c axes": "80 kg/seat; 3",
    "12 V/24 V": "?",
    "less than 10–7": "?",
    "a shock of 5 g": "5 g₀",
    "a dose of 100 rad": "100 rad (dose)",
    "a temperature of 70 F or +40oC": "70 °F; 40 oC",
    "a temperature of 30 degrees": "30 ° (temperature)",
    "costs $5 million or EUR 20": "5000000 $; 20 EUR",
    "within a minute of a second sensor": "1 minute",
    "with 8-10v and 100uf": "8..10 V; 100 uf",
    "set the flag to one": "1",
    "a fuse of DC 5A": "5 A",
    "0x1F": "31",
    # Names, references and dates
    "as in Table 4, Sections 5.3 and 6, ISO 26262 and [7]": "",
    "see Table 3 100 ms": "100 ms",
    "on 1 March 2024, by 2030 or on 2024-03-01": "",
    "used by 2000 users": "2000",
    "it shall 1) stop and 2) wait": "",
    "the 3rd 5G modem": "",
    "closer than the one in use or the previous one": "",
    "to IEEE 802.3 standards": "",
    "in a level 2/3 area of the 80601-2-12": "",
    "as in NFPA 59A and Table 3A": "",
    "several thousand users": "",
    "in a range of 1 to 1000": "1..1000",
    # Not sure
    "below 10-7 per hour": "?",
    "above 4×107": "?",
    "800 x 600 pixels": "?",
    "at 50/60 Hz": "?",
    "after 10 pm or 22:30": "?",
    "up to (2^16)-1": "?",
    "made of 316L steel": "?",
    "at (100-(voltage-14.5)*20)%": "?",
    "for 10K users": "?",
    "a ratio of 1:100": "?",
}
GERMAN = {
    "höchstens 1.000 m oder 1,5 t": "1000 m; 1.5 t",
    "null Komma fünf Sekunden": "0.5 Sekunden",
    "zweieinhalb Stunden oder eine halbe Minute": "2.5 Stunden; 0.5 Minute",
    "fuenfundzwanzig Jahre": "25 Jahre",
    "dreimal in einer Viertelstunde": "3 mal; 1 Viertelstunde",
    "höchstens einen Meter": "1 Meter",
    "eine Million Zyklen und 2 Mio. Euro": "1000000; 2000000 Euro",
    "von -25 bis -5 °C": "-25..-5 °C",
    "5,0 m/s 2 und 0,5 m 2 betragen": "5 m/s 2; 0.5 m 2",
    "in 2 m 80 dB (A)": "2 m; 80 dB (A)",
    "in 5 m 2 kV": "5 m; 2 kV",
    "eine Temperatur von 60 Grad": "60 °C",
    "einen Winkel von 45 Grad": "45 Grad",
    "wenn der Zähler 5 erreicht": "5",
    "wenn die Anlage 5 s steht": "5 s",
    "nach § 53d Abs. 2 und den Absätzen 1 bis 4 sowie DIN EN 1627": "",
    "vom 18. Juni 2009 und ab dem 1.1.2020": "",
    "im Verkehrsblatt 1973 S. 558": "1973",
    "ab dem 3. Versuch": "",
    "mindestens 45 : 100": "?",
    "ab 22 Uhr": "?",
}


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [(text, "en", shown) for text, shown in ENGLISH.items()]
    + [(text, "de", shown) for text, shown in GERMAN.items()],
)
def test_reading(text, language, expected):
    assert reading(text, language) == expected


def test_a_value_keeps_its_written_precision():
    assert [str(found.value) for found in quantities_in("1,10 m und 5 m", "de")] == ["1.10", "5"]


def test_any_number_reads_back_however_it_is_grouped():
    generator = random.Random(1)
    for _ in range(300):
        value = Decimal(generator.randrange(-(10**9), 10**9)).scaleb(-generator.choice([0, 1, 2]))
        language, marks = generator.choice([("en", ",."), ("en", " ."), ("de", ".,"), ("de", " ,")])
        written = f"{value:,f}".translate(str.maketrans(",.", marks))
        [found] = quantities_in(f"x = {written} mV.", language)
        assert (found.value, found.unit) == (value, "mV")


def test_no_run_of_number_like_pieces_fails_or_overlaps():
    pieces = "0 1 10 000 2,5 1.5 ½ ² ⁻ ^ e - – + ± / : x ( ) . % m s min °C per to and bis one"
    pieces = [*pieces.split(), "half", "a", "ein", "point", "Mio.", "€", "İ", "٣", " ", " ", " "]
    generator = random.Random(2)
    for _ in range(3000):
        text = "".join(generator.choices(pieces, k=generator.randrange(1, 12)))
        found = quantities_in(text, generator.choice(["en", "de"]))
        bounds = [place for quantity in found for place in (quantity.start, quantity.end)]
        assert bounds == sorted(bounds), text
        assert all(quantity.value.is_finite() for quantity in found), text


def test_plain_text_needs_no_model():
    program = (
        "import sys; from ontogen.language import morphology, sentences;"
        "sentences.sentences('Stop in 5 s. Wait.', 'en'); morphology.stem('sent', 'en');"
        "sys.exit(bool({'spacy', 'numpy', 'pint'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
