"""Writes ontogen/language/units.tsv from pint, which takes too long to set up in every build.

Run it after changing the lists below: python scripts/make_unit_table.py
"""

from collections.abc import Iterator

from ontogen.language.units import UNIT_TABLE, conversion_by_pint, quotient_of

# Symbols, each with the SI prefixes that it is met with. Their case matters.
PREFIXED = {
    "s": "p n u m", "m": "n u m c d k", "g": "u m k", "l": "u m d h", "L": "u m d",
    "V": "u m k", "A": "n u m k", "W": "u m k M G", "VA": "k M", "Wh": "m k M G", "Ah": "m",
    "Hz": "m k M G T", "N": "m da k M", "Pa": "m h k M G", "bar": "m", "J": "m k M",
    "Ω": "u m k M G", "F": "p n u m", "H": "n u m", "T": "n u m", "K": "m", "rad": "u m",
    "bit": "k M G T", "B": "k M G T P Ki Mi Gi Ti", "Bd": "k M", "eV": "k M G", "mol": "u m",
    "cd": "", "lm": "", "lx": "k", "Sv": "u m", "Gy": "m k", "t": "", "h": "", "min": "", "d": "",
    "ft": "", "lb": "", "lbf": "", "oz": "", "mi": "", "psi": "", "mph": "", "rpm": "", "ppm": "",
    "mmHg": "", "atm": "", "hp": "", "ha": "", "kn": "", "%": "", "‰": "",
}  # fmt: skip

# pint's expression, and how specifications write it. A word in lower case matches in any case.
SPELLINGS = {
    "nanosecond": "nanosecond nanoseconds nanosekunde nanosekunden nsec",
    "microsecond": "microsecond microseconds mikrosekunde mikrosekunden usec µsec",
    "millisecond": "millisecond milliseconds millisekunde millisekunden msec msecs msek",
    "second": "second seconds sec secs sekunde sekunden sek",
    "minute": "minute minutes mins minuten",
    "hour": "hour hours hr hrs stunde stunden std betriebsstunden",
    "day": "day days tag tage tagen tages kalendertage kalendertagen",
    "week": "week weeks woche wochen",
    "month": "month months monat monate monaten monats",
    "year": "year years yr jahr jahre jahren jahres",
    "micrometer": "micron microns micrometre micrometres micrometer micrometers mikrometer",
    "millimeter": "millimetre millimetres millimeter millimeters millimetern",
    "centimeter": "centimetre centimetres centimeter centimeters zentimeter zentimetern",
    "meter": "metre metres meter meters metern",
    "kilometer": "kilometre kilometres kilometer kilometers kilometern",
    "inch": "inch inches zoll",
    "foot": "foot feet fuß",
    "mile": "mile miles meilen",
    "knot": "knot knots knoten",
    "m**2": "m² m2 m^2 qm quadratmeter",
    "cm**2": "cm² cm2",
    "mm**2": "mm² mm2",
    "m**3": "m³ m3 m^3 kubikmeter",
    "cm**3": "cm³ cm3 ccm",
    "liter": "litre litres liter liters litern",
    "milliliter": "millilitre millilitres milliliter milliliters",
    "milligram": "milligram milligrams milligramm",
    "gram": "gram grams gramm",
    "kilogram": "kilogram kilograms kilogramm",
    "tonne": "tonne tonnes tonnen",
    "pound": "pound pounds lbs",
    "km/h": "km/h kph kmh kmph km/hr stundenkilometer",
    "m/s": "m/s",
    "mm/s": "mm/s",
    "m/s**2": "m/s² m/s2 m/s^2",
    "standard_gravity": "g₀",
    "m/s**3": "m/s³ m/s3 m/s^3",
    "rpm": "U/min 1/min min-1 min⁻¹ RPM",
    "degree": "° deg degree degrees grad",
    "degree/s": "°/s deg/s",
    "degC": "°C ºC ℃ degC celsius",
    "degF": "°F ℉ degF fahrenheit",
    "kelvin": "kelvin",
    "volt": "volt volts VDC VAC Vdc Vac",
    "millivolt": "millivolt millivolts",
    "ampere": "ampere amperes amp amps",
    "milliampere": "milliampere milliamperes milliamps",
    "ohm": "ohm ohms",
    "milliohm": "mOhm milliohm",
    "kiloohm": "kOhm kohm kiloohm",
    "megaohm": "MOhm megohm megaohm",
    "watt": "watt watts",
    "kilowatt": "kilowatt kilowatts",
    "metric_horsepower": "PS",
    "hertz": "hertz hz",
    "newton": "newton newtons",
    "N*m": "Nm N·m",
    "kN*m": "kNm",
    "N/mm**2": "N/mm² N/mm2",
    "bar": "bar",
    "pascal": "pascal",
    "lux": "lux",
    "lumen": "lumen",
    "candela": "candela",
    "millicandela": "mcd",
    "cd/m**2": "cd/m² cd/m2",
    "l/min": "l/min L/min",
    "ml/h": "ml/h mL/h ml/hr mL/hr",
    "g/km": "g/km",
    "percent": "percent prozent",
    "permille": "promille",
    "bit": "bit bits",
    "byte": "byte bytes octet octets",
    "kilobyte": "KB kbyte kbytes kilobyte kilobytes",
    "megabyte": "mbyte mbytes megabyte megabytes",
    "gigabyte": "gbyte gbytes gigabyte gigabytes",
    "terabyte": "tbyte terabyte terabytes",
    "bit/s": "bit/s bps",
    "kbit/s": "kbit/s kbps kb/s",
    "Mbit/s": "mbit/s mbps Mb/s",
    "Gbit/s": "gbit/s gbps Gb/s",
    "kB/s": "kB/s KB/s",
    "MB/s": "MB/s",
    "baud": "baud",
    "kilobaud": "kbaud",
}

# The dimensions that others are usually divided by: Nm/s, mV/K, Wh/kg.
DIVISORS = ("s", "m", "m²", "m³", "kg", "K", "1")


def spellings() -> Iterator[tuple[str, str]]:
    for symbol, prefixes in PREFIXED.items():
        for prefix in ["", *prefixes.split()]:
            for written in "uµμ" if prefix == "u" else [prefix]:
                yield written + symbol, prefix + symbol
    for expression, words in SPELLINGS.items():
        yield from ((word, expression) for word in words.split())


def table() -> str:
    known = {word: conversion_by_pint(unit) for word, unit in spellings()}
    dimensions = {conversion.dimension for conversion in known.values()}
    quotients = (quotient_of(above, below) for above in dimensions for below in DIVISORS)
    known |= {quotient: conversion_by_pint(quotient) for quotient in quotients}
    rows = [(word, *conversion) for word, conversion in known.items()]
    header = ("spelling", "factor", "offset", "dimension")
    return "".join("\t".join(map(str, row)) + "\n" for row in [header, *sorted(rows)])


if __name__ == "__main__":
    UNIT_TABLE.write_text(table(), "utf-8", newline="\n")
