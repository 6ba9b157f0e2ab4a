"""Learns the schemes by which a document identifies its requirements, and finds their members."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ontogen.readers import wording
from ontogen.readers.names import Role, names_requirement, role_of
from ontogen.readers.pattern.frames import TITLED, WORDED, Frames
from ontogen.readers.wording import (
    BINDING,
    CODE,
    FUNCTION_WORDS,
    NO_IDENTIFIER,
    first_word,
    is_title,
    obliges,
    series_of,
)

# This many codes with one prefix are no accident.
_SERIES = 3
LABELLED, HEADED, AFTER_TITLE = "ID:", "heading", "after its title"

_WORDED = (
    r"(?:[A-Z][\w-]{1,20} )?(?:Req\.?|Rqmt\.?|Anf\.?|[Rr]equirement|REQUIREMENT|Story|Constraint"
    r"|Anforderung|[A-Z]\w{1,20}anforderung)(?: No\.?| Nr\.?)?"
)
_SPACED = rf"(?:[A-ZÄÖÜ][A-ZÄÖÜ_.–-]{{0,15}}|{_WORDED}) #?\d+(?:[.-]\d+)*[a-zA-Z]?"
_NAMED = r"[A-Z]+(?:[-_][A-Z]+)+"
_MARK = (
    r"\*{0,2}(?P<mark> ?:|[.),](?=\s)|\s[-–—|](?=\s)|\t|\s\s|\.?$|(?=[\s⌈])|(?<=[\])/]))"
    r"\s*(?:[-–—]\s+)?"
)
_FRAMED = r"(?P<open>[\[(<{/#`]?)\s?(?P<code>%s)(?:\s?(?P<close>[\])>}/`]))??" + _MARK
_OPENING = re.compile(_FRAMED % rf"{_SPACED}|{CODE}|{_NAMED}|(?<=[#/])\d+")
_LABEL = re.compile(r"([^\W\d_][\w ./#-]{0,30}?)(?: ?:\s*|\t+)|(ID|Id) (?=[A-Z])")
_TRAILING = re.compile(rf"(?:\s[\[(]|\t)(?P<code>{CODE}|{_SPACED})[\])]?\.?$")
_APPENDIX = re.compile(
    r"(?i:appendix|annex|anhang|anlage)(?: ([A-Z])\b.{0,80})?|([A-Z])\.?\s+[A-Z][^.]{2,60}"
)
_ONE_DIGIT = str.maketrans("12345678", "9" * 8)
_FILLING = re.compile(r"[^\w.]|_|(?<!\d)0+(?=\d)")
_LETTERED = re.compile(r"[A-Z]\.\d")
_BETWEEN_CODES = re.compile(r"[\W_]+|\b(?:and|or|und|oder|to|bis)\b")


class Tag(NamedTuple):
    """An identifier and the text beside it. `form` is how it is set off, such as "[]:"."""

    code: str
    rest: str
    form: str

    @property
    def is_marked(self) -> bool:
        return bool(self.form.strip(" "))


@lru_cache(maxsize=1 << 14)
def skeleton(code: str) -> str:
    """What two spellings of one identifier share."""
    return _FILLING.sub("", code).strip(".").casefold()


class Schemes:
    """`texts` are the document's lines and cells. `asked` is the user's own pattern, if any.

    Each text comes with whether it stands in mid-sentence, where a code is usually a mention.
    """

    def __init__(self, texts: Sequence[tuple[str, bool]], asked: str | None = None) -> None:
        asked = asked and _embeddable(asked)
        self.asked = re.compile(asked) if asked else None
        self._opening = re.compile(_FRAMED % asked) if asked else _OPENING
        self.openings = Counter[str]()
        self.clear_openings = Counter[str]()
        self.labelled: set[str] = set()
        self.headed: dict[str, Tag] = {}
        self.label = ""
        self.frames = Frames((), set())
        self._openings: dict[str, Tag | None] = {}
        self._candidates: dict[str, Tag | None] = {}
        self.appendices = {
            found[1] or found[2] or "A" for text, _ in texts if (found := _APPENDIX.fullmatch(text))
        }
        self.label = self._own_label([text for text, _ in texts])
        if self.label:
            self._candidates.clear()
        lines = [text for text, _ in texts]
        if not asked and len(known := self._opened(texts)) * 2 <= len(lines):
            self.frames = Frames(lines, known)
        if self.frames.learned:
            self._candidates.clear()
        self._candidates |= dict.fromkeys(self._cited(lines))
        codes: dict[str, set[str]] = defaultdict(set)
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        for text, is_within in texts:
            tag = self._candidate(wording.without_bullet(text))
            tag = tag or self._candidate(wording.without_marker(text))
            if not tag or not (tag.is_marked or _may_begin(tag.rest)):
                continue
            self.openings[tag.code] += 1
            self.clear_openings[tag.code] += not is_within
            if tag.form == LABELLED:
                self.labelled.add(skeleton(tag.code))
            if tag.is_marked or not is_within or obliges(tag.rest):
                codes[series_of(tag.code)].add(tag.code)
                forms[series_of(tag.code)][tag.form] += 1
        overall = sum(forms.values(), Counter[str]())
        self.sizes = {series: len(members) for series, members in codes.items()}
        self.series = {s for s, size in self.sizes.items() if size >= _SERIES or (asked and size)}
        self.usual = {
            (series, form)
            for series, counts in forms.items()
            for form, count in counts.items()
            if count * 4 > counts.total() and (count > 1 or overall[form] * 2 > overall.total() > 1)
        }
        self.shapes = {
            _shape(Tag(code, "", form))
            for series, form in self.usual
            if series in self.series
            for code in {code.translate(_ONE_DIGIT) for code in codes[series]}
            if re.search(r"\d{3}|\D0\d", code)
        }
        closings = {
            tag.code
            for (text, _), (below, _) in pairwise([*texts, ("", False)])
            if (text[-1] in ")]" or text[-2:] in (").", "].") or "\t" in text)
            and (tag := self.closing(text, text[-1] == ")" and is_title(text) and obliges(below)))
        }
        demands = sum(obliges(text) for text, _ in texts) if len(closings) >= _SERIES else 0
        # Citations close sentences too, but far fewer of them than there are demands.
        self.closes = len(closings) >= max(_SERIES, len(self.openings) + 1, demands / 2)
        prefixes = "|".join(map(re.escape, sorted(self.series - {""}, key=len, reverse=True)))
        member = asked or rf"(?:{prefixes or '(?!)'}) ?\d(?:[\w./-]{{0,30}}\w)?"
        self.mention = re.compile(rf"(?<![\w.-])(?:{member})(?!\w)")

    def _own_label(self, texts: Sequence[str]) -> str:
        """An unknown label names the identifiers if it alone has a new code each time."""
        values, others = defaultdict(list), set()
        for text in map(wording.without_marker, texts):
            if tag := self._candidate(text):
                others.add(tag.code)
            elif (
                (label := _LABEL.match(text))
                and label[1]
                and role_of(label[1]) in (None, Role.TEXT, Role.TITLE, Role.OTHER)
            ):
                tag = self._candidate(text[label.end() :])
                values[label[1]].append(tag.code if tag and not tag.rest else "")
        counts = {
            label: len(codes)
            for label, codes in values.items()
            if len(set(codes) - others - {""}) >= max(_SERIES, len(codes) * 0.9, len(others) * 2)
        }
        return max(counts, key=counts.__getitem__, default="")

    def _opened(self, texts: Sequence[tuple[str, bool]]) -> set[str]:
        """The codes that open an entry, unlike those in a matrix or in mid-sentence."""
        codes = set()
        for (text, is_within), (below, _) in pairwise([*texts, ("", False)]):
            tag = self._candidate(wording.without_bullet(text))
            tag = tag or self._candidate(wording.without_marker(text))
            if tag and not is_within and (tag.form == LABELLED or " " in (tag.rest or below)):
                codes.add(tag.code)
        return codes

    def _cited(self, texts: Sequence[str]) -> set[str]:
        """The lines that only name a parent, below a recurring label such as "Derived from:"."""
        if sum(text[-1] == ":" and role_of(text[:-1]) is Role.LINK for text in texts) < _SERIES:
            return set()
        cited, others = set(), set()
        is_listed = False
        owner: Tag | None = None
        for line, below in pairwise([*texts, ""]):
            tag = self._candidate(text := wording.without_bullet(line))
            if not tag:
                if not line[0].islower():
                    is_listed = line[-1] == ":" and role_of(line[:-1]) is Role.LINK
                continue
            if owner and is_listed and tag.form != LABELLED:
                is_other = owner.form == LABELLED or series_of(owner.code) != series_of(tag.code)
                is_stated = any(obliges(t) or wording.is_sentence(t) for t in (text, below))
                if is_other and not is_stated:
                    cited.add(text)
                    continue
            owner, is_listed = tag, False
            others.add(text)
        return cited - others

    def is_label(self, label: str) -> bool:
        return label == self.label or (not label[-1:].isdigit() and role_of(label) is Role.ID)

    def learn_headings(self, texts: Sequence[str]) -> None:
        """Without codes, a heading's number identifies the requirement that a label opens below."""
        headed, demands = {}, 0
        for heading, below, further in zip(texts, texts[1:], texts[2:], strict=False):
            number = wording.CLAUSE_NUMBER.match(heading)
            if number and "." in number[1] and wording.numbered_heading(heading):
                label, _, value = wording.without_marker(below).partition(":")
                if role_of(label) is Role.TEXT and not names_requirement(label):
                    title = heading[number.end() :]
                    headed[title] = Tag(number[1], title, HEADED)
                    demands += obliges(value or further)
        coded = sum(self.sizes[series] for series in self.series)
        if demands >= max(_SERIES, len(headed) / 3, coded + 1):
            self.headed = headed
            self._openings.clear()

    def _candidate(self, text: str) -> Tag | None:
        if text not in self._candidates:
            self._candidates[text] = self._parse(text)
        return self._candidates[text]

    def _parse(self, text: str) -> Tag | None:
        if (label := _LABEL.match(text)) and self.is_label(label[1] or label[2]):
            value, _, rest = text[label.end() :].partition("\t")
            if self.asked.search(value) if self.asked else wording.is_identifier(value):
                return Tag(value.strip(), rest.strip(), LABELLED)
            inner = self._candidate(text[label.end() :])
            return inner._replace(form=LABELLED) if inner else None
        if framed := self.frames.opening(text):
            form = {WORDED: LABELLED, TITLED: AFTER_TITLE}.get(framed.frame[0], ":")
            return Tag(framed.code, framed.rest, form)
        if self.frames.is_cut_off(text):
            return None
        found = self._opening.match(text)
        if not found or (not self.asked and NO_IDENTIFIER.match(found["code"])):
            return None
        if not self.asked and _LETTERED.match(text) and text[0] in self.appendices:
            return None
        code, opened, closed = found["code"], found["open"], found["close"] or ""
        mark = found["mark"].strip(" ") or (
            "\t" if found["mark"] or not text[found.end() :] else ""
        )
        if (opened, closed, mark) == ("(", "", ")") and _may_begin(text[found.end() :]):
            closed = ")"
        elif closed == ")" and not opened:
            closed, mark = "", ")"
        if (closed and not opened) or (opened in ("[", "(", "<", "{") and not closed):
            return None
        is_named = not any(map(str.isdigit, code))
        is_bracketed = closed and (closed != ">" or obliges(text) or code.startswith("REQ"))
        if is_named and not (self.asked or is_bracketed or (code[:3] == "REQ" and mark == ":")):
            return None
        return Tag(code, text[found.end() :], opened + closed + ("" if closed else mark))

    def opening(self, text: str) -> Tag | None:
        """The identifier with which a text begins, unless that is its subject or a reference."""
        if text not in self._openings:
            self._openings[text] = self._judge(text)
        return self._openings[text]

    def _judge(self, text: str) -> Tag | None:
        tag = self.headed.get(text) or self._candidate(text)
        if not tag or tag.form in (LABELLED, HEADED):
            return tag
        if tag.rest.startswith((")", ",", ";")):
            return None
        is_usual = (series_of(tag.code), tag.form) in self.usual
        is_member = series_of(tag.code) in self.series
        if is_member and tag.rest and self.only_mentions(tag.rest):
            return None
        if self.labelled and skeleton(tag.code) in self.labelled and not obliges(tag.rest):
            return None
        if not is_member and _LETTERED.match(text):
            return None
        is_member = is_member or _shape(tag) in self.shapes
        is_name = tag.code.isalnum() and tag.form in ("", "\t") and not obliges(tag.rest)
        if is_name and len(self.openings) > _SERIES and not is_member:
            return None
        if tag.form == "[]" and not is_member and tag.rest[:1].islower() and not obliges(tag.rest):
            return None  # A citation.
        if tag.form == ",":
            return tag if is_member and is_usual and _may_begin(tag.rest) else None
        if tag.is_marked:
            is_weak = " " in tag.code and tag.form in (".", "\t", "-", "–", "—")
            return tag if is_member or not is_weak or _begins_sentence(tag.rest) else None
        if BINDING.match(tag.rest) and tag.rest[0].islower():
            return None
        if is_member:
            return tag if is_usual or _may_begin(tag.rest) else None
        is_hyphenated = "-" in tag.code and " " not in tag.code
        return (
            tag if _begins_sentence(tag.rest) or (is_hyphenated and _may_begin(tag.rest)) else None
        )

    def split(self, text: str) -> list[str]:
        """Part two requirements that share a paragraph, if the second stands nowhere else."""
        first = self.opening(wording.without_bullet(text))
        if not first or not first.is_marked or series_of(first.code) not in self.series:
            return [text]
        cuts = [0]
        for found in re.finditer(rf"\.\s+(?=\W?{re.escape(series_of(first.code))} ?\d)", text):
            tag = self.opening(text[found.end() : found.end() + 200])
            if tag and tag.form == first.form and tag.rest and not self.openings[tag.code]:
                cuts.append(found.end())
        return [text[start:end].strip() for start, end in pairwise([*cuts, len(text)])]

    def is_certain(self, tag: Tag) -> bool:
        """Whether it opens a requirement even though the line above ends in mid-sentence."""
        is_usual = (series_of(tag.code), tag.form) in self.usual or tag.form == LABELLED
        if is_usual and tag.form.endswith(":"):
            return True
        if is_usual and not self.clear_openings[tag.code]:
            return _may_begin(tag.rest) and (bool(tag.rest) or self.openings[tag.code] == 1)
        return _begins_sentence(tag.rest) and obliges(tag.rest) and tag.form != "." and is_usual

    def closing(self, text: str, is_heading: bool) -> Tag | None:
        """As in "text [REQ-12]". Inside a sentence, "... terminal (KL15)." is what is demanded."""
        found = _TRAILING.search(text, max(0, len(text) - 100))
        if not found or NO_IDENTIFIER.match(found["code"]):
            return None
        if self.asked and not self.asked.fullmatch(found["code"]):
            return None
        before = text[: found.start()]
        if found[0][0] == "\t":
            is_tag = before.endswith(".")
        else:
            is_tag = is_heading or before.endswith(".") or (found[0][1] == "[" and text[-1] == "]")
        return Tag(found["code"], before, "closing") if is_tag else None

    def within(self, text: str) -> Tag | None:
        """An identifier in the place within a statement that was learned for this document."""
        framed = self.frames.within(text)
        return Tag(framed.code, framed.rest, "closing") if framed and framed.rest[1:] else None

    def only_mentions(self, text: str) -> bool:
        """Whether a text is nothing but a list of identifiers."""
        is_led = self.mention.match(text.lstrip("/[( "))
        return bool(is_led) and not _BETWEEN_CODES.sub("", self.mention.sub("", text))


def _embeddable(pattern: str) -> str:
    """A user's pattern may have anchors and flags, which cannot stand inside another."""
    flags = re.match(r"\(\?([a-z]+)\)", pattern)
    body = pattern[flags.end() if flags else 0 :].removeprefix("^")
    body = re.sub(r"\(\?P<\w+>", "(", re.sub(r"(?<!\\)\$$", "", body))
    return f"(?{flags[1] if flags else ''}:{body})"


def _shape(tag: Tag) -> tuple[str, str]:
    """Padded numbers are distinctive: beside FE001 to FE007, one FU001 is an identifier too."""
    return re.sub(r"\d", "9", re.sub(r"[A-Z]+", "A", tag.code)), tag.form


def _may_begin(text: str) -> bool:
    return not text or not (text[0].islower() or text[0] in ",;.)]")


def _begins_sentence(text: str) -> bool:
    return text[:1].isupper() and first_word(text).lower() in FUNCTION_WORDS
