"""Splits German compounds, trusting the words of the document before those of the dictionary."""

import re
from collections.abc import Iterable
from functools import cache

from ontogen.language.dictionary import UNKNOWN, dictionary
from ontogen.language.inflection import german_noun

# After these a word does not split: a Zustand is no Stand, an Überspannung no mere Spannung.
PARTICLE = re.compile(
    "wieder|wider|zurück|durch|unter|über|nach|miss|auf|aus|bei|ein|ent|mit|ver|vor|zer"
    "|ab|an|be|er|ge|um|un|zu"
)
_COMBINING_FORMS = frozenset(
    """
    aero auto außen bio brutto doppel einzel elektro end erst fern ferro foto gegen geo gesamt haupt
    hilfs hinter höchst hydro infra innen ist kilo krypto längs links makro maximal mega mehr
    mehrfach meta mikro mindest mini minimal multi nano neben nenn netto nieder ober opto photo
    piezo quell quer rechen rechts rück rückwärts schul selbst servo solar soll sonder tele thermo
    turbo ultra vorder vorwärts weg zeichen zwischen
    """.split()
)
# Their meaning is not that of their last part.
_OPAQUE = frozenset(
    """
    anhaltspunkt arbeitgeber arbeitnehmer arbeitsplatz auftraggeber auftragnehmer augenblick bahnhof
    bahnsteig baugruppe baustein bauwerk bereitstellung bildschirm buchstabe bundeswehr datenbank
    datensatz diebstahl einrichtung fahrgast fahrrad fahrstuhl fahrwerk fahrzeug feststellung
    feuerwehr flughafen flugzeug führungskraft gegenstand gegenteil grundlage grundsatz handschuh
    haushalt hintergrund kabelbaum kennzeichen kilometer kotflügel kurzschluss laufwerk lautsprecher
    lebenslauf leitfaden leitlinie maßnahme maßstab merkmal mittelpunkt motorrad netzteil netzwerk
    niederschlag regelwerk richtlinie rollstuhl rückstand sachverhalt scheinwerfer schnittstelle
    schreibtisch schwachstelle schwerpunkt sicherstellung standort stellenwert stellwerk stichprobe
    tatsache triebwerk vordergrund vorrichtung weitergabe werkstatt werkzeug wohnmobil zeitpunkt
    zeitraum
    """.split()
)
_NO_HEADS = frozenset(
    """
    ade age and ant birne ei ender ent fakt gabe haft heit ion ismus keit ler ling machung mal meter
    nahme ner nis rat ration richter sal schaft ser ste ten ter tion tor tum ung ware weise werden
    wesen zeug
    """.split()
)
# The letters that may link two parts, with their costs.
_LINKS = {"s": 1.5, "n": 1.5, "en": 1.5, "es": 2.0, "e": 2.0, "ens": 2.0}
_LINKED_SUFFIX = re.compile(r"(?<=ung|eit|ion|tät|aft|ieb)s$")
_LATINATE = ("ion", "ant", "ent", "ie", "ur", "at")
_OWN_WORD = 7.5
_LISTED = 9.0
_DERIVED = 11.5
_ESTABLISHED = 10.0
_FOREIGN_MODIFIER = 22.0
_LONGEST_PIECE = 30
_LONGEST_WORD = 80


