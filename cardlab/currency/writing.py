"""Writes amounts so that they read back the same."""

from decimal import localcontext

from babel import numbers

from cardlab.currency.amounts import Amount, as_decimal
from cardlab.currency.locales import find_locale, group_mark_of, point_of
from cardlab.currency.money import EXACT, decimals, known_code, rounded


def format_amount(amount: Amount, currency: str, locale: str = "en_US") -> str:
    """The amount with the currency's digits and the locale's separators.

    >>> format_amount(1234567.5, "INR", "en_IN")
    '12,34,567.50'
    """
    place = find_locale(locale)
    code = known_code(currency)
    result = rounded(as_decimal(amount, code, locale), code)
    has_lakhs = place.decimal_formats[None].grouping == (3, 2)
    pattern = "#,##,##0" if has_lakhs else "#,##0"
    if decimals(code) > 0:
        pattern += "." + "0" * decimals(code)
    # In English first, since Babel drops Swiss apostrophes as if they were quotes.
    with localcontext(EXACT):
        english = numbers.format_decimal(result, pattern, locale="en")
    marks = {",": group_mark_of(place), ".": point_of(place)}
    return english.translate(str.maketrans(marks))
