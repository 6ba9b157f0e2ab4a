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
        ("en", "The user shall not be required to confirm the message.", "NeedNot", True),
        ("en", "The user shall be unable to open the lid.", "ShallNot", True),
        ("en", "The unit shall not fail to report the fault.", "Shall", False),
        ("de", "Die Daten dürfen nur vom Betreiber gelöscht werden.", "Shall", False),
        (
            "de",
            "Dann müssen sich die nicht mit Personal besetzten Wagen abbremsen.",
            "Shall",
            False,
        ),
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


@pytest.mark.parametrize(
    ("language", "text", "restrictions", "embedded"),
    [
        ("en", "The unit shall have the capability to erase the log.", ("able",), "erase"),
        ("en", "The unit shall provide tools to repair the pump.", (), None),
        ("en", "Only the driver may release the doors.", ("only",), None),
        ("de", "Die Tür muss sich von innen öffnen lassen.", ("able",), None),
        ("en", "Backups shall be automated where possible.", ("escape",), None),
        ("en", "The unit shall drop frames that only repeat the last one.", (), None),
        ("de", "Die Tür muss jederzeit geöffnet werden können.", ("able", "always"), None),
    ],
)
def test_restrictions(leaves, language, text, restrictions, embedded):
    said = leaves(text, language)[0].statement
    assert (said.restrictions, said.embedded and said.embedded.verb) == (restrictions, embedded)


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
    "The heater shall start if the temperature is below minus 10 °C.": "the temperature < -10 °C",
    "The leakage shall be below .5 mA.": "The leakage < 0.5 mA",
    "The offset shall not exceed ±2 mm.": "The offset between -2 2 mm",
    "The gap shall be 10 mm +0.2/-0.1 mm.": "The gap between 9.9 10.2 mm",
    "The range shall be -20 V to -10 V.": "The range between -20 -10 V",
    "The noise level shall be 65 dB(A) max.": "The noise level <= 65 dB(A)",
    "The deceleration shall be at least 0.3 g.": "The deceleration >= 0.3 g₀",
    "The cost shall not exceed $1,500.": "The cost <= 1500 $",
    "The unit shall reply within twenty-five (25) seconds.": "hasDeadline <= 25 seconds",
    "The unit shall reply within two hundred and fifty ms.": "hasDeadline <= 250 ms",
    "The unit shall reply within 1 min 30 s.": "hasDeadline <= 90 s",
    "The unit shall be restored within 2 business days.": "hasDeadline <= 2 business days",
    "The lamp shall go out after half a second.": "hasDelay = 0.5 second",
    "The unit shall not restart within 10 s.": "hasDelay > 10 s",
    "The gate shall not open earlier than 5 s.": "hasDelay >= 5 s",
    "The sensor shall be sampled at least every 10 ms.": "hasPeriod <= 10 ms",
    "The node shall send its position at least once per second.": "hasPeriod <= 1 second",
    "The unit shall send the status with a period of 10 ms.": "hasPeriod = 10 ms",
    "Speeds above 30 km/h are prohibited.": "Speeds <= 30 km/h",
    "The unit shall maintain the temperature at 37 °C ± 0.2 °C.": "the temperature = 37 0.2 °C",
    "The lamp shall flash at 2 Hz.": "= 2 Hz",
    "Under no circumstances shall the pressure exceed 10 bar.": "the pressure <= 10 bar",
    "The voltage shall not be lower than 9 V and not higher than 16 V.": "The voltage >= 9 V; The voltage <= 16 V",
    "The unit shall run if the voltage is not below 9 V or above 16 V.": "the voltage >= 9 V; the voltage <= 16 V",
    "The unit shall run if the voltage is neither below 9 V nor above 16 V.": "the voltage >= 9 V; the voltage <= 16 V",
    "The unit shall prevent the speed from exceeding 30 km/h.": "the speed <= 30 km/h",
    "The unit shall stop if the voltage leaves the range of 9 V to 16 V.": "the voltage outside 9 16 V",
    "The unit shall stop if the voltage drops from 12 V to 9 V.": "the voltage = 9 V",
    "The unit shall start if 9 V < U_BATT < 16 V.": "U_BATT > 9 V; U_BATT < 16 V",
    "The unit shall warn if V_EST > V_LIMIT + 5 km/h.": "V_EST > V_LIMIT + 5 km/h",
    "The unit shall warn if SPEED > 0.9 * V_MAX.": "SPEED > 0.9 * V_MAX",
    "The fan shall start if the temperature rises by more than 5 K.": "> 5 K",
    "The brake shall release if the selector is in position D or R.": "the selector one of D; the selector one of R",
    "The unit shall beep if the mode is not AUTO or MANUAL.": "the mode != AUTO; the mode != MANUAL",
    "The frequency shall be 50 or 60 Hz.": "The frequency one of 50 Hz; The frequency one of 60 Hz",
    "The availability shall be 99 % or better.": "The availability >= 99 %",
    "The aisle shall be at least 0.7 m wide and 2 m high.": "The aisle >= 0.7 m; The aisle >= 2 m",
    "The counter shall be reset to 1.": "setsValue The counter = 1",
    "The unit shall stop if the length contained in the header is not equal to 8.": "the length != 8",
    "The unit shall use a second sensor.": "",
}  # fmt: skip
GERMAN = {
    "Die Spannung darf 9 V nicht unterschreiten und 16 V nicht überschreiten.": "Die Spannung >= 9 V; Die Spannung <= 16 V",
    "Eine Temperatur von 5 °C darf nicht unterschritten werden.": "Eine Temperatur >= 5 °C",
    "Bei Überschreiten einer Temperatur von 90 °C muss der Lüfter anlaufen.": "einer Temperatur > 90 °C",
    "Bei Unterschreitung von 3,5 bar muss die Bremse anlegen.": "< 3.5 bar",
    "Das Gerät muss verhindern, dass der Druck 6 bar überschreitet.": "der Druck <= 6 bar",
    "Der Druck muss (5,0 ± 0,2) bar betragen.": "Der Druck = 5 0.2 bar",
    "Die Laufleistung muss mindestens 0,5 Mio. km betragen.": "Die Laufleistung >= 500000 km",
    "Die Daten sind spätestens nach vierundzwanzig Stunden zu löschen.": "hasDeadline <= 24 Stunden",
    "Die Anlage muss innerhalb einer Minute bereit sein.": "hasDeadline <= 1 Minute",
    "Das Gerät darf nicht vor Ablauf von 10 s neu starten.": "hasDelay >= 10 s",
    "Die Steuerung muss die Geschwindigkeit von 80 km/h auf 40 km/h reduzieren.": "setsValue die Geschwindigkeit = 40 km/h",
    "Wenn der Modus STANDBY oder SLEEP ist, muss das Funkmodul schweigen.": "der Modus one of STANDBY; der Modus one of SLEEP",
    "Wenn der Status den Wert 0x1F hat, muss das Gateway die Botschaft verwerfen.": "der Status = 31",
    "Dann muss das Steuergerät SPERRE auf 1 setzen.": "setsValue SPERRE = 1",
    "Brücken müssen mindestens für Lasten von 25 t bemessen werden.": "Lasten >= 25 t",
    "Die Pumpe steht, wenn der Druck nicht im Bereich von 2 bar bis 6 bar liegt.": "der Druck outside 2 6 bar",
    "Die Pumpe steht, wenn der Druck 6 bar erreicht oder überschreitet.": "der Druck >= 6 bar",
    "Die Pumpe steht, wenn der Wert weder 1 noch 255 ist.": "der Wert != 1; der Wert != 255",
    "Der Regler muss die Temperatur unter 40 °C halten.": "die Temperatur < 40 °C",
    "Eine Überschreitung von 30 km/h ist unzulässig.": "<= 30 km/h",
    "Wurde die PIN dreimal falsch eingegeben, ist die Karte zu sperren.": "= 3 mal",
    "Die Lampe darf höchstens 900 mm über der Straße liegen.": "Die Lampe <= 900 mm",
    "Das Gerät muss bis zu einer Neigung von 45 Grad arbeiten.": "einer Neigung <= 45 Grad",
    "Nach drei Fehlversuchen muss das Konto gesperrt werden.": "Fehlversuchen = 3 Fehlversuchen",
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


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The controller shall turn the transfer pump off.", "The controller|turn off|the transfer pump"),
        ("en", "The washer pump shall run.", "The washer pump|run|"),
        ("en", "The fan need not run.", "The fan|run|"),
        ("en", "The unit must not, under any circumstances, delete the log.", "The unit|delete|the log"),
        ("de", "Dann muss das Gerät den Zugang freigeben.", "das Gerät|freigeben|den Zugang"),
        ("de", "Wird der Schalter losgelassen, muss der Motor stoppen.", "|loslassen|der Schalter"),
        ("de", "Von der Regel darf abgewichen werden.", "|abweichen|"),
    ],
)  # fmt: skip
def test_verbs_that_the_tagger_misreads(leaves, language, text, expected):
    found = leaves(text, language)[0].statement
    assert f"{words(found.actor, text)}|{found.verb}|{words(found.object, text)}" == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "If the driver fails to acknowledge the warning, the unit shall brake."),
        ("en", "If !LID_OPEN, the pump shall run."),
        ("de", "Bei nicht geschlossener Tür muss der Aufzug stehen."),
    ],
)
def test_a_denial_that_is_easily_overlooked(leaves, language, text):
    assert leaves(text, language)[0].statement.negative


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The unit shall close the roof of this car with no delay.", "roof this car, not delay"),
        ("en", "The seat shall have three heating stages.", "heating stage"),
        ("en", "No user shall open the lid.", "lid"),
        ("de", "Das Radio muss aus sein.", "aus"),
    ],
)  # fmt: skip
def test_lemmas_keep_what_tells_statements_apart(leaves, language, text, expected):
    said = leaves(text, language)[0].statement
    groups = filter(None, (said.object, *said.details))
    assert ", ".join(" ".join(group.lemmas) for group in groups) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Cars with a length over 12 m shall have at least two doors.", [True, False]),
        ("en", "Cars that weigh more than 3 t shall stop.", [True]),
        ("en", "The noise at 80 km/h shall be below 72 dB.", [True, False]),
        ("en", "The lamp shall flash at 2 Hz.", [False]),
        ("de", "Der Abstand muss bei Gleisen mit Radien unter 250 m vergrößert werden.", [True]),
    ],
)
def test_a_circumstance_is_no_demand(leaves, language, text, expected):
    found = leaves(text, language)[0].statement.comparisons
    assert [comparison.circumstance for comparison in found] == expected


