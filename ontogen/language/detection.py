"""Tells English from German."""

import re
from collections.abc import Sequence

from ontogen.options import Language

_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = frozenset("the shall must of to and is be for with when if not are a should".split())
_GERMAN = frozenset("der die das muss müssen soll darf und ist mit von für wenn nicht ein".split())


def _lean(text: str) -> int:
    return sum(
        (word in _GERMAN or not word.isascii()) - (word in _ENGLISH)
        for word in _WORD.findall(text.lower())
    )


def detect_languages(texts: Sequence[str], document: str = "The text") -> list[Language]:
    """The language of each text of one document. Short texts follow the others."""
    leans = [_lean(text) for text in texts]
    usual = sum(leans)
    return ["de" if (lean if abs(lean) > 1 else usual) > 0 else "en" for lean in leans]
