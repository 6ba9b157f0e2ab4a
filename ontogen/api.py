"""The jobs of the command line, for programs."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontogen.errors import InputError
from ontogen.garbage import collecting_rarely
from ontogen.options import (
    DEFAULT_BASE_IRI,
    BuildOptions,
    Clustering,
    Language,
    Method,
    ReadOptions,
    ServeOptions,
    Side,
)
from ontogen.outputs import Output
from ontogen.rdf.libraries import to_owlready2, to_rdflib
from ontogen.rdf.store import Parameter, Store
from ontogen.records import Specification
from ontogen.reports.queries import run_query
from ontogen.reports.synonyms import SuggestedSynonym, suggested_synonyms
from ontogen.reports.trace import Trace, trace_concept
from ontogen.summary import BuildSummary

if TYPE_CHECKING:
    import rdflib

    from ontogen.edits.merging import MergeSummary
    from ontogen.edits.model import Edits
    from ontogen.extractors.quality.training import TrainingSummary
    from ontogen.reports.check import Finding
    from ontogen.reports.diff.model import Difference
    from ontogen.reports.evaluation import TaxonomyEvaluation
    from ontogen.reports.export import Export
    from ontogen.reports.graph import Drawing
    from ontogen.reports.review import LinkReview, Round
    from ontogen.reports.testcases import Suite

PathName = str | os.PathLike[str]
PathNames = PathName | Iterable[PathName]


class Ontology:
    """A built file or a store folder, open for questions."""

    def __init__(self, source: PathName, *, cache: bool = False) -> None:
        self.store = Store(Path(source), cache=cache)

    def query(self, query: str | Path, /, **parameters: Parameter) -> list[dict[str, Any]]:
        """Run a bundled query by name, a `.rq` file or SPARQL text, and return its rows."""
        return run_query(self.store, query, parameters).records()

    def trace(self, concept: str) -> Trace:
        """Find every requirement part on a concept or its subconcepts."""
        return trace_concept(self.store, concept)

    def synonyms(self) -> list[SuggestedSynonym]:
        """The pairs of concepts that may be one thing, the surest first."""
        return suggested_synonyms(self.store)

    def glossary(self) -> list[dict[str, Any]]:
        """One row for each term, with its synonyms, definition and parents."""
        from ontogen.reports.glossary import glossary_table, glossary_terms

        return glossary_table(glossary_terms(self.store)).records()

    def save_glossary(self, path: PathName, *, force: bool = False) -> None:
        """Write the terms as XLSX, CSV or SKOS, in the form that a build's `glossary` reads."""
        from ontogen.reports.glossary import glossary_terms, save_glossary

        save_glossary(glossary_terms(self.store), Output(Path(path), [self.store], force))

    def diff(self, newer: Ontology) -> Difference:
        """Compare with a later version. The result is false if nothing changed."""
        from ontogen.reports.diff import compare

        return compare(self.store, newer.store)

    def check(
        self,
        *,
        rules: Iterable[str] = (),
        skip: Iterable[str] = (),
        reason: bool = False,
        edits: PathName | None = None,
        baseline: Ontology | None = None,
        max_pairs: int | None = None,
        cache: bool = True,
    ) -> list[Finding]:
        """Find faults in the specification, the gravest first; with a `baseline`, the new ones.

        What the command notes, such as a cap on pairs or a lapsed waiver, is a `UserWarning`.
        """
        from ontogen.reports.check import check_ontology

        report = check_ontology(
            self.store,
            rules=rules,
            skip=skip,
            reason=reason,
            edits=_edits(edits),
            baseline=baseline.store if baseline else None,
            max_pairs=max_pairs,
            cache=cache,
        )
        for note in report.notes:
            warnings.warn(note, stacklevel=2)
        return report.findings

    def matrix(
        self, *, edits: PathName | None = None, next: int | None = None, with_notes: bool = False
    ) -> list[dict[str, Any]]:
        """The rows of the trace matrix, or only the `next` pairs to review.

        The decisions in `edits` apply with no rebuild.
        """
        from ontogen.reports.matrix import trace_matrix

        if next is not None:
            return self.review(next, edits=edits).table.records()
        return trace_matrix(self.store, _edits(edits), with_notes=with_notes).records()

    def review(self, count: int, *, edits: PathName | None = None) -> Round:
        """The pairs to review next, and whether more review pays. Later calls are quick."""
        return self._link_review.next(_edits(edits), count)

    @cached_property
    def _link_review(self) -> LinkReview:
        from ontogen.reports.review import LinkReview

        return LinkReview(self.store)

    def save_matrix(
        self,
        path: PathName,
        *,
        edits: PathName | None = None,
        with_notes: bool = False,
        force: bool = False,
    ) -> None:
        """Write the trace matrix for reviewers, as XLSX, CSV or JSON."""
        from ontogen.reports.matrix import SHEET, trace_matrix
        from ontogen.tables import save_table

        table = trace_matrix(self.store, _edits(edits), with_notes=with_notes)
        save_table(table, Output(Path(path), [self.store, _optional(edits)], force), SHEET)

    def tests(
        self,
        *,
        concepts: str | Iterable[str] = (),
        since: Ontology | None = None,
        side: Side | None = None,
    ) -> Suite:
        """Derive test cases, and list the requirements that lack them."""
        from ontogen.reports.testcases import derive_tests

        return derive_tests(self.store, _several(concepts), since.store if since else None, side)

    def save_tests(
        self,
        path: PathName,
        *,
        concepts: str | Iterable[str] = (),
        since: Ontology | None = None,
        side: Side | None = None,
        lang: Language | None = None,
        force: bool = False,
    ) -> None:
        """Write the test cases as XLSX, CSV, JSON or Gherkin."""
        from ontogen.reports.testcases.rendering import suite_file

        output = Output(Path(path), [self.store, since.store if since else None], force)
        suite = self.tests(concepts=concepts, since=since, side=side)
        output.write(suite_file(suite, output.suffix, lang))

    def export(
        self,
        path: PathName,
        *,
        into: PathName | None = None,
        side: Side | None = None,
        edits: PathName | None = None,
        with_proposals: bool = False,
        with_design_texts: bool = False,
        with_notes: bool = False,
        with_findings: bool = False,
        lang: Language | None = None,
        id_column: str | None = None,
        text_column: str | None = None,
        sheet: str | None = None,
        force: bool = False,
    ) -> Export:
        """Write ReqIF or, with `into`, a reply in the customer's own ReqIF file or workbook."""
        from ontogen.reports.export import ExportOptions, save_export

        original, decisions = _optional(into), _optional(edits)
        return save_export(
            self.store,
            Output(Path(path), [self.store, original, decisions], force),
            original,
            ExportOptions(
                side, decisions, with_proposals, with_design_texts, with_notes, with_findings
            ),
            ReadOptions(lang, id_column, text_column, sheet),
        )

    def graph(
        self,
        concept: str | None = None,
        *,
        rules: bool = False,
        side: Side | None = None,
        limit: int | None = None,
    ) -> Drawing:
        """Draw the taxonomy or the rules, or only what concerns one concept."""
        from ontogen.reports.graph import rule_graph, taxonomy_graph

        if side and not rules:
            raise InputError("--side goes with --rules: both sides share one taxonomy.")
        size = {} if limit is None else {"limit": limit}
        if rules:
            return rule_graph(self.store, concept, side=side, href=None, **size)
        return taxonomy_graph(self.store, concept, href=None, **size)

    def evaluate(self, gold: PathName) -> TaxonomyEvaluation:
        """Score the taxonomy against a true one."""
        from ontogen.reports.evaluation import evaluate_taxonomy

        return evaluate_taxonomy(self.store, Path(gold))

    def to_rdflib(self) -> rdflib.Graph:
        return to_rdflib(self.store)

    def to_owlready2(self) -> Any:
        """Load the ontology into an `owlready2.World` of its own."""
        return to_owlready2(self.store)


