"""A review in real browsers, from the first decision to the next build."""

import csv
import io
import socket

import httpx
import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect

from ontogen.edits.file import load_edits
from ontogen.edits.model import IsA, Link, Move, Quality

DESIGN = {
    "D1": "All stored passwords shall be encrypted.",
    "D2": "The rear door switch shall be waterproof.",
    "D3": "The door switch shall respond as soon as possible.",
    "D4": "The seat heater shall warm the cushion within 2 min.",
    "D5": "The wiper motor shall clear the windscreen in rain.",
    "D6": "The leaflet shall use recycled paper.",
}
CUSTOMER = {
    "C1": "Stored passwords must be kept encrypted.",
    "C2": "The seat heater must warm the cushion quickly.",
    "C3": "The wiper must clear the windscreen in rain.",
    "C4": "A brochure comes with every car.",
}


@pytest.fixture(scope="module")
def source(build):
    return build(DESIGN, CUSTOMER).source


@pytest.fixture(scope="module")
def edits_path(tmp_path_factory):
    return tmp_path_factory.mktemp("review") / "edits.toml"


@pytest.fixture(scope="module")
def address(serve, source, edits_path):
    return serve(source, edits=edits_path)


@pytest.fixture(autouse=True)
def edits(edits_path):
    edits_path.unlink(missing_ok=True)
    return edits_path


def links_in(edits):
    return [(e.customer, e.design, e.decision) for e in load_edits(edits).of(Link)]


def group(page, identifier):
    return page.locator(".group", has=page.locator(".customer .id", has_text=identifier))


def test_a_decision_shows_at_once_everywhere_and_can_be_undone(page, address, edits):
    page.goto("/matrix")
    group(page, "C1").get_by_role("button", name="Accept").first.click()
    expect(group(page, "C1").locator(".customer .badge")).to_have_text("covered")
    expect(page.get_by_role("link", name="Covered 1", exact=True)).to_be_visible()
    rows = csv.DictReader(io.StringIO(httpx.get(f"{address}/downloads/matrix.csv").text))
    assert [r["Design ID"] for r in rows if r["Link status"] == "accepted"] == ["D1"]

    page.goto("/decisions")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("main")).to_contain_text("There are none")
    assert links_in(edits) == []


def test_a_double_click_decides_one_row_which_stays_in_place(page, edits):
    page.set_viewport_size({"width": 683, "height": 420})
    page.goto("/matrix?state=undecided")
    accept = group(page, "C2").locator(".accept").first
    accept.scroll_into_view_if_needed()
    before = accept.bounding_box()
    accept.dblclick(delay=150)
    expect(accept).to_have_text("Accepted")
    assert accept.bounding_box()["y"] == pytest.approx(before["y"], abs=1)
    expect(group(page, "C2").locator(".reject").first).to_be_in_viewport(ratio=1)
    assert links_in(edits) == [("C2", "D4", "accept")]
    page.get_by_role("link", name="Go on").click()
    expect(group(page, "C2")).to_have_count(0)


def test_keys_work_through_a_round_and_the_next_round_has_other_pairs(page, edits):
    page.goto("/next")
    expect(page.locator(".links li")).to_have_count(10)
    page.keyboard.press("j")
    page.keyboard.press("a")
    expect(page.locator(".links li").nth(1).locator("form")).to_be_focused()
    page.keyboard.press("r")
    expect(page.get_by_role("button", pressed=True)).to_have_text(["Accepted", "Rejected"])
    assert [decision for *_, decision in links_in(edits)] == ["accept", "reject"]
    page.keyboard.press("n")
    expect(page.get_by_role("button", pressed=True)).to_have_count(0)


def test_the_matrix_is_searched_and_a_link_is_added(page, edits):
    page.goto("/matrix?text=brochure")
    expect(page.locator(".customer .id")).to_have_text(["C4"])
    page.get_by_label("Link to").press_sequentially("D66\n")
    expect(page.locator("#notice")).to_contain_text("No design requirement has the identifier")
    page.get_by_label("Link to").fill("d6")
    page.get_by_role("button", name="Add link").click()
    expect(page.locator(".customer .badge")).to_have_text("covered")
    assert links_in(edits) == [("C4", "D6", "accept")]


