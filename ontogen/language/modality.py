"""Modal verbs, the obligations that they express, and negation."""

import re
from typing import Literal

from ontogen.language.phrases import any_of, keys

Obligation = Literal[
    "Shall", "ShallNot", "Should", "ShouldNot", "May", "NeedNot", "Will", "Indicative"
]

_MODALS: dict[Obligation, frozenset[str]] = {
    "Shall": keys(en="shall must shan't mustn't", de="muss muß müssen müsste müssten"),
    "Should": keys(en="should shouldn't ought", de="soll sollen sollte sollten"),
    "May": keys(
        en="may can cannot can't could couldn't might",
        de="darf dürfen kann können könnte könnten",
    ),
    "Will": keys(en="will won't would"),
}
MODALS = {key: obligation for obligation, words in _MODALS.items() for key in words}
# These demand something wherever they stand. Goals and notes are written with "soll" too.
FIRM = keys(en="shall must", de="muss muß müssen darf dürfen")
# These rarely stand in a condition or in prose, so they give a requirement's main clause away.
BINDING = FIRM | keys(en="should", de="soll sollen")

# Negated, these release from a duty and forbid nothing: "muss nicht", "does not have to".
RELEASING = keys(
    en="have has need needs needn't required obliged necessary",
    de="muss muß müssen müsste müssten braucht brauchen erforderlich notwendig",
)
# Obligations that a predicate states: "is required to", "ist unzulässig".
_PREDICATES: dict[Obligation, frozenset[str]] = {
    "Shall": keys(
        en="required obliged mandatory necessary need needs needn't",
        de="erforderlich notwendig verpflichtet vorgeschrieben braucht brauchen",
    ),
    "ShallNot": keys(en="prohibited forbidden", de="unzulässig verboten untersagt"),
    "Should": keys(en="recommended", de="empfohlen"),
    "May": keys(en="allowed permitted optional", de="zulässig erlaubt gestattet"),
}
PREDICATES = {key: obligation for obligation, words in _PREDICATES.items() for key in words}
NEGATED: dict[Obligation, Obligation] = {
    "Shall": "ShallNot",
    "Should": "ShouldNot",
    "May": "ShallNot",
    "ShallNot": "May",
}

FINITE_BE = keys(en="is are was were isn't aren't wasn't weren't", de="ist sind war waren")
BE = FINITE_BE | keys(en="be been being", de="sein gewesen")
HAVE = keys(en="has have had having hasn't haven't", de="hat haben hatte hatten")
BECOME = keys(de="wird werden wurde wurden worden")
DO = keys(en="do does did don't doesn't didn't")
AUXILIARIES = BE | HAVE | BECOME | DO | frozenset(MODALS)

NEGATIONS = keys(
    en="not never no none neither nor nothing nobody cannot can't won't don't doesn't didn't "
    "isn't aren't wasn't weren't hasn't haven't mustn't shouldn't shan't needn't couldn't",
    de="nicht nie niemals nichts niemand weder keinesfalls keineswegs kein keine keinen keinem "
    "keiner keines keinerlei",
)


def pattern_of(listed: frozenset[str]) -> re.Pattern[str]:
    """Finds any of the words in plain text of either language, in any case."""
    return re.compile(any_of(listed), re.IGNORECASE)
