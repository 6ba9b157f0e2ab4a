"""Finds the general concept that a term is a kind of, from its words and its use."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ontogen.extractors.concepts.model import Label
from ontogen.extractors.taxonomy.classifier import NO_BRANCH, Guess, guess_branches
from ontogen.extractors.taxonomy.general import Noun, look_up
from ontogen.extractors.taxonomy.inventory import Inventory, base_label
from ontogen.extractors.taxonomy.model import SURE
from ontogen.extractors.taxonomy.roles import ACTS, HUMAN, Role
from ontogen.extractors.taxonomy.senses import Question, senses_of, support_for, weigh_senses
from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.encoder import Encoders
from ontogen.language.general_ontology import GeneralConcept, general_concepts

# How likely a branch must be for an unseen noun, and for a known one its usual or a rare meaning.
_SURE_OF_UNSEEN = 0.9
_SURE_OF_LISTED = 0.75
_SURE_OF_RARE = 0.88
_WORTH_SUGGESTING = 0.4
_PLAUSIBLE = 0.2
_SHORTEST_WORD = 4
# Less is needed where the word is made as those of the branch are.
_SURE_WITH_ENDING = 0.65
_ENDINGS = {
    "Process": ("tion", "sion", "ing", "ment", "ung"),
    "Property": ("ity", "ness", "heit", "keit", "ität"),
}
_DERIVED = tuple(ending for endings in _ENDINGS.values() for ending in endings)
# Long, derived and rare nouns seldom have meanings in two branches. `_RARE` is a dictionary cost.
_LONGEST_ROOT_WORD, _RARE = 7, 11.4
# A wrong parent costs more than a missing one, so texts that say nothing of the meaning fall short.
_LEAST_SUPPORT = 0.08
# Each text in which a term plays a role multiplies the odds of that role's branches.
_ROLE_ODDS, _MOST_ROLE_TEXTS = 5, 2
# Each term must be encoded to be classified, which is worth it for the most used unknown ones.
_MOST_UNKNOWN = 1200


class Meaning(NamedTuple):
    """`general` is None where the text means something that the ontology has no place for.

    `possible` are the branches that the text does not speak against.
    """

    general: GeneralConcept | None
    method: str
    confidence: float
    evidence: str
    possible: tuple[str, ...] = ()

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def branch(self) -> str | None:
        return self.general.branch if self.general else None


class Use(NamedTuple):
    """A few of the `texts` that use each concept, and the `roles` that it plays in all of them."""

    texts: Mapping[str, Sequence[str]]
    roles: Mapping[str, Counter[Role]]


def noun_with_senses(key: str, inventory: Inventory) -> Label | None:
    """The term itself or its head, if that is the first that the ontology knows of it."""
    nouns = (base_label(inventory.concepts[key]), *inventory.heads(key))
    first = next((noun for noun in nouns if senses_of(noun) or look_up(noun)), None)
    return first if first and senses_of(first) else None


def meanings_by_sense(
    nouns: Mapping[str, Label], inventory: Inventory, use: Use, encoders: Encoders
) -> dict[str, Meaning]:
    questions = {
        key: Question(base_label(inventory.concepts[key]).text, noun, use.texts[key])
        for key, noun in nouns.items()
    }
    compounds = {
        k: Label(q.term, q.noun.language) for k, q in questions.items() if q.term != q.noun.text
    }
    guesses = guess_branches(list(compounds.values()), encoders)
    meanings = {}
    for key, probabilities in weigh_senses(questions, encoders).items():
        senses = senses_of(nouns[key])
        branches = [sense.general.branch if sense.general else NO_BRANCH for sense in senses]
        by_name = [guesses[compounds[key]][b] if key in compounds else 1 for b in branches]
        odds = [
            probability * (fit + 0.01) ** 0.5 * _role_odds(branch, use.roles.get(key, {}))
            for probability, fit, branch in zip(probabilities, by_name, branches, strict=True)
        ]
        best = odds.index(max(odds))
        share = odds[best] / sum(odds)
        # A compound may have none of its head's meanings: a "Tätigkeitsfeld" is no data field.
        is_clear = share >= (_SURE_OF_RARE if best else _SURE_OF_LISTED)
        listed = look_up(nouns[key])
        is_usual = best == 0 and listed is not None and listed.meaning is not None
        confidence = _confidence(share, is_clear and (is_usual or by_name[best] >= _PLAUSIBLE))
        evidence = f"its requirements use “{nouns[key].text}” in the sense of: {senses[best].words}"
        possible = (
            b for b, own in zip(branches, odds, strict=True) if own >= _PLAUSIBLE * sum(odds)
        )
        meanings[key] = Meaning(senses[best].general, "context", confidence, evidence, (*possible,))
    return meanings


def guessed_meanings(
    keys: Sequence[str], inventory: Inventory, use: Use, encoders: Encoders
) -> dict[str, Meaning]:
    """For terms that the ontology does not list, or lists with several meanings."""
    labels = {key: base_label(inventory.concepts[key]) for key in _worth_guessing(keys, inventory)}
    guesses = guess_branches(list(labels.values()), encoders)
    meanings = {}
    for key, label in labels.items():
        concept, roles = inventory.concepts[key], use.roles.get(key, Counter())
        guess = _with_roles(guesses[label], roles)
        heads = [(head, noun) for head in inventory.heads(key) if (noun := look_up(head))]
        if own := inventory.noun(key):
            meaning = _listed_meaning(label, own, guess, may_assert=bool(roles))
        elif heads:
            meaning = _listed_meaning(*heads[0], guess, may_assert=True)
        else:
            meaning = _unseen_meaning(label, guess, roles, may_assert=not concept.heads)
        if meaning:
            meanings[key] = meaning
    return meanings


def checked(
    meaning: Meaning, question: Question, roles: Iterable[Role], encoders: Encoders
) -> Meaning:
    """A noun with no listed senses may still have another, so its texts must bear this one out."""
    word, language = question.noun
    is_common = dictionary(language).nouns.get(word.lower(), UNKNOWN) < _RARE
    is_root_word = is_common and len(word) <= _LONGEST_ROOT_WORD and not word.isupper()
    if not (meaning.general and meaning.is_sure and is_root_word) or word.endswith(_DERIVED):
        return meaning
    if senses_of(question.noun) or any(meaning.branch in role.branches for role in roles):
        return meaning
    if support_for(meaning.general, question, encoders) >= _LEAST_SUPPORT:
        return meaning
    evidence = f"{meaning.evidence}, but its requirements may mean something else"
    return meaning._replace(confidence=_confidence(meaning.confidence, False), evidence=evidence)


def meaning_by_role(roles: Counter[Role], actors_are_human: bool) -> Meaning:
    """All that is known of a name or an acronym is what it does."""
    role, count = roles.most_common(1)[0]
    is_sure = count > 1 and count * 4 >= roles.total() * 3
    branch = HUMAN[0] if role == ACTS and actors_are_human else role.branches[0]
    confidence = _confidence(count / (roles.total() + 0.5), is_sure)
    return Meaning(general_concepts()[branch], "role", confidence, role.evidence)


def _worth_guessing(keys: Iterable[str], inventory: Inventory) -> list[str]:
    """The compounds of listed nouns, the glossary's terms, and the most used of the rest."""
    needed, unknown = [], []
    for key in keys:
        concept = inventory.concepts[key]
        if concept.in_glossary or any(map(look_up, inventory.heads(key))):
            needed.append(key)
        elif not concept.label.text.isupper() or inventory.noun(key):
            unknown.append(key)
    return needed + sorted(unknown, key=lambda key: -inventory.uses[key])[:_MOST_UNKNOWN]


