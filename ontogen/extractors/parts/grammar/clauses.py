"""The words that bound sentences and clauses."""

from ontogen.language.phrases import keys, phrases

# The next conjunction belongs to these.
PAIRING = keys(en="between both", de="zwischen sowohl")
EITHER = keys(en="either", de="entweder")
CORRELATIVES = EITHER | keys(en="neither both", de="weder sowohl")
THEN = keys(en="then", de="dann so")
OTHERWISE = phrases(
    en="otherwise, else, or else, in all other cases, in any other case, failing that",
    de="andernfalls, anderenfalls, ansonsten, sonst, in allen anderen fällen",
)
# A sentence with one of these goes on with the consequence of the one before.
CONTINUATIONS = phrases(
    en="then, in this case, in that case, in such a case, in such cases, in this event, "
    "afterwards, thereafter, subsequently, at the same time",
    de="dann, in diesem fall, in diesem falle, in diesen fällen, anschließend, danach, daraufhin, "
    "gleichzeitig, zugleich",
)
CONNECTIVES = phrases(
    en="however, also, furthermore, moreover, additionally, in addition, for example, "
    "for instance, finally, likewise, similarly, therefore, thus, in particular, note that, "
    "please note that, in conclusion, again, conversely, alternatively",
    de="jedoch, allerdings",
)
EXPLANATIONS = phrases(en="i.e ., ie, i.e", de="d.h ., d . h ., das heißt")
# "Bei X handelt es sich um" defines X.
DEFINING = keys(de="handelt")
# What follows these is a reason, an aim or a concession, and holds no condition of the statement.
REASONS = phrases(
    en="because, so that, so as to, in order to, in order that, although, even though, whereas, "
    "; since",
    de="weil, da, damit, sodass, so dass, obwohl, denn",
)
DEMONSTRATIVES = keys(en="this these those", de="diese dieser dieses diesem diesen")
RELATIVES = keys(
    en="that which who whom whose where whereby wherein",
    de="der die das dem den denen deren dessen welche welcher welches welchem welchen wobei wo",
)
SUBORDINATORS = keys(
    en="that which who whom whose where whereby wherein whether what how why because although "
    "though since if when whenever while unless until",
    de="dass daß ob weil da damit sodass obwohl indem wobei wodurch um ohne wenn falls sofern "
    "soweit sobald solange nachdem bevor wer wie was wann wo",
)
# These open a remark on the words before them.
REMARKS = keys(
    en="e.g i.e eg ie such including excluding like etc especially except as",
    de="z z.b d d.h insbesondere einschließlich ausgenommen",
)


# These deny all that follows them.
DENYING = phrases(
    en="it is not true that, it is not the case that",
    de="nicht gilt ; dass, es nicht zutrifft ; dass",
)
# As a condition, these mean "otherwise".
NOT_SO = phrases(
    en="not, not so, this is not the case, that is not the case, this condition is not met, "
    "these conditions are not met",
    de="nicht, dies nicht der fall ist, das nicht der fall ist, ist dies nicht der fall, "
    "ist das nicht der fall, dies nicht zutrifft, trifft dies nicht zu",
)

# A list of actions takes the place of these.
PLACEHOLDERS = phrases(
    en="do the following, do all of the following, perform the following, "
    "perform the following actions, perform the following steps, take the following actions",
    de="folgendes tun, folgende aktionen ausführen, folgende schritte ausführen",
)
ANY = keys(en="any one either cases", de="eine einer eines einem fällen")
ALL = keys(en="all both each", de="alle beide sämtliche jede")
UNMET = keys(en="false unmet violated", de="falsch verletzt unerfüllt")