def test_a_finding_is_waived_with_its_reason(page):
    page.goto("/findings")
    row = page.get_by_role("row", name="as soon as possible").first
    row.get_by_label("Reason").press_sequentially("agreed <b>orally</b>\n")
    expect(row).to_contain_text("Waived: agreed <b>orally</b>")
    page.goto("/findings?state=waived")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("link", name="Waived 0")).to_be_visible()


def test_the_next_build_follows_and_rejections_stay_listed(page, browser, serve, edits, build):
    page.goto("/concepts/rear_door_switch")
    page.get_by_role("row", name="is a").get_by_role("button", name="Reject").click()
    expect(page.locator("#parents")).to_contain_text("no other concept")
    page.goto("/concepts/leaflet")
    page.get_by_label("Another parent").press_sequentially("brochures\n")
    expect(page.locator("#parents")).to_contain_text("under brochure.")
    page.goto("/requirements/D2")
    page.get_by_label("Another label").select_option("Installability")
    page.get_by_role("button", name="Add label").click()
    expect(page.locator(".qualities")).to_contain_text("Added by your decision")
    page.goto("/requirements?quality=Installability")
    expect(page.locator(".requirements .id")).to_have_text(["D2"])

    assert [type(entry) for entry in load_edits(edits).entries] == [IsA, Move, Quality]
    rebuilt = build(DESIGN, CUSTOMER, edits=edits)
    assert rebuilt.execute("ASK { ?r dcterms:identifier 'D2' ; req:hasQuality iso:Installability }")
    assert not rebuilt.execute("ASK { ?c req:subconceptOf/skos:prefLabel 'door switch'@en }")
    with browser.new_page() as later:
        later.goto(f"{serve(rebuilt.source, edits=edits)}/concepts/rear_door_switch")
        expect(later.locator(".decisions")).to_contain_text("rejected")


def test_a_page_of_an_earlier_build_decides_nothing_and_then_shows_the_suspect_link(
    browser, serve, build, edits, tmp_path
):
    output = build(DESIGN, CUSTOMER, tmp_path / "req.ttl").source
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(f"{serve(output, edits=edits)}/matrix")
        group(page, "C1").get_by_role("button", name="Accept").first.click()
        build(DESIGN | {"D1": "Passwords shall be stored as typed."}, CUSTOMER, output, edits=edits)
        group(page, "C2").get_by_role("button", name="Accept").first.press("Enter")
        expect(page.locator("#notice")).to_contain_text("was not saved")
        assert page.reload().ok
        assert links_in(edits) == [("C1", "D1", "accept")]
        expect(group(page, "C1").locator(".former")).to_contain_text(DESIGN["D1"])
        expect(group(page, "C1").locator(".customer .badge")).to_have_text("suspect")
        group(page, "C1").get_by_role("button", name="Confirm").press("Enter")
        expect(group(page, "C1").locator(".customer .badge")).to_have_text("covered")


def test_a_decision_written_by_hand_is_shown(page, edits):
    edits.write_text('[[link]]\ncustomer = "C1"\ndesign = "D1"\ndecision = "reject"\n', "utf-8")
    page.goto("/matrix")
    expect(group(page, "C1").get_by_role("button", pressed=True)).to_have_text("Rejected")


def test_firefox_decides_by_key(require, address, edits, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    binary = require("/usr/lib/firefox-esr/firefox-esr", "firefox-esr")
    firefox = Marionette(bin=binary, port=port, headless=True, gecko_log=str(tmp_path / "log"))
    try:
        firefox.start_session()
        firefox.navigate(f"{address}/matrix?state=undecided")
        firefox.actions.sequence("key", "keyboard").send_keys("ja").perform()
        Wait(firefox).until(lambda _: firefox.find_elements(By.CSS_SELECTOR, ".links .accepted"))
    finally:
        firefox.quit(in_app=False)
        firefox.cleanup()
    assert links_in(edits) == [("C1", "D1", "accept")]
