"""The table of rules."""

from ontogen.reports.check import coverage
from ontogen.reports.check.model import Rule

RULES = {
    "unlinked": Rule(
        coverage.unlinked_customer_requirements,
        "error",
        "A customer requirement has no stated or accepted link.",
    ),
    "dangling-link": Rule(coverage.dangling_links, "error", "A stated link leads to nothing."),
    "missing-quality": Rule(
        coverage.missing_qualities, "note", "No requirement is about a quality characteristic."
    ),
}
