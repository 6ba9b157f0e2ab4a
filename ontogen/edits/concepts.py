"""Applies the entries on concepts to the taxonomy."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ontogen.edits.concept_graph import ConceptGraph, closure
from ontogen.edits.concept_names import NamedConcepts, UnknownConcept, preferred_labels
from ontogen.edits.model import (
    METHOD,
    Add,
    Define,
    Distinct,
    Drop,
    Edits,
    Entry,
    Inapplicable,
    IsA,
    Merge,
    Move,
    PartOf,
    Rename,
    Synonym,
    fold,
)
from ontogen.edits.rekeying import rekeyed
from ontogen.extractors.concepts.model import Concept, Label, concept_key
from ontogen.extractors.taxonomy.model import ConceptLink, Relation, Taxonomy

_HINTS = 50


def apply_to_taxonomy(taxonomy: Taxonomy, edits: Edits, note: Callable[[str], None]) -> Taxonomy:
    todo = [
        entry
        for entry in edits.entries
        if hasattr(entry, "concept") and not isinstance(entry, Distinct)
    ]
    if not todo:
        return taxonomy
    editor = _Editor(taxonomy)
    failures: dict[Entry, Inapplicable] = {}
    while todo:
        for entry in todo:
            failures.pop(entry, None)
            try:
                if remark := editor.apply(entry):
                    note(f"{edits.cite(entry)}: {remark}.")
            except Inapplicable as cause:
                failures[entry] = cause
        # A later entry may add the missing concept or open the cycle. A second try of a drop or
        # rename could hit a new concept of the old name, and one of an overruled entry would win.
        again = [
            entry
            for entry in todo
            if entry in failures
            and not isinstance(entry, Drop | Rename)
            and edits.decision_on(entry) is entry
        ]
        todo = again if len(again) < len(todo) else []
    labels = [concept.label.text for concept in editor.concepts.by_handle.values()]
    for number, (entry, failure) in enumerate(sorted(failures.items(), key=lambda f: f[0].line)):
        hint = _hint(failure, labels) if number < _HINTS else ""
        note(f"{edits.cite(entry)} does not apply: {failure}.{hint}")
    return editor.result()


def dismissed_pairs(
    taxonomy: Taxonomy, edits: Edits, note: Callable[[str], None]
) -> set[frozenset[str]]:
    """The keys of the concepts that are said to be distinct."""
    if not edits.of(Distinct):
        return set()
    concepts, pairs = NamedConcepts(taxonomy.lexicon.concepts), set()
    for entry in edits.of(Distinct):
        try:
            pair = frozenset(map(concepts.find, (entry.concept, entry.other)))
        except Inapplicable as cause:
            note(f"{edits.cite(entry)} does not apply: {cause}.")
            continue
        if len(pair) == 1:
            note(f"{edits.cite(entry)} does not apply: the two are names of one concept.")
        pairs.add(pair)
    return pairs


def _hint(failure: Inapplicable, labels: list[str]) -> str:
    from rapidfuzz import fuzz, process

    if not isinstance(failure, UnknownConcept):
        return ""
    near = process.extractOne(
        failure.name, labels, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=80
    )
    return f" Did you mean “{near[0]}”?" if near else ""


class _Editor:
    def __init__(self, taxonomy: Taxonomy) -> None:
        self._taxonomy = taxonomy
        self.concepts = NamedConcepts(taxonomy.lexicon.concepts)
        relations: tuple[Relation, ...] = ("is-a", "part-of", "suggested")
        self._graphs = {
            relation: ConceptGraph(link for link in taxonomy.links if link.relation == relation)
            for relation in relations
        }
        self._is_a, self._part_of, self._suggested = self._graphs.values()
        self._merged_into: dict[str, str] = {}
        self._named: set[str] = set()

    def apply(self, entry: Entry) -> str | None:
        """Change nothing if the entry does not apply. Return a remark for the user, if any."""
        match entry:
            case Add():
                self._add(entry)
            case Drop():
                self._drop(self.concepts.find(entry.concept, preferred_only=True))
            case Merge():
                self._merge(self._find(entry.concept), self._find(entry.into))
            case Rename():
                return self._rename(entry)
            case Define():
                handle = self._find(entry.concept)
                self._change(handle, definition=entry.definition)
            case Synonym():
                self._synonym(entry)
            case Move():
                self._move(entry)
            case IsA():
                return self._decide(entry, entry.parent, "is-a")
            case PartOf():
                return self._decide(entry, entry.whole, "part-of")
        return None

    def _find(self, name: str) -> str:
        handle = self.concepts.find(name)
        self._named.add(handle)
        return handle

    def _change(
        self,
        handle: str,
        also: Iterable[Label] = (),
        former: tuple[str, ...] = (),
        **fields: object,
    ) -> None:
        concept = replace(self.concepts[handle], **fields)  # type: ignore[arg-type]
        others = {*concept.alternatives, *also} - {*preferred_labels(concept)}
        self.concepts.put(handle, replace(concept, alternatives=tuple(sorted(others))), former)

    def _add(self, entry: Add) -> None:
        if holders := self.concepts.holders(entry.concept):
            self._named.update(holders)
            return
        label = Label(entry.concept, entry.language or self.concepts.main_language)
        handle = f" {len(self._named)}"
        self.concepts.put(handle, Concept(concept_key(label), label))
        self._named.add(handle)

    def _drop(self, handle: str) -> None:
        self.concepts.remove(handle)
        self._part_of.detach(handle)
        self._suggested.detach(handle)
        self._bridge(*self._is_a.detach(handle))

    def _bridge(self, above: list[ConceptLink], below: list[ConceptLink]) -> None:
        """Children of a concept that is gone are still kinds of its parents."""
        for lower in below:
            for upper in above:
                confidence = min(lower.confidence, upper.confidence)
                evidence = "an edit removed the concept between them"
                self._is_a.offer(
                    ConceptLink(lower.child, upper.parent, "is-a", METHOD, confidence, evidence)
                )

    def _merge(self, source: str, target: str) -> None:
        if source == target:
            raise Inapplicable("the two are one concept already")
        gone, kept = self.concepts[source], self.concepts[target]
        foreign = [one for one in preferred_labels(gone) if one.language != kept.label.language]
        self._change(
            target,
            [*preferred_labels(gone), *gone.alternatives],
            self.concepts.remove(source),
            translation=kept.translation or next(iter(foreign), None),
            definition=kept.definition or gone.definition,
            in_glossary=kept.in_glossary or gone.in_glossary,
        )
        self._merged_into[source] = target
        for graph in self._graphs.values():
            above, below = graph.detach(source)
            if graph is self._is_a:
                self._bridge(above, [one for one in below if graph.reaches(target, one.child)])
            for link in above:
                graph.offer(replace(link, child=target))
            for link in below:
                graph.offer(replace(link, parent=target))

    def _rename(self, entry: Rename) -> str | None:
        handle = self._find(entry.concept)
        concept = self.concepts[handle]
        called = [one for one in preferred_labels(concept) if fold(one.text) == fold(entry.concept)]
        label = Label(entry.to, entry.language or [*called, concept.label][0].language)
        rivals = [
            other
            for other in self.concepts.holders(entry.to)
            if other != handle
            and (
                concept_key(label) == self.concepts[other].key
                or any(
                    (fold(one.text), one.language) == (fold(label.text), label.language)
                    for one in preferred_labels(self.concepts[other])
                )
            )
        ]
        for rival in dict.fromkeys(rivals):
            self._merge(rival, handle)
        old = preferred_labels(self.concepts[handle])
        former = tuple(one.text for one in old)
        if label.language == concept.label.language:
            self._change(handle, old, former, label=label, key=concept_key(label))
        else:
            self._change(handle, old, former, translation=label)
        return f"a concept “{entry.to}” exists, so the two are merged" if rivals else None

    def _synonym(self, entry: Synonym) -> None:
        handle = self._find(entry.concept)
        concept = self.concepts[handle]
        if entry.decision == "accept":
            self._change(handle, [Label(entry.label, entry.language or concept.label.language)])
            return
        kept = tuple(
            label
            for label in concept.alternatives
            if label.text != entry.label or entry.language not in (None, label.language)
        )
        if kept == concept.alternatives:
            raise Inapplicable(f"“{entry.label}” is no alternative label of it")
        self._change(handle, alternatives=kept)

    def _move(self, entry: Move) -> None:
        child = self._find(entry.concept)
        links = [self._link(entry, child, self._find(name), "is-a") for name in entry.parents]
        for graph in (self._is_a, self._suggested):
            for link in graph.above(child):
                graph.remove(child, link.parent)
        for link in links:
            self._is_a.put(link)

    def _decide(self, entry: IsA | PartOf, upper: str, relation: Relation) -> str | None:
        child, parent = self._find(entry.concept), self._find(upper)
        graph = self._graphs[relation]
        if entry.decision == "accept":
            graph.put(self._link(entry, child, parent, relation))
            return None
        suggested = relation == "is-a" and self._suggested.remove(child, parent)
        removed = graph.remove(child, parent) or suggested
        through = [link.parent for link in graph.above(child) if graph.reaches(link.parent, parent)]
        if through:
            return f"the link still holds through “{self.concepts[through[0]].label.text}”"
        return None if removed else "the build no longer finds this link"

    def _link(self, entry: Entry, child: str, parent: str, relation: Relation) -> ConceptLink:
        if self._graphs[relation].reaches(parent, child):
            lower, upper = (self.concepts[handle].label.text for handle in (parent, child))
            raise Inapplicable(f"it would make a cycle, since “{lower}” is at or under “{upper}”")
        return ConceptLink(child, parent, relation, METHOD, 1.0, entry.evidence)

    def _survivor(self, handle: str) -> str:
        while handle in self._merged_into:
            handle = self._merged_into[handle]
        return handle

    def _tidy_links(self) -> None:
        """Remove the links and suggestions that the edits have made redundant or absurd."""
        for handle in sorted(self._named):
            for link in self._is_a.above(handle):
                others = [one.parent for one in self._is_a.above(handle) if one is not link]
                if link.method != METHOD and link.parent in closure(others, [self._is_a]):
                    self._is_a.remove(handle, link.parent)
        for link in list(self._suggested):
            child, parent = link.child, link.parent
            if self._is_a.reaches(child, parent) or self._is_a.reaches(parent, child):
                self._suggested.remove(child, parent)

    def _new_keys(self) -> dict[str, str]:
        """The key of each handle that stays. An ancestor that nothing needs any more goes."""
        lexicon = self._taxonomy.lexicon
        only_ancestors = {link.parent for link in self._taxonomy.links}
        only_ancestors -= {reference.key for found in lexicon.references for reference in found}
        only_ancestors -= {*lexicon.signal_concepts.values(), *self._named}
        present = self.concepts.by_handle
        wanted = (
            h for h, concept in present.items() if concept.in_glossary or h not in only_ancestors
        )
        needed = closure(wanted, self._graphs.values())
        keys: dict[str, str] = {}
        taken = {handle for handle in needed if present[handle].key == handle}
        for handle in filter(needed.__contains__, present):
            key = present[handle].key
            while key != handle and key in taken:
                key += "_"
            taken.add(key)
            keys[handle] = key
        return keys

    def result(self) -> Taxonomy:
        self._tidy_links()
        keys = self._new_keys()
        concepts = {key: replace(self.concepts[handle], key=key) for handle, key in keys.items()}
        keys |= {
            old: keys[new] for old in self._merged_into if (new := self._survivor(old)) in keys
        }
        links = (link for graph in self._graphs.values() for link in graph)
        return rekeyed(self._taxonomy, concepts, links, keys)
