# ruff: noqa: E501
import pytest

# Each condition is written "preconditions => postactions", with ! for negated.
ENGLISH = {
    "If the lid is open, the fan shall stop.": "the lid is open => the fan shall stop",
    "If the lid is open the fan shall stop.": "the lid is open => the fan shall stop",
    "The fan shall stop when the lid opens.": "the lid opens => The fan shall stop",
    "The fan, when the lid is open, shall stop.": "the lid is open => The fan shall stop",
    "The unit shall, if the lid is open, stop the fan.": "the lid is open => The unit shall stop the fan",
    "Fan control: If the lid is open, then the fan stops.": "the lid is open => the fan stops",
    "Should the link fail, the unit shall retry.": "Should the link fail => the unit shall retry",
    "Where a sunroof is fitted, the unit shall close it.": "a sunroof is fitted => the unit shall close it",
    "Once the tank is full, the pump shall stop.": "the tank is full => the pump shall stop",
    "As soon as the tank is full the pump stops.": "the tank is full => the pump stops",
    "The pump may run provided that the tank is full.": "the tank is full => The pump may run",
    "If the job starts and the provided list is empty, the loader shall stop.": "(the job starts & the provided list is empty) => the loader shall stop",
    "Upon receipt of a request the unit shall reply.": "receipt of a request => the unit shall reply",
    "The heater shall stop in the event of a short circuit, a sensor fault or overheating.": "(a short circuit | a sensor fault | overheating) => The heater shall stop",
    "The charger shall pause at temperatures above 45 °C.": "temperatures above 45 °C => The charger shall pause",
    "Without a key, the engine shall not start.": "!a key => the engine shall not start",
    "After a reset, the unit shall beep.": "a reset => the unit shall beep",
    "In case of a fire or a flood, the doors shall open.": "(a fire | a flood) => the doors shall open",
    "In standby mode, the radio shall not send.": "standby mode => the radio shall not send",
    "The pump shall run until the tank is full.": "!the tank is full => The pump shall run",
    "The pump shall run unless the tank is not empty.": "!the tank is not empty => The pump shall run",
    "The pump shall run unless the tank is full or the lid is open.": "(!the tank is full & !the lid is open) => The pump shall run",
    "While the engine runs, when the pedal is pressed, the lamp shall light.": "(the engine runs & the pedal is pressed) => the lamp shall light",
    "If the voltage is between 9 V and 16 V, the unit shall start.": "the voltage is between 9 V and 16 V => the unit shall start",
    "If the voltage is below 9 V or above 16 V, the unit shall stop.": "(the voltage is below 9 V | above 16 V) => the unit shall stop",
    "If the name or the address is missing, the form shall be refused.": "the name or the address is missing => the form shall be refused",
    "If (A > 5 or B < 3) and C != 0 then the unit shall reset.": "((A > 5 | B < 3) & C != 0) => the unit shall reset",
    "If the lid is open and the fan is on, or the key is missing, the unit shall beep.": "((the lid is open & the fan is on) | the key is missing) => the unit shall beep",
    "The unit shall stop when the lid is open, when the fan is off or when the key is missing.": "(the lid is open | the fan is off | the key is missing) => The unit shall stop",
    "If the lid is open, the unit shall stop the fan and send a warning.": "the lid is open => the unit shall stop the fan + send a warning",
    "If the lid is open, the fan shall stop. The lamp shall then flash.": "the lid is open => the fan shall stop + The lamp shall then flash",
    "If the lid is open, the fan shall stop, and if the lid is closed, the fan shall run.": "the lid is open => the fan shall stop; the lid is closed => the fan shall run",
    "If the lid is open and the fan is on, the lamp shall flash. Otherwise, it shall stay dark.": "(the lid is open & the fan is on) => the lamp shall flash; (!the lid is open | !the fan is on) => it shall stay dark",
    "If A > 1, the unit shall stop. Else if B > 2, the unit shall wait, else it shall run.": "A > 1 => the unit shall stop; (!A > 1 & B > 2) => the unit shall wait; (!A > 1 & !B > 2) => it shall run",
    "The unit shall set READY to 1 if the lid is closed, and to 0 otherwise.": "the lid is closed => The unit shall set READY to 1; !the lid is closed => The unit shall set READY to 0",
    "The unit shall keep the entry if the log is empty, or discard the entry if the log is full.": "the log is empty => The unit shall keep the entry; the log is full => The unit shall discard the entry",
    "The pump shall stop if any of the following holds:\n- the tank is full\n- the lid is not closed": "(the tank is full | the lid is not closed) => The pump shall stop",
    "The pump shall run if none of the following holds:\n- the tank is full\n- the lid is open": "(!the tank is full & !the lid is open) => The pump shall run",
    "When the key is turned, the unit shall: a) start the pump; b) open the valve.": "the key is turned => the unit shall start the pump + the unit shall open the valve",
    "If any of the following is true, the pump shall stop:\n- the tank is full\n- the lid is open": "(the tank is full | the lid is open) => the pump shall stop",
    "If not all of the following hold, the pump shall stop:\n- the tank is full\n- the lid is open": "(!the tank is full | !the lid is open) => the pump shall stop",
    "The pump shall stop if any of the following is false.\n- the tank is full\n- the lid is open": "(!the tank is full | !the lid is open) => The pump shall stop",
    "The pump shall stop if the fan is on and one of the following holds:\n- the tank is full\n- the lid is open": "(the fan is on & (the tank is full | the lid is open)) => The pump shall stop",
    "The pump shall run if all of the following are true:\n- one of the following holds:\n  - the tank is full\n  - the lid is open\n- the fan is on": "((the tank is full | the lid is open) & the fan is on) => The pump shall run",
    "If the following train is too close, the unit shall log:\n- the time\n- the speed": "the following train is too close => the unit shall log the time the speed",
    "If the lid is open, the unit shall do the following:\n- stop the motor\n- light the lamp": "the lid is open => the unit shall stop the motor + the unit shall light the lamp",
    "If the lid is open the unit shall:\n- stop the motor\n- light the lamp": "the lid is open => the unit shall stop the motor + the unit shall light the lamp",
    "If NOT (LID == 1 OR KEY == 1), the pump shall run.": "(!LID == 1 & !KEY == 1) => the pump shall run",
    "If !LID_OPEN && SPEED > 0, the pump shall run.": "(!LID_OPEN & SPEED > 0) => the pump shall run",
    "If it is not true that the lid is open and the fan is on, the pump shall run.": "(!the lid is open | !the fan is on) => the pump shall run",
    "The wiper shall run if it rains, but not if the bonnet is open.": "(it rains & !the bonnet is open) => The wiper shall run",
    "If the card is valid, the gate shall open. If not, the gate shall close.": "the card is valid => the gate shall open; !the card is valid => the gate shall close",
    "The unit shall log all frames, and the lamp shall blink when the disk is full.": "Action; the disk is full => the lamp shall blink",
    "Only when the key is present shall the engine start.": "the key is present => shall the engine start",
    "Within 100 ms after the button is pressed, the lamp shall light.": "the button is pressed => Within 100 ms the lamp shall light",
    "The unit shall start the heater if the cab is cold or the cooler if the cab is hot.": "the cab is cold => The unit shall start the heater; the cab is hot => The unit shall start the cooler",
    "During start-up and shutdown, the lamp shall flash.": "(start-up | shutdown) => the lamp shall flash",
    "Above 5 km/h the doors shall stay locked.": "Above 5 km/h => the doors shall stay locked",
    "Lid watch When the lid opens the fan shall stop.": "the lid opens => the fan shall stop",
    "Lamps that light when the lid opens shall be red.": "the lid opens => Lamps that light shall be red",
    "If the check fails, the unit shall issue a message and disable Event Monitoring.": "the check fails => the unit shall issue a message + disable Event Monitoring",
}  # fmt: skip
GERMAN = {
    "Wenn eine der folgenden Bedingungen erfüllt ist, muss die Pumpe stehen:\n- der Tank ist voll\n- die Tür ist offen": "(der Tank ist voll | die Tür ist offen) => muss die Pumpe stehen",
    "Die Pumpe muss in folgenden Fällen stehen:\n- der Tank ist voll\n- die Tür ist offen": "(der Tank ist voll | die Tür ist offen) => Die Pumpe muss stehen",
    "Der Alarm muss ertönen, außer die Anlage ist im Wartungsmodus.": "!die Anlage ist im Wartungsmodus => Der Alarm muss ertönen",
    "Außer im Wartungsmodus muss die Tür verriegelt sein.": "!Wartungsmodus => muss die Tür verriegelt sein",
    "Die Pumpe muss laufen, bis der Druck 8 bar erreicht.": "!der Druck 8 bar erreicht => Die Pumpe muss laufen",
    "WENN v_Fzg > 10 km/h DANN muss das Steuergerät verriegeln SONST muss es entriegeln.": "v_Fzg > 10 km/h => muss das Steuergerät verriegeln; !v_Fzg > 10 km/h => muss es entriegeln",
    "Wenn die Karte gültig ist, muss das Tor öffnen. Ist dies nicht der Fall, muss es schließen.": "die Karte gültig ist => muss das Tor öffnen; !die Karte gültig ist => muss es schließen",
    "Die Bremse muss anlegen, wenn der Druck fällt, und lösen, wenn der Druck steigt.": "der Druck fällt => Die Bremse muss anlegen; der Druck steigt => Die Bremse muss lösen",
    "Wenn die Spannung 9 V unterschreitet oder 16 V überschreitet, muss das Gerät abschalten.": "(die Spannung 9 V unterschreitet | 16 V überschreitet) => muss das Gerät abschalten",
    "Bei mehr als 80 % Last muss die zweite Pumpe zuschalten.": "mehr als 80 % Last => muss die zweite Pumpe zuschalten",
    "Bestehen begründete Zweifel an der Eignung, darf der Fahrer nicht fahren.": "Bestehen begründete Zweifel an der Eignung => darf der Fahrer nicht fahren",
    "Wenn die Klappe offen ist, muss der Lüfter anhalten.": "die Klappe offen ist => muss der Lüfter anhalten",
    "Wenn die Klappe offen ist muss der Lüfter anhalten.": "die Klappe offen ist => muss der Lüfter anhalten",
    "Der Lüfter muss anhalten, sobald die Klappe offen ist.": "die Klappe offen ist => Der Lüfter muss anhalten",
    "Das Gerät muss, falls die Klappe offen ist, den Lüfter abschalten.": "die Klappe offen ist => Das Gerät muss den Lüfter abschalten",
    "Wird die Taste betätigt, so hält der Lüfter an.": "Wird die Taste betätigt => hält der Lüfter an",
    "Sinkt der Druck unter 2 bar, startet die Pumpe.": "Sinkt der Druck unter 2 bar => startet die Pumpe",
    "Bei Unterspannung ist die Pumpe abzuschalten.": "Unterspannung => ist die Pumpe abzuschalten",
    "Das Gerät muss bei Überlast die Pumpe abschalten.": "Überlast => Das Gerät muss die Pumpe abschalten",
    "Im Fall eines Brandes oder eines Ausfalls öffnet die Klappe.": "(eines Brandes | eines Ausfalls) => öffnet die Klappe",
    "Die Pumpe muss laufen, bis der Tank voll ist.": "!der Tank voll ist => Die Pumpe muss laufen",
    "Die Pumpe muss laufen, es sei denn, der Tank ist voll.": "!der Tank ist voll => Die Pumpe muss laufen",
    "Wenn der Zug steht, die Türen geschlossen sind und kein Fehler vorliegt, löst die Bremse.": "(der Zug steht & die Türen geschlossen sind & kein Fehler vorliegt) => löst die Bremse",
    "Wenn die Tür geschlossen und die Zündung eingeschaltet ist, erlischt die Leuchte.": "(die Tür geschlossen & die Zündung eingeschaltet ist) => erlischt die Leuchte",
    "Solange der Tank leer ist, läuft die Pumpe; andernfalls steht sie.": "der Tank leer ist => läuft die Pumpe; !der Tank leer ist => steht sie",
    "Die Pumpe muss anhalten, wenn eine der folgenden Bedingungen erfüllt ist:\n1. der Tank ist voll,\n2. die Klappe ist offen.": "(der Tank ist voll | die Klappe ist offen) => Die Pumpe muss anhalten",
}  # fmt: skip


