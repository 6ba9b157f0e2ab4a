"""The Global WordNet Association's WN-LMF XML, as used by OdeNet and the Open English WordNet."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from ontogen.language.thesauri.compression import open_bytes
from ontogen.language.thesauri.index import LANGUAGE_CODES, Entry, Relation, relations_by_name
from ontogen.language.thesauri.interface import Sense
from ontogen.language.thesauri.wordnet import WORD_CLASSES
from ontogen.options import Language

_RELATIONS = relations_by_name(
    hypernym="hypernym instance_hypernym",
    hyponym="hyponym instance_hyponym",
    part="meronym mero_part mero_member mero_substance mero_portion",
    whole="holonym holo_part holo_member holo_substance holo_portion",
    entails="entails causes",
    related="also antonym attribute pertainym similar",
)


def is_lmf(path: Path) -> bool:
    with open_bytes(path) as file:
        return bool(next(iterparse(file, ["start"]))[1].tag == "LexicalResource")


def read_lmf(path: Path) -> Iterator[Entry]:
    with open_bytes(path) as file:
        lexicon = _Lexicon(None)
        for event, element in iterparse(file, ["start", "end"]):
            if event == "start":
                if element.tag in ("Lexicon", "LexiconExtension"):
                    code = element.attrib["language"].partition("-")[0].lower()
                    lexicon = _Lexicon(LANGUAGE_CODES.get(code))
            elif element.tag == "LexicalEntry":
                lexicon.add_word(element)
                element.clear()
            elif element.tag == "Synset":
                yield from lexicon.entries(element)
                element.clear()


class _Lexicon:
    """The format puts all words before the synsets that they belong to."""

    def __init__(self, language: Language | None) -> None:
        self._language = language
        self._ranks: dict[str, dict[str, int]] = defaultdict(dict)
        self._letters: dict[str, str] = {}
        self._synset_of_sense: dict[str, str] = {}
        self._sense_links: dict[str, list[tuple[Relation, str]]] = defaultdict(list)

    def add_word(self, element: Element) -> None:
        for lemma in element.iterfind("Lemma"):
            for rank, sense in enumerate(element.iterfind("Sense")):
                synset = self._synset_of_sense[sense.attrib["id"]] = sense.attrib["synset"]
                self._ranks[synset][lemma.attrib["writtenForm"]] = rank
                self._letters[synset] = lemma.attrib["partOfSpeech"]
                self._sense_links[synset] += _links(sense, "SenseRelation")

    def entries(self, element: Element) -> Iterator[Entry]:
        synset = element.attrib["id"]
        word_class = WORD_CLASSES.get(element.get("partOfSpeech") or self._letters.get(synset, ""))
        if self._language and word_class:
            links = _links(element, "SynsetRelation") + [
                (relation, self._synset_of_sense.get(target, target))
                for relation, target in self._sense_links[synset]
            ]
            ranks = self._ranks[synset]
            gloss = (element.findtext("Definition") or "").strip()
            yield Entry(
                Sense(synset, tuple(ranks), word_class, gloss), self._language, links, ranks
            )


def _links(element: Element, tag: str) -> list[tuple[Relation, str]]:
    return [
        (relation, link.attrib["target"])
        for link in element.iterfind(tag)
        if (relation := _RELATIONS.get(link.attrib["relType"]))
    ]
