"""A cell's value as Excel shows it through its number format."""

import datetime
import re
from functools import lru_cache

from ontogen.readers.runs import Run, Shown, shown

GENERAL = "General"

# It names the format's language and shows nothing, but xlfmt takes it for a currency.
_LOCALE = re.compile(r"\[\$-[^\]]*\]")


@lru_cache(maxsize=256)
def _is_date(number_format: str) -> bool:
    from openpyxl.styles.numbers import is_date_format

    return bool(is_date_format(number_format))


def _formatted(value: float | str, number_format: str, from_1904: bool = False) -> str:
    from xlfmt import format_value

    return str(format_value(value, _LOCALE.sub("", number_format), date1904=from_1904)).strip()


def shown_number(value: float, number_format: str, from_1904: bool) -> str:
    """Dates are given as 2024-05-01, since how Excel shows them depends on the user's machine."""
    in_full = f"{value:.15g}"
    if number_format.casefold() in ("", "general", "standard", "@"):
        return in_full
    try:
        if _is_date(number_format) and re.search("[dy]", number_format, re.I) and value >= 1:
            from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

            return shown_date(from_excel(value, MAC_EPOCH if from_1904 else WINDOWS_EPOCH))
        return _formatted(value, number_format, from_1904) or in_full
    except (ValueError, ArithmeticError):
        return in_full


def shown_date(date: datetime.datetime) -> str:
    return date.isoformat(" ", "seconds").removesuffix(" 00:00:00")


def shown_text(runs: list[Run], number_format: str) -> Shown:
    """A format such as "REQ-"@ adds to a text as well."""
    content = shown(runs)
    text = content.text.replace("\r\n", "\n").replace("\r", "\n")
    if "@" in number_format and number_format != "@" and text.strip():
        text = _formatted(text, number_format) or text
    return content if text is content.text else content._replace(text=text)
