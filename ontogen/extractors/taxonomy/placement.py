"""Puts terms under their heads and under the general concepts."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence

from ontogen.extractors.taxonomy.classifier import guess_branches
from ontogen.extractors.taxonomy.head_choice import choose_heads
from ontogen.extractors.taxonomy.inventory import Inventory, base_label
from ontogen.extractors.taxonomy.meanings import (
    Meaning,
    Use,
    checked,
    guessed_meanings,
    meaning_by_role,
    meanings_by_sense,
    noun_with_senses,
)
from ontogen.extractors.taxonomy.model import SURE, ConceptLink, is_a
from ontogen.extractors.taxonomy.roles import ACTS, HUMAN
from ontogen.extractors.taxonomy.senses import Question
from ontogen.language.encoder import Encoders

# What is a component to one author is a device or a system to the next.
THINGS = frozenset("Component Container Device Machine Software System Tool".split())
_OFTEN_FIGURATIVE = ("Animal", "BodyPart", "Plant")
_LITERAL = 0.12


def branches_clash(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other and not {one, other} <= THINGS)


class Placement:
    """What the text or the glossary has `defined` is not guessed at."""

    def __init__(
        self, inventory: Inventory, defined: Container[str], use: Use, encoders: Encoders
    ) -> None:
        self._inventory = inventory
        self._heads = choose_heads(inventory)
        self._meanings: dict[str, Meaning] = {}
        in_doubt, open_terms = {}, []
        for key in inventory.concepts:
            noun, head = inventory.noun(key), self._heads.get(key)
            # A longer term follows its head, unless that is the bare noun with several meanings.
            follows_head = head is not None and bool(inventory.concepts[head.key].heads)
            doubtful = noun_with_senses(key, inventory) if key in use.texts else None
            if doubtful and not follows_head and not (noun and noun.is_name):
                in_doubt[key] = doubtful
            elif noun and noun.meaning:
                evidence = f"the general ontology lists “{inventory.name(key)}”"
                self._meanings[key] = Meaning(noun.meaning, "ontology", 0.9, evidence)
            elif key not in defined and (not head or inventory.is_ambiguous(head.key)):
                open_terms.append(key)
        self._meanings |= guessed_meanings(open_terms, inventory, use, encoders)
        self._meanings |= meanings_by_sense(in_doubt, inventory, use, encoders)
        self._settle_heads(in_doubt)
        self._drop_figurative_heads(in_doubt, encoders)
        self._check_against_texts(use, encoders)
        self._place_by_role([key for key in open_terms if key not in self._heads], use)

    def branch(self, key: str) -> str | None:
        """The branch of the general ontology that the concept is surely in."""
        for _ in range(len(self._heads) + 1):
            if (meaning := self._meanings.get(key)) and meaning.is_sure:
                return meaning.branch
            if key not in self._heads:
                noun = None if meaning else self._inventory.noun(key)
                return noun.meaning.branch if noun and noun.meaning else None
            key = self._heads[key].key
        return None

    def yield_to(self, child: str, parent: str) -> None:
        """The text says that one is a kind of the other, so what disagrees with that goes."""
        own, stated = self.branch(child), self.branch(parent)
        if clash := branches_clash(own, stated):
            self._heads.pop(child, None)
        if clash or not stated:
            self._meanings[child] = Meaning(None, "text", 0, "")

    def links(self) -> Iterator[ConceptLink]:
        inventory = self._inventory
        for child, head in self._heads.items():
            yield is_a(child, head.key, "head", 0.92, f"its name ends in “{head.name}”")
        for key, (general, method, confidence, evidence, _) in self._meanings.items():
            if general:
                yield is_a(key, inventory.general(general), method, confidence, evidence)

    def _settle_heads(self, judged: Container[str]) -> None:
        """A compound that means something else than its head is no kind of it."""
        compounds = defaultdict(list)
        for child, head in self._heads.items():
            if child in judged or self._inventory.is_ambiguous(head.key):
                compounds[head.key].append(child)
        for key, children in compounds.items():
            noun = self._inventory.noun(key)
            if key not in judged and not (noun and noun.is_name):
                self._place_by_compounds(key, children, judged)
            own = self._meanings.get(key)
            votes = Counter(m.branch for m in map(self._meanings.get, children) if m and m.is_sure)
            if own and not own.is_sure and own.branch and votes[own.branch] * 3 > 2 * len(children):
                evidence = f"{own.evidence}; so do its compounds"
                own = self._meanings[key] = own._replace(confidence=SURE, evidence=evidence)
            is_placed = own is not None and own.is_sure
            if own and (is_placed or key in judged):
                usual = own.branch
            elif votes:
                usual = votes.most_common(1)[0][0]
            else:
                continue
            for child in children:
                meaning = self._meanings.get(child)
                if meaning and usual in (meaning.branch, *meaning.possible):
                    continue
                # A Hilfeleistung must not become a quantity by way of Leistung.
                if is_placed or (meaning and meaning.is_sure):
                    del self._heads[child]

    def _place_by_compounds(
        self, key: str, children: Sequence[str], judged: Container[str]
    ) -> None:
        """A noun that no text uses alone means what its compounds mean."""
        sure = {c: m for c in children if (m := self._meanings.get(c)) and m.is_sure}
        votes = Counter(meaning.general for meaning in sure.values())
        usual, count = votes.most_common(1)[0] if votes else (None, 0)
        if self._inventory.uses[key] or not any(child in judged for child in children):
            is_clear = len(votes) == 1 and count > 1 and count * 4 >= len(children) * 3
        else:
            is_clear = count > 0
            self._meanings.pop(key, None)
        if is_clear:
            agreeing = [self._inventory.name(c) for c, m in sure.items() if m.general == usual]
            names = ", ".join(f"“{name}”" for name in agreeing[:3])
            self._meanings[key] = Meaning(usual, "context", 0.8, f"so it is used in {names}")

    def _drop_figurative_heads(self, judged: Container[str], encoders: Encoders) -> None:
        """Machines have shoulders and noses: a "Formschulter" is no part of the body."""
        doubtful = {
            child: (base_label(self._inventory.concepts[child]), branch)
            for child, head in self._heads.items()
            if (noun := self._inventory.noun(head.key))
            and noun.meaning
            and (branch := noun.meaning.branch) in _OFTEN_FIGURATIVE
            and not self._inventory.noun(child)
            and child not in judged
        }
        guesses = guess_branches([label for label, _ in doubtful.values()], encoders)
        for child, (label, branch) in doubtful.items():
            if guesses[label][branch] < _LITERAL:
                del self._heads[child]

    def _check_against_texts(self, use: Use, encoders: Encoders) -> None:
        """The texts and roles of a noun's compounds count as its own."""
        compounds = defaultdict(list)
        for child, head in self._heads.items():
            compounds[head.key].append(child)
        for key, meaning in self._meanings.items():
            family = (key, *compounds[key])
            texts = sorted({text for member in family for text in use.texts.get(member, ())})
            noun = self._inventory.noun(key)
            if texts and not (noun and noun.is_name):
                label = base_label(self._inventory.concepts[key])
                roles = {role for member in family for role in use.roles.get(member, ())}
                question = Question(label.text, label, texts)
                self._meanings[key] = checked(meaning, question, roles, encoders)

    def _place_by_role(self, keys: Sequence[str], use: Use) -> None:
        """Whether a name that acts is a system or a role depends on who else acts in this text."""
        actors = Counter[str]()
        for key, roles in use.roles.items():
            if (branch := self.branch(key)) in ACTS.branches:
                actors["people" if branch in HUMAN else "things"] += roles[ACTS]
        for key in keys:
            is_name = not self._inventory.name(key)[1:].islower()
            if is_name and key in use.roles and not self.branch(key):
                self._meanings[key] = meaning_by_role(
                    use.roles[key], actors["people"] > 2 * actors["things"]
                )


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
