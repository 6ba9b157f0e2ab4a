"""A difference for people, pull requests, programs and spreadsheets."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, astuple
from itertools import groupby
from pathlib import Path
from typing import Literal

from rapidfuzz.distance import Indel

from ontogen.errors import InputError
from ontogen.outputs import Output
from ontogen.reports.diff.model import Change, Difference, Impact
from ontogen.tables import Table, printable, workbook

DiffFormat = Literal["text", "markdown", "json"]

_STYLE_OF: dict[str, DiffFormat] = {".md": "markdown", ".json": "json"}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$!]|(?<=\w)[:.](?=//|\w+\.\w)")
_CAUSES_SHOWN = 5


def render_difference(difference: Difference, style: DiffFormat) -> str:
    if style == "json":
        return json.dumps(asdict(difference), ensure_ascii=False, indent=2) + "\n"
    lines = _as_markdown(difference) if style == "markdown" else _as_text(difference)
    return printable("\n".join(lines)) + "\n"


def save_difference(difference: Difference, target: Output | Path) -> None:
    output = Output.of(target)
    if output.suffix == ".xlsx":
        content = workbook(_sheets(difference))
    elif style := _STYLE_OF.get(output.suffix):
        content = render_difference(difference, style).encode()
    else:
        raise InputError(f"{output}: the name must end in .xlsx, {' or '.join(_STYLE_OF)}.")
    output.write(content)


def headline(difference: Difference) -> str:
    # The pieces of a split share their old text, and those of a merge their new one.
    wholes = {
        (c.kind, {"split": c.old_text, "merged": c.new_text}.get(c.kind, place))
        for place, c in enumerate(difference.changes)
    }
    counts = sorted(Counter(kind for kind, _ in wholes).items())
    if counts:
        summary = f"Requirements: {', '.join(f'{n:,} {kind}' for kind, n in counts)}."
    else:
        summary = "No requirement changed." if difference else "No changes."
    ignored = ", ".join(f"{name} ({n:,})" for name, n in difference.ignored.items())
    return f"{summary} Ignored as bookkeeping: {ignored}." if ignored else summary


def _name(change: Change) -> str:
    renamed = change.old_identifier not in ("", change.identifier)
    name = f"{change.old_identifier} → {change.identifier}" if renamed else change.identifier
    return f"{name} (customer)" if change.side == "customer" else name


def _concept_lists(difference: Difference) -> Iterator[tuple[str, str]]:
    lists = {
        "New concepts": difference.concepts_added,
        "Concepts gone": difference.concepts_removed,
    }
    return ((title, ", ".join(names)) for title, names in lists.items() if names)


def _by_target(difference: Difference) -> Iterator[tuple[Impact, list[str]]]:
    for _, group in groupby(difference.impacts, lambda impact: (impact.kind, impact.name)):
        impacts = list(group)
        reasons = [f"{impact.cause}: {impact.reason}" for impact in impacts[:_CAUSES_SHOWN]]
        if (more := len(impacts) - _CAUSES_SHOWN) > 0:
            reasons.append(f"and {more:,} more changes")
        yield impacts[0], reasons


def _as_text(difference: Difference) -> Iterator[str]:
    for change in difference.changes:
        place = change.document + (f":{change.line}" if change.line else "")
        yield f"{change.kind} {_name(change)}  ({place})"
        if change.old_text != change.new_text:
            texts = (("-", change.old_text), ("+", change.new_text))
            yield from (f"  {sign} {text}" for sign, text in texts if text)
        yield from (f"    {detail}" for detail in change.details)
        yield ""
    for title, names in _concept_lists(difference):
        yield f"{title}: {names}\n"
    if difference.impacts:
        yield "Needs another look"
        for impact, reasons in _by_target(difference):
            yield f"  {impact.kind} {impact.name}"
            yield from (f"      {reason}" for reason in reasons)
        yield ""
    yield headline(difference)


def _escaped(text: str) -> str:
    """An invisible joiner keeps "@name" from notifying somebody."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).replace("@", "@\u2060")


def _marked_words(change: Change) -> str:
    old, new = change.old_text.split(), change.new_text.split()
    if not (old and new):
        return _escaped(change.old_text or change.new_text)
    pieces = []
    for step in Indel.opcodes(old, new):
        words = new[step.dest_start : step.dest_end] or old[step.src_start : step.src_end]
        tag = {"insert": "ins", "delete": "del"}.get(step.tag)
        piece = _escaped(" ".join(words))
        pieces.append(f"<{tag}>{piece}</{tag}>" if tag else piece)
    return " ".join(pieces)


def _as_markdown(difference: Difference) -> Iterator[str]:
    yield f"## Specification changes\n\n{_escaped(headline(difference))}"
    if difference.changes:
        yield "\n| Requirement | Change | Text | Meaning |\n|---|---|---|---|"
    for change in difference.changes:
        details = "<br>".join(_escaped(str(detail)) for detail in change.details)
        yield f"| {_escaped(_name(change))} | {change.kind} | {_marked_words(change)} | {details} |"
    for title, names in _concept_lists(difference):
        yield f"\n**{title}:** {_escaped(names)}"
    if difference.impacts:
        yield "\n### Needs another look\n\n| What | Kind | Why |\n|---|---|---|"
    for impact, reasons in _by_target(difference):
        yield f"| {_escaped(impact.name)} | {impact.kind} | {'<br>'.join(map(_escaped, reasons))} |"


def _sheets(difference: Difference) -> dict[str, Table]:
    columns = "change,id,old id,side,document,line,old text,new text,meaning".split(",")
    changes = [
        (*astuple(change)[:-1], "\n".join(map(str, change.details)))
        for change in difference.changes
    ]
    concepts = [("added", name) for name in difference.concepts_added]
    concepts += [("removed", name) for name in difference.concepts_removed]
    impacts = [astuple(impact) for impact in difference.impacts]
    return {
        "Changes": Table(columns, changes),
        "Concepts": Table(["change", "concept"], concepts),
        "Impact": Table(["kind", "name", "because of", "why", "text"], impacts),
    }
