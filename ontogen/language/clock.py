"""Times of day."""

import re

_TIME = r"(\d{1,2})(?:[:.](\d\d))? ?([ap]\.?m\b\.?|Uhr|h\b)?"
_PERIOD = re.compile(
    rf"\b(?:from|between|von|zwischen) {_TIME} ?(?:to|until|and|bis|und|[-–]) ?{_TIME}",
    re.IGNORECASE,
)
_DAY = 24 * 60


def minutes_of_the_day(text: str) -> frozenset[int]:
    """Those that "from 22:00 to 06:00" or "zwischen 7 und 21 Uhr" covers."""
    minutes: set[int] = set()
    for period in _PERIOD.finditer(text):
        # Without a colon, "Uhr" or "p.m." they are plain numbers, or hours that something lasts.
        if ":" in period[0] or (period[6] or "h") != "h":
            start, end = _minute(*period.groups("")[:3]), _minute(*period.groups("")[3:])
            minutes.update((start + step) % _DAY for step in range((end - start) % _DAY))
    return frozenset(minutes)


def _minute(hours: str, minutes: str, mark: str) -> int:
    hour = int(hours)
    if half := {"a": "am", "p": "pm"}.get(mark[:1].lower()):
        hour = hour % 12 + (12 if half == "pm" else 0)
    return 60 * hour + int(minutes or 0)
