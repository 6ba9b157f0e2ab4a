"""The explorer in real Chromium."""

import csv
from urllib.parse import urlencode

import httpx
import pytest
from playwright.sync_api import expect

HOSTILE = "The display shall show <img src=x onerror=alert(1)> and </p><script>alert(2)</script>."
DESIGN = {
    "D1": "If the door switch is pressed, the control unit shall turn on the interior light.",
    "D2": "The rear door switch shall be waterproof.",
    "D3": "All stored passwords shall be encrypted.",
    "<b>D4</b>": HOSTILE,
    **{f"F{n}": f"The door switch shall dim the interior light by {n} %." for n in range(1, 16)},
    **{f"G{n}": f"The seat heater shall warm the cushion for {n} min." for n in range(1, 16)},
}
CUSTOMER = ["Stored passwords must be kept encrypted.", "The brochure is printed on linen."]


@pytest.fixture(scope="module")
def edits(tmp_path_factory):
    return tmp_path_factory.mktemp("review") / "edits.toml"


@pytest.fixture(scope="module")
def address(serve, build, edits):
    return serve(build(DESIGN, CUSTOMER).source, edits=edits)


def test_every_view_is_reached_from_the_overview(page):
    page.goto("/")
    expect(page.locator(".tiles")).to_contain_text("36 requirements")
    expect(page.locator(".bars").first.locator("tr")).to_have_count(6)
    for name in page.locator("header nav a").all_inner_texts():
        page.locator("header nav").get_by_role("link", name=name).click()
        expect(page.locator("header [aria-current]")).to_have_text(name)
    for path in ("/suggestions", "/labels", "/matrix?state=orphaned", "/requirements/D1"):
        assert page.goto(path).ok


def test_the_tree_is_searched_and_opened_by_keyboard(page):
    page.goto("/taxonomy")
    page.get_by_role("searchbox").press_sequentially("door sw\n")
    expect(page.locator(".match")).to_have_text(["door switch", "rear door switch"])
    page.locator(".match").first.press("Enter")
    expect(page.locator("h1")).to_have_text("door switch")
    expect(page.locator(".requirements li")).to_have_count(17)
    expect(page.locator(".chips").first).to_contain_text("rear door switch")

    page.goto("/taxonomy?root=switch")
    page.get_by_label("Subconcepts of door switch").press("Enter")
    expect(page.locator(".tree ul")).to_contain_text("rear door switch")


def test_parts_and_concepts_are_marked_in_the_original_words(page):
    page.goto("/requirements?kind=Condition")
    expect(page.locator("li .words")).to_have_text(DESIGN["D1"])
    expect(page.locator("li mark.precondition")).to_have_text("the door switch is pressed")
    expect(page.locator("li mark.precondition a")).to_have_text("door switch")
    expect(page.locator("li mark.postaction")).to_contain_text("turn on the interior light")


def test_filters_combine_and_pages_follow(page):
    page.goto("/requirements")
    expect(page.locator(".requirements li")).to_have_count(25)
    page.get_by_role("link", name="Next →").click()
    expect(page.locator(".requirements li")).to_have_count(11)
    page.goto("/requirements?concept=door+switches&text=WATERPROOF")
    expect(page.locator(".requirements .id")).to_have_text(["D2"])
    page.goto("/requirements?quality=Security&text=shall")
    expect(page.locator(".requirements .id")).to_have_text(["D3"])
    page.goto("/requirements?concept=dor+switch")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean: door switch")


def test_html_in_a_requirement_shows_as_text(page):
    page.goto("/requirements?text=onerror")
    expect(page.locator("li .words")).to_have_text(HOSTILE)
    page.get_by_role("link", name="<b>D4</b>").click()
    expect(page.locator("h1")).to_have_text("<b>D4</b>")
    expect(page.locator("main img, main script, main b")).to_have_count(0)


def test_findings_lead_to_their_requirements(page):
    page.goto("/findings?rule=unlinked")
    page.locator("tbody").get_by_role("link", name="C2").click()
    expect(page.locator("main")).to_contain_text(CUSTOMER[1])


def test_the_rule_graph_is_clickable(page):
    page.goto("/rules")
    page.locator(".picture a", has_text="seat heater").click()
    expect(page.locator("h1")).to_have_text("seat heater")


def test_queries_run_and_download(page):
    page.goto("/query")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("tbody tr")).to_have_count(36)
    with page.expect_download() as started:
        page.get_by_role("link", name="CSV").click()
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert ["<b>D4</b>", HOSTILE] in list(csv.reader(file))
    page.goto("/query?name=rules-on-concept")
    page.locator("[name=p-concept]").press_sequentially("seat heaters\n")
    expect(page.locator("tbody")).to_contain_text("cushion")
    page.goto("/query?sparql=nonsense.rq")
    expect(page.get_by_role("alert")).to_contain_text("Bad SPARQL")


