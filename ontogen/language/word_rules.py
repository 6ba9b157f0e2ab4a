"""Runs the English pipeline's two rule components once for each distinct word.

The attribute ruler and the lemmatiser take a third of a parse, although all but a few of their
rules look at one word only, with its tag and its dependency label.
"""

from collections.abc import Sequence

from spacy.language import Language
from spacy.matcher import Matcher
from spacy.tokens import Doc

COMPONENTS = ("attribute_ruler", "lemmatizer")

_GIVEN: list[int | str] = ["ORTH", "TAG", "DEP"]
_DERIVED: list[int | str] = ["TAG", "DEP", "POS", "MORPH", "LEMMA"]


class WordRules:
    def __init__(self, pipeline: Language) -> None:
        self._vocabulary = pipeline.vocab
        self._components = [pipeline.get_pipe(name) for name in COMPONENTS]
        rules = self._components[0].patterns  # type: ignore[attr-defined]
        self._longer_rules = Matcher(pipeline.vocab)
        longer = [pattern for rule in rules for pattern in rule["patterns"] if len(pattern) > 1]
        self._longer_rules.add("rule", longer)
        # Few texts have a word with which a longer rule starts, and only those need the search.
        self._starts = Matcher(pipeline.vocab)
        self._starts.add("start", [pattern[:1] for pattern in longer])
        self._starting: set[tuple[int, ...]] = set()
        # The lemmatiser searches these lists from the start for every candidate form.
        index = self._components[1].lookups.get_table("lemma_index")  # type: ignore[attr-defined]
        for word_class, lemmas in list(index.items()):
            index[word_class] = frozenset(lemmas)
        self._known: dict[tuple[int, ...], list[int]] = {}

    def apply(self, docs: Sequence[Doc]) -> None:
        words = [list(map(tuple, doc.to_array(_GIVEN).tolist())) for doc in docs]
        self._learn(list({word for of_doc in words for word in of_doc} - self._known.keys()))
        for doc, of_doc in zip(docs, words, strict=True):
            if self._starting.intersection(of_doc) and self._longer_rules(doc, allow_missing=True):
                self._run(doc)
                continue
            for token, word in zip(doc, of_doc, strict=True):
                token.tag, token.dep, token.pos, morph, token.lemma = self._known[word]
                token.set_morph(morph)  # type: ignore[attr-defined]

    def _learn(self, words: list[tuple[int, ...]]) -> None:
        """The words go through as one text; any that match a longer rule there, again alone."""
        doc = Doc(self._vocabulary, [self._vocabulary.strings[word[0]] for word in words])
        for token, (_, tag, dep) in zip(doc, words, strict=True):
            token.tag, token.dep = tag, dep
        chance_matches = self._longer_rules(doc, allow_missing=True)
        self._starting.update(words[at] for _, at, _ in self._starts(doc, allow_missing=True))
        self._run(doc)
        self._known.update(zip(words, doc.to_array(_DERIVED).tolist(), strict=True))
        for _, start, end in chance_matches:
            for word in words[start:end]:
                self._learn([word])

    def _run(self, doc: Doc) -> None:
        for component in self._components:
            component(doc)
