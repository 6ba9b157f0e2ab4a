import zlib

import pytest

from ontogen.errors import InputError
from ontogen.readers import limits
from tests.readers.layouts import lines, pdf


def test_running_text_over_pages(read, texts, reasons):
    def page(number, *body):
        return (
            lines(50, 770, "Door system") + lines(50, 600, *body) + lines(50, 30, f"Page {number}")
        )

    specification = read(
        "a.pdf",
        pdf(
            page(1, "R-1: The unit shall \1lter the \2ow and record the con-", "\3guration of the"),
            page(2, "\3ashing lamp.", "R-2: The lamp shall light."),
        ),
    )
    assert texts(specification) == {
        "R-1": "The unit shall filter the flow and record the configuration of the flashing lamp.",
        "R-2": "The lamp shall light.",
    }
    assert reasons(specification)["Door system"] == "page header or footer"


@pytest.mark.parametrize("ruled", [True, False])
def test_a_table_keeps_its_columns_over_pages(read, texts, ruled):
    def page(*rows):
        content = ""
        for number, row in enumerate([("ID", "Text", "Rationale"), *rows]):
            for (x, width), cell in zip([(50, 60), (110, 200), (310, 200)], row, strict=True):
                y = 600 - 20 * number
                content += lines(x + 4, y + 6, cell) + f"{x} {y} {width} 20 re S\n" * ruled
        return content

    first = page(("R1", "The door shall close within", "Saves"))
    specification = read("a.pdf", pdf(first, page(("", "3 s.", "time."), ("R2", "White lamp", ""))))
    assert texts(specification) == {"R1": "The door shall close within 3 s.", "R2": "White lamp"}


def test_a_scan_is_named_as_such(read):
    with pytest.raises(InputError, match=r"a\.pdf.*scanned"):
        read("a.pdf", pdf("q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"))


def test_a_password_is_named_as_the_cause(read):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
    with pytest.raises(InputError, match=r"a\.pdf is encrypted"):
        read("a.pdf", pdf("").replace("/Root", f"{lock}/Root"))


def test_a_stream_past_the_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        read("a.pdf", b"%PDF-1.4\n<<>>stream\n" + zlib.compress(bytes(2000)))


def test_two_columns(read, texts):
    def column(x, numbers):
        halves = [half for n in numbers for half in (f"R-{n}: The door shall close", f"in {n} s.")]
        return lines(x, 600, *halves)

    specification = read("a.pdf", pdf(column(50, range(4)) + column(310, range(4, 8))))
    assert texts(specification) == {f"R-{n}": f"The door shall close in {n} s." for n in range(8)}


def test_two_columns_below_a_title_and_with_a_short_last_column(read, texts):
    def column(x, numbers):
        halves = [h for n in numbers for h in (f"R-{n}: The door shall close and then lock", "up.")]
        return lines(x, 600, *halves)

    title = lines(200, 650, "Requirements on the doors of all trains")
    first = title + column(50, range(4)) + column(310, range(4, 8))
    specification = read("a.pdf", pdf(first, column(50, range(8, 14)) + column(310, [14])))
    assert list(texts(specification).items()) == [
        (f"R-{n}", "The door shall close and then lock up.") for n in range(15)
    ]


def test_a_table_with_shaded_bands(read, texts):
    content = lines(54, 620, "ID") + lines(114, 620, "Text")
    for n in range(4):
        y = 600 - 30 * n
        content += f"50 {y - 18} 60 30 re f 110 {y - 18} 300 30 re f\n" * (n % 2 == 0)
        content += lines(54, y, f"R{n}") + lines(114, y, "The door shall close with the", "Key.")
    assert texts(read("a.pdf", pdf(content))) == {
        f"R{n}": "The door shall close with the Key." for n in range(4)
    }


def test_the_end_of_a_sentence_is_no_page_number(read, texts):
    pages = [lines(50, 100, "R-1: The count shall stop at"), lines(50, 740, "100.")]
    assert texts(read("a.pdf", pdf(*pages))) == {"R-1": "The count shall stop at 100."}


