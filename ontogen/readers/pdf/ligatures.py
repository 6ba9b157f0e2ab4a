"""The ligatures that a font names by their letters, such as "f_f_i". PDFium does not read these."""

import io
import logging
import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property

_LIGATURE = re.compile(r"/([A-Za-z](?:_[A-Za-z])+)(?:\.\w+)?")
_SUBSET = re.compile(r"^/?(?:[A-Z]{6}\+)?")

# pypdf logs each oddity of a file, which would otherwise end up on the terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class Ligatures:
    """The file is parsed a second time only once a character turns out to need it."""

    def __init__(self, content: bytes) -> None:
        self.content = content

    def letters(self, font: str, character: str) -> str:
        """What a font's code stands for; the character itself unless that is certain."""
        found = self._names.get((_SUBSET.sub("", font), ord(character)), set())
        return next(iter(found)) if len(found) == 1 else character

    @cached_property
    def _names(self) -> dict[tuple[str, int], set[str]]:
        from pypdf import PdfReader
        from pypdf.generic import DictionaryObject

        def entry(owner: object, key: str) -> DictionaryObject:
            found = owner[key] if isinstance(owner, DictionaryObject) and key in owner else None
            return found if isinstance(found, DictionaryObject) else DictionaryObject()

        names = defaultdict(set)
        # PDFium reads files that pypdf gives up on; their ligatures are then told from the words.
        with suppress(Exception):
            for page in PdfReader(io.BytesIO(self.content)).pages:
                fonts = entry(entry(page, "/Resources"), "/Font")
                for font in (entry(fonts, key) for key in fonts):
                    family, code = _SUBSET.sub("", str(font.get("/BaseFont", ""))), 0
                    differences = entry(font, "/Encoding").get("/Differences")
                    for name in differences.get_object() if differences else ():
                        if isinstance(name, int):
                            code = name
                            continue
                        if ligature := _LIGATURE.fullmatch(name):
                            names[family, code].add(ligature[1].replace("_", ""))
                        code += 1
        return names
