"""A cell's value as Excel shows it through its number format."""

import datetime
import re
from contextlib import suppress
from functools import lru_cache

from ontogen.readers.runs import Run, Shown, shown

GENERAL = "General"

# It names the format's language and shows nothing, but xlfmt takes it for a currency.
_LOCALE = re.compile(r"\[\$-[^\]]*\]")
_LAST_DAY = 2_900_000


@lru_cache(maxsize=256)
def _is_date(number_format: str) -> bool:
    from openpyxl.styles.numbers import is_date_format

    return bool(is_date_format(number_format))


def _formatted(value: float | str, number_format: str, from_1904: bool = False) -> str:
    """Empty if the format is faulty or shows nothing."""
    from xlfmt import format_value

    with suppress(ValueError, ArithmeticError, LookupError):
        return str(format_value(value, _LOCALE.sub("", number_format), date1904=from_1904)).strip()
    return ""


def shown_number(value: float, number_format: str, from_1904: bool) -> str:
    """Whole dates are given as 2024-05-01, since how Excel shows them depends on the machine."""
    in_full = f"{value:.15g}"
    if number_format.casefold() in ("", "general", "standard", "@"):
        return in_full
    if _is_date(number_format):
        if "yy" in number_format.lower() and 1 <= value < _LAST_DAY:
            from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

            return shown_date(from_excel(value, MAC_EPOCH if from_1904 else WINDOWS_EPOCH))
        # Excel makes a day and a month of a clause number such as 1.2, whose dot xlfmt drops.
        number_format = re.sub(r"(?<=[dm])\.", r"\\.", number_format, flags=re.IGNORECASE)
    return _formatted(value, number_format, from_1904) or in_full


def shown_date(date: datetime.datetime) -> str:
    return date.isoformat(" ", "seconds").removesuffix(" 00:00:00")


def shown_text(runs: list[Run], number_format: str) -> Shown:
    """A format such as "REQ-"@ adds to a text as well."""
    content = shown(runs)
    text = content.text.replace("\r\n", "\n").replace("\r", "\n")
    if "@" in number_format and number_format != "@" and text.strip():
        text = _formatted(text, number_format) or text
    return content if text is content.text else content._replace(text=text)
