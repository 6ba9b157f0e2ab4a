"""Rules on what the specification leaves open: links and quality characteristics."""

from collections.abc import Iterator

from ontogen.rdf.vocabulary import ISO
from ontogen.reports.check.facts import Facts, once
from ontogen.reports.check.model import Fault, quoted
from ontogen.reports.coverage import Coverage, coverage

_FEW_LINKS = 3


@once
def coverage_of(facts: Facts) -> Coverage:
    return coverage(facts.store, facts.settings.edits)


def has_customer(facts: Facts) -> bool:
    return any(requirement.is_customers for requirement in facts.requirements.values())


def suspect_links(facts: Facts) -> Iterator[Fault]:
    for link in coverage_of(facts).links if has_customer(facts) else ():
        if link.status == "suspect":
            ends = ((link.customer, link.former_customer), (link.design, link.former_design))
            changes = [
                f"{end.identifier} said {quoted(former)}, and now says {quoted(end.text)}. "
                for end, former in ends
                if former
            ]
            yield Fault(
                f"The link from {link.design.identifier} to {link.customer.identifier} was not "
                f"accepted for their present wording. {''.join(changes)}Accept it again, or "
                "reject it.",
                [facts.requirements[end.iri] for end, _ in ends],
            )


def unlinked_customer_requirements(facts: Facts) -> Iterator[Fault]:
    if not has_customer(facts):
        return
    covered = coverage_of(facts)
    best = {link.customer: link.design.identifier for link in reversed(covered.links)}
    for customer, state in covered.customers.items():
        if state not in ("covered", "suspect"):
            advice = (
                f"Review the proposed link to {best[customer]}, and accept it if it is right."
                if customer in best
                else "Write a design requirement for it, or link the one that meets it."
            )
            message = f"No stated or accepted link leads to a design requirement. {advice}"
            yield Fault(message, [facts.requirements[customer.iri]])


def dangling_links(facts: Facts) -> Iterator[Fault]:
    """A link to a test is none: tests are no requirements, so no build holds them."""
    ends = {**facts.one("linkTarget"), **facts.one("linkSource")}
    links = [link for link in ends if link not in facts.one("isVerification")]
    dangling = {link: name for link in links if (name := facts.one("unresolvedEnd").get(link))}
    if len(set(dangling.values())) > _FEW_LINKS and len(dangling) == len(links):
        yield Fault(
            f"None of the {len(links):,} stated links has its other end in this build. To check "
            "them, build with that document too.",
            severity="note",
        )
        return
    for link, name in dangling.items():
        yield Fault(
            f"The link to {quoted(name)} leads to no requirement. Correct or remove it, or build "
            "with the document that holds its other end.",
            [facts.requirements[ends[link]]],
            name,
        )


def missing_qualities(facts: Facts) -> Iterator[Fault]:
    used = facts.users("hasQuality")
    for iri in facts.members("iso:Characteristic"):
        name = iri.removeprefix(ISO.iri).lower()
        # Every requirement on a function is about functionality, with or without the label.
        if iri not in used and name != "functionality" and facts.requirements:
            yield Fault(f"No requirement is about {name}. Add one if it matters here.", term=name)
