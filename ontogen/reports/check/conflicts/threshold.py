"""How sure the classifier must be, so that a sound specification gets few false alarms.

A specification that is full of conflicts can bear a lower threshold than one with hardly any,
where most doubtful findings would be false. This is Benjamini and Hochberg's control of false
discoveries. The numbers were chosen on public specifications.
"""

from collections.abc import Collection
from math import exp, log

from ontogen.options import Language

# In log-odds.
LOWEST: dict[Language, float] = {"en": 0.7, "de": 2.7}
# At the lowest, this share of sound requirements gets an alarm. It falls with the odds.
_ALARMS_AT_LOWEST: dict[Language, float] = {"en": 0.02, "de": 0.004}
_ALARMS_ALWAYS_BORNE = 0.004
_FALSE_DISCOVERIES = 0.35


def threshold(odds: Collection[float], requirements: int, language: Language) -> float:
    """The least log-odds to report, given those of all pairs among so many requirements."""
    lowest, alarms = LOWEST[language], _ALARMS_AT_LOWEST[language]
    chosen = lowest + log(alarms / _ALARMS_ALWAYS_BORNE)
    above = sorted((each for each in odds if each >= lowest), reverse=True)
    for found, each in enumerate(above, start=1):
        if requirements * alarms * exp(lowest - each) <= _FALSE_DISCOVERIES * found:
            chosen = min(chosen, each)
    return chosen
