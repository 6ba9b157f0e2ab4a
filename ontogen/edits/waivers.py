"""Which findings the user has waived, for the wording that the requirements have now."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ontogen.edits.built import built_from
from ontogen.edits.locator import Locator
from ontogen.edits.model import Edits, Inapplicable, Waive, fold
from ontogen.edits.notes import Note, doubt
from ontogen.rdf.store import Store
from ontogen.records import Requirement


class Waivers:
    """The waivers that the ontology was built with, as `edits` has changed them."""

    def __init__(self, store: Store, edits: Edits | None = None) -> None:
        built = built_from(store)
        self.entries = list({w.subject: w for w in built.in_force(edits).of(Waive)}.values())
        self._lapses: dict[Waive, str] = {}
        self._index: dict[tuple[str, str, str], list[tuple[Waive, set[str]]]] = defaultdict(list)
        for waiver in self.entries:
            iris, self._lapses[waiver] = _examined(waiver, built.locator)
            for iri in () if self._lapses[waiver] else iris or ("",):
                self._index[fold(waiver.rule), iri, fold(waiver.term)].append((waiver, iris))

    def covering(self, rule: str, iris: Iterable[str] = (), term: str = "") -> Waive | None:
        """The entry that waives a finding on these requirements and this term.

        A waiver that lists requirements must list all of the finding's, so that a conflict with
        a further requirement is reported again.
        """
        named = set(iris)
        keys = [(fold(rule), "", fold(term))]
        if named:
            keys += [(fold(rule), min(named), each) for each in (fold(term), "")]
        candidates = (found for key in keys for found in self._index.get(key, ()))
        return next((waiver for waiver, own in candidates if not own or named <= own), None)

    def lapse(self, waiver: Waive) -> str:
        """A sentence on why the waiver is not in force, or nothing if it is."""
        return self._lapses[waiver] and f"{waiver}: {self._lapses[waiver]}"


def check_waivers(requirements: Sequence[Requirement], edits: Edits, note: Note) -> None:
    locator = Locator(requirements)
    for waiver in edits.of(Waive):
        if cause := _examined(waiver, locator)[1]:
            note(f"{edits.cite(waiver)}: {cause}")


def _examined(waiver: Waive, locator: Locator) -> tuple[set[str], str]:
    """The keys of its requirements, and why it is not in force."""
    try:
        located = locator.locate(waiver)
    except Inapplicable as cause:
        return set(), f"it does not apply: {cause}."
    return set(located.keys), doubt(located)
