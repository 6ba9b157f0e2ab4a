"""One build as the reviewer's decisions leave it, with no rebuild."""

import secrets
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ontogen.edits.decisions import Decisions, Made
from ontogen.edits.model import Edits, Quality
from ontogen.edits.waivers import Waivers
from ontogen.rdf.resource import Resource, term
from ontogen.reports.check import Finding
from ontogen.reports.coverage import Coverage, Link, coverage
from ontogen.reports.review import LinkReview, Round
from ontogen.web.explorer.catalogue import Catalogue

_PAIRS_IN_A_ROUND = 10
_ROUNDS_KEPT = 50


class Review:
    """`key` goes into each form. No other site can read it, so none can post a decision.

    It changes with the build, so that nobody decides on a wording that they have not seen.
    """

    def __init__(self, catalogue: Catalogue, path: Path | None) -> None:
        self.path, self.key, self.lock = path, secrets.token_urlsafe(), threading.RLock()
        self._catalogue = catalogue
        self._standing: Standing | None = None
        self._rounds: dict[str, Round] = {}

    @cached_property
    def decisions(self) -> Decisions:
        return Decisions(self._catalogue.store, self.path)

    def standing(self) -> "Standing":
        with self.lock:
            edits = self.decisions.edits
            if not self._standing or self._standing.edits is not edits:
                self._standing = Standing(self._catalogue, self.decisions, edits)
            return self._standing

    def round(self, name: str) -> tuple[str, Round]:
        """A round stays as it is while the reviewer works through it. An unknown one is new."""
        # The first round compares all texts, and other pages need not wait for that.
        self._links.ranking()
        with self.lock:
            if name not in self._rounds:
                name = secrets.token_hex(4)
                self._rounds = dict(list(self._rounds.items())[-_ROUNDS_KEPT:])
                self._rounds[name] = self._links.next(self.decisions.edits, _PAIRS_IN_A_ROUND)
            return name, self._rounds[name]

    @cached_property
    def _links(self) -> LinkReview:
        return LinkReview(self._catalogue.store)


@dataclass(frozen=True)
class Standing:
    """What follows from one state of the edits file."""

    catalogue: Catalogue
    decisions: Decisions
    edits: Edits

    @cached_property
    def coverage(self) -> Coverage | None:
        return coverage(self.catalogue.store, self.edits) if self.catalogue.has_customer else None

    @cached_property
    def state_counts(self) -> Counter[str]:
        """The customer requirements in each state, and the orphaned design requirements."""
        if not self.coverage:
            return Counter()
        orphans = (state for state in self.coverage.designs.values() if state == "orphaned")
        return Counter([*self.coverage.customers.values(), *orphans])

    def links_of(self, requirement: str) -> list[Link]:
        """Rejected ones too, in an order that no decision changes, so that no row moves."""
        scores = self.catalogue.link_scores

        def order(link: Link) -> tuple[object, ...]:
            pair = link.customer.iri, link.design.iri
            return pair not in scores, -scores.get(pair, 0), *map(self.catalogue.place, pair)

        return sorted(self._links.get(requirement, ()), key=order)

    def link(self, customer: str, design: str) -> Link | None:
        return next((x for x in self._links.get(customer, ()) if x.design.iri == design), None)

    def awaits_decision(self, requirement: str) -> bool:
        return any(x.status in ("proposed", "suspect") for x in self._links.get(requirement, ()))

    def made_on(self, *iris: str) -> list[Made]:
        """The decisions that name all of these requirements or concepts."""
        return [made for made in self._made.get(iris[0], ()) if {*iris} <= {*made.iris}]

    def undecided(self, suggestions: Sequence[str]) -> list[str]:
        """Those of the suggested parents, synonyms or labels that no decision has settled."""
        if not self.decisions.made():
            return list(suggestions)
        return [iri for iri in suggestions if not self._settles(self.catalogue.resource(iri))]

    def qualities(self, requirement: Resource) -> list[Resource]:
        built: list[Resource] = requirement.all("hasQuality")
        if requirement.iri not in self._relabelled:
            return built
        names = self.decisions.qualities(requirement.iri, [quality.key for quality in built])
        return [Resource(requirement.store, term(f"iso:{name}")) for name in sorted(names)]

    def with_quality(self, quality: Resource) -> frozenset[str]:
        resource = self.catalogue.resource
        having = {iri for iri in self._relabelled if quality in self.qualities(resource(iri))}
        return self.catalogue.having("hasQuality", quality.iri) - self._relabelled | having

    def waiver(self, finding: Finding) -> Made | None:
        waiver = self._waivers.covering(finding.rule, finding.iris, finding.term)
        return self.decisions.on(waiver) if waiver else None

    def unwaived(self, findings: Iterable[Finding]) -> list[Finding]:
        return [finding for finding in findings if not self.waiver(finding)]

    def _settles(self, suggestion: Resource) -> bool:
        if suggestion.is_a("QualityLabel"):
            quality = suggestion.one("quality")
            [requirement] = suggestion.inverse("hasQualityLabel")
            return any(
                isinstance(made.entry, Quality) and made.entry.quality == quality.key
                for made in self.made_on(requirement.iri)
                if not made.doubt
            )
        ends = [end.iri for name in ("child", "parent", "synonym") for end in suggestion.all(name)]
        return not ends or bool(self.made_on(*ends))

    @cached_property
    def _links(self) -> dict[str, list[Link]]:
        by_end = defaultdict(list)
        for link in (*self.coverage.links, *self.coverage.rejected) if self.coverage else ():
            by_end[link.customer.iri].append(link)
            by_end[link.design.iri].append(link)
        return by_end

    @cached_property
    def _made(self) -> dict[str, list[Made]]:
        by_name = defaultdict(list)
        for made in self.decisions.made():
            for iri in dict.fromkeys(made.iris):
                by_name[iri].append(made)
        return by_name

    @cached_property
    def _relabelled(self) -> frozenset[str]:
        decided = (made for made in self.decisions.made() if isinstance(made.entry, Quality))
        return frozenset(iri for made in decided for iri in made.iris)

    @cached_property
    def _waivers(self) -> Waivers:
        return Waivers(self.catalogue.store, self.edits)