def test_a_last_page_with_one_column_of_two_keeps_its_header_out(read, texts):
    def column(x, numbers):
        return lines(x, 600, *(f"R-{n}: The door shall close." for n in numbers))

    header = lines(50, 770, "Doors") + lines(500, 770, "Draft")
    first = header + column(50, range(6)) + column(310, range(6, 12))
    specification = read("a.pdf", pdf(first, header + column(50, [12])))
    assert texts(specification) == {f"R-{n}": "The door shall close." for n in range(13)}
    assert [item.reason for item in specification.skipped] == ["page header or footer"]


def test_a_word_cut_by_a_narrow_column(read, texts):
    page = lines(
        50, 600, "R-1: It shall show the troubleshoot", "ing page.", "R-2: Log troubleshooting."
    )
    assert texts(read("a.pdf", pdf(page)))["R-1"] == "It shall show the troubleshooting page."


def test_the_symbol_font_scripts_and_struck_characters(read, texts, reasons):
    def shown(x, y, font, size, text):
        return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET\n"

    page = lines(50, 600, "R-1: It shall last 10") + shown(155, 604, "F", 7, "6")
    page += lines(50, 570, "R-2: It shall be") + shown(135, 570, "S", 10, "\\243 5 m")
    page += lines(50, 540, "R-3: It shall take 53 s.") + "145 543 m 150 543 l S"
    specification = read("a.pdf", pdf(page))
    assert list(texts(specification).values()) == [
        "It shall last 10⁶",
        "It shall be ≤ 5 µ",
        "It shall take 3 s.",
    ]
    assert reasons(specification) == {"5": "struck through"}


@pytest.mark.parametrize("turn", ["0 1 -1 0 600 0", "0 -1 1 0 -100 800", "-1 0 0 -1 600 800"])
def test_sideways_text_and_a_watermark(read, texts, reasons, turn):
    body = lines(50, 500, "R-2: The door shall close and", "then lock.", "R-3: It shall stay so.")
    watermark = f"q 0.7 0.7 -0.7 0.7 200 200 cm {lines(0, 0, 'DRAFT')} Q"
    pages = lines(50, 600, "R-1: It shall open.") + watermark, f"q {turn} cm {body} Q"
    specification = read("a.pdf", pdf(*pages))
    assert list(texts(specification)) == ["R-1", "R-2", "R-3"]
    assert texts(specification)["R-2"] == "The door shall close and then lock."
    assert list(reasons(specification)) == ["DRAFT"]


def test_overprinted_text_is_read_once(read, texts):
    page = lines(50, 600, "R-1: The pump shall stop.") + lines(50.4, 600, "R-1: The pump")
    assert texts(read("a.pdf", pdf(page))) == {"R-1": "The pump shall stop."}


def test_three_columns(read, texts):
    def column(x, numbers):
        return lines(x, 600, *(h for n in numbers for h in (f"R-{n}: The door shall", "close.")))

    page = "".join(column(40 + 180 * n, range(4 * n, 4 * n + 4)) for n in range(3))
    assert list(texts(read("a.pdf", pdf(page))).items()) == [
        (f"R-{n}", "The door shall close.") for n in range(12)
    ]


@pytest.mark.parametrize("drop", [0, 6])
def test_a_column_of_references_is_links(read, texts, drop):
    page = lines(50, 640, "ID") + lines(110, 640, "Requirement") + lines(400, 640, "Input Ref.")
    for n in range(3):
        y = 610 - 40 * n
        page += lines(50, y - drop, f"DR.{n}") + lines(
            110, y, "The door shall close when", "asked."
        )
        page += lines(400, y, f"SYS.{n}")
    specification = read("a.pdf", pdf(page))
    assert set(texts(specification).values()) == {"The door shall close when asked."}
    assert [link.target_name for link in specification.links] == ["SYS.0", "SYS.1", "SYS.2"]


@pytest.mark.parametrize("paint", ["S", "f"])
def test_a_box_ends_its_requirement(read, texts, paint):
    page = ""
    for n in range(3):
        y = 700 - 120 * n
        page += f"q 0.9 g 45 {y - 60} 400 75 re {paint} Q " + lines(50, y, f"R-{n}: Closing")
        page += lines(50, y - 24, "The door shall close.") + lines(50, y - 48, "It is locked then.")
        page += lines(50, y - 80, "Doors are heavy in winter.")
    assert set(texts(read("a.pdf", pdf(page))).values()) == {
        "The door shall close.\nIt is locked then."
    }


