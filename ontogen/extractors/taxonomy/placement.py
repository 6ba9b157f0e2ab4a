"""Puts terms under their heads and under the general concepts."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from ontogen.extractors.concepts.model import Label
from ontogen.extractors.taxonomy.classifier import NO_BRANCH, Guess, guess_branches
from ontogen.extractors.taxonomy.general import Noun, look_up
from ontogen.extractors.taxonomy.heads import choose_heads, true_heads
from ontogen.extractors.taxonomy.inventory import Inventory, base_label
from ontogen.extractors.taxonomy.model import SURE, ConceptLink, is_a
from ontogen.language.encoder import Encoders
from ontogen.language.general_ontology import GeneralConcept, general_concepts

# The classifier must be this sure of an unseen noun, and of a listed meaning of a known one.
_SURE_OF_UNSEEN = 0.9
_SURE_OF_LISTED = 0.75
_WORTH_SUGGESTING = 0.4
_SHORTEST_WORD = 4
_OFTEN_FIGURATIVE = ("Animal", "BodyPart")
_LITERAL = 0.12
# Each term must be encoded to be classified, which is worth it for the most used unknown ones.
_MOST_UNKNOWN = 600


class _Meaning(NamedTuple):
    general: GeneralConcept
    method: str
    confidence: float
    evidence: str

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE


class Placement:
    """What the text or the glossary has `defined` is not guessed at."""

    def __init__(self, inventory: Inventory, defined: Container[str], encoders: Encoders) -> None:
        self._inventory = inventory
        self._heads = choose_heads(inventory)
        self._meanings: dict[str, _Meaning] = {}
        open_terms = []
        for key in inventory.concepts:
            noun = inventory.noun(key)
            if noun and noun.meaning:
                evidence = f"the general ontology lists “{inventory.name(key)}”"
                self._meanings[key] = _Meaning(noun.meaning, "ontology", 0.9, evidence)
            elif key not in defined and (
                key not in self._heads or inventory.is_ambiguous(self._heads[key].key)
            ):
                open_terms.append(key)
        self._classify(self._worth_classifying(open_terms), encoders)
        self._settle_ambiguous_heads()
        self._drop_figurative_heads(encoders)

    def branch(self, key: str) -> str | None:
        """The branch of the general ontology that the concept is surely in."""
        for _ in range(len(self._heads) + 1):
            if (meaning := self._meanings.get(key)) and meaning.is_sure:
                return meaning.general.branch
            if key not in self._heads:
                noun = self._inventory.noun(key)
                return noun.meaning.branch if noun and noun.meaning else None
            key = self._heads[key].key
        return None

    def links(self) -> Iterator[ConceptLink]:
        inventory = self._inventory
        for child, head in self._heads.items():
            yield is_a(child, head.key, "head", 0.92, f"its head is “{head.name}”")
        for key, (general, method, confidence, evidence) in self._meanings.items():
            yield is_a(key, inventory.general(general), method, confidence, evidence)

    def _worth_classifying(self, keys: list[str]) -> list[str]:
        """The compounds of listed nouns, the glossary's terms, and the most used of the rest."""
        needed, unknown = [], []
        for key in keys:
            concept = self._inventory.concepts[key]
            if concept.in_glossary or any(map(look_up, true_heads(concept))):
                needed.append(key)
            elif not concept.label.text.isupper() or self._inventory.noun(key):
                unknown.append(key)
        uses = self._inventory.uses
        return needed + sorted(unknown, key=lambda key: -uses[key])[:_MOST_UNKNOWN]

    def _classify(self, keys: list[str], encoders: Encoders) -> None:
        concepts = [self._inventory.concepts[key] for key in keys]
        guesses = guess_branches([base_label(concept) for concept in concepts], encoders)
        for concept in concepts:
            label = base_label(concept)
            heads = [(head, noun) for head in true_heads(concept) if (noun := look_up(head))]
            if own := self._inventory.noun(concept.key):
                meaning = _listed_meaning(label, own, guesses[label], may_assert=False)
            elif heads:
                meaning = _listed_meaning(*heads[0], guesses[label], may_assert=True)
            else:
                meaning = _unseen_meaning(label, guesses[label], may_assert=not concept.heads)
            if meaning:
                self._meanings[concept.key] = meaning

    def _differs(self, head: str, general: GeneralConcept) -> bool:
        """Whether the text uses the noun alone, as it may for a part: a key, not a secret one."""
        noun = self._inventory.noun(head)
        is_physical = noun is not None and any(m.branch == "Component" for m in noun.meanings)
        return is_physical and general.branch != "Component" and self._inventory.uses[head] > 0

    def _drop_figurative_heads(self, encoders: Encoders) -> None:
        """Machines have fingers, eyes and dogs: a "Formschulter" is no part of the body."""
        doubtful = {
            child: (base_label(self._inventory.concepts[child]), branch)
            for child, head in self._heads.items()
            if (noun := self._inventory.noun(head.key))
            and noun.meaning
            and (branch := noun.meaning.branch) in _OFTEN_FIGURATIVE
            and not self._inventory.noun(child)
        }
        guesses = guess_branches([label for label, _ in doubtful.values()], encoders)
        for child, (label, branch) in doubtful.items():
            if guesses[label][branch] < _LITERAL:
                del self._heads[child]

    def _settle_ambiguous_heads(self) -> None:
        """An ambiguous noun means what its compounds mean. Those that differ are no kind of it."""
        compounds = defaultdict(list)
        for child, head in self._heads.items():
            if self._inventory.is_ambiguous(head.key):
                compounds[head.key].append(child)
        for key, children in compounds.items():
            meanings = {
                child: meaning.general
                for child in children
                if (meaning := self._meanings.get(child)) and meaning.is_sure
            }
            if not (votes := Counter(meanings.values())):
                continue
            usual, count = votes.most_common(1)[0]
            for child, general in meanings.items():
                if general.branch != usual.branch or (count == 1 and self._differs(key, general)):
                    del self._heads[child]
            if len(votes) == 1 and count > 1 and count * 4 >= len(children) * 3:
                names = ", ".join(f"“{self._inventory.name(c)}”" for c in list(meanings)[:3])
                self._meanings[key] = _Meaning(usual, "context", 0.8, f"so it is used in {names}")
                # A Hilfeleistung must not become a quantity by way of Leistung.
                for child in children:
                    meaning = self._meanings.get(child)
                    if not meaning or meaning.general.branch != usual.branch:
                        self._heads.pop(child, None)


