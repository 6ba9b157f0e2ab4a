"""Wordings that no test can decide. Entries are patterns, parted by commas.

A line break inside an entry counts as nothing.
"""

import re
from functools import cache
from typing import NamedTuple

from ontogen.language.modality import MODALS, pattern_of
from ontogen.language.sentences import sentences
from ontogen.options import Language

_QUOTATION = re.compile(r'"[^"\n]{1,80}"|„[^“\n]{1,80}“|“[^”\n]{1,80}”|`[^`\n]{1,80}`')
_MODAL = pattern_of(frozenset(MODALS) | {"de:zu"})


class Wordings(NamedTuple):
    en: str
    de: str

    def anywhere_in(self, text: str, language: Language) -> list[str]:
        matches = _pattern(getattr(self, language)).findall(text)
        return list(dict.fromkeys(" ".join(match.split()) for match in matches))

    def found_in(self, text: str, language: Language) -> list[str]:
        """Quoted words are a message's or a label's, and a sentence that explains may be loose."""
        if not self.anywhere_in(text, language):
            return []
        said = sentences(_QUOTATION.sub("“”", text), language)
        binding = filter(_MODAL.search, said) if said[1:] else said
        return self.anywhere_in("\n".join(binding), language)


@cache
def _pattern(listed: str) -> re.Pattern[str]:
    entries = re.sub(r"\n\s*", "", listed).split(",")
    either = "|".join(entry.strip().replace(" ", r"\s") for entry in entries)
    return re.compile(rf"(?<![\w-])(?:{either})(?![\w-])", re.IGNORECASE)


