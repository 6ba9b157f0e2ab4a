"""Compares two versions of a specification in an engineer's terms."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from ontogen.ordering import natural_order
from ontogen.rdf.store import Store
from ontogen.reports.diff.details import set_details, wording_details
from ontogen.reports.diff.impact import associated_components, neighbours
from ontogen.reports.diff.matching import match
from ontogen.reports.diff.model import Change, Detail, Difference, Impact, ImpactKind, Kind
from ontogen.reports.diff.pieces import pieces_of
from ontogen.reports.diff.versions import Item, Version, is_bookkeeping

_MEANING_CHANGED = ("added", "removed", "reworded", "split", "merged")


def compare(old: Store, new: Store) -> Difference:
    return _Comparison(Version(old), Version(new)).difference()


class _Comparison:
    def __init__(self, old: Version, new: Version) -> None:
        self._old, self._new = old, new
        self._successors = match(old.items.values(), new.items.values())
        predecessors = {after: before for before, after in self._successors.items()}
        self._splits = pieces_of(old.items.values(), new.items.values(), self._successors)
        spent = {*self._splits, *(piece for found in self._splits.values() for piece in found)}
        self._merges = pieces_of(
            (item for item in new.items.values() if item not in spent),
            (item for item in old.items.values() if item not in spent),
            predecessors,
        )
        self._ignored: Counter[str] = Counter()

    def _pairs(self) -> list[tuple[Item | None, Item | None]]:
        pairs = dict.fromkeys(self._successors.items())
        pairs |= {(old, new): None for old, found in self._splits.items() for new in found}
        pairs |= {(old, new): None for new, found in self._merges.items() for old in found}
        paired_old, paired_new = {old for old, _ in pairs}, {new for _, new in pairs}
        return [
            *pairs,
            *((before, None) for before in self._old.items.values() if before not in paired_old),
            *((None, after) for after in self._new.items.values() if after not in paired_new),
        ]

    def difference(self) -> Difference:
        pairs = self._pairs()
        changes = {pair: change for pair in pairs if (change := self._change(*pair))}
        causes = {
            pair: change for pair, change in changes.items() if change.kind in _MEANING_CHANGED
        }
        changed = {after for _, after in causes}
        impacts = [
            impact
            for pair, change in causes.items()
            for impact in self._impacts(*pair, change.identifier, changed)
        ]
        before, after = self._old.concepts(), self._new.concepts()
        return Difference(
            tuple(sorted(changes.values(), key=lambda c: (c.side, natural_order(c.identifier)))),
            tuple(
                sorted(self._new.store.label(after[key]) for key in after.keys() - before.keys())
            ),
            tuple(
                sorted(self._old.store.label(before[key]) for key in before.keys() - after.keys())
            ),
            tuple(sorted(impacts, key=_impact_order)),
            dict(sorted(self._ignored.items())),
        )

    def _change(self, before: Item | None, after: Item | None) -> Change | None:
        details: tuple[Detail, ...] = ()
        kind: Kind = "added" if after else "removed"
        if before and after:
            moves = tuple(self._moves(before, after))
            details = (*self._meaning(before, after), *moves, *self._details(before, after))
            if before in self._splits:
                kind = "split"
            elif after in self._merges:
                kind = "merged"
            elif before.text != after.text:
                kind = "reworded"
            elif moves:
                kind = "moved"
            elif before.own_identifier != after.own_identifier:
                kind = "renumbered"
            elif details:
                kind = "reclassified"
            else:
                return None
        item = after or before
        assert item
        place = (self._new if after else self._old).resource(item)
        return Change(
            kind,
            item.identifier,
            before.own_identifier if before else "",
            item.side,
            place.one("document") or "",
            place.one("line"),
            before.text if before else "",
            after.text if after else "",
            details,
        )

    def _meaning(self, before: Item, after: Item) -> Iterator[Detail]:
        """A whole is compared with all its pieces, and the first piece tells the result."""
        olds, news = self._merges.get(after, [before]), self._splits.get(before, [after])
        if before.text != after.text and (before, after) == (olds[0], news[0]):
            old, new = self._old, self._new
            yield from wording_details(old.provisions(olds), new.provisions(news))
            for aspect, link in (("concept", "references"), ("signal", "usesSignal")):
                yield from set_details(aspect, old.names(olds, link), new.names(news, link))

    def _moves(self, before: Item, after: Item) -> Iterator[Detail]:
        """A file or module that is gone while a new one holds its requirements was renamed."""
        old, new = self._old, self._new
        if before.headings != after.headings:
            yield Detail("section", before.section, after.section)
        elif before.section != after.section:
            self._ignored["heading numbers"] += 1
        for aspect, were, are, olds, news in (
            ("document", before.document, after.document, old.documents, new.documents),
            ("module", before.module, after.module, old.modules, new.modules),
        ):
            if were != are and (were in news or are in olds):
                yield Detail(aspect, were, are)
            elif were != are:
                self._ignored[f"{aspect} names"] += 1
        was_below, is_below = old.items.get(before.parent), new.items.get(after.parent)
        if (was_below and self._successors.get(was_below, was_below)) != is_below:
            names = (parent.identifier if parent else "" for parent in (was_below, is_below))
            yield Detail("parent", *names)

    def _details(self, before: Item, after: Item) -> Iterator[Detail]:
        old, new = self._old, self._new
        yield from set_details("quality", old.qualities[before.iri], new.qualities[after.iri])
        were, are = old.attributes.get(before.iri, {}), new.attributes.get(after.iri, {})
        for name in sorted(were.keys() | are.keys()):
            if were.get(name) == are.get(name):
                continue
            if is_bookkeeping(name):
                self._ignored[name] += 1
            else:
                yield from set_details(f"attribute “{name}”", were.get(name, ()), are.get(name, ()))
        yield from self._link_details(before, after)

    def _link_details(self, before: Item, after: Item) -> Iterator[Detail]:
        def were(iris: set[str]) -> set[str]:
            targets = (self._old.items[iri] for iri in iris if iri in self._old.items)
            return {self._successors.get(target, target).identifier for target in targets}

        def are(iris: set[str]) -> set[str]:
            return {self._new.items[iri].identifier for iri in iris if iri in self._new.items}

        firm = were(self._old.links[before.iri]), are(self._new.links[after.iri])
        suspect = were(self._old.suspect_links[before.iri]), are(self._new.suspect_links[after.iri])
        yield from set_details("link", firm[0] | suspect[0], firm[1] | suspect[1])
        for name in sorted(suspect[1] - suspect[0]):
            yield Detail(f"link to {name}", "accepted" if name in firm[0] else "none", "suspect")
        for name in sorted(suspect[0] & firm[1]):
            yield Detail(f"link to {name}", "suspect", "accepted")

    def _impacts(
        self, before: Item | None, after: Item | None, cause: str, changed: set[Item | None]
    ) -> Iterator[Impact]:
        """Both versions count: what was linked to the old wording is affected too."""
        ends = [
            (v, v.resource(i), v.parts(i))
            for v, i in ((self._new, after), (self._old, before))
            if i
        ]
        named = [{c.key for p in parts for c in p.all("references")} for _, _, parts in ends]
        touched = named[0] ^ named[1] if before and after else named[0]
        reasons: dict[Item, str] = {}
        components: dict[str, str] = {}
        for version, requirement, parts in ends:
            for other, reason in neighbours(requirement, parts, touched):
                found = version.items[other.iri]
                current = found if version is self._new else self._successors.get(found)
                if current and current not in changed:
                    reasons.setdefault(current, reason)
            components = dict(associated_components(requirement, parts)) | components
        for item, reason in reasons.items():
            kind: ImpactKind = "customer requirement" if item.side == "customer" else "requirement"
            yield Impact(kind, item.identifier, cause, reason, item.text)
        yield from (Impact("component", name, cause, why) for name, why in components.items())


def _impact_order(impact: Impact) -> tuple[object, ...]:
    rank = get_args(ImpactKind).index(impact.kind)
    return rank, natural_order(impact.name), natural_order(impact.cause)