@pytest.mark.parametrize(
    ("language", "text", "unread"),
    [
        ("en", "The data shall be stored in two regions.", ["two regions"]),
        ("en", "The unit shall compare the two channels.", []),
        ("en", "The share of burnt rolls shall be at most 1 in 50.", ["1"]),
        ("en", "At least two thirds of the seats shall face forward.", ["two thirds"]),
        ("de", "Das Fenster muss mindestens ein Achtel der Wand einnehmen.", ["ein Achtel"]),
        ("de", "Der Abstand darf bis auf 20 mm verringert werden.", ["20 mm"]),
    ],
)
def test_unsure_numbers_are_marked_and_not_read(leaves, language, text, unread):
    (leaf,) = leaves(text, language)
    assert [text[start:end] for start, end in leaf.statement.unread] == unread
    assert all(comparison.value is None for comparison in leaf.statement.comparisons)


@pytest.mark.parametrize(
    ("language", "text", "operator"),
    [
        ("en", "The boiler pressure shall not exceed a maximum of 6 bar.", "<="),
        ("en", "The boiler pressure shall not fall below a minimum of 2 bar.", ">="),
        ("en", "A clearance of at least 5 mm shall not be undercut.", ">="),
        ("en", "If the pressure exceeds a maximum of 6 bar, the valve shall open.", ">"),
        ("en", "The speed shall exceed the set point by at most 2 km/h.", "<="),
        ("de", "Ein Wirkungsgrad von mindestens 80 % darf nicht unterschritten werden.", ">="),
    ],
)
def test_a_bound_after_a_comparing_verb_only_names_the_limit(leaves, language, text, operator):
    found = [c for leaf in leaves(text, language) for c in leaf.statement.comparisons]
    assert [c.operator for c in found if c.value is not None] == [operator]