def test_every_download_holds_its_result(page):
    page.goto("/downloads")
    files = {}
    for link in page.locator("main td a").all():
        answer = page.request.get(link.get_attribute("href"))
        assert answer.ok, answer.url
        files[answer.url.rpartition("/")[2]] = answer.body()
    assert b"Scenario" in files["tests.feature"]
    assert b"<SPEC-OBJECT " in files["requirements.reqif"]
    assert b"rear door switch" in files["glossary.csv"]
    assert files["matrix.xlsx"].startswith(b"PK")


def test_the_search_finds_what_trace_finds(page):
    page.goto("/taxonomy?search=the+door+switches")
    expect(page.locator(".match")).to_have_text(["door switch", "rear door switch"])


def test_the_most_used_concepts_include_those_with_subconcepts(page):
    page.goto("/")
    expect(page.locator(".chips a", has_text="door switch").first).to_have_text("door switch 16")


def test_filters_and_the_side_go_along(page):
    page.goto("/requirements?text=waterproof&side=design")
    page.get_by_role("link", name="D2", exact=True).click()
    page.locator("main nav").get_by_role("link", name="Requirements").click()
    expect(page.locator(".requirements .id")).to_have_text(["D2"])

    page.goto("/rules?side=design&focus=seat+heater")
    page.locator("tbody .number a").first.click()
    page.get_by_label("Text or identifier").fill("1")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator(".requirements .id")).to_have_text(["G1", *(f"G1{n}" for n in range(6))])


def test_a_typo_in_the_rule_filter_keeps_the_form(page):
    page.goto("/rules?focus=seat+haeter")
    expect(page.get_by_role("alert")).to_contain_text("seat heater")
    expect(page.get_by_label("Only rules on")).to_have_value("seat haeter")


def test_evidence_is_plain_and_leads_to_its_requirement(page):
    page.goto("/concepts/rear_door_switch")
    row = page.get_by_role("row", name="is a")
    expect(row).to_contain_text("from its name")
    row.get_by_role("link", name="D2").click()
    expect(page.locator("h1")).to_have_text("D2")


def test_a_query_links_identifiers_and_names_an_unknown_term(page):
    asked = "SELECT ?id { ?r dcterms:identifier 'D3', ?id OPTIONAL { ?r req:txet ?text } }"
    page.goto(f"/query?{urlencode({'sparql': asked})}")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean req:text?")
    page.locator("tbody").get_by_role("link", name="D3").click()
    expect(page.locator("h1")).to_have_text("D3")


@pytest.fixture(scope="module")
def logic(serve, build):
    opening = "The door shall open {} the speed is below 5 km/h {} the switch is pressed."
    otherwise = "If the speed is above 5 km/h, the lamp shall be on; otherwise it shall be off."
    texts = [opening.format("if", "or"), opening.format("only if", "and"), otherwise]
    texts += ["The pump consists of a rotor and a housing.", "The rotor shall be balanced."]
    return serve(build(texts).source)


@pytest.mark.parametrize(
    ("identifier", "shown"),
    [
        ("R1", ["at least one of these (or)"]),
        ("R2", ["all of these (and)", "only if"]),
        ("R3", ["Otherwise", "this does not hold", "not ("]),
    ],
)
def test_the_parts_show_their_logic(browser, logic, identifier, shown):
    with browser.new_page() as page:
        page.goto(f"{logic}/requirements/{identifier}")
        for words in shown:
            expect(page.locator(".outline")).to_contain_text(words)


def test_a_concept_lists_weaker_matches_apart(browser, logic):
    with browser.new_page() as page:
        page.goto(f"{logic}/concepts/pump")
        expect(page.locator(".requirements .id")).to_have_text(["R4"])
        page.get_by_role("link", name="On its parts").click()
        expect(page.locator(".requirements .id")).to_have_text(["R5"])


def test_no_other_page_can_record_a_decision(browser, address, edits):
    before = edits.read_bytes() if edits.exists() else None
    fields = {"kind": "is-a", "iri": "https://w3id.org/ontogen/data/concept/seat_heater"}
    fields |= {"value": "cushion", "choice": "add"}
    assert httpx.post(f"{address}/review", data=fields).status_code == 403

    page = browser.new_page()
    page.goto(f"{address}/matrix")
    fields["key"] = page.locator("[name=key]").first.input_value()
    page.goto("about:blank")
    inputs = "".join(f'<input name="{name}" value="{value}">' for name, value in fields.items())
    page.set_content(f'<form method="post" action="{address}/review">{inputs}<button>Go</button>')
    with page.expect_response(f"{address}/review") as answered:
        page.get_by_role("button").click()
    assert answered.value.status == 403
    assert (edits.read_bytes() if edits.exists() else None) == before
