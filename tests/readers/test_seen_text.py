"""The text stays what the author sees, and nothing vanishes, in every format with formatting."""

import random
import string

import pytest

from tests.readers.documents import WRITERS


def plain(*texts):
    return [[(text, "")] for text in texts]


SEEN = {
    "It shall last 10⁶ cycles.": [("It shall last 10", ""), ("6", "sup"), (" cycles.", "")],
    "It shall hold 2^n bytes.": [("It shall hold 2", ""), ("n", "sup"), (" bytes.", "")],
    "It shall send 10₁₆": [("It shall send 10", ""), ("16", "sub")],
    "It shall take ≤ 5 µs.": [("It shall take ", ""), ("£ 5 m", "Symbol"), ("s.", "")],
    "It shall take 3 s.": [("It shall take ", ""), ("5", "strike"), ("3 s.", "")],
    "It shall stop if t<a and p>b & <code>.": [("It shall stop if t<a and p>b & <code>.", "")],
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_formatting_that_changes_the_meaning(read, reasons, suffix):
    rows = [[[(f"R-{n}", "")], cell] for n, cell in enumerate(SEEN.values())]
    rows.append([[("R-9", "")], [("It shall be gone.", "strike")]])
    specification = read(f"a.{suffix}", WRITERS[suffix]([plain("ID", "Text"), *rows]))
    assert [r.text for r in specification.requirements] == list(SEEN)
    struck = {text for text, reason in reasons(specification).items() if reason != "label"}
    assert struck == {"It shall be gone.", "5"}
    assert reasons(specification)["5"] == "struck through"


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("seed", range(4))
def test_no_word_of_a_generated_table_vanishes(read, suffix, seed):
    chance, words = random.Random(seed), []

    def word():
        words.append("".join(chance.choices(string.ascii_lowercase, k=9)))
        return words[-1]

    def cell(*patterns):
        pattern = chance.choice(patterns)
        look = chance.choice(["", "", "", "strike"])
        first = (pattern.format(word()) if "{" in pattern else pattern, look)
        more = [(f" {word()}", chance.choice(["", "sup", "strike"]))] if "{" in pattern else []
        return [first, *more] if pattern else []

    texts = ["The {} shall close.", "The {} shall log:", "- {}", "2.1 {}", "Deleted", ""]
    rows = [
        [
            [(f"R-{chance.randrange(20)}", "")] if chance.random() < 0.8 else [],
            cell(*texts[:1] * 4, *texts),
            cell("Approved", "Rejected", "{}", ""),
            cell("Heading", "Note", "Requirement", "Requirement", ""),
            cell("{}", "See the {}.", ""),
        ]
        for _ in range(25)
    ]
    content = WRITERS[suffix]([plain("ID", "Text", "Status", "Type", "Remark"), *rows])
    found = repr(read(f"a.{suffix}", content, language="en"))
    assert [word for word in words if word not in found] == []
