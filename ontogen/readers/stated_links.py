"""Finds what each link names, across all documents. A link is never resolved by a guess."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from string import digits

from ontogen.options import Side
from ontogen.readers.link_cells import PATH, links_in
from ontogen.readers.model import Document, Item, Link, Reason
from ontogen.readers.names import names_test, normal, role_of
from ontogen.records import StatedLink

_TO_CUSTOMER = re.compile(r"customer|kunde|stakeholder|lastenheft|\blh\b")
_WITHIN_MODULE = re.compile(r"parent|child|relate|depend|block|eltern|uebergeordnet|verweis|prueft")
_GONE = (Reason.DELETED, Reason.REJECTED, Reason.STRUCK, Reason.HIDDEN)
_SAMPLE = 100
_MOST_NAMESAKES = 50


@dataclass(frozen=True, slots=True)
class _Place:
    item: Item
    side: Side
    document: Document


def _module(place: _Place) -> str:
    return normal(place.item.module or PurePath(place.document.name).stem)


def _number(identifier: str) -> str:
    return identifier[len(identifier.rstrip(digits)) :].lstrip("0")


class _Index:
    def __init__(self, places: Sequence[_Place], keys: dict[Item, str]) -> None:
        self.by_uid = {place.item.uid: place for place in places if place.item.uid}
        self.by_uid |= {p.item.uid: p for p in places if p.item.uid and p.item in keys}
        self.by_name: dict[str, list[_Place]] = defaultdict(list)
        self.by_number: dict[tuple[str, str], list[_Place]] = defaultdict(list)
        self.ambiguous: set[str] = set()
        for place in places:
            if place.item in keys or place.item.left_out is Reason.TEST:
                names = (place.item.identifier, *place.item.aliases)
                for name in {name.casefold() for name in names if name}:
                    self.by_name[name].append(place)
        if any(link.name.startswith("/") for place in places for link in place.item.links):
            for name, named in self.by_name.items():
                for place in named:
                    self.by_number[_module(place), _number(name)].append(place)

    def _named(self, name: str) -> list[_Place]:
        """A DOORS path ends in an identifier, or in an object's number within its module."""
        found = self.by_name.get(name.casefold())
        if not found and (path := PATH.fullmatch(name[:300])):
            last = path["name"].casefold()
            in_module = list(dict.fromkeys(self.by_number[normal(path["module"]), _number(last)]))
            if last.isdecimal():
                return in_module
            found = self.by_name.get(last, [])[:_MOST_NAMESAKES]
            return [place for place in found if place in in_module] or found
        return (found or [])[:_MOST_NAMESAKES]

    def find(self, link: Link, origin: _Place) -> _Place | None:
        if link.uid:
            return self.by_uid.get(link.uid)
        kind = normal(link.kind)
        found = [p for p in self._named(link.name) if p != origin]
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
    if not any(
        d.loose_links or any(i.links or i.attributes for i in d.items) for _, d in documents
    ):
        return []
    places = [_Place(item, side, d) for side, d in documents for item in d.items]
    index = _Index(places, keys)
    lost = Counter[str]()
    for _, document in documents:
        _find_link_columns(document, index)
        for uid, link in document.loose_links:
            if source := index.by_uid.get(uid):
                source.item.links.append(link)
            lost[document.name] += not source
    headings = {
        (p.document, p.item.identifier) for p in places if p.item.left_out is Reason.HEADING
    }
    stated = []
    for place in places:
        origin = place
        if place.item.links and place.item.left_out in (Reason.TABLE, Reason.NO_TEXT):
            # A row of a trace matrix speaks for the requirement that it names.
            named = index.by_name.get(place.item.identifier.casefold(), [])[:_MOST_NAMESAKES]
            named = [p for p in named if p.side == place.side] or named
            origin = named[0] if len(named) == 1 and not place.item.uid else place
        for link in place.item.links if origin.item.left_out is not Reason.WHERE else ():
            other = index.find(link, origin)
            # Polarion states the heading above an item as its parent, which the section shows.
            if (
                not other
                and "parent" in link.kind.lower()
                and (place.document, link.name) in headings
            ):
                continue
            found = _stated(link, origin.item, other.item if other else None, keys)
            if found and origin.item.left_out not in _GONE:
                stated.append(found)
            else:
                lost[place.document.name] += 1
    notes += [
        f"{name}: links of deleted items, or with no requirement at either end, were left out "
        f"({count:,})."
        for name, count in lost.items()
        if count
    ]
    if index.ambiguous:
        names = ", ".join(sorted(index.ambiguous)[:8])
        notes.append(
            f"Links stay unresolved where several requirements have their target's name: {names}."
        )
    return list(dict.fromkeys(stated))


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
