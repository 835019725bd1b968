"""Reads the dates of rates, as people and spreadsheets write them."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from itertools import product

from babel import Locale

from cardlab._validation import quoted

# Once a date's separators have all become spaces, and its month is short.
PLAIN_FORMS = ["%Y %m %d", "%Y%m%d", "%d %b %Y", "%d %b %y"]
PLAIN_FORMS += ["%b %d %Y", "%A %b %d %Y", "%A %d %b %Y"]
DAY_FIRST = ["%d %m %Y", "%d %m %y"]
MONTH_FIRST = ["%m %d %Y", "%m %d %y"]
YEAR_FIRST = ["%y %m %d"]
LANGUAGES = ["de", "fr", "es", "it", "nl", "pt", "sv", "da", "pl"]
TIME_OF_DAY = re.compile(r"[ T]\d\d?:\d\d.*")
SPREADSHEETS_DAY_0 = date(1899, 12, 30)


def as_date(typed: date | str | None) -> date | None:
    """A date that can be read in only one way."""
    if typed is None or isinstance(typed, date):
        return typed
    day = _read(str(typed), [])
    if day is None:
        raise ValueError(
            f"write the date as 2026-11-23 or 23 November 2026, not {quoted(typed)}"
        )
    return day


def days_of(texts: list[str]) -> list[date | None]:
    """A column of the bank's dates. A lone one that could be either of two is None."""
    readings = []
    for forms in _orders(texts[0]):
        days = [_read(text, forms) for text in texts]
        if None not in days and days not in readings:
            readings.append(days)
    if not readings:
        odd = [text for text in texts if not _read(text, DAY_FIRST + MONTH_FIRST)]
        raise ValueError(f"{quoted([*odd, *texts][0])} is no date such as 2026-11-23")
    if len(readings) > 1:  # The bank does not publish at weekends.
        readings = [days for days in readings if all(map(_is_weekday, days))]
    if len(readings) == 1:
        return readings[0]
    if len(texts) == 1:
        return [None]
    raise ValueError(
        f"{texts[0]} could have its day or its month first: save dates as 2026-11-23"
    )


def _orders(text: str) -> list[list[str]]:
    """The orders of day, month and year that anyone writes with these separators."""
    if re.match(r"\d\d?\.\d\d?\.", text):
        return [DAY_FIRST]
    if re.match(r"\d\d-\d\d-\d\d\b", text):
        return [DAY_FIRST, MONTH_FIRST, YEAR_FIRST]
    return [DAY_FIRST, MONTH_FIRST]


@cache
def _english_months() -> dict[str, str]:
    """By their names in other languages, as in "okt" and "dezember"."""
    english = Locale("en").months["format"]["abbreviated"]
    months = {}
    for language, width in product([*LANGUAGES, "en"], ["abbreviated", "wide"]):
        for number, name in Locale(language).months["format"][width].items():
            months[name.casefold().rstrip(".")] = english[number]
    return months


def _is_weekday(day: date | None) -> bool:
    return day is not None and day.weekday() < 5


def _read(text: str, more_forms: list[str]) -> date | None:
    text = TIME_OF_DAY.sub("", text.strip())
    if re.fullmatch(r"[3-7]\d{4}", text):
        return SPREADSHEETS_DAY_0 + timedelta(days=int(text))
    found = re.findall(r"\d+|[a-zà-ž]+", text.casefold())  # Not 年, nor Russia's г.
    words = " ".join(_english_months().get(word, word) for word in found)
    for form in PLAIN_FORMS + more_forms:
        with suppress(ValueError):
            return datetime.strptime(words, form).date()
    return None
