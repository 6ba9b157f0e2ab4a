# ruff: noqa: E501
import pytest


def words(phrase, text):
    return text[phrase.start : phrase.end] if phrase else ""


@pytest.mark.parametrize(
    ("language", "text", "obligation", "negative"),
    [
        ("en", "The unit shall beep.", "Shall", False),
        ("en", "The unit has to beep.", "Shall", False),
        ("en", "The unit should not beep.", "ShouldNot", True),
        ("en", "The unit may beep.", "May", False),
        ("en", "The unit may not beep.", "ShallNot", True),
        ("en", "No user shall open the lid.", "ShallNot", True),
        ("en", "The user is not allowed to open the lid.", "ShallNot", True),
        ("en", "The unit need not beep.", "NeedNot", True),
        ("en", "The unit does not have to beep.", "NeedNot", True),
        ("en", "The unit shall drop frames that are not valid.", "Shall", False),
        ("en", "The delay shall be no more than 5 s.", "Shall", False),
        ("en", "The unit sends a warning.", "Indicative", False),
        ("de", "Das Gerät muss den Fehler speichern.", "Shall", False),
        ("de", "Das Gerät muss den Fehler nicht speichern.", "NeedNot", True),
        ("de", "Das Gerät darf den Fehler nicht speichern.", "ShallNot", True),
        ("de", "Das Gerät darf keinen Fehler speichern.", "ShallNot", True),
        ("de", "Das Gerät soll den Fehler speichern.", "Should", False),
        ("de", "Das Gerät kann den Fehler speichern.", "May", False),
        ("de", "Die Pumpe ist abzuschalten.", "Shall", False),
        ("de", "Das Gerät muss nicht benutzte Eingänge abschalten.", "Shall", False),
    ],
)
def test_obligation(leaves, language, text, obligation, negative):
    (part,) = leaves(text, language)
    assert (part.statement.obligation, part.statement.negative) == (obligation, negative)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The unit shall switch off the lamp.", "The unit|switch off|the lamp"),
        ("en", "The lamp shall be dimmed by the timer.", "the timer|dim|The lamp"),
        ("en", "The driver shall be able to open the lid.", "The driver|open|the lid"),
        ("en", "The unit shall stop the fan and send a warning.", "The unit|send|a warning"),
        ("de", "Das Gerät schaltet den Motor ab.", "Das Gerät|abschalten|den Motor"),
        ("de", "Die Bremse wird vom Rechner gelöst.", "Rechner|lösen|Die Bremse"),
        ("de", "Die Pumpe ist abzuschalten.", "|abschalten|Die Pumpe"),
    ],
)
def test_actor_verb_object(leaves, language, text, expected):
    said = leaves(text, language)[-1].statement
    assert f"{words(said.actor, text)}|{said.verb}|{words(said.object, text)}" == expected


def test_a_second_verb_shares_the_obligation(leaves):
    text = "Das Gerät muss den Motor abschalten und eine Meldung senden."
    assert [part.statement.obligation for part in leaves(text, "de")] == ["Shall", "Shall"]


