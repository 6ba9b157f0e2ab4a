"""Links from the thesauri of a build, with each word's sense chosen by its context."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ontogen.extractors.concepts.model import Label, Lexicon
from ontogen.extractors.taxonomy.general import look_up
from ontogen.extractors.taxonomy.inventory import Inventory, base_label
from ontogen.extractors.taxonomy.model import ConceptLink, is_a
from ontogen.extractors.taxonomy.placement import Placement
from ontogen.job import Job
from ontogen.language.encoder import ENCODER_OF
from ontogen.language.thesauri import Sense, Thesaurus
from ontogen.language.thesauri.compression import format_suffix
from ontogen.language.thesauri.vocabulary import VOCABULARY_SUFFIXES
from ontogen.options import Language
from ontogen.records import Specification

_MOST_STEPS = 4
_SURE_STEPS = 2
_MOST_CONTEXTS = 20
_MOST_SENSES = 12
# By this much similarity a sense must lead, and this much it loses for each more common one.
_CLEAR_LEAD = 0.05
_RARITY = 0.02


class _Choice(NamedTuple):
    sense: Sense
    is_only: bool
    is_clear: bool
    usual: Sense


def thesaurus_links(
    specification: Specification,
    lexicon: Lexicon,
    inventory: Inventory,
    placement: Placement,
    job: Job,
) -> Iterator[ConceptLink]:
    contexts = _contexts(specification, lexicon) if job.thesauri else {}
    for thesaurus in job.thesauri:
        for language in sorted(thesaurus.languages):
            choices = _choose_senses(thesaurus, language, inventory, contexts, job)
            for key in choices:
                yield from _links(key, thesaurus, choices, inventory, placement)


def _contexts(specification: Specification, lexicon: Lexicon) -> dict[str, list[str]]:
    texts = defaultdict(set)
    for requirement, found in zip(specification.requirements, lexicon.references, strict=False):
        for reference in found:
            texts[reference.key].add(requirement.text)
    return {key: sorted(found)[:_MOST_CONTEXTS] for key, found in texts.items()}


def _choose_senses(
    thesaurus: Thesaurus,
    language: Language,
    inventory: Inventory,
    contexts: dict[str, list[str]],
    job: Job,
) -> dict[str, _Choice]:
    """Take the sense that is nearest to the word's requirements and the other terms."""
    labels = {key: base_label(concept) for key, concept in inventory.concepts.items()}
    senses = {
        key: nouns[:_MOST_SENSES]
        for key, label in labels.items()
        if label.language == language
        and (nouns := [s for s in thesaurus.senses(*label) if s.word_class == "noun"])
    }
    choices = {key: _Choice(found[0], True, True, found[0]) for key, found in senses.items()}
    described = {
        key: [_description(sense, thesaurus) for sense in found]
        for key, found in senses.items()
        if len(found) > 1
    }
    if not described:
        return choices

    def encode(texts: Sequence[str]) -> np.ndarray:
        return job.encoders.encode(texts, ENCODER_OF[language])

    encode([text for texts in described.values() for text in texts])
    words = encode([labels[key].text for key in senses])
    subjects = dict(zip(senses, (words.sum(axis=0) - words) / max(len(words) - 1, 1), strict=True))
    for key, descriptions in described.items():
        context = subjects[key] + (encode(contexts[key]).mean(axis=0) if key in contexts else 0)
        fit = encode(descriptions) @ (context / (np.linalg.norm(context) or 1))
        fit = fit - _RARITY * np.arange(len(fit))
        best, second = np.argsort(-fit, kind="stable")[:2]
        is_clear = fit[best] - fit[second] >= _CLEAR_LEAD
        choices[key] = _Choice(senses[key][best], False, is_clear, senses[key][0])
    return choices


def _description(sense: Sense, thesaurus: Thesaurus) -> str:
    above = [parent.words[0] for parent in thesaurus.hypernyms(sense) if parent.words]
    return f"{', '.join([*sense.words[:6], *above])}: {sense.gloss}".removesuffix(": ")


def _links(
    key: str,
    thesaurus: Thesaurus,
    choices: dict[str, _Choice],
    inventory: Inventory,
    placement: Placement,
) -> Iterator[ConceptLink]:
    """Link to the nearest hypernyms that the build has, in their chosen or their usual sense.

    A general thesaurus lacks many technical senses, so alone it seldom suffices to assert a link.
    """
    choice, language = choices[key], inventory.concepts[key].label.language
    is_users = format_suffix(Path(thesaurus.name)) in VOCABULARY_SUFFIXES
    is_acronym = inventory.name(key).isupper()
    level = list(thesaurus.hypernyms(choice.sense))
    for step in range(_MOST_STEPS):
        found = []
        for sense in level:
            parent = _concept_of(sense, language, choices, inventory)
            if not parent and is_users and choice.is_only and sense.words and not step:
                parent = inventory.add(Label(sense.words[0], language))
            if parent and parent != key:
                found.append(parent)
        for parent in found:
            lower, upper = placement.branch(key), placement.branch(parent)
            if choice.is_only and is_users:
                confidence = 0.93
            elif lower and lower != upper:
                continue
            elif choice.is_only and upper and not lower and step < _SURE_STEPS and not is_acronym:
                confidence = 0.78
            else:
                confidence = (0.6 if choice.is_clear else 0.4) - 0.05 * step
            meaning = choice.sense.gloss.partition(";")[0] or ", ".join(choice.sense.words[:4])
            evidence = f"{thesaurus.name} has it above “{inventory.name(key)}” ({meaning})"
            yield is_a(key, parent, "thesaurus", confidence, evidence)
        if found:
            return
        level = list(dict.fromkeys(up for sense in level for up in thesaurus.hypernyms(sense)))


def _concept_of(
    sense: Sense, language: Language, choices: dict[str, _Choice], inventory: Inventory
) -> str | None:
    for label in (Label(word, language) for word in sense.words):
        key = inventory.find(label)
        if key and (key not in choices or sense in (choices[key].sense, choices[key].usual)):
            return key
    for label in (Label(word, language) for word in sense.words[:1]):
        if (noun := look_up(label)) and noun.is_name and not inventory.find(label):
            return inventory.add(label)
    return None
