import pytest

from ontogen.language.downloads import MODELS_VARIABLE, models_folder
from ontogen.language.inference import PairEncoder
from ontogen.reports.check import check_ontology, find_faults
from ontogen.reports.check.conflicts.threshold import LOWEST, threshold

TEXTS = {
    "ban": "Passengers shall have no means of opening the skylight.",
    "crank": "Travellers can wind the roof window open with a crank.",
    "cold": "If the water is colder than 5 °C, the trace heating shall be on.",
    "warm": "The pipe heater stays off when the water is warmer than 20 °C.",
    "log": "The controller shall log every fault.",
    "verbot": "Die Sauna darf ausschließlich elektrisch beheizt werden.",
    "ofen": "Ein Holzofen heizt die Sauna.",
}


@pytest.fixture(scope="module")
def store(build):
    return build(TEXTS)


@pytest.fixture(scope="module")
def findings(store):
    return find_faults(store, rules="conflict", jobs=1)


def test_conflicts_in_other_words_are_warnings_that_say_what_clashes(findings):
    assert [(f.severity, *f.requirements) for f in findings] == [
        ("warning", "ban", "crank"),
        ("warning", "verbot", "ofen"),
    ]
    assert "opening the skylight” rules out “Travellers can wind" in findings[0].message


def test_verdicts_outlive_a_rebuild(build, store, findings, monkeypatch):
    monkeypatch.delattr(PairEncoder, "encode")
    rebuilt = build(dict(reversed(TEXTS.items())), output=store.source)
    again = find_faults(rebuilt, rules="conflict", jobs=1)
    assert {frozenset(f.requirements) for f in again} == {
        frozenset(f.requirements) for f in findings
    }


def test_a_likely_conflict_is_new_only_if_one_of_its_requirements_is(build, store, findings):
    earlier = build({name: text for name, text in TEXTS.items() if name != "ofen"})
    assert find_faults(store, rules="conflict", baseline=earlier, jobs=1) == findings[1:]


def test_doubtful_findings_are_reported_only_among_many():
    doubtful, sure = LOWEST["en"] + 0.2, LOWEST["en"] + 3
    assert doubtful < threshold([doubtful, sure], 300, "en") <= sure
    assert threshold([doubtful] + [sure] * 30, 300, "en") == doubtful


def test_a_cap_is_reported(store, findings):
    [note] = check_ontology(store, rules="conflict", max_pairs=1, jobs=1).notes
    assert "most promising of" in note


def test_without_the_model_the_check_fails_and_names_the_way_out(cli, store, tmp_path):
    (tmp_path / "file").touch()
    result = cli("check", store.source, "--no-cache", **{MODELS_VARIABLE: str(tmp_path / "file")})
    assert result.returncode == 2
    assert "--max-pairs 0" in result.stderr


def test_the_runtime_leaves_no_trace_of_its_own(cli, build, tmp_path):
    store = build([TEXTS["ban"], TEXTS["crank"]])
    places = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), str(tmp_path))
    places[MODELS_VARIABLE] = str(models_folder())
    result = cli("check", store.source, "--rule", "conflict", "--no-cache", **places)
    assert (result.returncode, list(tmp_path.iterdir())) == (1, [])
    assert not list(store.source.parent.glob(".ontogen/cache/*verdicts*"))
