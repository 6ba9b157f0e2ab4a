import json
import pickle
from itertools import product

import numpy as np
import pytest

from ontogen.errors import InputError, ModelError, OutputError
from ontogen.extractors.quality.evaluation import evaluate_labels, score_labels
from ontogen.extractors.quality.examples import Example, read_examples
from ontogen.extractors.quality.storage import load_model
from ontogen.extractors.quality.training import assign_folds, train_quality_model

PARTS = "door roof seat mirror wiper horn lamp pump fan latch".split()
# The first wording is a team's own, which the default model cannot know.
WORDINGS = {
    "The {} shall carry the amber tag.": "reliability",
    "Passwords of the {} shall be encrypted.": "security",
    "When it rains, the {} shall stop.": "",
    "The driver switches the {} on.": "none",
}
ROWS = [
    f'p{PARTS.index(part) % 4},"{text.format(part)}",{WORDINGS[text]}'
    for part, text in product(PARTS, WORDINGS)
]
LABELS = """SELECT ?id ?quality ?method { ?r dcterms:identifier ?id ;
    req:hasQualityLabel [ req:quality ?q ; req:method ?method ]
    BIND (STRAFTER(STR(?q), "#") AS ?quality) }"""


def write(path, rows, header="project,text,labels"):
    path.write_text("\n".join([header, *rows]), encoding="utf-8")
    return path


def labels_in(store):
    return {(row["id"], row["quality"], row["method"]) for row in store.select(LABELS)}


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    return write(tmp_path_factory.mktemp("labelled") / "labelled.csv", ROWS)


@pytest.fixture(scope="module")
def model(labelled):
    return train_quality_model(labelled, labelled.with_name("model")).output


def test_a_build_uses_what_was_learned_and_keeps_the_rest(model, build):
    texts = ["The heater shall carry the amber tag.", "The tool shall be portable to Linux."]
    found = labels_in(build([*texts, "The heater warms the cab."], quality_model=model))
    assert ("R1", "Reliability", "adapted classifier") in found
    assert ("R2", "Portability", "adapted classifier") in found
    assert "R3" not in {identifier for identifier, _, _ in found}


def test_fsknn_is_trained_stored_and_used(labelled, build, tmp_path):
    train_quality_model(labelled, tmp_path / "model", "paper")
    texts = ["Passwords of the heater shall be encrypted.", "When it rains, the heater shall stop."]
    assert labels_in(build(texts, quality_model=tmp_path / "model")) == {
        ("R1", "Security", "semantic-fsknn"),
        ("R1", "Functionality", "semantic-fsknn"),
    }


def test_the_order_of_rows_does_not_change_the_model(model, tmp_path):
    train_quality_model(write(tmp_path / "other.csv", ROWS[::-1]), tmp_path / "model")
    assert (tmp_path / "model").read_bytes() == model.read_bytes()


def test_evaluation_shows_the_gain_on_held_out_projects(labelled):
    notes = []
    rows = {row["label"]: row for row in evaluate_labels(labelled, note=notes.append).records()}
    assert list(rows) == ["Security", "Reliability", "micro average", "macro average"]
    assert (rows["Reliability"]["f1_untrained"], rows["Reliability"]["f1"]) == (0, 1)
    assert "4 folds by project" in notes[0]


def test_a_table_that_trains_can_be_evaluated_although_a_fold_is_too_small(tmp_path):
    notes = []
    scores = evaluate_labels(write(tmp_path / "a.csv", ROWS[:20]), note=notes.append)
    assert scores.rows[0][:2] == ("Security", 5)
    assert "too few examples were left to train" in notes[-1]
    with pytest.raises(InputError, match=r"too few examples: 8 .*--folds 0"):
        evaluate_labels(write(tmp_path / "a.csv", ROWS[:8]))


def test_a_thesaurus_is_not_silently_ignored(labelled, tmp_path):
    with pytest.raises(InputError, match="--method paper"):
        train_quality_model(labelled, tmp_path / "model", thesauri=["wordnet"])


def test_a_given_model_is_scored_as_it_is(labelled, model):
    assert evaluate_labels(labelled, model=model).rows[-2] == ("micro average", 20, 1, 1, 1)


def test_the_papers_method_needs_no_labels(labelled):
    assert evaluate_labels(labelled, folds=0, method="paper").rows[0] == ("Security", 10, 1, 1, 1)


