"""Verbs, and the obligations that they express."""

from ontogen.extractors.parts.model import Restriction
from ontogen.language.modality import (
    FINITE_BE,
    MODALS,
)
from ontogen.language.phrases import keys, phrases

# "Darf höchstens 5 V betragen" and "may only be opened by staff" bind, although they permit.
PERMITTING = keys(en="may", de="darf dürfen")
LIMITS = keys(en="only", de="höchstens maximal max längstens frühestens nur erst ausschließlich")

LET = keys(de="lassen lässt läßt")
NEED = keys(de="braucht brauchen")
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
    "block ensure guarantee",
    de="erlauben ermöglichen gestatten zulassen verhindern verbieten untersagen "
    "ausschließen sicherstellen gewährleisten",
)
# These do so with one of the nouns: "shall provide the capability to stop".
OFFERING = keys(en="have provide offer give include", de="haben bieten geben besitzen")
ABILITIES = keys(
    en="ability capability capabilities means functionality possibility option",
    de="möglichkeit fähigkeit",
)
ABLE = keys(en="able capable possible", de="fähig imstande möglich lage können")
_RESTRICTIONS: dict[Restriction, frozenset[str]] = {
    "only": keys(en="only solely exclusively", de="nur ausschließlich lediglich"),
    "always": keys(en="always permanently continuously", de="immer stets jederzeit dauerhaft"),
    "again": keys(en="again afterwards subsequently thereafter", de="wieder erneut danach"),
}
RESTRICTIONS = {key: name for name, words in _RESTRICTIONS.items() for key in words}
# The tagger takes these for plural nouns, which they seldom are after another noun.
USUALLY_VERBS = keys(
    en="exceeds fails expires occurs persists rises falls drops overheats opens closes starts "
    "stops ends elapses reaches remains equals becomes presses pushes pulls detects receives "
    "sends enters leaves moves turns arrives completes finishes crashes trips stalls flashes "
    "increases decreases applies returns"
)
# The tagger takes these for adjectives or nouns, which they seldom are after "and".
USUALLY_COMMANDS = keys(
    en="enable disable increment decrement activate deactivate discard stop close open "
    "start restart release"
)
# After these a clause needs no "that": "shall ensure the fan runs".
BEFORE_BARE_CLAUSE = keys(
    en="ensure assure verify check confirm assume indicate guarantee make let have help time"
)
SWITCHING = keys(en="switch turn shut cut power")
# After "be" these are participles, although they do not look it.
UNCHANGING = keys(en="set reset preset put cut undercut shut read split broadcast")
# The tagger takes these for adjectives even where no noun follows.
ALSO_NOUNS = keys(en="current terminal potential")
# "Not" denies nothing here.
NOT_DENYING = phrases(en="not only, or not, no matter", de="nicht nur, oder nicht")
NEVER = phrases(en="no circumstances, no time, no case, no event")
AGENTS = keys(en="by", de="von vom durch")
OF = keys(en="of", de="des eines dieses jedes seines ihres aller")
# These are genitives only if the parser says so.
MAYBE_OF = keys(de="der einer dieser jeder seiner ihrer")
DATIVES = keys(de="dem einem jedem diesem seinem ihrem")
