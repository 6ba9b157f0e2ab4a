"""What the ontology holds, and what needs a reviewer."""

from starlette.responses import Response

from ontogen.web.explorer.visit import Visit, page_view


@page_view
def overview(visit: Visit) -> Response:
    catalogue, standing = visit.catalogue, visit.standing
    findings = catalogue.check.findings()
    return visit.render(
        "overview",
        qualities={q: len(standing.with_quality(q)) for q in catalogue.characteristics},
        states=standing.state_counts,
        findings=findings and standing.unwaived(findings),
    )