class Compounds:
    """`vocabulary` holds the document's nouns in base form."""

    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._own = {part for word in vocabulary for part in re.split("[- ]", word.lower())}
        self._dictionary = dictionary("de")
        self._noun_cost = cache(self._noun_cost)  # type: ignore[method-assign]
        self._piece_cost = cache(self._piece_cost)  # type: ignore[method-assign]
        self._segments = cache(self._segments)  # type: ignore[method-assign]
        self._cuts = cache(self._cuts)  # type: ignore[method-assign]

    def cuts(self, word: str) -> tuple[int, ...]:
        """Where the successive heads of a noun in base form begin: Tür|steuer|gerät."""
        if len(word) > _LONGEST_WORD or len(word.lower()) != len(word):
            return ()
        after_hyphens = [found.end() for found in re.finditer(r"(?<=.)-(?=\w)", word)]
        start = after_hyphens[-1] if after_hyphens else 0
        inner = () if word[start:].isupper() else self._cuts(word[start:].lower())
        return (*after_hyphens, *(start + cut for cut in inner))

    def as_noun(self, modifier: str) -> str:
        """Take the linking letters off a compound's first part: Sicherheits, Scheiben."""
        modifier = _LINKED_SUFFIX.sub("", modifier)
        modifier = german_noun(modifier) if modifier.endswith("er") else modifier
        lower = modifier.lower()
        if lower in _COMBINING_FORMS or modifier.isupper():
            return modifier
        stems = [lower, *(lower.removesuffix(link) for link in _LINKS), f"{lower}e"]
        stem = min(stems, key=lambda s: self._noun_cost(s) - (s in self._own) + 2 * (s != lower))
        if self._noun_cost(stem) >= UNKNOWN:
            return modifier
        return modifier[: len(stem)] + stem[len(modifier) :]

    def _cuts(self, word: str) -> tuple[int, ...]:
        whole = self._dictionary.nouns.get(word, UNKNOWN)
        if word in _OPAQUE or whole < _ESTABLISHED:
            return ()
        best = min(UNKNOWN, whole + 11)
        found: tuple[int, ...] = ()
        if particle := PARTICLE.match(word):
            rest = word[particle.end() :]
            if rest in self._dictionary.nouns or self._verb_cost(word.removesuffix("er")) < UNKNOWN:
                best = min(best, _DERIVED + 5)
        for cut in range(2, len(word) - 1):
            head = word[cut:]
            if head in _NO_HEADS or (cost := self._head_cost(head)) >= UNKNOWN:
                continue
            front, inner = self._segments(word[:cut])
            if len(head) < 6 and cost > _DERIVED and (len(head) < 5 or cut < 6):
                continue
            if front >= UNKNOWN and self._may_follow_foreign_word(head, word[:cut]):
                front = _FOREIGN_MODIFIER + cut / 10
            if (total := front + cost - len(head) / 20) < best:
                best, found = total, (*inner, cut)
        if not found:
            return ()
        return (*found, *(found[-1] + cut for cut in self._cuts(word[found[-1] :])))

    def _head_cost(self, head: str) -> float:
        """Only as heads do the listed nouns count: "Sattelzug" must not hide "Zugmaschine"."""
        cost = self._noun_cost(head)
        return min(cost, _LISTED) if head in self._dictionary.listed else cost

    def _may_follow_foreign_word(self, head: str, front: str) -> bool:
        """Short or Latin endings turn up by chance: a Konfiguration is no Ration."""
        if len(head) < 5 or len(front) < 4 or (head.endswith(_LATINATE) and len(head) < 8):
            return False
        return len(head) > 9 or self._head_cost(head) < _ESTABLISHED

    def _segments(self, front: str) -> tuple[float, tuple[int, ...]]:
        """The cheapest reading of what stands before a head, and the cuts inside it."""
        best: tuple[float, tuple[int, ...]] = (self._piece_cost(front), ())
        if best[0] < _ESTABLISHED:
            return best
        for cut in range(max(3, len(front) - _LONGEST_PIECE), len(front) - 2):
            if (last := self._piece_cost(front[cut:])) < UNKNOWN:
                cost, inner = self._segments(front[:cut])
                if cost + last < best[0]:
                    best = (cost + last, (*inner, cut))
        return best

    def _piece_cost(self, piece: str) -> float:
        """How unlikely a piece is before another: a noun with its link, a verb, an adjective."""
        if piece in _COMBINING_FORMS:
            return _OWN_WORD + 1
        if PARTICLE.fullmatch(piece) or (len(piece) < 3 and piece != "öl"):
            return UNKNOWN
        cost = min(
            self._noun_cost(piece),
            self._verb_cost(piece) + 1,
            self._dictionary.adjectives.get(piece, UNKNOWN) + 2,
        )
        for link in _LINKS:
            if piece.endswith(link):
                cost = min(cost, self._noun_cost(piece[: -len(link)]) + _LINKS[link])
        if len(piece) > 3:
            cost = min(cost, self._noun_cost(f"{piece}e") + 3)
        if piece.endswith("er"):
            cost = min(cost, self._noun_cost(german_noun(piece)) + _LINKS["n"])
        if piece.endswith("e"):
            cost = min(cost, self._verb_cost(piece[:-1]) + 2)
        return _OWN_WORD if piece == "daten" else cost

    def _verb_cost(self, stem: str) -> float:
        verbs = self._dictionary.verbs
        if len(stem) < 3:
            return UNKNOWN
        if stem not in verbs and (particle := PARTICLE.match(stem)):
            return verbs.get(stem[particle.end() :], UNKNOWN) + 2
        return verbs.get(stem, _DERIVED if stem.endswith("ier") and len(stem) > 6 else UNKNOWN)

    def _noun_cost(self, word: str) -> float:
        if len(word) < 3:
            return _ESTABLISHED if word == "öl" else UNKNOWN
        nouns = self._dictionary.nouns
        cost = _OWN_WORD if word in _OPAQUE or word == "daten" else nouns.get(word, UNKNOWN)
        if word in self._own and (len(word) > 3 or cost < UNKNOWN):
            return min(cost, _OWN_WORD)
        if cost < UNKNOWN:
            return cost if len(word) > 3 else cost + (3 if cost < _ESTABLISHED else UNKNOWN)
        for suffix in ("ung", "er"):
            if word.endswith(suffix):
                stem = word[: -len(suffix)]
                if min(self._verb_cost(stem), self._verb_cost(f"{stem[:-1]}el")) < UNKNOWN:
                    return _DERIVED
        particle = PARTICLE.match(word)
        if particle and len(word) > particle.end() + 3:
            return nouns.get(word[particle.end() :], UNKNOWN) + 6
        return UNKNOWN