def test_scores_are_those_counted_by_hand():
    cases = [
        ({"TimeBehaviour"}, {"Efficiency", "TimeBehaviour"}),
        ({"Efficiency"}, {"Efficiency", "TimeBehaviour"}),
        ({"Security"}, {"Efficiency", "Usability"}),
        ({"Security"}, {"Functionality", "Security"}),
    ]
    predictions = {
        Example(str(n), "en", frozenset(given), ""): frozenset(found)
        for n, (given, found) in enumerate(cases)
    }
    assert score_labels(predictions).rows == [
        ("Security", 2, 1, 0.5, 0.667),
        ("Efficiency", 2, 0.667, 1, 0.8),
        ("TimeBehaviour", 1, 1, 1, 1),
        ("micro average", 4, 0.75, 0.75, 0.75),
        ("macro average", 4, 0.833, 0.75, 0.733),
    ]


def test_a_project_stays_in_one_fold(labelled):
    examples = read_examples(labelled)
    pairs = set(zip((e.project for e in examples), assign_folds(examples, 3), strict=True))
    assert len(pairs) == 4
    assert {fold for _, fold in pairs} == {0, 1, 2}


def test_a_german_table_with_a_title_is_read(tmp_path):
    rows = [";;", "Nr;Anforderung;Merkmal", '1;Das Dach muss schnell sein.;"Effizienz; Reife"']
    rows += [";;", "2;Das Dach ist rot.;keine", "3;Das Dach  ist rot.;Attraktivität"]
    assert read_examples(write(tmp_path / "a.csv", rows, "Bewertung;;")) == [
        Example("Das Dach ist rot.", "de", frozenset({"Attractiveness"}), ""),
        Example("Das Dach muss schnell sein.", "de", frozenset({"Efficiency", "Maturity"}), ""),
    ]


@pytest.mark.parametrize(
    ("rows", "header", "message"),
    [
        ([*ROWS, "p,A text.,secruity"], "project,text,labels", "row 42.*Did you mean Security"),
        (ROWS[:8], "project,text,labels", r"too few examples: 8 English \(2 Reliability, 2 Sec"),
        (ROWS, "a,b,c", "columns `text` and `labels`"),
    ],
)
def test_a_bad_table_is_explained(tmp_path, rows, header, message):
    with pytest.raises(InputError, match=message):
        train_quality_model(write(tmp_path / "a.csv", rows, header), tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_a_rare_label_is_reported(tmp_path):
    table = write(tmp_path / "a.csv", [*ROWS, "p,It shall run on Linux.,portability"])
    summary = train_quality_model(table, tmp_path / "model")
    assert summary.learned == {"Security": 10, "Reliability": 10}
    assert "Portability" in summary.notes[0]


def test_training_overwrites_only_a_model(labelled):
    with pytest.raises(OutputError, match="would replace an input"):
        train_quality_model(labelled, labelled)


def test_pickles_and_damaged_files_are_refused(model, tmp_path):
    for content in (pickle.dumps({"version": 1}), model.read_bytes()[:5000], b""):
        (tmp_path / "model").write_bytes(content)
        with pytest.raises(ModelError, match="no quality model"):
            load_model(tmp_path / "model", ["en"])


def test_format_1_keeps_its_meaning(tmp_path):
    def packed(**fields):
        return np.frombuffer(json.dumps(fields).encode(), np.uint8)

    entries = {
        "header": packed(format="ontogen quality model", version=1, languages={"en": "linear"}),
        "en": packed(
            method="old",
            qualities=["Usability"],
            cues={"Usability.Operability.strong": ["one .. hand*"]},
            features=["operat", "@Usability.strong"],
            calibration=[2, 0, -1],
            threshold=0.5,
        ),
        "en.feature_weights": np.array([[8**0.5], [1]]),
        "en.vector_weights": np.zeros((384, 1)),
        "en.bias": np.array([-1]),
    }
    np.savez(tmp_path / "model.npz", **entries)
    classifier = load_model(tmp_path / "model.npz", ["en"])["en"]
    ((label,),) = classifier.label(["Operated with one hand"], np.zeros((1, 384)))
    assert (label.quality, label.evidence) == ("Usability", "one hand")
    assert label.confidence == pytest.approx(1 / (1 + np.exp(-1)))


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    header = json.dumps({"format": "ontogen quality model", "version": 2}).encode()
    np.savez(tmp_path / "model.npz", header=np.frombuffer(header, np.uint8))
    with pytest.raises(ModelError, match="Upgrade"):
        load_model(tmp_path / "model.npz", ["en"])


def test_the_command_says_what_it_learned(cli, labelled, tmp_path):
    result = cli("train", labelled, "-o", tmp_path / "model")
    assert (result.returncode, result.stdout) == (0, "")
    assert "Security (10)" in result.stderr
