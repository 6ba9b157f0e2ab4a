"""Tables whose columns are parted by space alone."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ontogen.readers.names import Role, role_of
from ontogen.readers.pdf.centred_rows import row_starts
from ontogen.readers.pdf.continued_tables import last_page, without_repeated_header
from ontogen.readers.pdf.layout import Line, Part, Table, lines_in
from ontogen.readers.pdf.ruled_tables import opens_row
from ontogen.readers.wording import (
    BULLET,
    CAPTION,
    IDENTIFIER,
    ends_sentence,
    is_in_contents,
    numbered_heading,
)

_NARROWEST_GAP, _FEWEST_ALIGNED = 4, 4
_WIDEST_FIRST_COLUMN = 170
_MOST_COLUMNS, _HIGHEST_ROW = 30, 20


def with_open_tables(flow: Sequence[Part]) -> Iterator[Part]:
    """Such a table lasts for as long as nothing reaches across the space after its first column."""
    place, known = 0, list[float]()
    while place < len(flow):
        end, cut = _extent(flow, place)
        run = flow[place:end]
        lines = [part for part in run if isinstance(part, Line)]
        cuts = _cuts(lines, cut, known) if cut else []
        is_ruled = sum(_is_ruled(part, cut) for part in run) >= 2
        if cuts and (cuts[1:] or is_ruled or _names_columns(lines[0]) or _breaks_codes(lines)):
            known = cuts
            yield _table(run, cuts, is_ruled)
        else:
            yield from run
        place = end


def with_labels_lifted(flow: Sequence[Part]) -> list[Part]:
    """An identifier that stands halfway down its row is moved to the row's first line."""

    def beside(place: int, step: int, right: float) -> list[Line] | None:
        """The lines that follow closely in one direction, if they all keep to the right."""
        lines: list[Line] = []
        while 0 <= place + step < len(flow) and len(lines) < _HIGHEST_ROW:
            line, other = flow[place], flow[place + step]
            is_close = (
                isinstance(other, Line) and 0 < (other.base - line.base) * step < other.size * 1.6
            )
            if not isinstance(other, Line) or not is_close or flow[place + (step > 0)].ruled:
                break
            if other.left < right + _NARROWEST_GAP:
                return None
            lines.append(other)
            place += step
        return lines

    emptied = set[Part]()
    for place, line in enumerate(flow):
        if isinstance(line, Table) or not place or flow[place - 1].left < line.left + 10:
            continue
        right = next(iter(line.gaps()), (line.right,))[0]
        above, below = beside(place, -1, right), beside(place, 1, right)
        if (
            above
            and below
            and len(above) == len(below)
            and right - line.left < _WIDEST_FIRST_COLUMN
        ):
            label = [word for word in line.words if word.left < right]
            above[-1].rewrite(label + above[-1].words)
            if rest := line.words[len(label) :]:
                line.rewrite(rest)
            else:
                emptied.add(line)
    return [part for part in flow if part not in emptied]


def _names_columns(line: Line) -> bool:
    return {Role.ID, Role.TEXT} <= set(map(role_of, line.text.split("\t")))


def _breaks_codes(lines: Sequence[Line]) -> bool:
    """Whether a narrow first column wraps identifiers, which only a table's cells can join."""
    firsts = [line.words[0].text for line in lines if line.left < lines[0].left + 3]
    codes = [a + b for a, b in pairwise(firsts) if a.endswith(("-", "_")) and b[-1].isdigit()]
    return sum(bool(IDENTIFIER.fullmatch(code)) for code in codes) > 1


def _is_ruled(part: Part, cut: float) -> bool:
    return bool(part.ruled and part.ruled.start < cut - 10 and part.ruled.end > cut + 50)


def _is_heading(line: Line) -> bool:
    return all(word.look.bold for word in line.words) and bool(numbered_heading(line.text))


def _is_justified(line: Line) -> bool:
    """Whether the wide gaps are all alike, and stand between the words of a sentence."""
    widths = [right - left for left, right in line.gaps()]
    small = sum(word[:1].islower() for word in line.text.split("\t"))
    return len(widths) > 2 and max(widths) - min(widths) < 1 and small > 1


def _extent(flow: Sequence[Part], start: int) -> tuple[int, float]:
    """Where the table that may begin at `start` ends, and where its second column begins."""
    first = flow[start]
    if isinstance(first, Table) or "\t" not in first.text or _is_heading(first):
        return start + 1, 0
    left, right = next(iter(first.gaps()), (0.0, 0.0))
    if (
        not 0 < left - first.left < _WIDEST_FIRST_COLUMN
        or BULLET.fullmatch(first.text.partition("\t")[0] + " ")
        or is_in_contents(first.text)
        or _is_justified(first)
    ):
        return start + 1, 0
    end = start + 1
    while end < len(flow):
        part = flow[end]
        if isinstance(part, Table):
            if part.left < left:
                break
        elif (
            part.size > first.size + 1.5
            or _is_heading(part)
            or (CAPTION.match(part.text) and ":" in part.text and not _hangs(flow, end))
        ):
            break
        elif free := _free_space(part, left, right):
            left, right = free
        else:
            break
        end += 1
    # A short line of prose below the table is no row.
    while (last := flow[end - 1]).right < right and not (end - 1 == start or _hangs(flow, end - 1)):
        end -= 1
    return (end, right - 1) if last is not first or first.ruled else (start + 1, 0)


