"""The table of rules."""

from ontogen.reports.check import conflicts, coverage, duplicates, limits, reasoner, terms, wording
from ontogen.reports.check.model import Rule

RULES = {
    "conflict": Rule(
        conflicts.conflicts,
        "error",
        "Two requirements apply together, and demand opposites or incompatible values.",
    ),
    "breaks-limit": Rule(
        limits.limit_breaks, "error", "A design's value is outside the linked customer's limit."
    ),
    "possible-conflict": Rule(
        conflicts.possible_conflicts,
        "note",
        "Opposite demands on unrelated occasions, with no priority between them.",
        default=False,
    ),
    "duplicate": Rule(duplicates.duplicates, "warning", "Several requirements say the same."),
    "near-duplicate": Rule(
        duplicates.near_duplicates, "warning", "Two requirements differ in nothing that matters."
    ),
    "several-names": Rule(
        terms.several_names, "warning", "One concept goes by several names.", about_a_term=True
    ),
    "undefined-acronym": Rule(
        terms.undefined_acronyms, "warning", "An acronym is never defined.", about_a_term=True
    ),
    "ambiguous-acronym": Rule(
        terms.ambiguous_acronyms, "error", "An acronym is defined in two ways.", about_a_term=True
    ),
    "not-in-glossary": Rule(
        terms.missing_from_glossary,
        "warning",
        "A term is missing from the glossary, if there is one.",
        about_a_term=True,
    ),
    "unmeasurable": Rule(
        wording.unmeasurable_qualities,
        "warning",
        "A quality requirement has nothing measurable in it.",
    ),
    "vague": Rule(wording.vague_words, "warning", "A word leaves open what is required."),
    "tbd": Rule(wording.placeholders, "warning", "Something is left to be decided."),
    "no-unit": Rule(wording.missing_units, "warning", "A physical quantity's number has no unit."),
    "dangling-pronoun": Rule(
        wording.dangling_pronouns, "warning", "A pronoun refers to nothing in its requirement."
    ),
    "several-demands": Rule(
        wording.several_demands, "note", "One requirement makes several demands."
    ),
    "no-postaction": Rule(wording.missing_postactions, "error", "A condition leads to nothing."),
    "ambiguous-logic": Rule(
        wording.ambiguous_logic, "warning", "A condition mixes “and” with “or”, ungrouped."
    ),
    "unlinked": Rule(
        coverage.unlinked_customer_requirements,
        "error",
        "A customer requirement has no stated or accepted link.",
    ),
    "suspect-link": Rule(
        coverage.suspect_links, "error", "An end of an accepted link has been reworded."
    ),
    "dangling-link": Rule(coverage.dangling_links, "error", "A stated link leads to nothing."),
    "missing-quality": Rule(
        coverage.missing_qualities, "note", "No requirement is about a quality characteristic."
    ),
    "inconsistent": Rule(
        reasoner.inconsistencies,
        "error",
        "HermiT finds a contradiction; --reason turns it on.",
        default=False,
    ),
}
