"""What a thing does in the requirements, and what that says about its kind."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ontogen.extractors.concepts.model import Lexicon
from ontogen.extractors.parts.model import Part, Phrase, Statement
from ontogen.language.phrases import keys
from ontogen.records import Requirement


class Role(NamedTuple):
    """`branches` are those of the general ontology that can play it, the likeliest first."""

    evidence: str
    branches: tuple[str, ...]


_TECHNICAL = ("System", "Component", "Device", "Machine", "Software", "Vehicle")
HUMAN = ("Role", "Person", "Organisation")
ACTS = Role("it is required to act", (*_TECHNICAL, *HUMAN))
_MEASURED = Role("it has a value with a unit", ("Quantity",))
_MOUNTED = Role("it is mounted or handled", ("Component", *_TECHNICAL, "Container", "Tool"))
_OBJECT_ROLES = {
    Role("it is sent or stored", ("Data", "Document", "Message", "Signal", "Software")): keys(
        en="archive broadcast calculate compute copy decrypt delete display download encrypt enter "
        "export import log output print publish read receive record report retrieve save send "
        "store transmit upload write",
        de="anzeigen archivieren berechnen drucken eingeben empfangen exportieren importieren "
        "kopieren lesen löschen protokollieren schreiben senden speichern verschlüsseln versenden "
        "übermitteln übertragen",
    ),
    Role("it is carried out", ("Process", "Function", "Measure", "Method")): keys(
        en="abort complete conduct initiate perform repeat undergo",
        de="abbrechen durchführen einleiten vornehmen wiederholen",
    ),
    _MOUNTED: keys(
        en="bolt clamp fasten galvanise galvanize lubricate paint screw weld",
        de="anschrauben befestigen einbauen lackieren montieren schmieren verschrauben verzinken",
    ),
}
_DESCRIBING = keys(
    en="be become comply comprise consist contain cover have include indicate remain show specify",
    de="beinhalten bestehen bleiben enthalten entsprechen erfolgen gelten haben sein umfassen",
)
_MEASURING = keys(
    en="be drop exceed fall reach rise",
    de="betragen erreichen liegen sinken steigen unterschreiten überschreiten übersteigen",
)


def count_roles(
    requirements: Sequence[Requirement], parts: Sequence[Sequence[Part]], lexicon: Lexicon
) -> dict[str, Counter[Role]]:
    """For each concept, the number of different texts in which it plays each role."""
    played: set[tuple[str, Role, str]] = set()
    for requirement, found, references in zip(
        requirements, parts, lexicon.references, strict=False
    ):
        heads = defaultdict(set)
        for statement in _statements(found):
            for role, phrase in _roles(statement, f"{requirement.language}:{statement.verb}"):
                for head in phrase.heads if phrase else ():
                    heads[head].add(role)
        for start, end, key in references if heads else ():
            for place in heads.keys() & range(start, end):
                played.update((key, role, requirement.text) for role in heads[place])
    counts: dict[str, Counter[Role]] = defaultdict(Counter)
    for key, role, _ in sorted(played):
        counts[key][role] += 1
    return dict(counts)


def _statements(parts: Sequence[Part]) -> Iterator[Statement]:
    for part in parts:
        yield from filter(None, (part.statement, part.statement.embedded))
        yield from _statements((*part.preconditions, *part.postactions))


def _roles(statement: Statement, verb: str) -> Iterator[tuple[Role, Phrase | None]]:
    if verb in _MEASURING:
        compared = (c for c in statement.comparisons if c.unit and c.role == "hasComparison")
        yield from ((_MEASURED, comparison.subject) for comparison in compared)
    elif statement.obligation not in (None, "Indicative") and verb not in _DESCRIBING:
        yield ACTS, statement.actor if statement.verb else None
    yield from ((role, statement.object) for role, verbs in _OBJECT_ROLES.items() if verb in verbs)
