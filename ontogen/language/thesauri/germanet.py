"""GermaNet's folder of XML files, for those who hold a licence."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from ontogen.language.thesauri.index import Entry, Relation, relations_by_name
from ontogen.language.thesauri.interface import Sense, WordClass

RELATIONS_FILE = "gn_relations.xml"

_WORD_CLASSES: dict[str, WordClass] = {"nomen": "noun", "verben": "verb", "adj": "adjective"}
_SPELLINGS = ("orthForm", "orthVar", "oldOrthForm", "oldOrthVar")
_PARTS = ("component", "member", "substance", "portion")
_RELATIONS = relations_by_name(
    hypernym="has_hypernym",
    hyponym="has_hyponym",
    part=" ".join(f"has_{kind}_meronym" for kind in _PARTS),
    whole=" ".join(f"has_{kind}_holonym" for kind in _PARTS),
    entails="entails causes",
    related="is_related_to has_antonym has_pertainym",
)


def read_germanet(folder: Path) -> Iterator[Entry]:
    senses: list[tuple[Sense, dict[str, int]]] = []
    synset_of_unit = {}
    for category, word_class in _WORD_CLASSES.items():
        for path in sorted(folder.glob(f"{category}*.xml")):
            for synset in ElementTree.parse(path).iterfind("synset"):
                ranks = {}
                for unit in synset.iterfind("lexUnit"):
                    synset_of_unit[unit.attrib["id"]] = synset.attrib["id"]
                    for word in filter(None, map(unit.findtext, _SPELLINGS)):
                        ranks[word] = int(unit.attrib["sense"])
                gloss = (synset.findtext("paraphrase") or "").strip()
                senses.append((Sense(synset.attrib["id"], tuple(ranks), word_class, gloss), ranks))

    links: dict[str, list[tuple[Relation, str]]] = defaultdict(list)
    for link in ElementTree.parse(folder / RELATIONS_FILE).getroot():
        if relation := _RELATIONS.get(link.attrib["name"]):
            # A con_rel joins synsets, and a lex_rel joins lexical units.
            source, target = link.attrib["from"], link.attrib["to"]
            links[synset_of_unit.get(source, source)].append(
                (relation, synset_of_unit.get(target, target))
            )
    for sense, ranks in senses:
        yield Entry(sense, "de", links[sense.identifier], ranks)
