"""Derives test cases from the conditions and limits that a build stored."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import get_args

from ontogen.options import Side
from ontogen.rdf.store import Store
from ontogen.rdf.terms import digest
from ontogen.reports.statements import NormalForms, Provision
from ontogen.reports.testcases.derivation import Doubt, Outline, derive
from ontogen.reports.testcases.model import Case, Gap, Reason, Suite
from ontogen.reports.testcases.selection import Source, selected, sources

__all__ = ["Case", "Gap", "Suite", "derive_tests"]

_ID_DIGITS = 6


def derive_tests(
    store: Store, concepts: Iterable[str] = (), since: Store | None = None, side: Side | None = None
) -> Suite:
    """Only for the requirements on any of `concepts`, and those new or changed `since`."""
    every = sources(store)
    chosen = selected(store, every, concepts, since, side)
    forms = NormalForms(store)
    cases: list[Case] = []
    gaps: list[Gap] = []
    for source in chosen:
        found = list(dict.fromkeys(_derived(source, every, forms)))
        cases += [_case(source, outline) for outline in found if isinstance(outline, Outline)]
        doubts = [
            doubt for doubt in found or [Doubt("no condition or limit")] if isinstance(doubt, Doubt)
        ]
        gaps += [Gap(source.identifier, source.side, *doubt, source.text) for doubt in doubts]
    gaps.sort(key=lambda gap: get_args(Reason).index(gap.reason))
    return Suite(tuple(cases), tuple(gaps))


def _derived(
    source: Source, every: Mapping[str, Source], forms: NormalForms
) -> Iterator[Outline | Doubt]:
    """An item under "When the door opens, the unit shall:" depends on that condition."""
    provisions: Sequence[Provision] = forms.of(source.iri)
    texts = {s.iri: source.text for p in provisions for s in (*p.preconditions, *p.statements)}
    if source.lead_in and (lead := forms.of(source.lead_in)[-1:]) and lead[0].logic:
        texts |= {s.iri: every[source.lead_in].text for s in lead[0].preconditions}
        provisions = [
            own if own.logic else lead[0]._replace(statements=own.statements, alternative_to=None)
            for own in provisions
        ]
    return derive(provisions, texts)


def _case(source: Source, outline: Outline) -> Case:
    """The id changes only with what is tested, so no old result counts for a new test."""
    content = [
        (
            step.text,
            step.holds,
            [(m.operator, m.state, m.value and m.value.normalize()) for m in step.measures],
        )
        for step in (*outline.given, *outline.expect)
    ]
    name = f"{source.identifier}-{digest(source.key, outline.demanded, content)[:_ID_DIGITS]}"
    given, expect, demanded = outline
    return Case(
        name, source.identifier, source.side, demanded, given, expect, source.text, source.language
    )
