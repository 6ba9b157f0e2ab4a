"""The concepts while they are being edited, and the names by which entries call them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from ontogen.edits.model import Inapplicable, fold
from ontogen.extractors.concepts.model import Concept, Label
from ontogen.options import Language

_PREFERRED, _TRANSLATED, _FORMER, _ALTERNATIVE = range(4)


class NamedConcepts:
    """A concept keeps the handle that it starts with, however it is renamed."""

    def __init__(self, concepts: Mapping[str, Concept]) -> None:
        self.by_handle: dict[str, Concept] = {}
        self._former: dict[str, list[str]] = defaultdict(list)
        self._index: dict[tuple[int, str], dict[str, None]] = defaultdict(dict)
        for handle, concept in concepts.items():
            self.put(handle, concept)
        languages = Counter(concept.label.language for concept in concepts.values())
        self.main_language: Language = "de" if languages["de"] > languages["en"] else "en"

    def __getitem__(self, handle: str) -> Concept:
        return self.by_handle[handle]

    def put(self, handle: str, concept: Concept, former: tuple[str, ...] = ()) -> None:
        if handle in self.by_handle:
            self._unlist(handle)
        self.by_handle[handle] = concept
        self._former[handle] += former
        for name in self._names(handle):
            self._index[name][handle] = None

    def remove(self, handle: str) -> tuple[str, ...]:
        """Return the names that the concept was known by."""
        self._unlist(handle)
        labels = preferred_labels(self.by_handle.pop(handle))
        return (*self._former.pop(handle), *(label.text for label in labels))

    def holders(self, name: str) -> list[str]:
        """The concepts that have this as a preferred label."""
        return [*self._index[_PREFERRED, fold(name)], *self._index[_TRANSLATED, fold(name)]]

    def find(self, name: str, *, preferred_only: bool = False) -> str:
        for rank in (_PREFERRED, _TRANSLATED, _FORMER, _ALTERNATIVE):
            if handles := list(self._index[rank, fold(name)]):
                break
        else:
            raise UnknownConcept(name)
        exact = [h for h in handles if name in (self[h].label.text, self[h].key)] or handles
        exact = [h for h in exact if name == self[h].key] or exact
        labels = " and ".join(f"“{self[handle].key}”" for handle in sorted(exact))
        if len(exact) > 1:
            raise Inapplicable(f"“{name}” is a name of {labels}; use one of those")
        if preferred_only and rank > _TRANSLATED:
            raise Inapplicable(f"“{name}” is only another name of “{self[exact[0]].label.text}”")
        return exact[0]

    def _unlist(self, handle: str) -> None:
        for name in self._names(handle):
            self._index[name].pop(handle, None)

    def _names(self, handle: str) -> Iterator[tuple[int, str]]:
        concept = self[handle]
        yield _PREFERRED, fold(concept.label.text)
        yield _FORMER, fold(concept.key)
        if concept.translation:
            yield _TRANSLATED, fold(concept.translation.text)
        yield from ((_FORMER, fold(name)) for name in self._former[handle])
        yield from ((_ALTERNATIVE, fold(label.text)) for label in concept.alternatives)


class UnknownConcept(Inapplicable):
    def __init__(self, name: str) -> None:
        super().__init__(f"no concept is called “{name}”")
        self.name = name


def preferred_labels(concept: Concept) -> list[Label]:
    return [label for label in (concept.label, concept.translation) if label]
