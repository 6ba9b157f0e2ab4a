"""Tells headings from requirements of a few words, in a document that does not mark them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ontogen.language.sentences import ends_sentence
from ontogen.readers import wording
from ontogen.readers.model import Block, Paragraph
from ontogen.readers.names import role_of
from ontogen.readers.pattern.numbering import counts_on
from ontogen.readers.wording import is_title, numbered_heading, obliges

_LONGEST_LABEL = 4


def guesses_headings(blocks: Sequence[Block]) -> bool:
    """In a list of keywords every line looks like a heading, and none is."""
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    titles = sum(is_title(paragraph.text) for paragraph in paragraphs)
    is_list = titles * 2 >= len(paragraphs) == len(blocks) and not any(
        ends_sentence(p.text) or numbered_heading(p.text) for p in paragraphs
    )
    return not is_list and sum(p.level > 0 for p in paragraphs) < 3


def _text(block: Block) -> str:
    return block.text if isinstance(block, Paragraph) else ""


def heading_nothing(blocks: Sequence[Block]) -> Iterator[Block]:
    """Titles with nothing below them, among requirements or at the end of a section."""
    for is_list, run in groupby(pairwise(blocks), lambda pair: counts_on(*map(_text, pair))):
        pairs = list(run)
        if is_list and any(obliges(_text(block)) for pair in pairs for block in pair):
            yield from (above for above, _ in pairs)
            yield from (last for _, last in pairs[-1:] if last is blocks[-1])
    titles: list[Block] = []
    has_begun = False
    for block in blocks:
        text = _text(block)
        if numbered_heading(text):
            yield from titles
            titles = []
        elif has_begun and is_title(text):
            titles.append(block)
        else:
            titles, has_begun = [], has_begun or ends_sentence(text)
    yield from titles[: len(titles) * (len(titles) > 1)]


def typed_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """Where styles mark the upper headings, the deeper ones may be typed: "3.2.4.1 Inputs"."""
    for above, block, below in zip(blocks, blocks[1:], blocks[2:], strict=False):
        text = _text(block)
        is_deep = text[:1].isdigit() and numbered_heading(text) > 2
        if is_deep and not (counts_on(_text(above), text) or counts_on(text, _text(below))):
            yield block


def list_labels(blocks: Sequence[Block]) -> Iterator[Block]:
    """Where no text has a modal verb, "Diagnostics:" above bullets heads them and is no lead-in."""
    if any(obliges(_text(block)) for block in blocks):
        return
    for above, below in pairwise(blocks):
        label = _text(above).removesuffix(":")
        words = label.lower().split()
        if (
            wording.BULLET.match(_text(below))
            and len(words) <= _LONGEST_LABEL
            and is_title(label)
            and label.replace(" ", "").isalpha()
            and wording.FUNCTION_WORDS.isdisjoint(words)
            and not role_of(label)
        ):
            yield above
