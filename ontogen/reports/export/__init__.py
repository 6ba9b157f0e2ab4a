"""The way back: a ReqIF file of the whole build, or a reply in the customer's own file."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from ontogen.edits.file import load_edits
from ontogen.errors import InputError
from ontogen.options import ReadOptions
from ontogen.outputs import Output
from ontogen.rdf.store import Store
from ontogen.reports.export.results import ExportOptions, Results

__all__ = ["Export", "ExportOptions", "export", "reply", "save_export"]

_REQIF = (".reqif", ".reqifz")
_WORKBOOKS = (".xlsx", ".xlsm")
_DEFAULTS = ExportOptions()


@dataclass(frozen=True)
class Export:
    """`requirements` counts those written or answered. `notes` say what a reply leaves open."""

    content: bytes
    requirements: int
    notes: tuple[str, ...] = ()


def export(store: Store, suffix: str = ".reqif", options: ExportOptions = _DEFAULTS) -> Export:
    """The requirements with their results and links, as a .reqif or .reqifz file."""
    from ontogen.reports.export.reqif import reqif_document
    from ontogen.reports.export.zipping import zipped

    if suffix not in _REQIF:
        raise InputError(
            f"An export's name must end in .reqif or .reqifz, not “{suffix}”. "
            "For a workbook, name the customer's with --into."
        )
    results = _results(store, options)
    if not results.requirements:
        raise InputError(f"{store.source} holds no {options.side or 'such'} requirements.")
    content = reqif_document(results, _latest_change(store.source, options.edits))
    if suffix == ".reqifz":
        content = zipped({"requirements.reqif": content})
    return Export(content, len(results.requirements))


def reply(
    store: Store, into: Path, options: ExportOptions = _DEFAULTS, reading: ReadOptions | None = None
) -> Export:
    """The file `into`, with the results added to each requirement that the build knows."""
    from ontogen.reports.export.matching import Answers
    from ontogen.reports.export.reqif_reply import reqif_reply
    from ontogen.reports.export.workbook_reply import workbook_reply

    suffix, reading = into.suffix.lower(), reading or ReadOptions()
    if suffix not in (*_REQIF, *_WORKBOOKS, ".xml"):
        raise InputError(
            f"{into}: a reply can keep all that a file holds only in ReqIF, ReqIFz, XLSX and XLSM. "
            "Save it as one of these."
        )
    answers = Answers(_results(store, options), into)
    if suffix in _WORKBOOKS:
        content = workbook_reply(into, answers, reading)
    else:
        content = reqif_reply(
            into, answers, reading, _latest_change(store.source, options.edits, into)
        )
    return Export(content, answers.count, tuple(answers.notes))


def save_export(
    store: Store,
    output: Output,
    into: Path | None = None,
    options: ExportOptions = _DEFAULTS,
    reading: ReadOptions | None = None,
) -> Export:
    if into and output.suffix != into.suffix.lower():
        raise InputError(
            f"A reply to {into} has its format, so {output} must end in {into.suffix}."
        )
    output.check()
    result = reply(store, into, options, reading) if into else export(store, output.suffix, options)
    output.write(result.content)
    return result


def _results(store: Store, options: ExportOptions) -> Results:
    return Results(store, load_edits(options.edits) if options.edits else None, options)


def _latest_change(*inputs: Path | None) -> datetime:
    """Tools update an object only if it is newer. The inputs' time keeps an export repeatable."""
    times = (path.stat().st_mtime for path in inputs if path and path.exists())
    return datetime.fromtimestamp(int(max(times, default=0)), UTC)
