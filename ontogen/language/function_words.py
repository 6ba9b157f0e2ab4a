"""The small words that more than one step of a build has to know."""

from ontogen.language.phrases import keys

INDEFINITE_ARTICLES = keys(en="a an", de="ein eine einer einem einen eines")
DEFINITE_ARTICLES = keys(en="the", de="der die das des dem den")
ARTICLES = INDEFINITE_ARTICLES | DEFINITE_ARTICLES

AND = keys(en="and but && &", de="und aber sowie && &")
OR = keys(en="or and/or nor ||", de="oder und/oder bzw beziehungsweise ||")
JOINERS = AND | OR

PREPOSITIONS = keys(
    en="about above across after against along among at before behind below between beyond by "
    "during for from in inside into of on onto outside over per since through to towards under "
    "until upon via with within without",
    de="ab am an auf aus außer außerhalb bei beim binnen bis durch für gegen gemäß hinter im in "
    "innerhalb ins je mit nach neben oberhalb ohne pro seit um unter unterhalb vom von vor während "
    "zu zum zur zwischen über",
)
BETWEEN = keys(en="between", de="zwischen")
FROM = keys(en="from", de="von")

PARTICLES = keys(
    en="on off up down out over back",
    de="ab an auf aus ein zu zurück weiter um vor nach mit fest frei bereit dar her hin hoch "
    "durch los still statt teil bei fort herunter heraus hinzu zusammen wieder über unter "
    "vorbei sicher",
)

MONTHS = keys(
    en="january february march april may june july august september october november december",
    de="januar jänner februar märz april mai juni juli august september oktober november dezember",
)

_PRONOUNS = keys(
    en="it its they them their this these that those which who whose all any each every both some",
    de="es er sie sich ihr ihre ihren ihrer ihrem seine seinen seiner seinem dies diese dieser "
    "dieses diesen diesem alle allen aller jede jeder jedes jeden jedem",
)
_CONJUNCTIONS = keys(
    en="if when while unless than then as so whenever once",
    de="wenn falls sobald solange sofern als dann so dass wie",
)
_GRADING = keys(
    en="not no only least most more less exactly approximately",
    de="nicht nur mindestens höchstens mehr weniger genau etwa",
)
FUNCTION_WORDS = ARTICLES | JOINERS | PREPOSITIONS | _PRONOUNS | _CONJUNCTIONS | _GRADING
