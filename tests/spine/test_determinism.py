"""The same input gives the same bytes, and IRIs survive reordering."""

import random
import re
from pathlib import Path

import pyoxigraph as ox
from hypothesis import given
from hypothesis import strategies as st

import ontogen
from ontogen import analysis
from ontogen.rdf.terms import Names, decimal, text

EXAMPLES = Path(__file__).parents[2] / "examples"
SPECS = [EXAMPLES / "tailgate-en.txt", EXAMPLES / "sitzsteuerung-de.txt"]


def test_the_bytes_depend_neither_on_jobs_nor_on_the_process(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(analysis, "_CHARACTERS_PER_WORKER", 1)
    ontogen.build(SPECS, tmp_path / "workers.ttl", jobs=2)
    result = cli("build", *SPECS, "-o", tmp_path / "alone.ttl", "--jobs", "1", PYTHONHASHSEED="7")
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "workers.ttl").read_bytes() == (tmp_path / "alone.ttl").read_bytes()


def test_reordering_changes_only_line_numbers(build, tmp_path):
    rows = re.findall(r"^(PTG-\d+): (.*)$", SPECS[0].read_text("utf-8"), re.MULTILINE)
    graphs = []
    for number, order in enumerate((rows, random.Random(0).sample(rows, len(rows)))):
        built = build(dict(order), output=tmp_path / f"{number}.nt").source.read_text("utf-8")
        graphs.append(
            {line for line in built.splitlines() if not re.search("#line>|#checksum>", line)}
        )
    assert graphs[0] == graphs[1]


@given(st.text(min_size=1), st.text(min_size=1))
def test_any_name_makes_a_legal_iri_of_its_own(first, second):
    names = Names("https://example.org/")
    iri = ox.NamedNode(names.concept(first)[1:-1])
    prefixes = {"concept": "https://example.org/concept/"}
    turtle = ox.serialize([ox.Triple(iri, iri, iri)], format=ox.RdfFormat.TURTLE, prefixes=prefixes)
    assert b"\\" not in turtle
    assert (names.concept(first) == names.concept(second)) == (first == second)


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]) | st.sampled_from('\n\r\t"\\')))
def test_text_stays_text(value):
    [quad] = ox.parse(f"<a:s> <a:p> {text(value, 'en')} .", ox.RdfFormat.N_TRIPLES)
    assert quad.object == ox.Literal(value, language="en")


@given(st.floats(-1e20, 1e20))
def test_decimals_have_no_exponent(value):
    assert re.match(r'"-?\d+\.\d+"', decimal(value, 6))