def outline(condition, text):
    def tree(logic):
        if isinstance(logic, int):
            part = condition.preconditions[logic]
            return "!" * part.negated + part.words(text)
        sign = " & " if logic.kind == "AllOf" else " | "
        return f"({sign.join(map(tree, logic.operands))})"

    if condition.kind != "Condition":
        return condition.kind
    effects = " + ".join(part.words(text) for part in condition.postactions)
    return f"{tree(condition.logic)} => {effects}"


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [*(("en", *row) for row in ENGLISH.items()), *(("de", *row) for row in GERMAN.items())],
)
def test_conditions(split, language, text, expected):
    assert "; ".join(outline(part, text) for part in split(text, language)) == expected


@pytest.mark.parametrize(
    ("language", "text", "kind"),
    [
        ("en", "The unit shall check if the lid is open.", "Action"),
        ("en", "The fan shall stop because the blades are exposed when it is open.", "Action"),
        ("en", "Even if the mains fails, the clock shall run.", "Action"),
        ("en", "The unit shall retry after 5 s.", "Action"),
        ("en", "The unit shall poll the sensor once per second.", "Action"),
        ("en", "The unit shall store the place where the fault occurred.", "Action"),
        ("en", "The housing shall be waterproof.", "Assertion"),
        ("en", "Each pump has two valves.", "Assertion"),
        ("de", "Das Gerät muss prüfen, ob die Klappe offen ist.", "Action"),
        ("de", "Bei Fahrzeugen mit Anhänger entfällt die Prüfung.", "Action"),
        ("de", "Bei der Auslegung der Pumpe ist der Lärm zu beachten.", "Action"),
        ("en", "The display shall show whether it is on and when the service is due.", "Action"),
        ("de", "Die Pumpe steht, weil der Tank voll ist.", "Action"),
        ("de", "Fahrräder und Anhänger müssen nach DIN 123 geprüft werden.", "Action"),
        ("de", "Das Gehäuse muss wasserdicht sein.", "Assertion"),
    ],
)
def test_no_condition(split, language, text, kind):
    assert [part.kind for part in split(text, language)] == [kind]


