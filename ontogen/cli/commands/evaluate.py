from pathlib import Path
from typing import Annotated

import typer

from ontogen.cli.arguments import Force, Format, Lang, ResultFile
from ontogen.errors import InputError
from ontogen.options import Method

_TAXONOMY = "For a taxonomy"
_LABELS = "For quality labels"


def evaluate(
    source: Annotated[
        Path, typer.Argument(help="A built file or store folder; or a table of quality labels.")
    ],
    gold: Annotated[
        Path | None, typer.Argument(help="The true taxonomy: a child/parent table, SKOS or OWL.")
    ] = None,
    differences: Annotated[
        bool,
        typer.Option(
            "--differences", help="List what differs, and no scores.", rich_help_panel=_TAXONOMY
        ),
    ] = False,
    folds: Annotated[
        int | None,
        typer.Option(
            min=0, help="Folds by project. Default: 5; 0 trains nothing.", rich_help_panel=_LABELS
        ),
    ] = None,
    model: Annotated[
        Path | None,
        typer.Option(
            "--model", "--quality-model", help="Score a trained model.", rich_help_panel=_LABELS
        ),
    ] = None,
    method: Annotated[
        Method | None, typer.Option(help="`paper` is Semantic-FSKNN.", rich_help_panel=_LABELS)
    ] = None,
    thesaurus: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|FILE", help="For --method paper.", rich_help_panel=_LABELS),
    ] = None,
    lang: Lang = None,
    style: Format = "table",
    output: ResultFile = None,
    force: Force = False,
) -> None:
    """Score a build against a gold taxonomy, or quality labelling against your labels."""
    from ontogen.cli.output import destination, emit, note
    from ontogen.rdf.formats import FORMATS

    if gold is None:
        if differences or source.is_dir() or source.suffix.lower() in FORMATS:
            raise InputError("Name a gold taxonomy too: `ontogen evaluate req.ttl gold.csv`.")
        from ontogen.extractors.quality.evaluation import evaluate_labels

        thesauri = tuple(thesaurus or ())
        table = evaluate_labels(source, folds, model, method or "default", lang, thesauri, note)
        emit(table, style, destination(output, force, source, model, *map(Path, thesauri)))
        return

    if folds is not None or model or method or thesaurus or lang:
        raise InputError(
            "A taxonomy is scored as it was built. --folds, --model, --method, --thesaurus and "
            "--lang go with quality labels: `ontogen evaluate labelled.csv`."
        )
    from ontogen.rdf.store import Store
    from ontogen.reports.evaluation import evaluate_taxonomy

    store = Store(source)
    result = evaluate_taxonomy(store, gold)
    target = destination(output, force, store, gold)
    emit(result.differences_table() if differences else result.table(), style, target)
    if not differences:
        note(
            f"The gold could judge {result.judged:.0%} of its concepts' links. "
            "--differences lists what is wrong or missing."
        )