def _listed_meaning(head: Label, noun: Noun, guess: Guess, may_assert: bool) -> _Meaning | None:
    """Choose among the meanings that the ontology lists, by the term as a whole."""
    if noun.meaning:
        return _Meaning(noun.meaning, "ontology", 0.85, f"the general ontology lists “{head.text}”")
    best = max(noun.meanings, key=lambda general: guess.get(general.branch, 0))
    probability = guess.get(best.branch, 0)
    if probability < _WORTH_SUGGESTING / 2:
        return None
    if sum(general.branch == best.branch for general in noun.meanings) > 1:
        best = general_concepts()[best.branch]
    is_sure = may_assert and probability >= _SURE_OF_LISTED
    evidence = f"“{head.text}” has several meanings; this one has probability {probability:.2f}"
    return _Meaning(best, "context", _confidence(probability, is_sure), evidence)


def _unseen_meaning(label: Label, guess: Guess, may_assert: bool) -> _Meaning | None:
    """The classifier learnt from nouns, so it asserts nothing of names and abbreviations."""
    branch, probability = max(guess.items(), key=lambda item: item[1])
    word = label.text
    is_word = (
        len(word) >= _SHORTEST_WORD and word.isalpha() and word[label.language == "de" :].islower()
    )
    if branch == NO_BRANCH or probability < _WORTH_SUGGESTING or not any(map(str.islower, word)):
        return None
    is_sure = may_assert and is_word and probability >= _SURE_OF_UNSEEN
    evidence = f"it resembles the nouns of this branch, with probability {probability:.2f}"
    confidence = _confidence(probability, is_sure)
    return _Meaning(general_concepts()[branch], "classifier", confidence, evidence)


def _confidence(probability: float, is_sure: bool) -> float:
    return SURE + 0.1 * probability if is_sure else 0.7 * probability


def general_links(inventory: Inventory) -> Iterator[ConceptLink]:
    """The links above each general concept that the build has. Ask for them last."""
    todo = [
        noun.meanings[0]
        for key in list(inventory.concepts)
        if (noun := inventory.noun(key)) and noun.is_name
    ]
    for general in todo:
        if parent := general.parent:
            child = inventory.general(general)
            evidence = f"the general ontology lists “{inventory.name(child)}”"
            yield is_a(child, inventory.general(parent), "ontology", 0.95, evidence)
            todo.append(parent)
