"""Joins the documents of a build: languages, identifiers, keys and what was left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from ontogen.errors import InputError
from ontogen.language.detection import detect_languages
from ontogen.language.sentences import sentences
from ontogen.options import Language, Side
from ontogen.rdf.terms import digest
from ontogen.readers import limits
from ontogen.readers.model import CONTEXT, Document, Item, Reason
from ontogen.readers.stated_links import resolve_links
from ontogen.readers.wording import asks
from ontogen.records import Passage, Requirement, Skipped, Source, Specification

_LANGUAGES: dict[str, Language] = {"en": "en", "de": "de"}
_NAMED_IN_NOTE = 8


def assemble(
    documents: Sequence[tuple[Side, Document]], language: Language | None
) -> Specification:
    specification = Specification()
    sides: dict[Item, Side] = {}
    for side, document in documents:
        specification.notes += document.notes
        specification.patterns += filter(None, [document.pattern])
        for item in document.items:
            item.document = item.document or document.name
            if not item.left_out and not item.text:
                item.left_out = Reason.NO_TEXT
            if not item.left_out and _is_question(item.text):
                item.left_out = Reason.QUESTION
            if not item.left_out:
                _check_length(item)
                sides[item] = side
        _set_languages(document, language, specification.notes)
        if documents[1:] and all(item.left_out for item in document.items):
            specification.notes.append(f"{document.name} holds no requirements.")
    specification.notes += _duplicate_notes(sides)
    keys = _assign_keys(sides)
    specification.links = resolve_links(documents, keys, specification.notes)
    for side, document in documents:
        for item in document.items:
            source = Source(item.document, item.section, item.line)
            if item.left_out:
                links = ((link.kind, link.name) for link in item.links)
                values = tuple(dict.fromkeys([*item.attributes, *links]))
                specification.skipped.append(
                    Skipped(item.text, str(item.left_out), source, item.identifier, values)
                )
                if _is_context(item):
                    specification.passages.append(
                        Passage(item.text, _LANGUAGES[item.language], source)
                    )
                continue
            specification.requirements.append(
                Requirement(
                    keys[item],
                    item.identifier,
                    item.text,
                    _LANGUAGES[item.language],
                    side,
                    source,
                    tuple(dict.fromkeys(item.attributes)),
                    item.module,
                    keys.get(item.parent) if item.parent else None,
                )
            )
    return specification


def _is_question(text: str) -> bool:
    """A statement with a doubt stays one: "It shall close in 3 s?", "It closes. How fast?"."""
    return text.endswith("?") and all(map(asks, sentences(text, "en")))


def _is_context(item: Item) -> bool:
    return item.left_out in CONTEXT and 0 < len(item.text) <= limits.REQUIREMENT_CHARACTERS


def _check_length(item: Item) -> None:
    if len(item.text) > limits.REQUIREMENT_CHARACTERS:
        raise InputError(
            f"{item.document}: the requirement {item.identifier or f'at line {item.line}'} is "
            f"longer than the limit of {limits.REQUIREMENT_CHARACTERS:,} characters. Split it."
        )


def _set_languages(document: Document, language: Language | None, notes: list[str]) -> None:
    items = [item for item in document.items if not item.left_out or _is_context(item)]
    if language:
        languages = [language] * len(items)
    else:
        items = [item for item in items if item.language not in _LANGUAGES]
        languages = detect_languages([item.text for item in items], document.name, notes)
    for item, found in zip(items, languages, strict=True):
        item.language = found


def _duplicate_notes(sides: dict[Item, Side]) -> list[str]:
    counts = Counter((side, i.module, i.identifier) for i, side in sides.items() if i.identifier)
    repeated = [f"{name} ({n} times)" for (_, _, name), n in counts.items() if n > 1]
    if not repeated:
        return []
    more = len(repeated) - _NAMED_IN_NOTE
    named = ", ".join(repeated[:_NAMED_IN_NOTE]) + (f" and {more:,} more" if more > 0 else "")
    return [f"Duplicate identifiers, all kept: {named}. The query duplicate-identifiers has them."]


def _text_hash(item: Item) -> str:
    return digest(" ".join(item.text.split()))[:10]


def _assign_keys(sides: dict[Item, Side]) -> dict[Item, str]:
    """Side, module and identifier; the text's hash where that is unstable or not unique."""
    keys = {}
    for item, side in sides.items():
        name = item.identifier.removeprefix(item.prefix)
        if item.positional or not name:
            name = f"R-{_text_hash(item)}"
            item.identifier = item.identifier or name
        module = item.module and re.sub(r"\W+", "-", item.module).strip("-") + "-"
        keys[item] = f"{side}-{module}{name}"
    _tell_apart(keys, lambda item, _: _text_hash(item))
    while len(set(keys.values())) < len(keys):
        _tell_apart(keys, lambda _, place: str(place))
    return keys


def _tell_apart(keys: dict[Item, str], suffix: Callable[[Item, int], str]) -> None:
    groups = defaultdict(list)
    for item, key in keys.items():
        groups[key].append(item)
    for key, items in groups.items():
        if len(items) > 1:
            items.sort(key=lambda item: (item.uid, item.section, item.attributes, item.identifier))
            for place, item in enumerate(items, start=1):
                keys[item] = f"{key}-{suffix(item, place)}"
