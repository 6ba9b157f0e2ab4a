"""Makes paragraphs of lines: a line goes on with the one above unless it opens something."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cached_property

from ontogen.language.function_words import JOINERS
from ontogen.language.phrases import spellings
from ontogen.language.sentences import ends_sentence
from ontogen.language.tokens import LETTERS, TOKEN
from ontogen.readers import wording
from ontogen.readers.decoding import tidy
from ontogen.readers.model import Block, Paragraph, Sheet
from ontogen.readers.pattern.conventions import (
    Conventions,
    cell_blocks,
    is_within_sentence,
    lines_of,
)
from ontogen.readers.pattern.numbering import clause_number, counts_on, opening
from ontogen.readers.wording import FUNCTION_WORDS, IDENTIFIER, first_word, obliges

_CONJUNCTIONS = spellings(JOINERS)
_SHORTEST_CUT_WORD = 12
_PLURAL_ENDING = re.compile(r"\((?:s|en|n)\)")
_COMPOUND_STARTS = frozenset("non self multi semi anti on off high low real end cross fail".split())


class Unwrapper:
    def __init__(self, conventions: Conventions) -> None:
        self.conventions = conventions
        self.schemes, self.template = conventions.schemes, conventions.template

    @cached_property
    def _words(self) -> Set[str]:
        return frozenset(TOKEN.findall(" ".join(self.conventions.texts).lower()))

    def blocks(self, blocks: Sequence[Block]) -> list[Block]:
        """What is left out, such as a struck word, follows the paragraph in which it stood."""
        result: list[Block] = []
        lines: list[Paragraph] = []
        asides: list[Paragraph] = []

        def flush() -> None:
            result.extend([*self._paragraph(lines), *asides])
            lines.clear()
            asides.clear()

        for place, block in enumerate(blocks):
            if isinstance(block, Sheet):
                flush()
                result.append(self._sheet(block))
            elif block.left_out:
                if block.close and asides and asides[-1].left_out is block.left_out:
                    text = join_wrapped(asides[-1].text, block.text, self._words)
                    asides[-1] = replace(asides[-1], text=text)
                else:
                    asides.append(block)
            elif "\n" in block.text and not block.soft_breaks:
                flush()
                result += self._broken(block)
            else:
                own = lines_of(block)
                if own[1:] and all(ends_sentence(n.text) and obliges(n.text) for n in own):
                    own = [replace(line, soft_breaks=False, wraps=False) for line in own]
                after = [*own[1:], *blocks[place + 1 : place + 2], None]
                for line, below in zip(own, after, strict=False):
                    if not (lines and line.text and self._goes_on(lines, line, below)):
                        flush()
                    lines += [line] if line.text else []
        flush()
        return result

    def _broken(self, paragraph: Paragraph) -> Iterator[Paragraph]:
        """A typed line break stays, and parts the paragraph around an identifier or a field."""
        groups: list[list[Paragraph]] = []
        is_parted = True
        for line in lines_of(paragraph):
            bare = wording.without_marker(line.text)
            tag = self.schemes.opening(bare)
            if tag and groups and not self.schemes.is_certain(tag):
                is_next = ends_sentence(groups[-1][-1].text) and obliges(line.text)
                is_member = wording.series_of(tag.code) in self.schemes.series
                tag = tag if is_next or (is_member and bare == line.text) else None
            field = self.template.field(bare, line.lead)
            if is_parted or tag or field:
                groups.append([])
            groups[-1].append(line)
            is_parted = bool(field or (tag and not obliges(tag.rest)))
        for group in groups:
            yield replace(group[0], text="\n".join(line.text for line in group))

    def _paragraph(self, lines: Sequence[Paragraph]) -> list[Paragraph]:
        if len(lines) < 2:
            return list(lines)
        pieces = [lines[0].text]
        for line in lines[1:]:
            joined = join_wrapped(pieces.pop(), line.text.replace("\t", " "), self._words)
            pieces += [joined[:-100], joined[-100:]]
        indent = min(line.indent for line in lines)
        return [replace(lines[0], text="".join(pieces), indent=indent)]

    def _sheet(self, sheet: Sheet) -> Sheet:
        """The text of each cell that came in lines is made anew from its paragraphs."""
        rows, cells = [list(row) for row in sheet.rows], {}
        for row, texts in enumerate(sheet.rows):
            for column in (column for column, text in enumerate(texts) if text):
                given = cell_blocks(sheet, row, column)
                cells[row, column] = blocks = self.blocks(given)
                if any(isinstance(block, Paragraph) and block.close for block in given):
                    is_struck = (row, column) in sheet.struck
                    rows[row][column] = _whole_code(texts[column]) or cell_text(blocks, is_struck)
        return replace(sheet, rows=rows, cells=sheet.cells | cells)

    def _goes_on(self, lines: Sequence[Paragraph], line: Paragraph, below: Block | None) -> bool:
        first, above, text = lines[0], lines[-1].text, line.text
        is_open = not ends_sentence(above) and not above.endswith(":")
        if not line.close:
            is_cut = text[0].islower() or wording.breaks_off(above)
            return (
                line.wraps
                and is_open
                and is_cut
                and not self._opens(first, above, line, below, False)
            )
        if above.endswith("⌋"):
            return text[0] == "("
        if self._closes(above, text):
            return False
        if self.schemes.closes and text[0] in "[(" and IDENTIFIER.fullmatch(text[1:-1]):
            return True
        if self.schemes.frames.is_cut_off(text):
            return True
        if self.conventions.stands_out(first) or self.conventions.stands_out(line):
            is_alike = first.style == line.style and not first.style.name and not first.level
            if not is_alike or not (line.wraps or text[0].islower()):
                return False
        is_within = is_within_sentence(lines[-1], line)
        if self._opens(first, above, line, below, is_within):
            return False
        is_anew = is_within and not line.wraps and _begins_demand(text) and obliges(first.text)
        if is_open and (is_anew or not (is_within and wording.breaks_off(above))):
            return self._completes(lines, line)
        if is_within or line.soft_breaks or (text[0].islower() and line.wraps):
            return True
        is_marked = first.text[0].isdigit() or self.schemes.opening(first.text)
        if is_marked and line.indent > first.indent and not first.style.size:
            return True
        is_aside = len(lines) == 1 and self.template.field(first.text) and not obliges(first.text)
        if (is_aside and wording.SHALL.search(text)) or line.indent < lines[-1].indent - 1:
            return False
        return line.wraps and bool(is_marked or self.conventions.is_spaced)

    def _closes(self, above: str, text: str) -> bool:
        return bool(
            wording.is_in_contents(above)
            or self.template.end_marker(above)
            or self.template.end_marker(text) == text
            or (self.schemes.closing(above, is_heading=False) and text[0].isupper())
        )

    def _opens(
        self, first: Paragraph, above: str, line: Paragraph, below: Block | None, is_within: bool
    ) -> bool:
        """Wrapping can put anything at the start of a line, so there it takes the pattern."""
        text = line.text
        if line.wraps and above.rfind("(") > above.rfind(")") and ")" in text[:6]:
            return False
        if wording.BULLET.match(text):
            is_doubtful = text[:2] in ("- ", "– ") or _PLURAL_ENDING.match(text)
            if is_within and above[-1].isdigit() and re.match(r"[a-z]\. ", text):
                return False  # The unit of a value.
            in_list = any(
                isinstance(other, Paragraph)
                and other.indent == line.indent
                and other.text[:1] == text[0]
                for other in (first, below)
            )
            return in_list or not (is_doubtful and line.wraps and above[-1].isalnum())
        clause = clause_number(text, self.conventions.counted)
        rest = text[clause.end() :] if clause else text
        tag = self.schemes.opening(rest)
        if tag and (not is_within or clause or self.schemes.is_certain(tag)):
            return True
        caption = wording.CAPTION.match(text)
        if counts_on(first.text, text) or (
            caption and ":" in caption[0] and not wording.breaks_off(above)
        ):
            return True
        if clause or wording.LIST_NUMBER.match(text):
            is_clause = clause and "." in clause[1] and first_word(rest).lower() in FUNCTION_WORDS
            is_placed = wording.is_list_item(first.text) or not wording.is_sentence(rest)
            is_counted = opening(text) in self.conventions.counted and (is_placed or text[0] == "1")
            return (
                not is_within or bool(is_clause) or (is_counted and not wording.breaks_off(above))
            )
        field = self.template.field(text, line.lead)
        return bool(field and text[0].isupper() and (field.value or not is_within or ":" in text))

    def _completes(self, lines: Sequence[Paragraph], line: Paragraph) -> bool:
        """Whether a line completes the one above, or that only lacks its full stop."""
        above, text = lines[-1].text, line.text
        hangs = line.indent > lines[0].indent
        if text[0].islower():
            is_unwrapped = above[0].islower() or not line.wraps
            if len(lines) == 1 and is_unwrapped and wording.demands_anew(above, text):
                return False
            return (
                line.wraps
                or line.soft_breaks
                or hangs
                or not (above.endswith(";") or len(above) < 25)
            )
        word = first_word(text)
        if word.istitle() and word.lower() in FUNCTION_WORDS:
            if obliges(text) and (obliges(above) or not line.wraps):
                return False
            if not (line.wraps or line.soft_breaks):
                return False
        if line.wraps:
            return True
        if len(lines) == 1 and wording.is_title(above):
            return False
        if line.soft_breaks:
            return True
        is_whole = obliges(text) or wording.PERMITTED.search(text)
        return obliges(above) and not is_whole and (hangs or ends_sentence(text))


def _begins_demand(text: str) -> bool:
    word = first_word(text)
    return word.istitle() and word.lower() in FUNCTION_WORDS and obliges(text)


def cell_text(blocks: Sequence[Block], is_struck: bool = False) -> str:
    texts: list[str] = []
    for block in blocks:
        if isinstance(block, Sheet):
            texts += [" | ".join(filter(None, row)) for row in block.rows]
        elif is_struck or not block.left_out:
            texts.append(block.text)
    return tidy("\n".join(texts))


def _whole_code(cell: str) -> str:
    """A narrow column breaks an identifier in two, which a list of identifiers is not."""
    pieces = cell.split("\n")
    is_broken = any(piece.endswith(("-", "_", ".", "/")) or len(piece) < 3 for piece in pieces[:-1])
    is_broken |= len(pieces[-1]) < 3
    is_one = not any(map(IDENTIFIER.fullmatch, pieces[1:]))
    code = "".join(pieces)
    return code if is_broken and is_one and IDENTIFIER.fullmatch(code) else ""


def _is_cut(above: str, below: str, words: Set[str]) -> bool:
    """A word too long for its column is cut with no hyphen; the document has it whole elsewhere."""
    head, tail = LETTERS.findall(above[-60:].lower())[-1:], LETTERS.match(below)
    is_long = bool(head) and len(head[0]) >= _SHORTEST_CUT_WORD and above[-1].isalpha()
    return is_long and bool(tail and tail[0].islower() and head[0] + tail[0] in words)


def join_wrapped(above: str, below: str, words: Set[str]) -> str:
    """A hyphen at the line's end stays if the document writes the word with one elsewhere."""
    if _PLURAL_ENDING.match(below):
        return above + below
    if _is_cut(above, below, words):
        return above + below
    if re.search(r"\d-$", above[-2:]) and below[0].isalnum():
        return above + below
    broken = re.search(r"([^\W\d_]+)-$", above[-50:])
    if not broken or first_word(below).rstrip(".") in _CONJUNCTIONS:
        return f"{above} {below}"
    head, tail = broken[1].lower(), re.split(r"[\W\d]", below[:50].lower())[0]
    keeps = not below[0].islower() or broken[1].isupper() or f"{head}-{tail}" in words
    if not keeps and head + tail not in words:
        keeps = head in _COMPOUND_STARTS and len(tail) > 3
    return (above if keeps else above[:-1]) + below
