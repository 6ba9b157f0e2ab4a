import numpy as np
import pytest

from ontogen.errors import InputError
from ontogen.extractors.concepts.model import Label
from ontogen.extractors.taxonomy.classifier import NO_BRANCH, load_model, model_path
from ontogen.extractors.taxonomy.general import look_up
from ontogen.language.general_ontology import LANGUAGES, general_concepts


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_general_ontology_is_broad_and_every_concept_has_a_name(language):
    concepts = general_concepts().values()
    assert len({noun for concept in concepts for noun in concept.kinds[language]}) > 2000
    for concept in concepts:
        noun = look_up(Label(concept.names[language][0], language))
        assert (noun.is_name, noun.meaning) == (True, concept), concept.identifier


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_classifier_knows_the_branches_of_the_ontology(language):
    branches = {concept.branch for concept in general_concepts().values()}
    assert set(load_model(model_path(language)).branches) == {*branches, NO_BRANCH}


def test_a_model_of_another_format_is_refused(tmp_path):
    np.savez(tmp_path / "heads.npz", format_version=99)
    with pytest.raises(InputError, match="format version 99"):
        load_model(tmp_path / "heads.npz")