def test_fonts_that_name_no_characters_give_no_requirements(read):
    garbled = "".join(chr(3 + n % 5) + "XQ ZK" for n in range(10))
    content = pdf(lines(50, 600, *(garbled + letter for letter in "ABCDEFGH")))
    glyphs = "".join(f"/g{code}" for code in range(3, 128) if code != 32)
    content = content.replace("[1/fi/fl/g3]", f"[3{glyphs}]")
    with pytest.raises(InputError, match="name no characters"):
        read("a.pdf", content)


def test_ligatures_that_are_named_by_their_letters(read, texts):
    content = pdf(lines(50, 600, "R-1: \4e o\35set shall be speci\33c."))
    content = content.replace("[1/fi/fl/g3]", "[4/T_h 27/f_i 29/f_f]")
    assert texts(read("a.pdf", content)) == {"R-1": "The offset shall be specific."}


@pytest.mark.parametrize("number", ["1.{}", "{}"])
def test_numbers_open_rows_that_no_strokes_part(read, texts, number):
    page = "50 600 60 120 re S 110 600 115 120 re S\n"
    for n in (1, 2, 3):
        page += lines(54, 730 - 24 * n, number.format(n))
        page += lines(114, 730 - 24 * n, "The door shall close", f"within {n} s.")
    assert texts(read("a.pdf", pdf(page))) == {
        number.format(n): f"The door shall close within {n} s." for n in (1, 2, 3)
    }


def test_rows_without_strokes_whose_cells_are_centred_in_height(read, texts):
    page, y, expected = lines(50, 720, "ID") + lines(110, 720, "Requirement"), 708, {}
    for n, count in enumerate([2, 4, 1, 3, 2, 5], start=1):
        text = ["The unit shall open the door and the"] + ["valve beside the hatch and the"] * 4
        text = [*text[: count - 1], "lid at once." if count > 1 else "The lid shall close."]
        page += lines(50, y - 6 * (count - 1), f"R-{n}") + lines(110, y, *text)
        y -= 12 * count
        expected[f"R-{n}"] = " ".join(text)
    found = texts(read("a.pdf", pdf(page)))
    assert {key: " ".join(text.split()) for key, text in found.items()} == expected


def test_tight_cells_without_strokes_and_identifiers_that_wrap(read, texts):
    page, expected = "", {}
    for n, word in enumerate(["door", "gate", "hood", "flap", "vent"], start=1):
        y = 730 - 24 * n
        page += lines(50, y, "SYS-", f"00{n}") + lines(85, y, f"It shall close the {word}", "fast.")
        page += lines(205, y, "High")
        expected[f"SYS-00{n}"] = f"It shall close the {word} fast."
    assert texts(read("a.pdf", pdf(page))) == expected


def test_the_further_columns_of_a_wide_table_are_attributes(read):
    def page(*columns):
        return "".join(
            f"{x} {700 - 20 * n} {width} 20 re S\n" + lines(x + 4, 706 - 20 * n, text.format(n))
            for n in (1, 2, 3)
            for x, width, text in columns
        )

    code = (50, 50, "1.1-00{}")
    first = page(code, (100, 30, "A"), (130, 200, "Keep train {} on time"), (330, 60, "New"))
    found = read(
        "a.pdf", pdf(first, page(code, (100, 200, "Run {} needs to be seen")))
    ).requirements
    assert [r.text for r in found] == [f"Keep train {n} on time" for n in (1, 2, 3)]
    assert "Run 1 needs to be seen" in dict(found[0].attributes).values()


def test_a_justified_line_below_an_underlined_label_is_no_table(read):
    page, x = lines(50, 700, "R-1: Doors", "Text:") + "50 686 m 75 686 l S\n", 50
    for word in ["The", "door", "shall", "close", "quite"]:
        page += lines(x, 676, word)
        x += 5 * len(word) + 10
    page += "50 686 m 150 686 l S\n" + lines(50, 664, "automatically.")
    [found] = read("a.pdf", pdf(page)).requirements
    assert " ".join(found.text.split()) == "The door shall close quite automatically."