ENGLISH = {
    "The delay shall be no more than 200 ms.": "The delay <= 200 ms",
    "The speed shall not exceed 1,000 km/h.": "The speed <= 1000 km/h",
    "The width shall be at most 2 m and the height at most 3 m.": "The width <= 2 m; the height <= 3 m",
    "The width shall not exceed 2 m and the height 3 m.": "The width <= 2 m; the height <= 3 m",
    "The unit shall ensure that the speed does not exceed 5 km/h.": "the speed <= 5 km/h",
    "Signals that do not exceed 5 V shall be ignored.": "<= 5 V",
    "The unit shall dim the lamp by reducing the current to 2 A.": "setsValue the current = 2 A",
    "The unit shall stop and set FAULT to 1.": "setsValue FAULT = 1",
    "The door shall lock if the car exceeds a speed of 10 km/h.": "a speed > 10 km/h",
    "The door shall open if the car falls below a speed of 3 km/h.": "a speed < 3 km/h",
    "The surge shall not exceed 4 times the rated current.": "",
    "The gap shall be 3-5 mm.": "The gap between 3 5 mm",
    "The output shall be 5 V ± 100 mV.": "The output = 5 0.1 V",
    "The rate shall be below 10^-9 per hour.": "The rate < 1e-09 per hour",
    "The unit shall have a mass of at most 2.5 kg.": "a mass <= 2.5 kg",
    "The unit shall serve at least 100 users.": "users >= 100 users",
    "The unit shall stop if the current is 5 A or more.": "the current >= 5 A",
    "The unit shall stop if the temperature is not between -40 °C and +85 °C.": "the temperature outside -40 85 °C",
    "The unit shall stop if the voltage falls below 9.5V for more than 2 s.": "the voltage < 9.5 V; hasDuration > 2 s",
    "The unit shall stop if the lid is open or the current exceeds 5 A.": "the lid = open; the current > 5 A",
    "The unit shall stop if DOOR_STATE == OPEN and SPEED>=0x10.": "DOOR_STATE = OPEN; SPEED >= 16",
    "The unit shall stop if the level exceeds the upper limit.": "the level > the upper limit",
    "The unit shall stop if the switch is not in position Auto.": "the switch != Auto",
    "The unit shall set channel 1 to 5 V within two seconds.": "setsValue channel 1 = 5 V; hasDeadline <= 2 seconds",
    "The unit shall reduce the speed from 80 km/h to 50 km/h.": "setsValue the speed = 50 km/h",
    "The unit shall set the mode to `<DEFAULT>`.": "setsValue the mode = <DEFAULT>",
    "The unit shall not set MODE to 3.": "MODE != 3",
    "The unit shall send the status every 10 ms.": "hasPeriod = 10 ms",
    "The unit shall retry after 5 s.": "hasDelay = 5 s",
    "The unit shall comply with sections 3 to 5 of version 1.2.3.": "",
}  # fmt: skip
GERMAN = {
    "Die Pumpe steht, wenn die Spannung unter 9,5 V liegt.": "die Spannung < 9.5 V",
    "Die Pumpe steht, wenn die Spannung 11 V unterschreitet.": "die Spannung < 11 V",
    "Die Pumpe läuft, wenn die Spannung zwischen 9 und 16 V liegt.": "die Spannung between 9 16 V",
    "Die Pumpe läuft, wenn der Schalter in Stellung AUTO steht.": "der Schalter = AUTO",
    "Bei einer Temperatur unter -5 °C läuft die Heizung.": "einer Temperatur < -5 °C",
    "Das Gerät muss sicherstellen, dass der Druck 6 bar nicht übersteigt.": "der Druck <= 6 bar",
    "Der Pegel darf in einer Höhe von 1 m bis 2 m 80 dB nicht übersteigen.": "einer Höhe between 1 2 m; Der Pegel <= 80 dB",
    "Das Fahrzeug darf eine Masse von 3 t nicht überschreiten.": "eine Masse <= 3 t",
    "Die Höhe darf das Maß von 125 mm nicht überschreiten.": "Die Höhe <= 125 mm",
    "Der Strom darf 5 A nicht überschreiten.": "Der Strom <= 5 A",
    "Die Breite darf nicht mehr als 1 000 mm betragen.": "Die Breite <= 1000 mm",
    "Die Masse darf höchstens 1.250,5 kg betragen.": "Die Masse <= 1250.5 kg",
    "Die Verzögerung muss mindestens 5,0 m/s 2 betragen.": "Die Verzögerung >= 5 m/s 2",
    "Das Gerät muss die Leistung auf 50 % begrenzen.": "setsValue die Leistung <= 50 %",
    "Das Gerät muss innerhalb von 1.000 ms abschalten.": "hasDeadline <= 1000 ms",
    "Das Gerät muss spätestens nach 2 s abschalten.": "hasDeadline <= 2 s",
    "Das Gerät muss über zwei Leitungen senden.": "",
    "Das Gerät muss den Absätzen 1 bis 3 entsprechen.": "",
}  # fmt: skip


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [*(("en", *row) for row in ENGLISH.items()), *(("de", *row) for row in GERMAN.items())],
)
def test_comparisons(leaves, language, text, expected):
    def outline(found):
        numbers = (f"{float(n):g}" for n in (found.value, found.upper, found.tolerance) if n)
        role = found.role.replace("hasComparison", "")
        pieces = (role, words(found.subject, text), found.operator, *numbers, found.symbol)
        return " ".join(filter(None, (*pieces, found.unit)))

    found = [c for part in leaves(text, language) for c in part.statement.comparisons]
    assert "; ".join(map(outline, found)) == expected