def read(
    specs: PathNames,
    *,
    lang: Language | None = None,
    id_column: str | None = None,
    id_pattern: str | None = None,
    text_column: str | None = None,
    sheet: str | None = None,
    where: str | Iterable[str] = (),
) -> Specification:
    """Read the requirements, and what was left out, with no analysis."""
    from ontogen.readers import read_specification

    options = ReadOptions(lang, id_column, text_column, sheet, _several(where), id_pattern)
    return read_specification(_paths(specs), (), options)


def build(
    specs: PathNames,
    output: PathName = "req.ttl",
    *,
    customer: PathNames = (),
    glossary: PathName | None = None,
    lang: Language | None = None,
    method: Method = "default",
    clustering: Clustering = "kmeans",
    thesaurus: PathNames = (),
    quality_model: PathName | None = None,
    edits: PathName | None = None,
    with_notes: bool = False,
    store: PathName | None = None,
    base_iri: str = DEFAULT_BASE_IRI,
    id_column: str | None = None,
    id_pattern: str | None = None,
    text_column: str | None = None,
    sheet: str | None = None,
    where: str | Iterable[str] = (),
    jobs: int | None = None,
    force: bool = False,
    cache: bool = True,
) -> BuildSummary:
    """Build an ontology. The keywords are the options of `ontogen build`."""
    from threadpoolctl import threadpool_limits

    from ontogen.pipeline import run_build

    options = BuildOptions(
        reading=ReadOptions(lang, id_column, text_column, sheet, _several(where), id_pattern),
        customer=_paths(customer),
        glossary=_optional(glossary),
        method=method,
        clustering=clustering,
        thesauri=_several(thesaurus),
        quality_model=_optional(quality_model),
        edits=_optional(edits),
        with_notes=with_notes,
        store=_optional(store),
        base_iri=base_iri,
        force=force,
        cache=cache,
        jobs=jobs,
    )
    # Sums come out the same on any machine size, and the cores are spent on workers instead.
    with threadpool_limits(1), collecting_rarely():
        return run_build(_paths(specs), Path(output), options)


