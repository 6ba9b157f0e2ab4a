"""Writes ontogen/language/units.tsv from pint, which takes too long to set up in every build.

Run it after changing the lists below: python scripts/make_unit_table.py
"""

from collections.abc import Iterator
from decimal import Context, Decimal

import pint

from ontogen.language.units import UNIT_TABLE, Conversion

REGISTRY = pint.UnitRegistry(non_int_type=Decimal)

# Symbols, each with the SI prefixes that it is met with. Their case matters.
PREFIXED = {
    "s": "p n u m", "m": "n u m c d k", "g": "u m k", "l": "u m d h", "L": "u m d",
    "V": "u m k M", "A": "n u m k", "W": "n u m k M G", "VA": "k M", "Wh": "m k M G T", "Ah": "m",
    "Hz": "m k M G T", "N": "m da k M", "Pa": "m h k M G", "bar": "m", "J": "m k M",
    "Ω": "u m k M G", "F": "p n u m", "H": "n u m", "T": "n u m", "K": "m", "rad": "u m",
    "bit": "k M G T", "B": "k M G T P Ki Mi Gi Ti", "Bd": "k M", "eV": "k M G", "mol": "u m",
    "cd": "", "lm": "", "lx": "k", "Sv": "u m", "Gy": "m k", "t": "", "h": "", "min": "", "d": "",
    "ft": "", "lb": "", "lbf": "", "oz": "", "mi": "", "psi": "", "mph": "",
    "S": "u m", "Bq": "k M G", "ppm": "",
    "cal": "k", "erg": "", "ksi": "", "sr": "", "torr": "", "arcsec": "", "arcmin": "",
    "mmHg": "", "atm": "", "hp": "", "ha": "", "kn": "", "%": "", "‰": "",
}  # fmt: skip

# pint's expression, and how specifications write it. Where case tells nothing apart, any will do.
SPELLINGS = {
    "nanosecond": "nanosecond nanoseconds nanosekunde nanosekunden nsec",
    "microsecond": "microsecond microseconds mikrosekunde mikrosekunden usec µsec",
    "millisecond": "millisecond milliseconds millisekunde millisekunden msec msecs msek MS",
    "second": "second seconds sec secs sekunde sekunden sek",
    "minute": "minute minutes mins minuten",
    "hour": "hour hours hr hrs stunde stunden std betriebsstunde betriebsstunden",
    "day": "day days tag tage tagen tages kalendertag kalendertage kalendertagen",
    "week": "week weeks woche wochen",
    "month": "month months monat monate monaten monats kalendermonate kalendermonaten",
    "year": "year years yr yrs jahr jahre jahren jahres kalenderjahr kalenderjahren",
    "15*minute": "viertelstunde viertelstunden",
    "nanometer": "nanometre nanometres nanometer nanometers",
    "micrometer": "micron microns micrometre micrometres micrometer micrometers mikrometer",
    "millimeter": "millimetre millimetres millimeter millimeters millimetern",
    "centimeter": "centimetre centimetres centimeter centimeters zentimeter zentimetern",
    "meter": "metre metres meter meters metern",
    "kilometer": "kilometre kilometres kilometer kilometers kilometern",
    "inch": "inch inches zoll",
    "foot": "foot feet fuß",
    "mile": "mile miles meilen",
    "nautical_mile": "nmi NM nautical_mile nautical_miles seemeilen",
    "gallon": "gallon gallons",
    "knot": "knot knots knoten kt kts",
    "m**2": "qm sqm quadratmeter quadratmetern",
    "cm**2": "quadratzentimeter quadratzentimetern",
    "m**3": "cbm kubikmeter kubikmetern",
    "cm**3": "cc ccm kubikzentimeter kubikzentimetern",
    "liter": "litre litres liter liters litern",
    "milliliter": "millilitre millilitres milliliter milliliters",
    "milligram": "milligram milligrams milligramm",
    "gram": "gram grams gramm",
    "kilogram": "kilogram kilograms kilogramm",
    "tonne": "tonne tonnes tonnen metric_ton metric_tons",
    "pound": "pound pounds lbs lbm",
    "km/h": "km/h kph kmh kmph stundenkilometer stundenkilometern",
    "standard_gravity": "g₀",
    # A revolution is counted, as a beat is, so that rpm, U/min and 1/min are one unit.
    "1/minute": "rpm U/min Upm rev/min bpm",
    "1/second": "fps",
    "0.01*gray": "rad_(dose)",
    "0.01*milligray": "mrad_(dose)",
    "10*gray": "krad kRad",
    "10*kilogray": "Mrad MRad",
    "arcsecond": "arcsecond arcseconds bogensekunden",
    "arcminute": "arcminute arcminutes bogenminuten",
    "radian": "radian radians",
    "degree": "° º deg degree degrees grad",
    "degC": "°C ℃ celsius centigrade",
    "degF": "°F ℉ fahrenheit",
    "kelvin": "kelvin",
    "volt": "volt volts VDC VAC Vrms Veff",
    "kilovolt": "kilovolt kilovolts kv",
    "microfarad": "uf µf microfarad",
    "millivolt": "millivolt millivolts mv",
    "ampere": "ampere amperes amp amps",
    "milliampere": "milliampere milliamperes milliamps",
    "ohm": "ohm ohms \u2126",
    "milliohm": "mOhm milliohm",
    "kiloohm": "kOhm kohm kiloohm",
    "megaohm": "MOhm megohm megaohm",
    "watt": "watt watts",
    "kilowatt": "kilowatt kilowatts kw",
    "megawatt": "megawatt megawatts",
    "kWh": "kilowatt_hour kilowatt_hours kilowatt-hours kilowattstunde kilowattstunden",
    "Ah": "ampere_hours ampere-hours amperestunden",
    "joule": "joule joules",
    "metric_horsepower": "PS",
    "hertz": "hertz hz",
    "kilohertz": "kilohertz",
    "megahertz": "megahertz Mhz mhz MHZ",
    "newton": "newton newtons",
    "N*m": "Nm newton_metre newton_metres newton_meters newtonmeter",
    "kN*m": "kNm",
    "mN*m": "mNm",
    "cm*N": "Ncm",
    "bar": "bar",
    "millibar": "millibar",
    "psi": "psia",
    "pascal": "pascal",
    "lux": "lux",
    "lumen": "lumen",
    "candela": "candela",
    "millicandela": "mcd",
    "percent": "percent per_cent prozent v.H. v._H. vom_Hundert von_Hundert",
    "1e-9*count": "ppb",
    "permille": "promille v.T. v._T.",
    "bit": "bit bits",
    "kilobit": "kb kbits kilobit kilobits",
    "megabit": "Mb Mbits megabit megabits",
    "gigabit": "Gb Gbits gigabit gigabits",
    "terabit": "Tb Tbits terabit terabits",
    "byte": "byte bytes octet octets",
    "kilobyte": "KB kbyte kbytes kilobyte kilobytes",
    "megabyte": "mbyte mbytes megabyte megabytes",
    "gigabyte": "gbyte gbytes gigabyte gigabytes",
    "terabyte": "tbyte terabyte terabytes",
    "bit/s": "bps",
    "kbit/s": "kbps Kbps",
    "Mbit/s": "Mbps mbps",
    "Gbit/s": "Gbps gbps",
    "B/s": "Bps",
    "kB/s": "kBps KBps",
    "MB/s": "MBps",
    "GB/s": "GBps",
    "baud": "baud",
    "kilobaud": "kbaud",
}

