"""Takes headers, footers and footnotes off the pages, and evens out facing pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ontogen.readers.pdf.layout import Line, Page, Part, Rule, lines_in
from ontogen.readers.wording import BINDING, IDENTIFIER, numbered_heading

# Headers and footers lie within this share of the height, and have at most this many lines.
_MARGIN, _MOST_LINES = 0.2, 6
_PAGE_NUMBER = re.compile(r"(?:page|seite)?[^\w.]*#(?:\W*(?:of|von)?\W*#)?[^\w.]*")
_ENDS_IN_VALUE = re.compile(r"[\d.,]+ ?\S*\.")
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹]|\d{1,2} ?[A-Z]")
_PLAIN_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def _wording(line: Line) -> str:
    """The text, with the numbers that change from page to page masked."""
    text = line.text
    if BINDING.search(text) or numbered_heading(text) > 1:
        return text
    if text.endswith(".") and (text[0].islower() or _ENDS_IN_VALUE.fullmatch(text)):
        return f"{line.page} {text}"  # The rest of a sentence from the page before.
    codes = " ".join(IDENTIFIER.findall(text))
    return codes + re.sub(r"\d+|^[ivx]+$", "#", " ".join(text.lower().split()))


def _from_the_edge(page: Page, is_top: bool) -> list[Line]:
    lines = page.lines[:_MOST_LINES] if is_top else page.lines[: -_MOST_LINES - 1 : -1]
    return [line for line in lines if abs(line.base / page.height - (not is_top)) < _MARGIN]


def take_margins(pages: Sequence[Page]) -> list[Line]:
    """Remove what recurs at one height, from the edge inwards. Returns one line of each wording."""
    taken: dict[str, Line] = {}
    page_count = len({page.number for page in pages})
    for is_top in (True, False):
        levels: dict[int, list[Line]] = defaultdict(list)
        for page in pages:
            for line in _from_the_edge(page, is_top):
                levels[round(line.base if is_top else page.height - line.base)].append(line)
        recurring = dict(_recurring(levels, page_count))
        for page in pages:
            lines = _from_the_edge(page, is_top)
            count = next((n for n, line in enumerate(lines) if line not in recurring), len(lines))
            if lines and not count and _PAGE_NUMBER.fullmatch(_wording(lines[0])):
                count = int(_stands_off(page, lines[0]))
            is_steady = all(recurring.get(line, True) for line in lines[:count])
            count = _before_the_body(page, lines, count, is_steady)
            for line in lines[:count]:
                taken.setdefault(_wording(line), line)
                page.lines.remove(line)
    return list(taken.values())


def _stands_off(page: Page, line: Line) -> bool:
    """Whether there is more than a line's space between it and the page's middle."""
    place = page.lines.index(line) + (1 if line.base < page.height / 2 else -1)
    if not 0 <= place < len(page.lines):
        return True
    return abs(page.lines[place].base - line.base) > min(line.size, 11) * 1.9


def _before_the_body(page: Page, lines: Sequence[Line], count: int, is_steady: bool) -> int:
    """A table's header recurs too, and so may a card's first or last field. They touch the body."""
    ends = (n for n in range(count, 0, -1) if _stands_off(page, lines[n - 1]))
    end = next(ends, min(count, is_steady))
    while end and _is_in_table(page, lines[end - 1], is_steady):
        end -= 1
    return end


def _is_in_table(page: Page, line: Line, is_steady: bool) -> bool:
    """A header that stands on most pages may be a small table itself."""
    margin = page.height * _MARGIN * is_steady
    low, high = margin, page.height - margin
    return any(
        rule.start < line.base < rule.end
        and line.left < rule.at < line.right
        and rule.end > low
        and rule.start < high
        for rule in page.verticals
    )


def _recurring(levels: dict[int, list[Line]], page_count: int) -> Iterator[tuple[Line, bool]]:
    """The lines, each with whether it stands on most pages.

    A running head names its chapter, so it is enough that most lines at its height recur.
    """
    for level, own in levels.items():
        lines = [line for near in range(level - 2, level + 3) for line in levels.get(near, ())]
        if len(lines) < max(2, min(page_count / 3, 8)):
            continue
        counts = Counter(map(_wording, lines))
        is_running = sum(count for count in counts.values() if count > 1) >= len(lines) * 0.7
        is_running &= len(lines) > max(3, page_count / 2)
        for line in own:
            if counts[_wording(line)] >= max(2, len(lines) / 2, min(page_count / 3, 8)) or (
                is_running and not BINDING.search(line.text)
            ):
                yield line, counts[_wording(line)] >= page_count * 0.6


def take_footnotes(page: Page, parts: list[Part], usual_size: float) -> list[Line]:
    """Remove the small print at the end of a page's parts, and the marks that point to it."""
    small: list[Line] = []
    for part in reversed(parts):
        if not isinstance(part, Line) or part.size >= usual_size - 0.8:
            break
        small.insert(0, part)
    while small and not (_FOOTNOTE.match(small[0].text) and small[0].base > page.height * 0.7):
        small.pop(0)
    del parts[len(parts) - len(small) :]
    marks = (re.match(r"\d+", note.text.translate(_PLAIN_DIGITS)) for note in small)
    if numbers := {mark[0] for mark in marks if mark}:
        for line in lines_in(parts):
            _remove_marks(line, numbers)
    return small


def _remove_marks(line: Line, numbers: set[str]) -> None:
    """A mark follows a word or punctuation; an exponent follows a number or a unit."""
    kept = line.words[:1]
    for before, word in pairwise(line.words):
        if before is not kept[-1] and word.text[0] in ".,;:)":
            word.spaced, kept[-1].right = False, word.left
        is_raised = word.look.size < line.size * 0.9 and word.base < line.base - 1
        follows_word = word.spaced or re.search(r"(?:[^\W\d]{3}|[.,;:)”\"])$", kept[-1].text)
        if not (is_raised and word.text in numbers and follows_word):
            kept.append(word)
        else:
            kept[-1].right = word.right
    if len(kept) < len(line.words):
        line.rewrite(kept)


def align_facing_pages(pages: Sequence[Page]) -> None:
    """In a book's layout the text of even pages stands further left or right."""
    starts = Counter[int](), Counter[int]()
    for page in pages:
        starts[page.number % 2].update(round(line.left) for line in page.lines)
    even, odd = starts

    def overlap(shift: int) -> int:
        return sum(min(n, max(odd[x + shift + d] for d in (-1, 0, 1))) for x, n in even.items())

    shifts = {a - b for a, _ in odd.most_common(4) for b, _ in even.most_common(4)}
    shift = max(sorted(shifts), key=overlap, default=0)
    if len(pages) < 4 or abs(shift) > 80 or overlap(shift) < max(overlap(0) * 2, even.total() / 2):
        return
    for page in pages:
        if page.number % 2 == 0:
            for word in (word for line in page.lines for word in line.words):
                word.left += shift
                word.right += shift
            page.horizontals = [Rule(y, a + shift, b + shift) for y, a, b in page.horizontals]
            page.verticals = [Rule(x + shift, a, b) for x, a, b in page.verticals]
