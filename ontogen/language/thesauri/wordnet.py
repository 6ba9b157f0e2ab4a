"""Princeton WordNet's database folder, read by NLTK."""

import io
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ontogen.language.thesauri.index import Entry, Relation
from ontogen.language.thesauri.interface import Sense, WordClass

# WordNet's letters, which WN-LMF uses too; "s" is an adjective satellite.
WORD_CLASSES: dict[str, WordClass] = {
    "n": "noun",
    "v": "verb",
    "a": "adjective",
    "s": "adjective",
    "r": "adverb",
}
_SYNSET_LINKS: dict[Relation, tuple[str, ...]] = {
    "hypernym": ("hypernyms", "instance_hypernyms"),
    "part": ("part_meronyms", "member_meronyms", "substance_meronyms"),
    "entails": ("entailments", "causes"),
    "related": ("also_sees", "attributes", "similar_tos"),
}
_WORD_LINKS = ("antonyms", "pertainyms", "also_sees")
# Puts all of a word's nouns before its verbs, and so on.
_RANKS_PER_CLASS = 1000


def read_wordnet(folder: Path) -> Iterator[Entry]:
    from nltk.corpus.reader.wordnet import WordNetError

    try:
        yield from _entries(_nltk_reader(folder.resolve()))
    except (WordNetError, StopIteration) as error:
        raise ValueError(str(error) or "a line ends too early") from error


def _entries(reader: Any) -> Iterator[Entry]:
    for number, letter in enumerate("nvar"):
        ranks: dict[Any, dict[str, int]] = defaultdict(dict)
        for word in reader.all_lemma_names(letter):
            for place, synset in enumerate(reader.synsets(word, letter)):
                ranks[synset].setdefault(word, number * _RANKS_PER_CLASS + place)
        for synset, places in ranks.items():
            words = {name.replace("_", " "): places[name.lower()] for name in synset.lemma_names()}
            sense = Sense(synset.name(), tuple(words), WORD_CLASSES[letter], synset.definition())
            yield Entry(sense, "en", list(_links(synset)), words)


def _links(synset: Any) -> Iterator[tuple[Relation, str]]:
    for relation, methods in _SYNSET_LINKS.items():
        for method in methods:
            yield from ((relation, other.name()) for other in getattr(synset, method)())
    for lemma in synset.lemmas():
        for method in _WORD_LINKS:
            yield from (("related", other.synset().name()) for other in getattr(lemma, method)())


def _nltk_reader(folder: Path) -> Any:
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def open(self, file: str) -> Any:
            """Debian leaves out the lexicographer files' names, and nothing here uses them."""
            if file == "lexnames":
                return io.StringIO("".join(f"{number} unnamed 0\n" for number in range(100)))
            return super().open(file)

        def map_wn(self, version: str = "wordnet") -> None:
            """The mapping serves translations only, and would need NLTK's own copy of WordNet."""

    # NLTK reads corpora only from the folders on this list.
    if str(folder) not in nltk.data.path:
        nltk.data.path.append(str(folder))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return Reader(str(folder), None)
