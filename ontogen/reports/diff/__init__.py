"""Compares two versions of a specification in an engineer's terms."""

from collections.abc import Iterator
from typing import get_args

from ontogen.ordering import natural_order
from ontogen.rdf.store import Store
from ontogen.reports.diff.details import set_details, wording_details
from ontogen.reports.diff.impact import associated_components, neighbours
from ontogen.reports.diff.matching import match
from ontogen.reports.diff.model import Change, Detail, Difference, Impact, ImpactKind, Kind
from ontogen.reports.diff.versions import Item, Version
from ontogen.reports.statements import statements

_MEANING_CHANGED = ("added", "removed", "reworded")


def compare(old: Store, new: Store) -> Difference:
    return _Comparison(Version(old), Version(new)).difference()


class _Comparison:
    def __init__(self, old: Version, new: Version) -> None:
        self._old, self._new = old, new
        self._successors = match(old.items.values(), new.items.values())

    def difference(self) -> Difference:
        kept = set(self._successors.values())
        pairs: list[tuple[Item | None, Item | None]] = [
            *((before, self._successors.get(before)) for before in self._old.items.values()),
            *((None, after) for after in self._new.items.values() if after not in kept),
        ]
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
        )

    def _change(self, before: Item | None, after: Item | None) -> Change | None:
        details: tuple[Detail, ...] = ()
        kind: Kind = "added" if after else "removed"
        if before and after:
            details = tuple(self._details(before, after))
            if before.text != after.text:
                kind = "reworded"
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

    def _details(self, before: Item, after: Item) -> Iterator[Detail]:
        old, new = self._old, self._new
        if before.text != after.text:
            yield from wording_details(old.resource(before), new.resource(after))
        yield from set_details("quality", old.qualities[before.iri], new.qualities[after.iri])
        were, are = old.attributes.get(before.iri, {}), new.attributes.get(after.iri, {})
        for name in sorted(were.keys() | are.keys()):
            yield from set_details(f"attribute “{name}”", were.get(name, ()), are.get(name, ()))
        targets = (old.items[iri] for iri in old.links[before.iri] if iri in old.items)
        yield from set_details(
            "link",
            [self._successors.get(target, target).identifier for target in targets],
            [new.items[iri].identifier for iri in new.links[after.iri] if iri in new.items],
        )

    def _impacts(
        self, before: Item | None, after: Item | None, cause: str, changed: set[Item | None]
    ) -> Iterator[Impact]:
        """Both versions count: what was linked to the old wording is affected too."""
        ends = [(v, v.resource(i)) for v, i in ((self._new, after), (self._old, before)) if i]
        named = [{c.key for p in statements(r) for c in p.all("references")} for _, r in ends]
        touched = named[0] ^ named[1] if before and after else named[0]
        reasons: dict[Item, str] = {}
        components: dict[str, str] = {}
        for version, requirement in ends:
            for other, reason in neighbours(requirement, touched):
                found = version.items[other.iri]
                current = found if version is self._new else self._successors.get(found)
                if current and current not in changed:
                    reasons.setdefault(current, reason)
            components = dict(associated_components(requirement)) | components
        for item, reason in reasons.items():
            kind: ImpactKind = "customer requirement" if item.side == "customer" else "requirement"
            yield Impact(kind, item.identifier, cause, reason, item.text)
        yield from (Impact("component", name, cause, why) for name, why in components.items())


def _impact_order(impact: Impact) -> tuple[object, ...]:
    rank = get_args(ImpactKind).index(impact.kind)
    return rank, natural_order(impact.name), natural_order(impact.cause)