def _hangs(flow: Sequence[Part], place: int) -> bool:
    above, part = flow[place - 1], flow[place]
    return isinstance(part, Line) and 0 < part.base - above.base < part.size * 1.5


def _free_space(line: Line, left: float, right: float) -> tuple[float, float] | None:
    """What the line leaves free of the space between `left` and `right`."""
    spaces, start = [], left
    for word in line.words:
        if word.left >= right:
            break
        if word.right > start:
            spaces.append((start, word.left))
            start = word.right
    spaces.append((start, right))
    # A line may leave the second column empty, so the first wide space counts, not the widest.
    begins, ends = max(spaces, key=lambda space: min(space[1] - space[0], line.size))
    is_within = line.left < begins and ends < right - 1
    return (
        (begins, ends)
        if ends - begins >= (line.size * 0.8 if is_within else _NARROWEST_GAP)
        else None
    )


def _cuts(lines: Sequence[Line], first: float, known: Sequence[float]) -> list[float]:
    """Where the columns after the first begin. `known` are those of the table before."""
    is_alike = bool(known) and abs(known[0] - first) < 3
    ends = [*(end for line in lines for _, end in line.gaps()), *_aligned(lines)]
    starts = sorted(end - 1 for end in ends if end > first + 12)
    headed = [end - 1 for _, end in lines[0].gaps()] if not ends_sentence(lines[0].text) else []
    is_headed = all(word.look.bold for word in lines[0].words) or any(
        map(role_of, lines[0].text.split("\t")[1:])
    )
    candidates = {*map(round, starts), *(map(round, known[1:]) if is_alike else ())}
    if not candidates:
        return [first]
    words = [word for line in lines for word in line.words if word.right > first]
    lefts, rights = sorted(w.left for w in words), sorted(w.right for w in words)
    cuts = [first]
    for cut in sorted(candidates):
        before = bisect_right(lefts, cut)
        crossing = before - bisect_right(rights, cut + 1 - _NARROWEST_GAP)
        opened = before - bisect_right(lefts, cuts[-1])
        support = len(starts) - bisect_right(starts, cut - 1)
        is_attested = (is_alike and any(abs(cut - x) < 12 for x in known[1:])) or (
            is_headed and any(x > cut - 1 for x in headed)
        )
        if (
            crossing <= len(lines) // 40 and opened > crossing and (support > 1 or is_attested)
        ) and (not _holds_bullets(lines, cuts[-1], cut)):
            cuts.append(cut)
    return cuts[:_MOST_COLUMNS]


def _aligned(lines: Sequence[Line]) -> Iterator[float]:
    """Tight cells show by words that begin below each other, after words that differ."""
    before = defaultdict(list)
    for line in lines:
        for word, following in pairwise(line.words):
            if following.left - word.right > _NARROWEST_GAP:
                before[round(following.left)].append(word.text)
    for left, words in before.items():
        if len(set(words)) >= _FEWEST_ALIGNED:
            yield from [left] * len(words)


def _holds_bullets(lines: Sequence[Line], left: float, right: float) -> bool:
    words = (word for line in lines for word in line.words if left < word.left < right)
    return all(BULLET.fullmatch(word.text + " ") for word in words)


def _table(run: Sequence[Part], cuts: list[float], is_ruled: bool) -> Table:
    edges = [min(part.left for part in run), *cuts, max(cuts[-1], *(part.right for part in run))]
    rows: list[list[list[Part]]] = []
    starts = set() if is_ruled else row_starts(run, cuts)
    for place, part in enumerate(run):
        pieces: list[tuple[int, Part]] = [(bisect_right(cuts, part.left + 10), part)]
        if isinstance(part, Line):
            groups = groupby(part.words, lambda word: bisect_right(cuts, word.left))
            pieces = [(column, part.part(list(words))) for column, words in groups]
        column, opening = pieces[0]
        is_new = not rows or _is_ruled(part, cuts[0])
        if starts:
            is_new = not rows or place in starts
        elif not is_new and not column and isinstance(opening, Line):
            above = list(lines_in(rows[-1][0]))
            is_broken = bool(above) and above[-1].text.endswith(("-", "_"))
            is_marked = bool(above) and opens_row(above[-1]) and opens_row(opening)
            is_turned = bool(above) and above[-1].page < opening.page
            is_apart = bool(above) and opening.base - above[-1].base > opening.size * 1.8
            is_new = not is_broken and (not is_ruled or is_marked or is_turned or is_apart)
        # A stroke at the top of a page frames the table, and may stand within a row.
        if is_new and (starts or not (rows and column and last_page(rows[-1]) < part.page)):
            rows.append([[] for _ in edges[1:]])
        for column, piece in pieces:
            rows[-1][column].append(piece)
    for column in range(len(edges) - 1):
        lines = [part for row in rows for part in row[column] if isinstance(part, Line)]
        edge = max((line.right for line in lines), default=0)
        for line in lines:
            line.edge = edge
    return without_repeated_header(Table(edges, rows, run[0].page, run[0].base))