def test_only_ungrouped_mixtures_are_ambiguous(split):
    mixed = "If the lid is open and the fan is on{} or the key is missing, the unit shall beep."
    assert split(mixed.format(""))[0].ambiguous
    assert not split(mixed.format(","))[0].ambiguous


def test_only_restricts_a_while_too(split):
    (condition,) = split("Das Band darf nur laufen, solange die Tür geschlossen ist.", "de")
    assert (condition.preconditions[0].meaning, condition.statement.obligation) == (
        "only if",
        "May",
    )


def test_a_branch_without_a_verb_keeps_the_obligation(split):
    parts = split("Wenn die Tür offen ist, muss die Lampe rot leuchten, sonst grün.", "de")
    assert [part.statement.obligation for part in parts] == ["Shall", "Shall"]


def test_cue_and_its_meaning(split):
    (part,) = split("Die Pumpe darf nur laufen, wenn der Tank leer ist.", "de")[0].preconditions
    assert (part.cue, part.meaning) == ("wenn", "only if")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "If the lid is open and the fan is on, the unit shall beep.",
            "(the lid is open & the fan is on) => the unit shall beep",
        ),
        ("If the lid is open, the lamp shall be red.", "the lid is open => "),
        ("The unit shall send a warning.", "Action"),
        ("The unit shall send a warning once per second.", "Action"),
        ("The unit shall store the log until Friday.", "Action"),
        ("The lamp shall be red.", "Assertion"),
    ],
)
def test_paper_method(split, text, expected):
    assert [outline(part, text) for part in split(text, method="paper")] == [expected]
