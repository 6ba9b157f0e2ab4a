import shutil

import pytest

from training import provenance


@pytest.mark.parametrize("name", provenance.MODELS)
def test_shipped_weights_were_trained_on_the_present_inputs(name):
    recorded = provenance.record_of(name).read_text("utf-8")
    script = provenance.MODELS[name].script
    assert recorded == provenance.present_state(name), f"Run `python {script}` and commit."


def test_a_changed_example_is_noticed(tmp_path, monkeypatch):
    for folder in ("training/quality", "ontogen/extractors/quality/data"):
        shutil.copytree(provenance.ROOT / folder, tmp_path / folder)
    before = provenance.present_state("quality")
    monkeypatch.setattr(provenance, "ROOT", tmp_path)
    assert provenance.present_state("quality") == before
    with (tmp_path / "training/quality/en/banking.tsv").open("a") as examples:
        examples.write("none\tThe teller shall count the notes.\n")
    assert provenance.present_state("quality") != before
