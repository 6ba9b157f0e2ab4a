"""Keeps a lead-in and its list together."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ontogen.readers.model import Item, Reason
from ontogen.readers.wording import (
    ABOUT_THE_DOCUMENT,
    BULLET,
    LIST_NUMBER,
    demands_anew,
    ends_sentence,
    is_list_item,
    numbered_heading,
    obliges,
)

_OPEN_END = re.compile(r"(?:[:,;]|\b(?:and|or|und|oder))$")
_REFERS_BACK = re.compile(
    r"(?:It|They|Otherwise|In (?:this|that) case|Dabei|Andernfalls|Anderenfalls|Sonst|Danach)\b"
)
_LONGEST_LIST = 200


def last_line(item: Item) -> str:
    return item.text[-2000:].rpartition("\n")[2]


def is_requirement(item: Item) -> bool:
    opening = item.text[:2000]
    return bool(item.identifier or obliges(opening)) and not ABOUT_THE_DOCUMENT.match(opening)


def _counts_on(above: str, text: str) -> bool:
    before, after = LIST_NUMBER.match(above), LIST_NUMBER.match(text)
    return bool(before and after and int(before[1]) + 1 == int(after[1]))


def takes_entry(item: Item, text: str, is_numbered: bool) -> bool:
    """Whether a paragraph with a bullet or a number is an entry of the item's list."""
    last = last_line(item)
    in_list = last != item.text and is_list_item(last)
    if is_numbered and not _counts_on(last, text):
        # A number more often begins the next clause or section, unless a colon announces it.
        if not _OPEN_END.search(last[-8:]):
            return False
        if not last.endswith(":") and numbered_heading(text):
            return False
        if obliges(text) and not (is_list_item(text) and last.endswith(":")):
            return False
    if obliges(text):
        # Whole requirements stay apart under a lead-in that is none itself.
        return is_requirement(item) and (in_list or bool(_OPEN_END.search(last[-8:])))
    return in_list or not ends_sentence(last) or is_requirement(item)


def is_sibling(item: Item, bullet: str, text: str) -> bool:
    """Whether a paragraph, indented no further, is the next entry of the item's own list."""
    found = BULLET.match(text)
    if not found or re.sub(r"\w+", "a", found[0].strip()) != re.sub(r"\w+", "a", bullet):
        return False
    entry = text[found.end() :]
    if item.text[:2000].partition("\n")[0].endswith(":"):
        return "\n" in item.text and entry[:1].isupper() and obliges(entry)
    return not entry[:1].islower() or demands_anew(item.text[-2000:], entry)


def takes_rows(lead_in: Item, rows: Sequence[Item]) -> bool:
    """Whether a table says what "The unit shall keep these limits:" above it demands."""
    is_plain = all(row.left_out is Reason.TABLE and not row.links for row in rows)
    is_short = (
        len(rows) <= _LONGEST_LIST and sum(len(row.text) for row in rows) < 100 * _LONGEST_LIST
    )
    return is_plain and is_short and not lead_in.left_out and is_requirement(lead_in)


def takes_unmarked_entry(item: Item, text: str) -> bool:
    """Whether a paragraph with no bullet still continues the item's sentence."""
    last = last_line(item)
    if text[0].islower():
        if last == item.text and demands_anew(last, text):
            return False
        return not ends_sentence(last) or (last != item.text and is_list_item(last))
    if item.identifier and _REFERS_BACK.match(text) and not ABOUT_THE_DOCUMENT.match(text):
        return True
    in_bare_list = ":\n" in item.text[:2000] and not is_list_item(last) and not ends_sentence(last)
    is_open = in_bare_list or bool(_OPEN_END.search(last[-8:]))
    return is_open and is_requirement(item) and not obliges(text)


def complete_lead_ins(items: Sequence[Item]) -> None:
    """Entries with identifiers of their own stay requirements, since links and tests name them.

    Their lead-in gets their words too, so that it says what it demands.
    """
    entries = defaultdict(list)
    for item in items:
        if item.parent and not item.left_out and item.parent.text.endswith(":"):
            entries[item.parent].append(item)
    for lead_in, children in reversed(entries.items()):
        texts = [child.text for child in children]
        if len(texts) <= _LONGEST_LIST and all(is_list_item(t) or not obliges(t) for t in texts):
            lead_in.text += "".join(f"\n{'' if is_list_item(t) else '- '}{t}" for t in texts)