# What the author has left for later.
PLACEHOLDERS = Wordings(
    r"""t\.?b\.?[dcsr](?:-?\d+)?, to-?do(?=:), \?{3}\?*, x{2}x*(?= ?(?:m?s|%|mm|kg|seconds)(?!\w)),
    (?<!have )(?<!has )(?<!need )(?<!needs )to be (?:defined|determined|decided|confirmed)
    (?= ?[\x2c.;:)\]>]|\s*$| later)""",
    r"""t\.?b\.?[dcsr](?:-?\d+)?, to-?do(?=:), \?{3}\?*, x{2}x*(?= ?(?:m?s|%|mm|kg)(?!\w)),
    noch (?:festzulegen|zu definieren|zu klären|abzustimmen), wird noch (?:festgelegt|definiert)""",
)
# Praise with no scale. A number in the statement may supply one.
UNSCALED = Wordings(
    r"""easy, easily, ease of \w+, user[- ]friendly, intuitive(?:ly)?, self[- ]explanatory,
    slowly, gently, without (?:much|long) \w+, be secure against, quickly,
    rapidly, promptly, swiftly, timely, without (?:undue|noticeable|perceptible) \w+,
    efficiently, reliably, smoothly, seamless(?:ly)?, convenient(?:ly)?, comfortabl[ey],
    attractive, appealing, pleasant, ergonomic(?:ally)?, highly \w+, optimally,
    (?:be|is|are|remain) (?:very )?(?:fast|quick|rapid|efficient|reliable|robust|secure|simple|
    stable|responsive|flexible|scalable|maintainable|portable|usable|durable|modern|accurate|
    precise|quiet|lightweight|small|short|good)(?= and |[.;]|\s*$| in | under | enough),
    (?:respond|react|start|boot|load|run)s? (?:very )?fast,
    (?:high|good|excellent|great|best|low|short|fast|quick|long|minimal|
    maximum)\s(?:availability|reliability|performance|quality|usability|security|accuracy|
    efficiency|maintainability|portability|latency|throughput|(?:response|reaction|
    start-?up) times?|(?:power|energy|memory) (?:consumption|usage)|service life|lifetime|
    degree|level of)(?=[.;]|\s*$| (?:and|of|in|for|under|during|at) ),
    (?:use|consume|need|require)s? (?:only )?(?:little|few|minimal) \w+""",
    r"""(?:benutzer|bediener|nutzer|bedien|wartungs|anwender)freundlich\w*, intuitiv\w*,
    selbsterklärend\w*,
    (?:leicht|einfach|gut|schnell) (?:und \w+ )?(?:zu \w+en|\w+(?:bar|lich)(?:e[mnrs]?)?),
    langsam, sanft,
    schnell, zügig, rasch, zeitnah, effizient, performant\w*, komfortab\w+, bequem\w*,
    mühelos\w*, ergonomisch\w*, ansprechend\w*, angenehm\w*, optimal\w*, reibungslos\w*,
    nahtlos\w*, hochverfügbar\w*, zuverlässig (?:sein|arbeiten|funktionieren|laufen),
    (?:robust|sicher|stabil|flexibel|skalierbar|wartbar|portierbar|langlebig|leise|einfach|
    gering|niedrig|kurz|sparsam) sein,
    ohne (?:spürbare|merkliche|nennenswerte|wahrnehmbare)\w* \w+,
    (?:hoh|gut|gering|niedrig|kurz|schnell|lang)e[mnrs]? (?:\w*verfügbarkeit|zuverlässigkeit|
    leistung|performance|qualität|sicherheit|genauigkeit|\w+barkeit|latenz|\w+verbrauch|
    (?:antwort|reaktions|start|lade)zeit\w*|lebensdauer),
    wenig (?:\w*speicher\w*|energie|strom|ressourcen|rechenzeit)""",
)
# Escape clauses, open ends and amounts left to the reader.
VAGUE = Wordings(
    r"""(?:as|if|where|when|whenever|wherever) (?:appropriate|applicable|necessary|needed|
    possible|practicable|practical|feasible), as required(?! by| in| for| to),
    as (?!well|long as|soon as (?!possible))\w+ as (?:possible|practicable|practical|feasible),
    to the (?:\w+ )?extent (?:possible|practicable|practical|feasible), and so on, etc,
    (?:but )?not (?:be )?limited to,
    appropriately, adequate(?:ly)?, sufficiently,
    sufficient(?! to| for| rights| privileges| permissions), reasonabl[ey],
    (?<!the )(?<!or )appropriate(?! to| for), suitabl[ey](?! for), acceptable(?! if| to| for),
    some(?! of), (?:about|around|roughly)(?= \d), satisfactor(?:y|ily),
    significant(?:ly)?(?! bit| byte| digit| figure), approximately,
    several (?:times|attempts|\w*seconds|minutes|hours|days), a few, a lot of, numerous,
    usually, typically, generally, often, regularly, occasionally, most of the time, in most \w+,
    (?:work|function|operate)s? properly,
    (?<!how )(?<!as )(?<!too )many(?= users| requests| clients), from time to time, ideally,
    preferably, state[- ]of[- ]the[- ]art, best[- ]effort,
    (?:a )?(?:short|long|certain) (?:time|while|period), soon(?! as), enough(?! to| for)""",
    r"""gegebenenfalls, ggf, eventuell\w*, evtl, möglichst, nach möglichkeit, bei bedarf,
    (?:wenn|falls|soweit|sofern|wo) (?:möglich|nötig|notwendig|erforderlich|
    sinnvoll)(?= ?[\x2c.;)]| [a-zäöü]), so \w+ wie möglich, erforderlichenfalls, usw, etc,
    und so weiter, und dergleichen, und ähnliche[ms]?,
    (?:etwa|ungefähr|circa|ca)(?=\.? \d),
    ausreichend\w*, hinreichend\w*, genügend, angemessen\w*, geeignete[mnrs]?, akzeptab\w+,
    zufriedenstellend\w*, weitgehend\w*, weitestgehend, in der regel, normalerweise,
    üblicherweise,
    meistens, (?<!wie )(?<!so )viele, idealerweise, vorzugsweise, regelmäßig, häufig,
    gelegentlich, einige[mnrs]?,
    zahlreiche\w*, diverse\w*, (?:kurze|lange|gewisse)[rn]? zeit, bald""",
)
# These grade a quality only in a requirement that is labelled with one.
GRADING = Wordings(
    r"""fast(?:er)?, quick, slow(?:ly)?, efficient, reliable, robust, responsive, scalable,
    flexible, maintainable, good, better, excellent, (?<!to )m(?:in|ax)imi[sz]e[sd]?,
    optim(?:al|um), minimal, optimi[sz]e[sd]?, simple,
    clear(?:ly)?(?= and| \w+(?:able|ible)\b), understandable, readable, legible, easier,
    effortless(?:ly)?, little, rarely, seldom, economical(?:ly)?,
    (?:an?|be|very|with|have) (?:high|low|short|long|small|large)(?! beam| circuit| message|
    level| voltage| side)""",
    r"""schnelle\w*, langsam, effiziente\w*, zuverlässig\w*, robust\w*, stabil, flexib\w+, gut,
    minimier\w+, maximier\w+, optimier\w+, einfach, übersichtlich\w*, verständlich\w*, selten,
    sparsam\w*, gering\w*, wenig, hohe[mnrs]?, kurze[mnrs]?""",
)
# These give a quality requirement something to test against.
YARDSTICKS = Wordings(
    r"""according to, in accordance with, compl(?:y|ies|iant) with, conforms? to,
    as (?:defined|specified) in""",
    r"gemäß, nach (?:DIN|ISO|EN|IEC), entsprechen",
)
