"""Tells English from German, and both from the languages that ontogen cannot analyse.

Function words decide a sentence. A term or a fragment has none, so its spelling is weighed
against what the rest of its document is written in.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence

from ontogen.errors import InputError
from ontogen.language.modality import BINDING
from ontogen.language.phrases import spellings
from ontogen.language.tokens import LETTERS
from ontogen.options import Language


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that both languages have (in, an, so, was, will, also, war, man, die as a noun) are absent.
ENGLISH_WORDS = _words("""
    the of to and is are be been being for with when if not a that this these those which on at by
    from or as it its their they has have had does do each every all any no than then while until
    unless after before within without into between during upon only more less least there where
    whether can cannot may would i my we our you your shall must should once whenever""")
GERMAN_WORDS = _words("""
    der die das den dem des ein eine einer eines einem einen und oder ist sind wird werden wurde
    sein mit von für fuer wenn falls sobald solange nicht kein keine zu zum zur im auf aus bei beim
    nach vor über ueber unter durch gegen ohne als auch nur sich dass daß es sie ich wir jede jeder
    jedes alle dies diese dieser dieses kann können koennen haben innerhalb während waehrend
    zwischen vom bis um sowie nachdem mindestens höchstens muss muß müssen muessen soll sollen
    sollte sollten darf dürfen duerfen""")
_MODALS = spellings(BINDING) | {"sollte"}
_WEIGHTS = {
    word: sign * (5 if word in _MODALS else 1 if len(word) == 1 else 2)
    for sign, words in ((-1, ENGLISH_WORDS), (1, GERMAN_WORDS))
    for word in words
}
_ENGLISH_SPELLING = re.compile(
    r"\b(?:th|wh|sh|wr|c[aoulr])|(?:[^r]ing|ed|ly|[^aeiou]y|ous|[ae]nce|ure|[ai]ble|ness|ght|ical"
    r"|tch)s?\b|oo[dkr]|ea[dkrt]|ow\b|ay|ck?le\b|ou[nt]"
)
_GERMAN_SPELLING = re.compile(
    r"[äöüß]|sch(?!edul|em|ool)|[^aeiou]ung|[hk]eit|lich|ier[tue]|tz|zu|zw|pf|cht|[aeo]h[lmnr]"
    r"|eu[eg]|\bk[aoulr]|kt|ei[cnlst]|ig(?:e[nmrs]?)?\b|\bge[bfhklmsw]|ik\b|[bdgkltz]en\b|[ae]nz"
)
_OTHER_LANGUAGES = {
    "French": _words("""le la les du un une est sont doit doivent être dans pour avec sur et au aux
        pas de se ne par en lorsque si qui"""),
    "Spanish": _words("""el la los las del un una debe deben deberá ser para con por que y cuando de
        se en al si"""),
    "Italian": _words("il la gli della delle una deve devono essere di che è quando non nel del"),
    "Portuguese": _words("o os uma deve devem ser para com não em que ao quando da de é"),
    "Dutch": _words("de het een van moet moeten dient zijn worden wordt voor niet en op bij te"),
    "Swedish": _words("och att ska skall måste är på för med inte av när vara det ett som"),
    "Danish or Norwegian": _words("og skal må er på med ikke af av når være det til som"),
    "Polish": _words("się musi powinien powinna być jest na nie oraz przez dla że w z gdy"),
    "Czech": _words("se musí být je na pro při nebo že v ve pokud jsou když"),
    "Hungarian": _words("az és kell hogy nem egy ha vagy meg esetén"),
    "Romanian": _words("trebuie să și în cu pentru este fie care la de"),
    "Finnish": _words("ja täytyy tulee pitää olla ei että kun jos tai"),
    "Turkish": _words("ve bir için ile bu olarak veya olmalıdır içinde gerekir"),
}
_OTHER_MODALS = _words("doit doivent debe deben deberá deve devono devem moet moeten musi")
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff]{3,}|[\u3040-\ud7ff]+")
_OTHER_LETTER = re.compile(r"[à-ãå-õø-ûý-ž]")
_QUOTED = re.compile(r'["“„«`][^"“”„«»`]{1,200}["”“»`]')
_LONG_WORD = re.compile(r"[^\W\d_]{14}")
_SURE = 6
_LONGEST_ACRONYM = 5
_LONGEST_SAMPLE = 2000


def _evidence(text: str) -> int:
    """Positive for German, negative for English."""
    if len(text) <= _LONGEST_ACRONYM and text.isupper():
        return 0
    ends_small = text[text.rfind(" ") + 1 :].islower()
    text = text[:_LONGEST_SAMPLE].lower()
    score = sum(map(_WEIGHTS.__getitem__, _WEIGHTS.keys() & text.split()))
    if abs(score) >= _SURE and not _QUOTED.search(text):
        return score
    # A quoted message or signal name is often in the other language.
    unquoted = _QUOTED.sub(" ", text)
    text = unquoted if LETTERS.search(unquoted) else text
    score = sum(map(_WEIGHTS.__getitem__, _WEIGHTS.keys() & LETTERS.findall(text)))
    spelling = len(_GERMAN_SPELLING.findall(text)) - len(_ENGLISH_SPELLING.findall(text))
    if not score:
        # A German term is one long word, or ends in a capitalised noun or an infinitive.
        is_phrase = " " in text and not text.rstrip(".").endswith(("en", "ern", "eln"))
        spelling += bool(_LONG_WORD.search(text)) - is_phrase * (1 + ends_small)
    return score + max(-4, min(4, spelling))


def other_language(texts: Sequence[str]) -> str | None:
    """The name of the texts' language if that is clearly neither English nor German.

    Acronyms, symbols, names and a few borrowed words are no evidence, so only small words count.
    """
    text = " ".join(text[:1].lower() + text[1:_LONGEST_SAMPLE] for text in texts if " " in text)
    if not all(map(str.isascii, texts)):
        whole = " ".join(text[:_LONGEST_SAMPLE] for text in texts)
        if sum(map(len, _OTHER_SCRIPT.findall(whole))) > max(5, len(whole) / 3):
            return "a language with another script"
    tokens = [token.strip(".,;:!?()") for token in _QUOTED.sub(" ", text).split()]
    counts = Counter(token for token in tokens if token.islower())
    if not counts.keys().isdisjoint(_MODALS) and len(texts) == 1:
        return None
    ours = sum(counts[word] for word in counts.keys() & _WEIGHTS.keys() if len(word) > 2)
    accented = sum(n for word, n in counts.items() if _OTHER_LETTER.search(word))
    name, known = max(_OTHER_LANGUAGES.items(), key=lambda entry: len(entry[1] & counts.keys()))
    found = known & counts.keys()
    theirs = sum(counts[word] for word in found)
    variety = sum(len(word) > 1 for word in found) + bool(accented) + bool(found & _OTHER_MODALS)
    if variety < 3 and accented < 5:
        return None
    has_phrase = any(len(known.intersection(text.lower().split())) > 1 for text in texts)
    if variety >= 3 and has_phrase and theirs > ours * 2 and theirs * 10 > len(tokens):
        return name
    is_accented = accented >= 5 and accented * 3 > len(tokens) and not ours
    return "another language" if is_accented else None


def _often_oblige(texts: Sequence[str]) -> bool:
    return sum(not _MODALS.isdisjoint(text.lower().split()) for text in texts) * 4 > len(texts)


def detect_languages(
    texts: Sequence[str], document: str = "The text", notes: list[str] | None = None
) -> list[Language]:
    """The language of each text of one document.

    A document mostly in a third language is refused; single such texts are reported in `notes`.
    """
    scores = [_evidence(text) for text in texts]
    doubtful = [text for text, score in zip(texts, scores, strict=True) if abs(score) <= _SURE]
    is_doubtful = len(doubtful) * 2 > len(texts)
    if is_doubtful and (name := other_language(doubtful)) and not _often_oblige(texts):
        raise InputError(
            f"{document} seems to be written in {name}; only English and German are "
            "supported. If it is one of these, say so with --lang en or --lang de."
        )
    if notes is not None and (
        others := Counter(filter(None, (other_language([t]) for t in doubtful)))
    ):
        notes.append(
            f"{document}: {others.total():,} of its texts seem to be in "
            f"{max(sorted(others), key=others.__getitem__)}. They are kept, "
            "but only English and German are analysed properly."
        )
    german, english = sum(score > 0 for score in scores), sum(score < 0 for score in scores)
    usual = max(-3.5, min(3.5, 1.2 * math.log((german + 0.5) / (english + 0.5))))
    return ["de" if score + usual > 0 else "en" for score in scores]