def _role_odds(branch: str, roles: Mapping[Role, int]) -> int:
    texts = sum(count for role, count in roles.items() if branch in role.branches)
    return int(_ROLE_ODDS ** min(texts, _MOST_ROLE_TEXTS))


def _with_roles(guess: Guess, roles: Counter[Role]) -> Guess:
    if not roles:
        return guess
    odds = {branch: chance * _role_odds(branch, roles) for branch, chance in guess.items()}
    total = sum(odds.values())
    return {branch: value / total for branch, value in odds.items()}


def _listed_meaning(head: Label, noun: Noun, guess: Guess, may_assert: bool) -> Meaning | None:
    """Choose among the meanings that the ontology lists, by the term as a whole."""
    if noun.meaning:
        return Meaning(noun.meaning, "ontology", 0.85, f"the general ontology lists “{head.text}”")
    best = max(noun.meanings, key=lambda general: guess.get(general.branch, 0))
    probability = guess.get(best.branch, 0)
    if probability < _WORTH_SUGGESTING / 2:
        return None
    if sum(general.branch == best.branch for general in noun.meanings) > 1:
        best = general_concepts()[best.branch]
    is_sure = may_assert and probability >= _SURE_OF_LISTED
    evidence = f"“{head.text}” has several meanings, and this one fits the term best"
    return Meaning(best, "context", _confidence(probability, is_sure), evidence)


def _unseen_meaning(
    label: Label, guess: Guess, roles: Counter[Role], may_assert: bool
) -> Meaning | None:
    """The classifier learnt from nouns, so it asserts nothing of names and abbreviations."""
    branch, probability = max(guess.items(), key=lambda item: item[1])
    word = label.text
    if branch == NO_BRANCH or probability < _WORTH_SUGGESTING or not any(map(str.islower, word)):
        return None
    uncapitalised = word[1:] if label.language == "de" else word
    is_word = len(word) >= _SHORTEST_WORD and word.isalpha() and uncapitalised.islower()
    is_sure = may_assert and is_word and probability >= _SURE_OF_UNSEEN
    reasons = [role.evidence for role in roles if branch in role.branches]
    if word.endswith(_ENDINGS.get(branch, ())) and probability >= _SURE_WITH_ENDING:
        is_sure = True
        reasons.append("so does its ending")
    evidence = "; ".join(["its name resembles the nouns of this branch", *reasons])
    confidence = _confidence(probability, is_sure)
    return Meaning(general_concepts()[branch], "classifier", confidence, evidence)


def _confidence(probability: float, is_sure: bool) -> float:
    return SURE + 0.1 * probability if is_sure else 0.7 * probability
