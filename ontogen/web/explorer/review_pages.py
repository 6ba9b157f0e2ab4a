"""What waits for a decision, and the decisions made."""

from collections import Counter
from collections.abc import Sequence

from starlette.responses import Response

from ontogen.web.explorer.background_check import finding_key
from ontogen.web.explorer.visit import Visit, page_view


@page_view
def suggestions(visit: Visit) -> Response:
    return _waiting(visit, "suggestions", visit.catalogue.suggestions)


@page_view
def synonyms(visit: Visit) -> Response:
    return _waiting(visit, "synonyms", visit.catalogue.synonyms)


@page_view
def labels(visit: Visit) -> Response:
    return _waiting(visit, "labels", visit.catalogue.unsure_labels)


def _waiting(visit: Visit, template: str, every: Sequence[str]) -> Response:
    undecided = set(visit.standing.undecided(every))
    visit.hides_decided = visit.parameter("state") != "all"
    listed = [iri for iri in every if iri in undecided or visit.keeps(iri)]
    page, shown = visit.resources(listed if visit.hides_decided else every)
    return visit.render(template, page=page, shown=shown, counts=(len(undecided), len(every)))


@page_view
def findings(visit: Visit) -> Response:
    if not (report := visit.catalogue.check.report()):
        return visit.render("findings", ready=False)
    every, rule = [*report.findings, *report.waived], visit.parameter("rule")
    visit.hides_decided = True
    unwaived = visit.standing.unwaived(every)
    is_open, wants_open = set(unwaived), visit.parameter("state") != "waived"
    page, shown = visit.page(
        [
            finding
            for finding in every
            if rule in ("", finding.rule)
            and ((finding in is_open) == wants_open or visit.keeps(finding_key(finding)))
        ]
    )
    return visit.render(
        "findings",
        ready=True,
        notes=report.notes,
        page=page,
        shown=[(finding_key(finding), finding) for finding in shown],
        counts=Counter(f.rule for f in every if (f in is_open) == wants_open),
        open_count=len(unwaived),
        waived_count=len(every) - len(unwaived),
    )


@page_view
def decisions(visit: Visit) -> Response:
    every, kind = visit.review.decisions.made(), visit.parameter("kind")
    page, shown = visit.page([made for made in every if kind in ("", made.entry.kind)])
    counts = Counter(made.entry.kind for made in every)
    return visit.render("decisions", page=page, shown=shown, counts=counts)
