"""The entries for changed classes."""

from collections import Counter
from typing import cast

from ontogen.edits.model import (
    Add,
    Changes,
    Decision,
    Define,
    Distinct,
    Drop,
    IsA,
    Merge,
    Move,
    PartOf,
    Rename,
    Synonym,
    fold,
)
from ontogen.edits.protege.saved import SavedOntology, words_in
from ontogen.edits.snapshot import OWN, USES, Facts, local_name
from ontogen.edits.wording import tidy
from ontogen.options import Language

_LANGUAGES = ("en", "de", "")


def concept_changes(saved: SavedOntology, changes: Changes) -> None:
    """Each step names the concepts as the steps before it have left them."""
    comparison = _Comparison(saved, changes)
    comparison.drops()
    comparison.renames()
    comparison.additions()
    for key in comparison.living:
        comparison.texts(key)
        comparison.links(key)
    comparison.merges()
    comparison.other_statements()


def _split(label: str) -> tuple[str, str]:
    language, _, text = label.partition(":")
    return language.partition("-")[0].lower(), tidy(text)


def _language(code: str) -> Language | None:
    return cast(Language, code) if code else None


class _Comparison:
    def __init__(self, saved: SavedOntology, changes: Changes) -> None:
        self._saved = saved
        self._say, self._list = changes.entries.append, changes.not_carried.append
        self._before, self._now = saved.before.of("concept"), saved.now.of("concept")
        self.living = dict.fromkeys(sorted(saved.classes))
        self._main = {key: _main_label(key, facts) for key, facts in self._before.items()}
        # Concepts with the same label can be told apart by their keys alone.
        shared = Counter(text for _, text in self._main.values())
        self._names = {
            key: text if shared[text] == 1 else key for key, (_, text) in self._main.items()
        }
        self._holders = {
            (language, fold(text)): key
            for key, facts in self._before.items()
            if key in self.living
            for language, text in map(_split, facts.get("name", ()))
        }
        self._spare_labels: dict[str, list[tuple[str, str]]] = {}
        self._absorbed_by: dict[str, list[str]] = {}
        for gone, kept in saved.absorbed.items():
            self._absorbed_by.setdefault(kept, []).append(gone)

    def _gained(self, key: str, fact: str) -> list[str]:
        sources = [key, *self._absorbed_by.get(key, ())]
        before = {value for one in sources for value in self._before.get(one, {}).get(fact, ())}
        return [value for value in self._now.get(key, {}).get(fact, ()) if value not in before]

    def _lost(self, key: str, fact: str) -> list[str]:
        now = self._now.get(key, {}).get(fact, ())
        return [value for value in self._before.get(key, {}).get(fact, ()) if value not in now]

    def _new_labels(self, key: str, fact: str) -> list[tuple[str, str]]:
        labels = [_split(label) for label in self._gained(key, fact)]
        for language, text in labels:
            if language not in _LANGUAGES:
                self._list(f"the label “{text}”@{language}: only English and German ones are kept")
        return [(language, text) for language, text in labels if language in _LANGUAGES and text]

    def _is_intact(self, key: str) -> bool:
        """Deleting the individual of a pun takes the class's labels and links with it."""
        return key not in self._before or key in self._saved.individuals

    def drops(self) -> None:
        for key in sorted(self._before.keys() - self.living.keys() - self._saved.absorbed.keys()):
            self._say(Drop(self._names[key]))

    def renames(self) -> None:
        todo = [
            (key, language, text)
            for key in self.living
            if key in self._before and self._is_intact(key)
            for language, text in self._new_names(key).items()
        ]
        # A name must be free before another concept takes it.
        while todo and len(waiting := [one for one in todo if not self._rename(*one)]) < len(todo):
            todo = waiting
        for key, _, text in todo:
            self._list(
                f"renaming “{self._names[key]}” to “{text}”, which is another concept's name. "
                "To merge the two, make them equivalent classes"
            )

    def _new_names(self, key: str) -> dict[str, str]:
        """The new preferred label in each language. Further new labels are synonyms."""
        names: dict[str, str] = {}
        own_language = self._main[key][0]
        spare = self._spare_labels.setdefault(key, [])
        for fact in ("label", "name"):
            freed = [_split(label)[0] for label in self._lost(key, fact)]
            held = {_split(label)[0] for label in self._before[key].get(fact, ())} - {*freed}
            new = self._new_labels(key, fact)
            for language, text in new:
                language = language or [*freed, own_language][0]
                if language in held or names.setdefault(language, text) != text:
                    spare.append((language, text))
            if len(new) < len(freed) and not names:
                self._list(f"removing a preferred label of “{self._names[key]}”")
        iri = self._saved.classes[key]
        if iri != self._saved.iri("concept", key) and own_language not in names:
            text = words_in(local_name(iri))
            if any(map(str.isalpha, text)) and text != words_in(key):
                names[own_language] = text
            else:
                self._list(f"the IRI {iri}: a concept's IRI comes from its label and --base-iri")
        return names

    def _rename(self, key: str, language: str, text: str) -> bool:
        if self._holders.setdefault((language, fold(text)), key) != key:
            return False
        for old_language, old in map(_split, self._before[key].get("name", ())):
            if old_language == language and fold(old) != fold(text):
                self._holders.pop((language, fold(old)), None)
        self._say(Rename(self._names[key], text, _language(language)))
        if language == self._main[key][0]:
            self._names[key] = text
        return True

    def additions(self) -> None:
        for key in (key for key in self.living if key not in self._before):
            labels = [*self._new_labels(key, "label"), *self._new_labels(key, "name")]
            iri = self._saved.classes[key]
            language, name = [*labels, ("", words_in(local_name(iri)) or iri)][0]
            self._names[key] = name
            if any((each, fold(name)) in self._holders for each in _LANGUAGES):
                self._list(f"the new class {iri} apart from the concept “{name}”: they become one")
            self._say(Add(name, _language(language)))
            named = {language}
            for other, text in dict.fromkeys(labels):
                if language and other and other not in named:
                    named.add(other)
                    self._say(Rename(name, text, _language(other)))
                elif text != name:
                    self._spare_labels.setdefault(key, []).append((other, text))

    def texts(self, key: str) -> None:
        name = self._names[key]
        if not self._is_intact(key):
            self._list(f"deleting the individual “{name}”. To drop the concept, delete its class")
            return
        spare = self._spare_labels.get(key, ())
        for language, text in dict.fromkeys([*spare, *self._new_labels(key, "synonym")]):
            self._say(Synonym(name, text, _language(language)))
        for language, text in map(_split, self._lost(key, "synonym")):
            self._say(Synonym(name, text, _language(language), "reject"))
        if self._gained(key, "definition") or self._lost(key, "definition"):
            texts = (_split(one)[1] for one in self._now.get(key, {}).get("definition", ()))
            self._say(Define(name, " ".join(texts)))

    def _changed(self, key: str, fact: str) -> tuple[list[str], list[str]]:
        """The concepts gained and lost, apart from those that were deleted themselves."""
        gained, lost = self._gained(key, fact), self._lost(key, fact)
        return [k for k in gained if k in self.living], [k for k in lost if k in self.living]

    def links(self, key: str) -> None:
        name, intact = self._names[key], self._is_intact(key)
        # Dragging a class changes only rdfs:subClassOf, so that wins over req:subconceptOf.
        fact = "superclass" if any(self._changed(key, "superclass")) else "parent"
        gained, lost = self._changed(key, fact)
        if fact == "parent":
            lost = [other for other in lost if intact and self._is_intact(other)]
        # A class dragged away from a parent that was then deleted must not move up as well.
        moved = lost or (gained and self._lost(key, fact))
        if moved:
            parents = (k for k in self._now.get(key, {}).get(fact, ()) if k in self.living)
            self._say(Move(name, tuple(self._names[parent] for parent in parents)))
        else:
            for parent in gained:
                self._say(IsA(name, self._names[parent]))
        suggested, dismissed = self._changed(key, "suggestion")
        for parent in dismissed:
            if intact and self._is_intact(parent) and not moved and parent not in gained:
                self._say(IsA(name, self._names[parent], "reject"))
        for parent in suggested:
            self._list(f"suggesting “{self._names[parent]}” as a parent of “{name}”")
        alike, told_apart = self._changed(key, "alike")
        for other in told_apart:
            if intact and self._is_intact(other):
                self._say(Distinct(min(name, self._names[other]), max(name, self._names[other])))
        for other in alike:
            self._list(f"suggesting “{self._names[other]}” as a synonym of “{name}”")
        decisions: tuple[Decision, ...] = ("accept", "reject")
        for decision, wholes in zip(decisions, self._changed(key, "whole"), strict=True):
            for whole in wholes:
                if intact and self._is_intact(whole):
                    self._say(PartOf(name, self._names[whole], decision))

    def merges(self) -> None:
        """Of equivalent classes, the one that the specification uses most stays."""
        survivor: dict[str, str] = {}

        def current(key: str) -> str:
            while key in survivor:
                key = survivor[key]
            return key

        def rank(key: str) -> tuple[int, str]:
            [uses] = self._before.get(key, {}).get(USES, ["0"])
            return -int(uses.partition("-")[0]) - (key in self._before), key

        for gone, kept in self._saved.absorbed.items():
            self._say(Merge(self._names[gone], self._names[kept]))
        for key in self.living:
            for other in self._changed(key, "same")[0]:
                kept, gone = sorted([current(key), current(other)], key=rank)
                if kept != gone:
                    survivor[gone] = kept
                    self._say(Merge(self._names[gone], self._names[kept]))

    def other_statements(self) -> None:
        keys = [key for key in self.living if key not in self._absorbed_by and self._is_intact(key)]
        for fact, what in ((OWN, "other statements on"), (USES, "statements that point to")):
            changed = [key for key in keys if self._gained(key, fact) or self._lost(key, fact)]
            if changed:
                self._list(f"changed: {what} {', '.join(f'“{self._names[k]}”' for k in changed)}")


def _main_label(key: str, facts: Facts) -> tuple[str, str]:
    """The preferred label that made the IRI, and not its translation."""
    labels = [_split(label) for label in facts.get("name", ())] or [("en", words_in(key))]
    words = words_in(key)
    return min(labels, key=lambda label: (label[1] != words, fold(label[1]) != fold(words)))
