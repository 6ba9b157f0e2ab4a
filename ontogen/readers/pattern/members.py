"""Decides, by whole schemes, which identified items are requirements, and reports the pattern."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ontogen.language.sentences import ends_sentence
from ontogen.readers.model import Document, Item, Reason
from ontogen.readers.names import normal
from ontogen.readers.pattern.identifiers import Schemes, skeleton
from ontogen.readers.pattern.prose import CONVENTION
from ontogen.readers.rows import merge
from ontogen.readers.wording import Part, obliges, series_of

_NAMED = 12
IN_PARAGRAPH, IN_HEADING = "in a paragraph", "in a heading"
IN_CARD, IN_ROW = "in a card", "in a table row"
_TESTS = re.compile(
    r"(?:\d+ )*(?:\w+ ){0,2}(?:test ?(?:cases?|scenarios?|faelle|szenarien|szenarios|plan)"
    r"|(?:acceptance |abnahme|system)tests?)(?: (?:and|und|for|fuer) .*)?|(?:\d+ )*tests"
)
_TEST_SERIES = re.compile(r"(?:test(?: ?case|fall)?|tc)\b")
_STORIES = re.compile(
    r"(?:\d+ )*(?:use cases?|scenarios|anwendungsfaelle|szenarien)(?: descriptions?| diagrams?)?"
)
_OPEN_POINTS = re.compile(r"tb[dc]$")
_TRACING = re.compile(r"(?:\d+ )*(?:requirements? )?(?:tracing|traceability(?: matrix)?)")
_OTHER_LISTS = re.compile(
    r"(?:\d+ )*(?:actors|akteure|stakeholders?|milestones|meilensteine|risks|risiken"
    r"|(?:un)?likely changes|business events"
    r"|open (?:issues|questions|points)|offene (?:punkte|fragen))"
)
_UNDECIDED = (Reason.PROSE, Reason.NO_IDENTIFIER, Reason.TABLE, Reason.HEADING, Reason.NO_TEXT)


class Setting(NamedTuple):
    """Where an identifier stands: the `layout`, how it is set off, and the part of the document."""

    layout: str
    form: str
    part: Part | None


def _is_under(item: Item, heading: re.Pattern[str]) -> bool:
    return any(heading.fullmatch(normal(title)) for title in item.section.split(" > "))


def _series(items: Sequence[Item]) -> dict[str, list[Item]]:
    series = defaultdict(list)
    for item in items:
        if not item.left_out:
            # OpenFastTrace's "req~close-door~1" has a name in place of a number.
            series[series_of(item.identifier.lstrip("/[(")).partition("~")[0]].append(item)
    return series


def settle_members(settings: Mapping[Item, Setting], schemes: Schemes) -> None:
    _drop_mentions(settings, schemes)
    series = _series(list(settings))
    if not schemes.asked:
        _drop_other_kinds(series)
        _drop_stray_codes(_series(list(settings)), settings)


def _drop_mentions(settings: Mapping[Item, Setting], schemes: Schemes) -> None:
    """An overview, a matrix or a log names a requirement again, in another layout."""
    places = defaultdict(list)
    for item in settings:
        is_several = len(schemes.mention.findall(item.identifier)) > 1
        if not item.left_out and (is_several or schemes.only_mentions(item.text)):
            item.left_out = Reason.MENTION
        elif not item.left_out:
            places[skeleton(item.identifier)].append(item)

    def weight(item: Item) -> tuple[bool, bool, int]:
        size = len(item.text) + sum(len(value) for _, value in item.attributes)
        return not settings[item].part, obliges(item.text), size

    for items in places.values():
        best = max(items, key=weight) if items[1:] else items[0]
        for item in items:
            if item is not best and item.text == best.text:
                merge(best, item)
                item.left_out = Reason.REPEATED
                continue
            is_elsewhere = settings[item] != settings[best] or not item.text
            is_own = obliges(item.text) and item.text not in best.text and not settings[item].part
            if item is not best and is_elsewhere and not is_own and not item.identifier.isdigit():
                item.left_out = Reason.MENTION


def _drop_other_kinds(series: Mapping[str, Sequence[Item]]) -> None:
    """Beside its requirements a document may list test cases, actors or its sources."""
    reasons = {}
    has_demands = any(
        sum(obliges(item.text) for item in items) * 2 > len(items) >= CONVENTION
        for items in series.values()
    )
    for prefix, items in series.items():
        if _TEST_SERIES.match(normal(prefix)) or all(_is_under(i, _TESTS) for i in items):
            reasons[prefix] = Reason.TEST
        elif all(_is_under(item, _OTHER_LISTS) and not obliges(item.text) for item in items[::2]):
            reasons[prefix] = Reason.OTHER_TYPE
        elif has_demands and all(_is_under(item, _STORIES) for item in items):
            if sum(obliges(item.text) for item in items) * 4 < len(items):
                reasons[prefix] = Reason.OTHER_TYPE
        elif _OPEN_POINTS.match(normal(prefix)):
            reasons[prefix] = Reason.QUESTION
        elif all(item.in_table and _is_under(item, _TRACING) for item in items):
            reasons[prefix] = Reason.MENTION
    if any(len(items) > 2 for prefix, items in series.items() if prefix not in reasons):
        for prefix, reason in reasons.items():
            for item in series[prefix]:
                item.left_out = reason


def _drop_stray_codes(
    series: Mapping[str, Sequence[Item]], settings: Mapping[Item, Setting]
) -> None:
    """Document numbers and product names look like identifiers, but demand nothing."""
    large = [item for items in series.values() if len(items) >= CONVENTION for item in items]
    forms = Counter(settings[item].form for item in large)
    for items in series.values():
        if not large and (items[1:] or settings[items[0]].layout != IN_HEADING):
            continue
        if len(items) >= CONVENTION or any(obliges(i.text) or i.in_table for i in items):
            continue
        form = settings[items[0]].form
        is_alike = forms[form] * 4 > len(large) and (
            len(items) > 1 or len(form) > 1 or _is_padded(items[0])
        )
        if all(settings[i].part or not (is_alike or ends_sentence(i.text)) for i in items):
            for item in items:
                item.left_out = Reason.PROSE
                item.text = f"{item.identifier} {item.text}".strip()


def _is_padded(item: Item) -> bool:
    return bool(re.search(r"\D0\d", item.identifier))


def _named(names: Sequence[str]) -> str:
    more = len(names) - _NAMED
    return ", ".join(names[:_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def describe(document: Document, settings: Mapping[Item, Setting], schemes: Schemes) -> None:
    """Notes on the pattern found, and on identifiers of its schemes that were not read."""
    series = {
        prefix: items
        for prefix, items in _series(list(settings)).items()
        if schemes.asked or (prefix and len(items) > 2)
    }
    read = [item for items in series.values() for item in items]
    if not read:
        return
    layout = Counter(settings[item].layout for item in read).most_common(1)[0][0]
    names = Counter(
        name
        for item in read
        for name in dict.fromkeys([*dict(item.attributes), *(link.kind for link in item.links)])
    )
    fields = [name for name, count in names.items() if count >= max(2, len(read) / 10)]
    examples = [f"{items[0].identifier} ({len(items):,})" for items in series.values()]
    document.pattern = f"{document.name}: identifiers like {_named(examples)}, {layout}"
    document.pattern += f" with {_named(fields)}" if fields else ""
    known = {
        skeleton(name)
        for item in document.items
        if item.left_out not in (*_UNDECIDED, Reason.MENTION)
        for name in (item.identifier, *item.aliases)
    }
    texts = (
        text
        for item in document.items
        if item.left_out not in (Reason.STRUCK, Reason.HIDDEN)
        for text in (item.identifier, item.text, *dict(item.attributes).values())
    )
    codes = [code[0] for text in texts for code in schemes.mention.finditer(text)]
    codes += [link.name.strip("/[]") for item in document.items for link in item.links]
    unread = {
        skeleton(code): code
        for code in codes
        if series_of(code) in series and skeleton(code) not in known
    }
    if unread:
        document.notes.append(
            f"{document.name} names identifiers that were not read as requirements: "
            f"{_named(list(unread.values()))}. See `ontogen read --skipped`."
        )
