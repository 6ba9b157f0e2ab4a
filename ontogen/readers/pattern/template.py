"""Learns the template that a document's requirements share: their fields and their end marker."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import mean
from typing import NamedTuple

from ontogen.readers import wording
from ontogen.readers.model import Paragraph
from ontogen.readers.names import Role, normal, role_of
from ontogen.readers.pattern.identifiers import Schemes
from ontogen.readers.wording import FUNCTION_WORDS, is_sentence, obliges

ASIDES = (Role.RATIONALE, Role.NOTE)

# A label is learned if this many requirements have it, and this share of all.
_REPEATS, _SHARE = 3, 0.08
_LONGEST_LABEL = 4
_LABEL = re.compile(
    r"([^\W\d_][\w ./#&()\[\]-]{0,40}?)(?: \d{1,2})?(?P<mark> ?:\s*|\t\s*|\.\s+| [-–] |$)"
)
# Standards set off a note by capitals alone.
_NOTE = re.compile(r"(NOTE|ANMERKUNG)(?: \d{1,2})?\s+(?=[A-ZÄÖÜ][a-zäöü ])")
_STOP = re.compile(r"[.!)]\s")
_INLINE = re.compile(
    r"(?<=[.!)])\s+(?=([A-ZÄÖÜ][^\W\d_]+(?: [^\W\d_]+)?):\s)|\t+(?=([^:\t]{2,30}):)"
)
_END_MARKER = re.compile(
    r"(?:^|\s)([^\w\s.,;:!?\"'”“’)\]%°*+-]{1,3}|\[[^\w\s]{1,3}\])$"
    r"|((?:^|[\[<(])\W{0,20}ende?\b[\w ]{0,25}\W{0,20})$",
    re.IGNORECASE,
)


class Field(NamedTuple):
    label: str
    role: Role | None
    value: str


def _candidate(text: str, lead: int) -> tuple[str, str, str] | None:
    """The label, the mark after it and the value. Bold type may stand in for the mark."""
    found = _LABEL.match(text)
    if 0 < lead < len(text) and not (found and found.end(1) <= lead and found["mark"]):
        found = _LABEL.fullmatch(text[:lead].rstrip())
        mark, value = "\t", text[lead:].strip()
        if not value[:1].isupper() and not value[:1].isdigit():
            return None
    elif found:
        mark, value = found["mark"].strip(" "), text[found.end() :]
    if not found or len(found[1].split()) > _LONGEST_LABEL or (not mark and found[1] != text):
        return None
    return found[1].strip(), mark, value


class Template:
    """`regular` are the labels that most requirements have, in the spelling of `normal`."""

    def __init__(self, lines: Iterable[Paragraph], schemes: Schemes) -> None:
        entries = _entries(lines, schemes)
        values: dict[str, list[str]] = defaultdict(list)
        counts = Counter[str]()
        for entry in entries:
            found = filter(None, (_candidate(text, lead) for text, lead in entry))
            fields = [
                (normal(label), value) for label, mark, value in found if _is_label(label, mark)
            ]
            # A label alone on its line has its value below, which a recurring "Deleted" has not.
            if fields and not fields[-1][1] and normal(entry[-1][0]) == fields[-1][0]:
                fields.pop()
            counts.update({label for label, _ in fields})
            for label, value in fields:
                values[label].append(value)
        self.learned = {
            label
            for label, count in counts.items()
            if count >= max(_REPEATS, len(entries) * _SHARE) and len(values[label]) < count * 1.5
        }
        self.regular = {label for label, n in counts.items() if n * 2 >= len(entries) and n > 1}
        self.roles = self._roles(entries, values)
        markers = Counter(m for entry in entries for m in {_marker(text) for text, _ in entry} if m)
        self.markers = {m for m, n in markers.items() if n >= max(_REPEATS, len(entries) * 0.6)}

    def _roles(
        self, entries: Sequence[Sequence[tuple[str, int]]], values: dict[str, list[str]]
    ) -> dict[str, Role]:
        """What the unknown labels are: one beside the identifier has the title, one the text."""
        unknown = {label for label in self.learned if not role_of(label)}
        beside = Counter(
            normal(found[0]) for entry in entries if (found := _candidate(entry[0][0], 0))
        )
        roles = {label: Role.TITLE for label in unknown if beside[label] * 2 > len(values[label])}

        def wordiness(label: str) -> float:
            return mean(
                obliges(value) + min(len(value.split()), 10) / 10 for value in values[label]
            )

        def is_stated(entry: Sequence[tuple[str, int]]) -> bool:
            first = (text for text, lead in entry[:2] if not self._is_learned(text, lead))
            return any(is_sentence(text) or obliges(text) for text in first)

        is_named = any(role_of(label) is Role.TEXT for label in self.regular)
        best = max(sorted(unknown & self.regular), key=wordiness, default=None)
        if (
            best
            and not is_named
            and wordiness(best) > 0.6
            and sum(map(is_stated, entries)) * 3 < len(entries)
        ):
            roles[best] = Role.TEXT
        return roles

    def _is_learned(self, text: str, lead: int) -> bool:
        return bool((found := _candidate(text, lead)) and normal(found[0]) in self.learned)

    def role(self, label: str) -> Role | None:
        return role_of(label) or self.roles.get(normal(label))

    def field(self, text: str, lead: int = 0) -> Field | None:
        """Split "Rationale: ..." into its label, the label's role and the value."""
        if note := _NOTE.match(text):
            return Field(note[1], Role.NOTE, text[note.end() :])
        if not (found := _candidate(text, lead)):
            return None
        label, mark, value = found
        role, is_learned = self.role(label), normal(label) in self.learned
        if mark == ":":
            is_field = role is not None or is_learned
        else:
            is_usual = normal(label) in self.regular or bool(mark or role)
            is_field = role in ASIDES or (is_learned and is_usual and _is_label(label, mark))
            is_field |= mark == "\t" and role is Role.TEXT
        return Field(label, role, value) if is_field else None

    def split(self, text: str) -> list[str]:
        """Part a line where a field begins after the end of a sentence or after a tab."""
        if ":" not in text or ("\t" not in text and not _STOP.search(text, 0, text.rindex(":"))):
            return [text]
        cuts = [0]
        for found in _INLINE.finditer(text):
            label = found[1] or found[2]
            role = role_of(label)
            is_known = role in ASIDES or (normal(label) in self.learned and found.start() > 0)
            if is_known and wording.without_marker(text[: found.end()]).strip():
                cuts.append(found.end())
        return [text[a:b].strip() for a, b in zip(cuts, [*cuts[1:], len(text)], strict=True)]

    def end_marker(self, text: str) -> str:
        return marker if self.markers and (marker := _marker(text)) in self.markers else ""


def _is_label(label: str, mark: str) -> bool:
    words = label.lower().split()
    if obliges(label) or wording.IDENTIFIER.fullmatch(label):
        return False
    if not FUNCTION_WORDS.isdisjoint((words[0], words[-1])):
        return False
    return mark == ":" or (label[0].isupper() and mark in ("\t", ""))


def _marker(text: str) -> str:
    found = _END_MARKER.search(text, max(0, len(text) - 60))
    return (found[1] or found[2]) if found else ""


def _entries(lines: Iterable[Paragraph], schemes: Schemes) -> list[list[tuple[str, int]]]:
    """The lines from each identifier up to the next, each with the length of its bold opening."""
    entries: list[list[tuple[str, int]]] = []
    for line in lines:
        text = wording.without_marker(line.text)
        if tag := schemes.opening(text):
            entries.append([(tag.rest, 0)])
        elif entries:
            entries[-1].append((text, line.lead - (len(line.text) - len(text))))
    return entries