def merge_edits(source: PathName, edits: PathName | None = None) -> MergeSummary:
    """Take the changes of a file saved in Protégé, or a reviewed matrix, into the edits file."""
    from ontogen.edits import merging

    return merging.merge_edits(Path(source), _optional(edits))


def train(
    labelled: PathName,
    output: PathName,
    *,
    method: Method = "default",
    lang: Language | None = None,
    thesaurus: PathNames = (),
    force: bool = False,
) -> TrainingSummary:
    """Learn quality labels from a table of labelled requirements."""
    from ontogen.extractors.quality.training import train_quality_model

    return train_quality_model(
        Path(labelled), Path(output), method, lang, _several(thesaurus), force
    )


def evaluate_labels(
    labelled: PathName,
    *,
    folds: int | None = None,
    model: PathName | None = None,
    method: Method = "default",
    lang: Language | None = None,
    thesaurus: PathNames = (),
) -> list[dict[str, Any]]:
    """Score quality labelling against a table of labelled requirements; one row a label."""
    from ontogen.extractors.quality import evaluation

    return evaluation.evaluate_labels(
        Path(labelled), folds, _optional(model), method, lang, _several(thesaurus)
    ).records()


def serve(source: PathName, options: ServeOptions | None = None) -> None:
    """Serve the endpoint and the explorer until interrupted."""
    from ontogen.web.server import run_server

    run_server(Path(source), options or ServeOptions(), print)


def setup(*, lang: Language | None = None, thesauri: bool = False) -> Path:
    """Fetch the models that are missing or damaged, and return their folder."""
    from ontogen.language.provision import provide_models

    return provide_models(lang, thesauri)


def _edits(path: PathName | None) -> Edits | None:
    from ontogen.edits.file import load_edits

    return None if path is None else load_edits(Path(path))


def _several(given: PathNames) -> tuple[str, ...]:
    if isinstance(given, str | os.PathLike):
        return (os.fspath(given),)
    return tuple(os.fspath(name) for name in given)


def _paths(given: PathNames) -> tuple[Path, ...]:
    return tuple(map(Path, _several(given)))


def _optional(given: PathName | None) -> Path | None:
    return None if given is None else Path(given)
