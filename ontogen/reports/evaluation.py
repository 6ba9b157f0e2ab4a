"""How well a built taxonomy agrees with a gold one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ontogen.errors import InputError
from ontogen.language.thesauri.vocabulary import VOCABULARY_SUFFIXES
from ontogen.rdf.store import Store
from ontogen.reachability import reachable
from ontogen.readers.glossary import read_glossary
from ontogen.readers.glossary_rows import table_rows
from ontogen.readers.sheets import read_sheets
from ontogen.tables import Table

MOST_ANCESTOR_PAIRS = 2_000_000

_HEADINGS = {
    **dict.fromkeys("child term concept subconcept subclass hyponym narrower".split(), "term"),
    **dict.fromkeys("kind begriff unterbegriff unterklasse".split(), "term"),
    **dict.fromkeys("parent superconcept superclass hypernym broader".split(), "parent"),
    **dict.fromkeys("eltern oberbegriff oberklasse".split(), "parent"),
}
_LABELS = """
    SELECT ?concept ?label {
        VALUES (?property ?rank) { (skos:prefLabel 1) (skos:altLabel 2) }
        ?concept a req:Concept ; ?property ?label
    } ORDER BY ?concept ?rank STR(?label)
"""
_LINKS = "SELECT ?child ?parent { ?child req:subconceptOf ?parent }"
_REFERENCED = (
    "SELECT ?concept { ?concept a req:Concept FILTER EXISTS { [] req:references ?concept } }"
)

Pair = tuple[str, str]


@dataclass(frozen=True)
class Hierarchy:
    """Each concept's labels, the preferred one first, and the (child, parent) links.

    `referenced` are the concepts that requirements name. If there are none, all concepts count.
    """

    labels: Mapping[str, Sequence[str]]
    links: Collection[Pair]
    referenced: Collection[str] = ()

    @cached_property
    def _parents(self) -> dict[str, list[str]]:
        parents = defaultdict(list)
        for child, parent in self.links:
            parents[child].append(parent)
        return dict(parents)

    def above(self, starts: Iterable[str], stop_at: Collection[str] = ()) -> set[str]:
        """The ancestors, climbing no further than the concepts in `stop_at`."""
        lowest = set(starts)
        return reachable(
            lowest,
            lambda key: self._parents.get(key, ()) if key in lowest or key not in stop_at else (),
        )

    def pairs(self, names: Mapping[str, str], direct: bool = False) -> set[Pair]:
        """The (descendant, ancestor) pairs among the concepts that `names` renames."""
        pairs: set[Pair] = set()
        for key, name in names.items():
            ancestors = self.above([key], names if direct else ()) - {key}
            pairs.update((name, names[other]) for other in ancestors if other in names)
            if len(pairs) > MOST_ANCESTOR_PAIRS:
                raise InputError(
                    f"A taxonomy has over {MOST_ANCESTOR_PAIRS:,} pairs of concept and ancestor, "
                    "which is too deep to score."
                )
        return pairs


class Score(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


class Difference(NamedTuple):
    kind: str
    concept: str
    parent: str | None = None


@dataclass(frozen=True)
class TaxonomyEvaluation:
    """In `paper`, precision is the taxonomic overlap and recall is the lexical recall.

    `judged` is the share of gold concepts' links whose parent the gold has too.
    """

    concepts: Score
    direct_links: Score
    ancestor_links: Score
    paper: Score
    judged: float
    differences: tuple[Difference, ...]

    def table(self) -> Table:
        scores = {
            "concepts": self.concepts,
            "direct links": self.direct_links,
            "ancestor links": self.ancestor_links,
            "paper's F": self.paper,
        }
        rows = [(name, *(round(v, 3) for v in (*s, s.f1))) for name, s in scores.items()]
        return Table(["measure", "precision", "recall", "f1"], rows)

    def differences_table(self) -> Table:
        return Table(["difference", "concept", "parent"], self.differences)


def evaluate_taxonomy(store: Store, gold: Path) -> TaxonomyEvaluation:
    """Score a build against a table of children and parents, or a SKOS or OWL file."""
    return compare(_built_hierarchy(store), read_gold(gold))


def read_gold(path: Path) -> Hierarchy:
    labels: dict[str, list[str]] = defaultdict(list)
    links: set[Pair] = set()
    for names, parents in _gold_rows(path):
        for written in (names, *([parent] for parent in parents)):
            labels[_spelling(written[0])] += written
        links.update((_spelling(names[0]), _spelling(parent)) for parent in parents)
    if not links:
        raise InputError(
            f"{path.name} has no is-a links. A table needs the headings “child” and “parent”, "
            "and SKOS or OWL needs skos:broader or rdfs:subClassOf."
        )
    return Hierarchy(dict(labels), links)


def compare(built: Hierarchy, gold: Hierarchy) -> TaxonomyEvaluation:
    """Only the links between concepts that both sides have can be judged right or wrong."""
    claimed = set(built.referenced or built.labels)
    matches = _match(built, claimed | built.above(claimed), gold)
    shared = {key: key for key in matches.values()}
    everything = {key: key for key in gold.labels}
    found, true = built.pairs(matches), gold.pairs(everything)
    found_direct, true_direct = built.pairs(matches, True), gold.pairs(everything, True)
    lexical_recall = _share(len(shared), len(everything))
    judged = [parent in matches for child, parent in built.links if child in matches]

    def differences() -> Iterator[Difference]:
        for kind, pairs in (
            ("wrong link", found_direct - true),
            ("missing link", gold.pairs(shared, True) - found),
        ):
            yield from sorted(
                Difference(kind, gold.labels[a][0], gold.labels[b][0]) for a, b in pairs
            )
        for kind, side, keys in (
            ("missing concept", gold, everything.keys() - shared),
            ("extra concept", built, claimed - matches.keys()),
        ):
            yield from sorted(Difference(kind, side.labels[key][0]) for key in keys)

    return TaxonomyEvaluation(
        concepts=Score(_share(len(claimed & matches.keys()), len(claimed)), lexical_recall),
        direct_links=_score(found_direct, true_direct),
        ancestor_links=_score(found, true),
        paper=Score(_taxonomic_overlap(shared, found, gold.pairs(shared)), lexical_recall),
        judged=_share(sum(judged), len(judged)),
        differences=tuple(differences()),
    )


def _gold_rows(path: Path) -> Iterator[tuple[list[str], list[str]]]:
    """Each term with its synonyms, and its parents. A gold taxonomy is a glossary with parents."""
    if not path.is_file():
        raise InputError(f"The gold taxonomy {path} is no file.")
    if path.suffix.lower() in VOCABULARY_SUFFIXES:
        for entry in read_glossary(path, None):
            terms = filter(None, (entry.label, entry.translation, *entry.synonyms))
            yield [text for text, _ in terms], [text for text, _ in entry.parents]
        return
    tables = [[_as_glossary(row) for row in sheet.rows] for sheet in read_sheets(path)]
    for row in table_rows(tables):
        names = [name.text for name in (*row.names, *row.synonyms)]
        if re.search(r"\w", names[0]):
            yield names, [parent.text for parent in row.parents if re.search(r"\w", parent.text)]


def _as_glossary(row: Sequence[str]) -> list[str]:
    """A header gets the glossary's words. A lone "child" is a term."""
    cells = [cell.strip() for cell in row]
    headings = [_HEADINGS.get(_spelling(cell), cell) for cell in cells]
    return headings if {"term", "parent"} <= set(headings) else cells


