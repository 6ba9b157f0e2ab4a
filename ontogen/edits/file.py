"""Reads and writes the edits file.

The text is cut into one block an entry, and writing touches only the blocks that change. So
comments and layout stay, and a click in the explorer is quick however long the file is.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from ontogen.edits.model import Add, Drop, Edits, Entry, Merge, Rename, fold
from ontogen.edits.validation import make_entry
from ontogen.errors import InputError, OutputError
from ontogen.files import replacing
from ontogen.readers.decoding import read_text

VERSION = 2
MAX_BYTES = 100_000_000
_LOCK_SECONDS = 60
_ERRORS_SHOWN = 10
_NEW_FILE = f"""\
# Corrections for `ontogen build --edits`. Entries apply from top to bottom.
version = {VERSION}
"""
# Strings and comments are matched so that nothing in them passes for a header.
_TOKEN = re.compile(
    r'"""(?:[^\\"]|\\.|"(?!""))*+"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?:[^\\"\n]|\\.)*+"'
    r"|'[^'\n]*+'"
    r"|#[^\n]*+"
    r"|^[ \t]*+(?P<header>\[)",
    re.MULTILINE | re.DOTALL,
)
# These change what names mean, so later entries depend on them and they stay where they are.
_NAMING = (Add, Drop, Merge, Rename)


@dataclass(frozen=True)
class _Block:
    """An entry's text, with the comments directly above it."""

    text: str
    entry: Entry


def load_edits(path: Path) -> Edits:
    if not path.exists():
        raise InputError(
            f"The edits file {path} does not exist. If it is lost, "
            f"`ontogen edits ONTOLOGY --edits {path}` recovers it from the built file."
        )
    head, blocks = _parse(_read(path), path)
    merged = str(tomllib.loads(head).get("merged", ""))
    return Edits(tuple(block.entry for block in blocks), path.name, merged, _undone(head))


def _undone(head: str) -> frozenset[str]:
    return frozenset(str(tomllib.loads(head).get("undone", "")).split())


def record_decisions(
    path: Path,
    entries: Iterable[Entry],
    *,
    base: Iterable[Entry] = (),
    revised: Mapping[Entry, Entry | None] | None = None,
    merged: str = "",
    undone: Collection[str] = (),
) -> list[Entry]:
    """Write the entries to the end of the file, and return those that it did not yet hold.

    A file that does not exist starts with `base`. `revised` entries are replaced where they stand,
    or deleted. Other writers wait their turn.
    """
    from filelock import FileLock, Timeout

    checked = [make_entry(entry.kind, entry.values()) for entry in entries]
    target = path.resolve()
    try:
        with FileLock(target.with_name(f".{target.name}.lock"), timeout=_LOCK_SECONDS):
            old = _read(path) if path.exists() else ""
            head, blocks = _parse(old or "\n".join([_NEW_FILE, *map(_render, base)]), path)
            blocks, recorded = _with_entries(_revised(blocks, revised or {}), checked)
            tokens = " ".join(sorted({*undone, *_undone(head)}))
            head = _updated(head, version=VERSION, merged=merged, undone=tokens)
            texts = [head, *(block.text for block in blocks)]
            new = "\n".join(text.strip("\n") + "\n" for text in texts).lstrip("\n")
            if recorded or revised or merged or not old:
                windows = old and b"\r\n" in path.read_bytes()
                with replacing(path) as draft:
                    draft.write_text(new, encoding="utf-8", newline="\r\n" if windows else "\n")
    except Timeout as error:
        raise OutputError(f"Another program is still writing {path}. Try again.") from error
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror or error}.") from error
    return recorded


def _revised(blocks: list[_Block], revised: Mapping[Entry, Entry | None]) -> Iterator[_Block]:
    for block in blocks:
        if block.entry not in revised:
            yield block
        elif entry := revised[block.entry]:
            yield _Block(_rewritten(block, entry), entry)


def _with_entries(
    blocks: Iterable[_Block], entries: list[Entry]
) -> tuple[list[_Block], list[Entry]]:
    kept: list[_Block | None] = []
    places_of: dict[tuple[object, ...], list[int]] = defaultdict(list)
    last_on_name: dict[str, int] = {}

    def append(block: _Block) -> None:
        places_of[block.entry.kind, block.entry.subject].append(len(kept))
        last_on_name.update(dict.fromkeys(_names_decided(block.entry), len(kept)))
        kept.append(block)

    for block in blocks:
        append(block)
    recorded = []
    for entry in entries:
        earlier = ((at, kept[at]) for at in reversed(places_of[entry.kind, entry.subject]))
        place, old = next(
            ((at, block) for at, block in earlier if block and entry.on_same_texts(block.entry)),
            (-1, None),
        )
        if old:
            entry = replace(entry, note=entry.note or old.entry.note)
            overtaken = any(last_on_name[name] > place for name in _names_decided(old.entry))
            if entry == old.entry and not overtaken:
                continue
        if old and not isinstance(entry, _NAMING):
            kept[place] = None
            append(_Block(_rewritten(old, entry), entry))
        else:
            append(_Block(_render(entry), entry))
        recorded.append(entry)
    return [block for block in kept if block], recorded


