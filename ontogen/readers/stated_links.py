"""Finds what each link names, across all documents. A link is never resolved by a guess."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ontogen.options import Side
from ontogen.readers.link_cells import links_in
from ontogen.readers.model import Document, Item, Link, Reason
from ontogen.readers.names import names_test, normal, role_of
from ontogen.records import StatedLink

_TO_CUSTOMER = re.compile(r"customer|kunde|stakeholder|lastenheft|\blh\b")
_WITHIN_MODULE = re.compile(r"parent|child|relate|depend|block|eltern|uebergeordnet|verweis|prueft")
_GONE = (Reason.DELETED, Reason.REJECTED, Reason.STRUCK, Reason.HIDDEN, Reason.WHERE)
_SAMPLE = 100


@dataclass(frozen=True, slots=True)
class _Place:
    item: Item
    side: Side
    document: Document


class _Index:
    def __init__(self, places: Sequence[_Place], keys: dict[Item, str]) -> None:
        self.by_uid = {place.item.uid: place for place in places if place.item.uid}
        self.by_uid |= {p.item.uid: p for p in places if p.item.uid and p.item in keys}
        self.by_name: dict[str, list[_Place]] = defaultdict(list)
        self.ambiguous: set[str] = set()
        for place in places:
            if place.item in keys or place.item.left_out is Reason.TEST:
                names = (place.item.identifier, *place.item.aliases)
                for name in {name.casefold() for name in names if name}:
                    self.by_name[name].append(place)

    def find(self, link: Link, origin: _Place) -> _Place | None:
        if link.uid:
            return self.by_uid.get(link.uid)
        kind = normal(link.kind)
        found = [p for p in self.by_name.get(link.name.casefold(), ())[:50] if p != origin]
        near = [
            p
            for p in found
            if p.document is origin.document and p.item.module == origin.item.module
        ]
        across = [place for place in found if place.side != origin.side]
        # Bare numbers repeat in every module, so the link's kind has to say which one is meant.
        is_number = link.name.replace(".", "").isdigit()
        if _WITHIN_MODULE.search(kind):
            found = (near if len(found) > 1 and not across else found) or found
        elif across:
            found = across
        elif is_number and (_TO_CUSTOMER.search(kind) or names_test(kind)):
            found = [place for place in found if place not in near]
        else:
            found = near or found
        if names_test(kind) and is_number and origin.item.left_out is not Reason.TEST:
            found = [place for place in found if place.item.left_out is Reason.TEST]
        if len(found) > 1:
            self.ambiguous.add(link.name)
        return found[0] if len(found) == 1 else None


def _find_link_columns(document: Document, index: _Index) -> None:
    """A column of any name holds links if most of its cells name other requirements."""
    verdicts = defaultdict[str, list[bool]](list)
    for item in document.items:
        for name, value in item.attributes:
            if len(verdicts[name]) < _SAMPLE and role_of(name) is None:
                links, complete = links_in(name, value[:500])
                verdicts[name].append(
                    complete
                    and any(
                        place.item is not item and link.name[0].isalpha()
                        for link in links
                        for place in index.by_name.get(link.name.casefold(), ())[:2]
                    )
                    and value != item.identifier
                )
    if columns := {name for name, named in verdicts.items() if sum(named) > len(named) / 2}:
        for item in document.items:
            for name, value in item.attributes:
                item.links += links_in(name, value)[0] if name in columns else []


def resolve_links(
    documents: Sequence[tuple[Side, Document]], keys: dict[Item, str], notes: list[str]
) -> list[StatedLink]:
    if not any(item.links or item.attributes for _, d in documents for item in d.items):
        return []
    places = [_Place(item, side, d) for side, d in documents for item in d.items]
    index = _Index(places, keys)
    for _, document in documents:
        _find_link_columns(document, index)
        lost = 0
        for uid, link in document.loose_links:
            if source := index.by_uid.get(uid):
                source.item.links.append(link)
            lost += not source
        if lost:
            notes.append(f"{document.name}: links between missing objects were left out ({lost}).")
    stated = []
    for place in places:
        origin = place
        if place.item.links and place.item.left_out in (Reason.TABLE, Reason.NO_TEXT):
            # A row of a trace matrix speaks for the requirement that it names.
            named = index.by_name.get(place.item.identifier.casefold(), [])[:50]
            named = [p for p in named if p.side == place.side] or named
            origin = named[0] if len(named) == 1 and not place.item.uid else place
        if origin.item.left_out not in _GONE:
            for link in place.item.links:
                other = index.find(link, origin)
                stated.append(_stated(link, origin.item, other.item if other else None, keys))
    if index.ambiguous:
        names = ", ".join(sorted(index.ambiguous)[:8])
        notes.append(
            f"Links stay unresolved where several requirements have their target's name: {names}."
        )
    return list(dict.fromkeys(filter(None, stated)))


def _stated(link: Link, here: Item, there: Item | None, keys: dict[Item, str]) -> StatedLink | None:
    ends = (here.left_out, there.left_out if there else None)
    verifies = names_test(link.kind) or Reason.TEST in ends
    if there and there in keys and (link.incoming or here not in keys) and here.identifier:
        incoming = not link.incoming
        return StatedLink(
            keys[there], keys.get(here), here.identifier, link.kind, verifies, incoming
        )
    if here not in keys:
        return None
    name = (there.identifier if there else "") or link.name
    target = keys.get(there) if there else None
    return StatedLink(keys[here], target, name, link.kind, verifies, link.incoming)