# Units that convert to no other, each of which is its own dimension.
UNCONVERTED = {
    "dB": "dB db decibel decibels dezibel",
    "dB(A)": "dB(A) dB_(A) dBA",
    "dB(C)": "dB(C) dB_(C) dBC",
    **{level: level for level in "dBm dBW dBV dBµV dBi dBc dBFS psig barg".split()},
    "° (temperature)": "°_(temperature)",
    "percentage point": "percentage_point percentage_points prozentpunkt prozentpunkte",
    "Vol.-%": "Vol.-% Vol-% Vol._% Vol.% Vol%",
    "Gew.-%": "Gew.-% Gew-%",
    "EUR": "€ EUR euro euros",
    "USD": "$ USD dollar dollars",
    "GBP": "£ GBP",
    "CHF": "CHF",
    "pixel": "px pixel pixels pixeln",
    "dpi": "dpi",
    "working day": "business_day business_days working_day working_days arbeitstag arbeitstage "
    "arbeitstagen",
    "Werktag": "werktag werktage werktagen",
    "working hour": "business_hours working_hours arbeitsstunden",
    "times": "mal",
}


def by_pint(expression: str) -> Conversion:
    size = REGISTRY.Quantity(1, expression) if "deg" in expression else REGISTRY(expression)
    zero, one = (REGISTRY.Quantity(Decimal(n), size.units).to_base_units() for n in (0, 1))
    factor = (one.magnitude - zero.magnitude) * size.magnitude
    digits = Context(prec=20)
    dimension = f"{one.units:~P}".replace("count", "") or "1"
    return Conversion(digits.normalize(factor), digits.normalize(zero.magnitude), dimension)


def conversions() -> Iterator[tuple[str, Conversion]]:
    for symbol, prefixes in PREFIXED.items():
        for prefix in ["", *prefixes.split()]:
            for written in "uµμ" if prefix == "u" else [prefix]:
                yield written + symbol, by_pint(prefix + symbol)
    for expression, words in SPELLINGS.items():
        yield from ((word, by_pint(expression)) for word in words.split())
    for name, words in UNCONVERTED.items():
        yield from ((word, Conversion(Decimal(1), Decimal(0), name)) for word in words.split())


def table() -> str:
    """In the lists, an underscore stands for a space."""
    rows = {(word.replace("_", " "), *conversion) for word, conversion in conversions()}
    header = ("spelling", "factor", "offset", "dimension")
    return "".join("\t".join(map(str, row)) + "\n" for row in [header, *sorted(rows)])


if __name__ == "__main__":
    UNIT_TABLE.write_text(table(), "utf-8", newline="\n")
