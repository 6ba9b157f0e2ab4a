"""The pairs that a reviewer should look at next, learnt from the decisions so far."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from ontogen.cache import Cache
from ontogen.edits.built import built_from
from ontogen.edits.built_concepts import concepts_in, related_by
from ontogen.edits.links import verdicts
from ontogen.edits.model import Edits
from ontogen.edits.model import Link as LinkEntry
from ontogen.errors import InputError
from ontogen.extractors.links.ranking import Ranking
from ontogen.extractors.links.stated import stated_links
from ontogen.language.encoder import Encoders
from ontogen.rdf.store import Store
from ontogen.rdf.vocabulary import REQ
from ontogen.reports.check.limits import Limits
from ontogen.reports.coverage import Link, end_of
from ontogen.reports.matrix import coverage_of_both_sides, matrix_of, with_broken_limits
from ontogen.tables import Table
from ontogen.workers import available_cores

# A review stops paying when one in twenty was a link of late, and no more are expected next.
_LATELY, _WORTHWHILE = 40, 0.05


@dataclass(frozen=True)
class Round:
    """`links` are the suspect ones, then the likeliest. `table` has them in the matrix's columns.

    `done` says that further review is unlikely to pay, and `advice` says why or why not.
    """

    links: list[Link]
    table: Table
    advice: str
    done: bool


class LinkReview:
    """Keep one for as long as the store is open: only its first round compares the texts."""

    def __init__(self, store: Store, *, cache: bool = True) -> None:
        self._store, self._built = store, built_from(store)
        self._stated, self._tests = stated_links(self._built.specification)
        self._is_cached = cache
        self._limits = Limits(store)
        self._ranking: Ranking | None = None
        self._preparing = threading.Lock()

    def next(self, edits: Edits | None, count: int) -> Round:
        if count < 0:
            raise InputError("The number of pairs to review cannot be negative.")
        found = coverage_of_both_sides(self._store, edits)
        standing = self._built.locator.standing(self._built.in_force(edits).of(LinkEntry))
        decided = verdicts(standing)
        known = {(link.customer, link.design): True for link in self._stated} | decided
        suspect = {
            pair: link
            for link in found.links
            if link.status == "suspect"
            and (pair := (link.customer.iri, link.design.iri)) not in decided
        }
        requirements = self._built.requirements
        likely = [
            Link(
                end_of(requirements[link.customer]),
                end_of(requirements[link.design]),
                "proposed",
                round(link.score, 2),
                link.reasons,
            )
            for link in self.ranking().undecided(known, max(count, _LATELY) + len(suspect))
            if (link.customer, link.design) not in suspect
        ]
        links = with_broken_limits([*suspect.values(), *likely][:count], self._limits)
        advice, done = _advice(list(decided.values())[-_LATELY:], likely[:_LATELY], len(suspect))
        return Round(links, matrix_of(links, found), advice, done)

    def ranking(self) -> Ranking:
        """Call it ahead of time to make the first round as quick as the others."""
        with self._preparing:
            self._ranking = self._ranking or self._compare()
            return self._ranking

    def _compare(self) -> Ranking:
        concepts, of = concepts_in(self._store), related_by(self._store, REQ.concerns)
        concerns = [
            (requirement, concepts.keys() & of.get(iri, ()))
            for iri, requirement in self._built.requirements.items()
            if iri not in self._tests
        ]
        if len({requirement.side for requirement, _ in concerns}) < 2:
            raise InputError("There is nothing to review: one side is empty, or holds only tests.")
        cache = self._store.cache_for("review") if self._is_cached else Cache()
        parents = related_by(self._store, REQ.subconceptOf)
        ranking = Ranking(concerns, concepts, parents, Encoders(available_cores(), cache))
        ranking.evidence.prepare_for_decisions()
        cache.save()
        return ranking


def _advice(lately: Sequence[bool], coming: Sequence[Link], suspect: int) -> tuple[str, bool]:
    if suspect:
        return f"Suspect links to confirm or reject: {suspect:,}. They come first.", False
    if not coming:
        return "Every pair has been decided.", True
    expected = sum(link.score or 0 for link in coming)
    facts = f"Expect about {expected:.0f} of the next {len(coming)} pairs to be links."
    if lately:
        facts = f"You accepted {sum(lately)} of the last {len(lately)}. {facts}"
    done = len(lately) == _LATELY and max(sum(lately), expected) <= _WORTHWHILE * _LATELY
    verdict = " Further review is unlikely to pay; search by hand for what is still uncovered."
    return facts + verdict * done, done
