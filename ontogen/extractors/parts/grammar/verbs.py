"""Verbs, and the obligations that they express."""

from ontogen.extractors.parts.grammar import keys, phrases
from ontogen.extractors.parts.model import Obligation, Restriction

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
# These rarely stand in a condition, so they give the main clause away.
BINDING = keys(en="shall must should", de="muss muß müssen soll sollen darf dürfen")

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
# "Darf höchstens 5 V betragen" and "may only be opened by staff" bind, although they permit.
PERMITTING = keys(en="may", de="darf dürfen")
LIMITS = keys(en="only", de="höchstens maximal max längstens frühestens nur erst ausschließlich")

FINITE_BE = keys(en="is are was were isn't aren't wasn't weren't", de="ist sind war waren")
BE = FINITE_BE | keys(en="be been being", de="sein gewesen")
HAVE = keys(en="has have had having hasn't haven't", de="hat haben hatte hatten")
BECOME = keys(de="wird werden wurde wurden worden")
DO = keys(en="do does did don't doesn't didn't")
LET = keys(de="lassen lässt läßt")
NEED = keys(de="braucht brauchen")
AUXILIARIES = BE | HAVE | BECOME | DO | frozenset(MODALS)
ALWAYS_FINITE = (
    FINITE_BE
    | frozenset(MODALS) - keys(de="müssen sollen dürfen können")
    | keys(
        en="has does did don't doesn't didn't hasn't haven't",
        de="hat wird wurde wurden überschreitet unterschreitet übersteigt beträgt liegt",
    )
)
# These deny the next verb: "fails to open".
FAILING = keys(en="fail fails failed unable")
# These pass the action on to the next verb: "shall be able to stop".
LEADING_ON = FAILING | keys(
    en="able capable possible required obliged allowed permitted need needs needn't ought",
    de="lage fähig imstande möglich möglichkeit verpflichtet",
)
# These govern a statement of its own: "shall prevent the door from opening".
EMBEDDING = keys(
    en="allow permit enable authorize authorise require force prevent prohibit forbid restrict "
    "block ensure guarantee provide offer give",
    de="erlauben ermöglichen gestatten zulassen bieten verhindern verbieten untersagen "
    "ausschließen sicherstellen gewährleisten",
)
_RESTRICTIONS: dict[Restriction, frozenset[str]] = {
    "only": keys(en="only solely exclusively", de="nur ausschließlich lediglich"),
    "always": keys(en="always permanently continuously", de="immer stets jederzeit dauerhaft"),
    "again": keys(en="again afterwards subsequently thereafter", de="wieder erneut danach"),
    "able": keys(en="able capable possible ability capability", de="fähig imstande möglich"),
}
RESTRICTIONS = {key: name for name, words in _RESTRICTIONS.items() for key in words}
# The tagger takes these for plural nouns, which they seldom are after another noun.
USUALLY_VERBS = keys(
    en="exceeds fails expires occurs persists rises falls drops overheats opens closes starts "
    "stops ends elapses reaches remains equals becomes presses pushes pulls detects receives "
    "sends enters leaves moves turns arrives completes finishes crashes trips stalls flashes "
    "increases decreases applies"
)
# The tagger takes these for adjectives or nouns, which they seldom are after "and".
USUALLY_COMMANDS = keys(en="enable disable increment decrement activate deactivate discard")
SWITCHING = keys(en="switch turn shut cut power")
# After "be" these are participles, although they do not look it.
UNCHANGING = keys(en="set reset preset put cut shut read split broadcast")
# The tagger takes these for adjectives even where no noun follows.
ALSO_NOUNS = keys(en="current terminal potential")
# Here "ge" is part of the verb, and no sign of its participle.
STEMS_WITH_GE = tuple(
    "geben gehen gehör gewähr gefähr genehm gestalt gestatt genüg gener gebrauch gelang gewinn "
    "gelt".split()
)
# What is left of irregular verbs when a regular ending is taken off, and what it should be.
MIXED_STEMS = {
    "trit": "tret",
    "triff": "treff",
    "läss": "lass",
    "läuf": "lauf",
    "fähr": "fahr",
    "nimm": "nehm",
    "brach": "bring",
    "kann": "kenn",
    "nann": "nenn",
    "sand": "send",
    "wand": "wend",
}
# The same for participles in -en.
STRONG_STEMS = {
    "bot": "biet", "broch": "brech", "bund": "bind", "fund": "find", "gang": "geh",
    "griff": "greif", "hob": "heb", "lor": "lier", "mied": "meid", "nomm": "nehm",
    "schied": "scheid", "schloss": "schließ", "schob": "schieb", "schrieb": "schreib",
    "schritt": "schreit", "sproch": "sprech", "stand": "steh", "stieg": "steig", "sunk": "sink",
    "trieb": "treib", "troff": "treff", "wich": "weich", "wies": "weis", "worf": "werf",
    "zog": "zieh", "zwung": "zwing", "blieb": "bleib", "gonn": "ginn", "lieh": "leih",
}  # fmt: skip
PARTICLES = keys(
    en="on off up down out over back",
    de="ab an auf aus ein zu zurück weiter um vor nach mit fest frei bereit dar her hin hoch "
    "durch los still statt teil bei fort herunter heraus hinzu zusammen wieder über unter "
    "vorbei sicher",
)
# "Not" denies nothing here.
NOT_DENYING = phrases(en="not only, or not, no matter", de="nicht nur, oder nicht")
NEVER = phrases(en="no circumstances, no time, no case, no event")
AGENTS = keys(en="by", de="von vom durch")
OF = keys(en="of", de="des eines dieses jedes seines ihres aller")
# These are genitives only if the parser says so.
MAYBE_OF = keys(de="der einer dieser jeder seiner ihrer")
DATIVES = keys(de="dem einem jedem diesem seinem ihrem")
