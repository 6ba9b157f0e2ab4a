"""Tells English from German, and both from the languages that ontogen cannot analyse.

Function words decide a sentence. A term or a fragment has none, so its spelling is weighed
against what the rest of its document is written in.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence

from ontogen.errors import InputError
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
_MODALS = _words("shall must should muss muß müssen muessen soll sollen sollte darf dürfen")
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
    "French": _words("le la les du une est sont doit doivent être dans pour avec sur et au pas de"),
    "Spanish": _words("el la los las del una debe deben deberá ser para con por que y cuando de"),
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
_OTHER_WORDS = frozenset[str]().union(*_OTHER_LANGUAGES.values())
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff\u3040-\ud7ff]")
_OTHER_LETTER = re.compile(r"[à-ãå-õø-ûý-ž]")
_QUOTED = re.compile(r'["“„«`][^"“”„«»`]{1,200}["”“»`]')
_WORD = re.compile(r"[^\W\d_]+")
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
    text = unquoted if _WORD.search(unquoted) else text
    score = sum(map(_WEIGHTS.__getitem__, _WEIGHTS.keys() & _WORD.findall(text)))
    spelling = len(_GERMAN_SPELLING.findall(text)) - len(_ENGLISH_SPELLING.findall(text))
    if not score:
        # A German term is one long word, or ends in a capitalised noun or an infinitive.
        is_phrase = " " in text and not text.rstrip(".").endswith(("en", "ern", "eln"))
        spelling += bool(_LONG_WORD.search(text)) - is_phrase * (1 + ends_small)
    return score + max(-4, min(4, spelling))


def other_language(text: str) -> str | None:
    """The name of the text's language if that is clearly neither English nor German."""
    text = text[:_LONGEST_SAMPLE].lower()
    if not text.isascii() and len(_OTHER_SCRIPT.findall(text)) > max(3, len(text) / 3):
        return "a language with another script"
    words = set(_WORD.findall(text))
    ours = len(words & _WEIGHTS.keys())
    accents = len(_OTHER_LETTER.findall(text))
    if words & _MODALS or (words.isdisjoint(_OTHER_WORDS) and not accents):
        return None
    name, known = max(_OTHER_LANGUAGES.items(), key=lambda entry: len(entry[1] & words))
    if len(known & words) + bool(accents) >= ours + 2:
        return name
    return "another language" if accents >= 3 and not ours else None


def detect_languages(
    texts: Sequence[str], document: str = "The text", notes: list[str] | None = None
) -> list[Language]:
    """The language of each text of one document.

    A document mostly in a third language is refused; single such texts are reported in `notes`.
    """
    scores = [_evidence(text) for text in texts]
    doubtful = (text for text, score in zip(texts, scores, strict=True) if abs(score) <= _SURE)
    others = Counter(filter(None, map(other_language, doubtful)))
    if others:
        name = max(sorted(others), key=others.__getitem__)
        clear = sum(abs(score) > _SURE for score in scores)
        if others.total() > clear and others.total() * 4 >= len(texts):
            raise InputError(
                f"{document} seems to be written in {name}; only English and German are "
                "supported. If it is one of these, say so with --lang en or --lang de."
            )
        if notes is not None:
            notes.append(
                f"{document}: {others.total():,} of its texts seem to be in {name}. They are kept, "
                "but only English and German are analysed properly."
            )
    german, english = sum(score > 0 for score in scores), sum(score < 0 for score in scores)
    usual = max(-3.5, min(3.5, 1.2 * math.log((german + 0.5) / (english + 0.5))))
    return ["de" if score + usual > 0 else "en" for score in scores]
