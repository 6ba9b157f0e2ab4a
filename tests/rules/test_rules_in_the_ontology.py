import pytest
from lxml import etree

from ontogen.errors import InputError
from ontogen.reports.graph import rule_graph, taxonomy_graph
from ontogen.reports.graph_drawing import Sketch
from ontogen.reports.queries import run_query

VERBS = ["start", "stop", "check", "reset", "monitor", "activate"]
DESIGN = [
    *(f"The rain sensor shall {verb} the wiper motor." for verb in VERBS),
    *(f"The driver shall {verb} the seat heater." for verb in VERBS),
    "The rain sensor shall be a sensor.",
    "The light sensor shall dim the mirror.",
]
CUSTOMER = [
    *(f"The passenger shall {verb} the reading lamp." for verb in VERBS[:5]),
    *(f"The rain sensor shall {verb} the sunroof." for verb in VERBS[:4]),
    "The paint shall be blue.",
]


@pytest.fixture(scope="module")
def store(build):
    return build(DESIGN, CUSTOMER)


@pytest.fixture(scope="module")
def paper(build):
    return build(DESIGN, CUSTOMER, method="paper")


def found(drawing, path):
    return etree.fromstring(drawing.svg()).xpath(
        path, namespaces={"s": "http://www.w3.org/2000/svg", "x": "http://www.w3.org/1999/xlink"}
    )


def words(drawing):
    return [text.strip() for text in found(drawing, "//s:g[@class='node']//s:text/text()")]


def test_the_sides_are_mined_apart(store):
    rules = {(row[0], row[1]): row[2:4] for row in run_query(store, "rules").rows}
    assert rules["design", "rain sensor → wiper motor"] == (6, 0.857)
    assert rules["customer", "rain sensor → sunroof"] == (4, 1)
    assert ("design", "rain sensor → sunroof") not in rules


def test_rules_join_requirements_and_concepts(store):
    rows = run_query(store, "rules-on-concept", {"concept": "seat heater"}).records()
    assert {row["id"] for row in rows} == {f"R{number}" for number in range(7, 13)}
    assert not store.select("""SELECT ?rule {
        ?rule req:antecedent|req:consequent ?concept ; req:supportedBy ?requirement .
        FILTER NOT EXISTS { ?requirement req:concerns ?concept } }""")


def test_the_papers_rules_are_found_by_concept(paper):
    rows = run_query(paper, "rules-on-concept", {"concept": "wiper motor"}).records()
    assert "rain sensor → wiper motor" in {row["rule"] for row in rows}
    assert all("wiper motor" in row["rule"] for row in rows)


@pytest.mark.parametrize("query", ["priority", "quality-by-concept"])
def test_a_translated_concept_is_listed_in_the_specifications_language(build, tmp_path, query):
    edits = tmp_path / "edits.toml"
    entry = '[[rename]]\nconcept = "{}"\nto = "{}"\nlanguage = "de"\n'
    names = {"rain sensor": "Regensensor", "wiper motor": "zweistufiger Wischermotor"}
    edits.write_text("".join(entry.format(*pair) for pair in names.items()), encoding="utf-8")
    cells = {cell for row in run_query(build(DESIGN, edits=edits), query).rows for cell in row}
    assert cells >= names.keys()


def test_the_paper_states_chunks(paper):
    rows = paper.select("""SELECT ?rule (COUNT(*) AS ?holders) {
        ?iri a req:PlainRule ; rdfs:label ?rule ; req:consequent ?chunk .
        ?chunk a req:Chunk . ?requirement req:hasChunk ?chunk } GROUP BY ?rule""")
    assert {"rule": "rain sensor → wiper motor", "holders": 6} in rows


@pytest.mark.parametrize("method", ["store", "paper"])
def test_priority(method, request):
    rows = run_query(request.getfixturevalue(method), "priority").records()
    components = {row["name"]: row for row in rows if row["kind"] == "component"}
    customers = [row for row in rows if row["kind"] == "customer requirement"]
    assert "requirements: 7" in components["rain sensor"]["reason"]
    assert "rules: 2; confirmed links: 0" in components["wiper motor"]["reason"]
    assert len(customers) == len(CUSTOMER)
    assert "rain sensor" in {row["name"]: row["reason"] for row in customers}["C6"]
    assert sorted(customers, key=lambda row: -row["score"]) == customers
    assert {row["name"]: row["score"] for row in customers}["C10"] == 0


def test_rule_graph_has_colours_counts_legend_and_links(store):
    drawing = rule_graph(store, href=lambda iri: f"/concept?iri={iri}&tab=1")
    assert {"rain sensor", "wiper motor", "(0)"} <= {*words(drawing)}
    assert "sunroof" not in words(drawing)
    edge = "//s:a[starts-with(@x:title, 'wiper motor → rain sensor')]/s:path/@stroke"
    assert found(drawing, edge) == ["#d00000"]
    assert "above 80%" in found(drawing, "//s:text/text()")
    links = found(drawing, "//@x:href")
    assert len(links) == drawing.nodes == 4
    assert all(link.startswith("/concept?iri=https:") and link.endswith("&tab=1") for link in links)


def test_rule_graph_of_a_side_a_term_and_a_limit(store, paper):
    assert "sunroof" in words(rule_graph(store, side="customer"))
    assert "driver" not in words(rule_graph(store, "rain sensor"))
    assert "wiper motor" in words(rule_graph(paper, "Rain Sensor"))
    assert "the 2 strongest of 4 edges" in rule_graph(store, limit=2).caption
    assert rule_graph(store, "mirror").caption.startswith("No rules")
    with pytest.raises(InputError, match="limit"):
        rule_graph(store, limit=10_000)


def test_taxonomy_graph(store):
    assert {"sensor", "rain sensor", "light sensor"} <= {*words(taxonomy_graph(store))}
    branch = words(taxonomy_graph(store, "rain sensor"))
    assert "sensor" in branch and "light sensor" not in branch
    cut = taxonomy_graph(store, "sensor", limit=2)
    assert "rain sensor" in words(cut) and "light sensor" not in words(cut)
    assert "the 2 busiest of 3" in cut.caption


def test_files(store, tmp_path):
    drawing = taxonomy_graph(store)
    for name, start in {"a.svg": b"<svg", "a.PNG": b"\x89PNG", "a.dot": b"digraph"}.items():
        drawing.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    with pytest.raises(InputError, match="must end in"):
        drawing.save(tmp_path / "a.pdf")


@pytest.mark.parametrize("label", ['<b>"A" & B</b>', "a\\Nb\\", "&amp; &#60;", "Tür > 5 'µA'"])
def test_a_label_stays_text(label):
    sketch = Sketch(None)
    sketch.node("iri", label)
    drawing = sketch.finish(label, [])
    assert found(drawing, "//s:text/text()") == [label, label]
    assert found(drawing, "//@x:title") == [label]


def test_command(store, cli):
    done = cli("graph", store.source, "--rules", "--format", "dot")
    assert (done.returncode, done.stdout) == (0, rule_graph(store).dot)


def test_drawing_prints_nothing_but_its_own_message(store, cli, tmp_path):
    done = cli("graph", store.source, "-o", tmp_path / "a.png")
    assert done.stderr == f"Wrote {tmp_path / 'a.png'}. Taxonomy.\n"