def _built_hierarchy(store: Store) -> Hierarchy:
    labels = defaultdict(list)
    for row in store.select(_LABELS):
        labels[row["concept"]].append(row["label"])
    links = {(row["child"], row["parent"]) for row in store.select(_LINKS)}
    referenced = {row["concept"] for row in store.select(_REFERENCED)}
    return Hierarchy(dict(labels), links, referenced & labels.keys())


def _spelling(label: str) -> str:
    return re.sub(r"[\s_./\u2010-\u2015-]+", "", unicodedata.normalize("NFKC", label).casefold())


def _match(built: Hierarchy, counted: set[str], gold: Hierarchy) -> dict[str, str]:
    """Pair the concepts one to one by a common label, trying preferred labels first."""
    matches: dict[str, str] = {}
    free = set(gold.labels)
    for of_gold, of_built in ((1, 1), (1, None), (None, None)):
        owners = defaultdict(list)
        for key in sorted(free):
            for label in gold.labels[key][:of_gold]:
                owners[_spelling(label)].append(key)
        for key in sorted(counted - matches.keys()):
            labels = built.labels.get(key, ())[:of_built]
            partners = (other for label in labels for other in owners.get(_spelling(label), ()))
            if partner := next((other for other in partners if other in free), None):
                matches[key] = partner
                free.remove(partner)
    return matches


def _taxonomic_overlap(shared: Collection[str], found: set[Pair], true: set[Pair]) -> float:
    """Maedche and Staab's overlap of a concept's ancestors and descendants, on shared concepts."""

    def cotopies(pairs: set[Pair]) -> dict[str, set[str]]:
        relatives = {key: {key} for key in shared}
        for lower, upper in pairs:
            relatives[lower].add(upper)
            relatives[upper].add(lower)
        return relatives

    ours, theirs = cotopies(found), cotopies(true)
    return fmean([len(ours[k] & theirs[k]) / len(ours[k] | theirs[k]) for k in shared] or [0])


def _score(found: set[Pair], true: set[Pair]) -> Score:
    right = len(found & true)
    return Score(_share(right, len(found)), _share(right, len(true)))


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 0.0
