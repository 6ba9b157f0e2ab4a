"""Finds requirements that say the same, by hashing their normal forms."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from ontogen.edits.wording import fingerprint
from ontogen.language.function_words import AND
from ontogen.language.morphology import fold
from ontogen.language.senses import Senses, content, resemble, sense, senses_in
from ontogen.language.tokens import ALPHANUMERICS
from ontogen.language.word_classes import PRONOUNS, SLIGHT
from ontogen.options import Language
from ontogen.reports.check.conflicts.clauses import read_clause
from ontogen.reports.check.facts import Facts, Requirement, in_order, once
from ontogen.reports.check.model import Fault, listed
from ontogen.reports.check.variants import variants_of
from ontogen.reports.statements import Junction, Statement

_FEWEST_WORDS = 2
_SHORTEST_MISSPELT = 6
_LONGEST_MISSPELT = 40
# "Darf höchstens", "darf nur" and "darf nicht" oblige, as the other modals do.
_STRENGTH = {"May": "may", "NeedNot": "need not"}
# Even for a near-duplicate, what goes from A to B is not what goes from B to A.
_DIRECTIONS = frozenset("from before after without aus von vom vor nach ohne".split())
_PLAIN_MARKERS = {"of": "", "des": "", "into": "to", "im": "in", "zum": "zu", "zur": "zu"}


def duplicates(facts: Facts) -> Iterator[Fault]:
    """The same statements, whatever their order, voice, units and spelling of numbers."""
    for first, *others in _same(facts):
        if others:
            same = len({fingerprint(r.text) for r in (first, *others)}) == 1
            names = listed([other.identifier for other in others])
            yield Fault(
                f"{names} {'repeats' if len(others) == 1 else 'repeat'} {first.identifier} "
                f"{'word for word' if same else 'in other words'}. Keep only one.",
                [first, *others],
            )


def near_duplicates(facts: Facts) -> Iterator[Fault]:
    """The same but for a typing error, an actor left out, or words that narrow nothing."""
    distinct = [group[0] for group in _same(facts)]
    words = Counter(word for requirement in distinct for word in _words(facts, requirement))
    reader = _Reader(facts, loose=True, misspelt=_misspellings(words))
    for alike in _grouped(distinct, reader.form):
        by_actors = _grouped(alike, reader.actors) if alike[1:] else []
        unnamed = next((group for group in by_actors if not reader.actors(group[0])), [])
        if unnamed and len(by_actors) == 2:
            by_actors = [alike]
        for first, *others in map(in_order, by_actors):
            if others:
                yield Fault(
                    f"{listed([other.identifier for other in others])} "
                    f"{'says' if len(others) == 1 else 'say'} almost the same as "
                    f"{first.identifier}. Merge them, or make the difference plain.",
                    [first, *others],
                )


@once
def _same(facts: Facts) -> list[list[Requirement]]:
    whole = (r for r in facts.requirements.values() if _stands_alone(facts, r))
    return _grouped(whole, _Reader(facts).form)


def _grouped(
    requirements: Iterable[Requirement], key: Callable[[Requirement], Hashable]
) -> list[list[Requirement]]:
    groups = defaultdict(list)
    for requirement in requirements:
        groups[key(requirement)].append(requirement)
    return list(groups.values())


def _words(facts: Facts, requirement: Requirement) -> list[str]:
    return [word for s in facts.statements(requirement) for word in read_clause(facts, s).words]


def _stands_alone(facts: Facts, requirement: Requirement) -> bool:
    """ "It shall" and "access to this function" mean what an earlier requirement named."""
    statements, language = list(facts.statements(requirement)), requirement.language
    lemmas = [sense(lemma, language) for statement in statements[:1] for lemma in statement.lemmas]
    size = len(_words(facts, requirement)) + sum(len(s.values) for s in statements)
    is_whole = all(p.statements for p in facts.provisions(requirement)) and not requirement.leads_in
    return is_whole and size >= _FEWEST_WORDS and not PRONOUNS.meets(lemmas, language)


@dataclass(frozen=True)
class _Reader:
    """Gives equal forms to equal meanings. A `loose` one leaves out actors and slight words."""

    facts: Facts
    loose: bool = False
    misspelt: Mapping[str, str] = field(default_factory=dict)

    def form(self, requirement: Requirement) -> Hashable:
        facts = self.facts
        said = frozenset(
            (provision.logic and self._logic(provision.logic), self._statement(statement))
            for provision in facts.provisions(requirement)
            for statement in provision.statements
        )
        setting = requirement.is_customers, facts.parent(requirement)
        title = senses_in(requirement.title, requirement.language)
        return setting, variants_of(facts).get(requirement), title, said

    def actors(self, requirement: Requirement) -> Senses:
        provisions = self.facts.provisions(requirement)
        clauses = (read_clause(self.facts, s) for p in provisions for s in p.statements)
        return self._bag({word for c in clauses for word in c.actor}, requirement.language)

    def _logic(self, logic: Junction | Statement) -> Hashable:
        if isinstance(logic, Junction):
            return logic.kind, frozenset(map(self._logic, logic.operands))
        meaning = "if" if self.loose and logic.meaning == "while" else logic.meaning
        return meaning, logic.negated, self._statement(logic)

    def _statement(self, statement: Statement) -> Hashable:
        clause, language = read_clause(self.facts, statement), statement.language
        plain = clause.statement
        values = frozenset(
            (m.time, self._bag(m.subject, language), m.dimension, m.values) for m in clause.measures
        )
        # A "not" before a comparison is in its operator, and so is the verb "exceed".
        compares = clause.is_light and bool(clause.measures)
        obliges = compares or clause.is_negative or "only" in plain.restrictions
        strength = "" if obliges and plain.obligation == "May" else plain.obligation
        leaves_actor = self.loose and plain.kind != "Precondition"
        return (
            _STRENGTH.get(strength or ""),
            () if compares else (clause.verb, clause.is_negative),
            () if leaves_actor else self._bag(clause.actor, language),
            self._name(clause.thing, language),
            _plurals(plain, (*clause.thing, *clause.rest)),
            self._bag(clause.rest, language),
            self._relations(plain),
            values,
            () if plain.values else self._unread(statement, clause.words),
            plain.restrictions - {"always"},
            self._bag(self.facts.naming.senses(plain.restricted_to, language), language),
        )

    def _unread(self, statement: Statement, read: Collection[str]) -> Senses:
        """A second verb after "and", for which the normal form has no place."""
        language = statement.language
        words = pairwise(ALPHANUMERICS.findall(statement.text.lower()))
        joined = content(
            (word for before, word in words if f"{language}:{before}" in AND), language
        )
        return tuple(word for word in joined if not any(resemble(word, own) for own in read))

    def _relations(self, statement: Statement) -> Hashable:
        """Which words follow which preposition."""
        language = statement.language
        marked = ((_PLAIN_MARKERS.get(d.marker, d.marker), d.lemmas) for d in statement.details)
        return frozenset(
            (
                "" if self.loose and marker not in _DIRECTIONS else fold(marker),
                self._bag(self.facts.naming.senses(lemmas, language), language),
            )
            for marker, lemmas in marked
            if marker
        )

    def _name(self, words: Senses, language: Language) -> Senses:
        """In "temperature of the coolant" the words are turned round; no other order is equal."""
        kept = self._kept(words, language)
        return min((kept[place:] + kept[:place] for place in range(len(kept))), default=())

    def _bag(self, words: Iterable[str], language: Language) -> Senses:
        return tuple(sorted(self._kept(words, language)))

    def _kept(self, words: Iterable[str], language: Language) -> Senses:
        slight = SLIGHT.senses(language) if self.loose else ()
        return tuple(self.misspelt.get(word, word) for word in words if word not in slight)


def _plurals(statement: Statement, things: Senses) -> frozenset[str]:
    """To unlock the door is not to unlock the doors. German endings tell the case as well."""
    if statement.language != "en":
        return frozenset()
    words = ALPHANUMERICS.findall(statement.text.lower())
    return frozenset(sense(word, "en") for word in words if word.endswith("s")).intersection(things)


def _misspellings(frequency: Counter[str]) -> dict[str, str]:
    """Each word that occurs once, with one that has a letter more, fewer, or two swapped."""
    words = sorted(w for w in frequency if w.isalpha() and len(w) >= _SHORTEST_MISSPELT)
    known = set(words)
    found: dict[str, str] = {}
    for word in words:
        for place in range(2, min(len(word), _LONGEST_MISSPELT) - 1):
            shorter = word[:place] + word[place + 1 :]
            swapped = shorter[: place + 1] + word[place] + shorter[place + 1 :]
            for other in sorted(known.intersection((shorter, swapped)) - {word}):
                rare, usual = sorted((word, other), key=lambda one: (frequency[one], one))
                if frequency[rare] == 1:
                    found.setdefault(rare, usual)
    return found