def _names_decided(entry: Entry) -> Iterator[str]:
    """What an entry can undo of an earlier one that has another subject or other texts."""
    values = entry.values()
    if isinstance(entry, _NAMING):
        yield from (f"name {fold(values[key])}" for key in ("concept", "to") if key in values)
    elif entry.kind in ("move", "is-a"):
        yield f"parents {fold(values['concept'])}"
    elif entry.kind == "quality":
        yield f"qualities {values['requirement']}"
    elif entry.kind == "link":
        yield f"link {entry.subject}"


def _render(entry: Entry) -> str:
    import tomlkit

    lines = (
        f"{key} = {tomlkit.item(value).as_string()}\n" for key, value in entry.values().items()
    )
    return f"[[{entry.kind}]]\n{''.join(lines)}"


def _rewritten(old: _Block, entry: Entry) -> str:
    if "#" not in old.text:
        return _render(entry)
    import tomlkit

    document = tomlkit.parse(old.text.rstrip("\n") + "\n")
    [table] = document.values()
    table = table[0] if isinstance(table, list) else table
    typed = {key.lower(): key for key in table}
    values = entry.values()
    for key in typed.keys() - values.keys():
        del table[typed[key]]
    for key, value in values.items():
        table[typed.get(key, key)] = value
    return document.as_string()


def _updated(head: str, **given: object) -> str:
    settings = {key: value for key, value in given.items() if value}
    if tomllib.loads(head).items() >= settings.items():
        return head
    import tomlkit

    document = tomlkit.parse(head.rstrip("\n") + "\n")
    document.update(settings)
    return document.as_string()


def _read(path: Path) -> str:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name an edits file, such as edits.toml.")
    if (size := path.stat().st_size) > MAX_BYTES:
        raise InputError(f"{path} is no edits file: it is larger than {MAX_BYTES // 10**6} MB.")
    return read_text(path).replace("\r\n", "\n") if size else ""


def _parse(text: str, path: Path) -> tuple[str, list[_Block]]:
    headers = [found.start() for found in _TOKEN.finditer(text) if found["header"]]
    starts = [_comments_above(text, header) for header in headers]
    head = text[: starts[0]] if starts else text
    _check_head(_toml(head, 1, path), path)
    blocks, errors = [], []
    line = 1 + head.count("\n")
    for header, (start, end) in zip(headers, pairwise([*starts, len(text)]), strict=True):
        block = text[start:end]
        at = line + text.count("\n", start, header)
        try:
            blocks.append(_Block(block, replace(_entry_in(block.rstrip()), line=at)))
        except (ValueError, RecursionError, InputError) as error:
            [kind] = _toml(block, line, path)  # It raises the better message for bad TOML.
            errors.append(f"{path}, line {at}, [[{kind}]]: {error}")
        if len(errors) == _ERRORS_SHOWN:
            break
        line += block.count("\n")
    if errors:
        raise InputError("\n".join(errors))
    return head, blocks


@lru_cache(maxsize=1 << 16)
def _entry_in(block: str) -> Entry:
    """A review reads the file again after each decision, and few blocks are new."""
    [(kind, table)] = tomllib.loads(block).items()
    return make_entry(kind, table[0] if isinstance(table, list) else table)


def _comments_above(text: str, start: int) -> int:
    while start:
        above = text.rfind("\n", 0, start - 1) + 1
        line = text[above:start].strip()
        if not line.startswith("#") or line.endswith(('"""', "'''")):
            break
        start = above
    return start


def _toml(text: str, first_line: int, path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise InputError(f"{path}, line {first_line}: the lists are nested too deep.") from error
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        lines = text.rstrip("\n").split("\n")
        number = (
            min(int(found[0]), len(lines)) if (found := re.search(r"\d+", place)) else len(lines)
        )
        raise InputError(
            f"{path}, line {first_line + number - 1}: {cause} "
            f"in `{lines[number - 1][:80].strip()}`. "
            'An entry is a line such as [[drop]], then lines such as concept = "name", each key '
            "once and each text in straight quotation marks."
        ) from error


def _check_head(settings: dict[str, object], path: Path) -> None:
    version = settings.get("version", 1)
    if not str(version).isdecimal():
        raise InputError(f"{path}: the version must be a number, as in `version = {VERSION}`.")
    if int(str(version)) > VERSION:
        raise InputError(
            f"{path} has version {version}, and this ontogen reads up to {VERSION}. "
            "Upgrade ontogen to use it."
        )
    if unknown := sorted(settings.keys() - {"version", "merged", "undone"}):
        raise InputError(
            f"{path}: “{unknown[0]}” stands before the first entry. "
            "Begin each entry with a line such as [[merge]]."
        )
