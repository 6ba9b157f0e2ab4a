"""Requirements without a modal verb or an identifier are not lost among those that have one."""


def test_many_spaced_single_sentences_are_a_list(read):
    lines = [
        f"The pump {n} shall stop." if n % 2 else f"Valve {n} has a spring." for n in range(24)
    ]
    assert [r.text for r in read("spec.txt", "\n\n".join(lines)).requirements] == lines


def test_a_triggered_reaction_is_a_requirement_and_prose_is_not(read):
    wanted = [
        "Die Pumpe muss anlaufen.",
        "Das Ventil muss schließen.",
        "Übersteigt der Druck den Grenzwert, öffnet das Ventil den Bypass.",
        "Die Pumpe hält an, sobald der Tank leer ist.",
    ]
    prose = "Die Anlage steht seit Jahren in Halle 3. Sie wurde mehrfach erweitert."
    specification = read("spec.txt", "\n\n".join([prose, *wanted]))
    assert [r.text for r in specification.requirements] == wanted
