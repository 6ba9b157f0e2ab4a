import pytest

from ontogen.readers.runs import Run, Script, Shown, from_font, shown, text_of


def up(text):
    return Run(text, Script.RAISED)


def down(text):
    return Run(text, Script.LOWERED)


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        ([Run("10"), up("-"), up("9"), Run(" per hour")], "10⁻⁹ per hour"),
        ([Run("2"), up("n"), Run(" bytes")], "2^n bytes"),
        ([Run("2"), up("n-1")], "2^(n-1)"),
        ([Run("10"), up("1"), up(".5"), Run(".")], "10^1.5."),
        ([Run("10"), down("16")], "10₁₆"),
        ([Run("V"), down("max "), Run("is")], "V_max is"),
        ([Run("N"), down("x"), Run("O")], "N_(x)O"),
        ([Run("the 2"), up("nd"), Run(" door")], "the 2nd door"),
        ([Run("20 "), up("o"), Run("C")], "20 °C"),
        ([Run("Bluetooth"), up("®")], "Bluetooth®"),
        ([up("All in small print")], "All in small print"),
        ([Run("5 "), Run("m", font="Symbol"), Run("s", font="Arial")], "5 µs"),
        ([Run("ON", overlined=True)], "O\u0305N\u0305"),
    ],
)
def test_scripts_and_fonts(runs, text):
    assert text_of(runs) == text


def test_a_code_means_what_its_font_shows():
    assert from_font("£¥s\uf0b8W", "Symbol") == "≤∞σ÷Ω"
    assert from_font("\uf0a3\uf052", "Wingdings 2") == "□☑"
    assert from_font("\uf0e0", "ABCDEF+Wingdings-Regular") == "→"
    assert from_font("£ \uf0a3", "Segoe UI Symbol") == "£ ≤"


def test_struck_and_hidden_words_are_set_apart():
    runs = [Run("within "), Run("5", struck=True), Run("3 s"), Run(" (ask)", hidden=True)]
    assert shown(runs) == Shown("within 3 s", struck="5", hidden="(ask)")


def test_an_identifier_alone_does_not_keep_a_struck_sentence():
    sentence = Run("The door shall open.", struck=True)
    assert shown([Run("R-1: "), sentence]) == Shown("R-1: The door shall open.", is_struck=True)
    assert shown([sentence, Run(" 5")]).text == " 5"
