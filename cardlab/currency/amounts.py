"""Reads amounts as people type them, and writes amounts that read back the same.

Babel does the writing. It is not trusted to read, because it takes 1,5 for 15 in English.
"""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal, localcontext
from numbers import Real

from babel import Locale, UnknownLocaleError, numbers

from cardlab._validation import quoted
from cardlab.currency.money import EXACT, MOST_DIGITS, decimals, rounded

Amount = Decimal | int | float | str

LONGEST_TEXT = 100
PLAIN_MARKS = str.maketrans("−–’‘ʼ", "--'''", "\u200b\u200e\u200f\u061c\ufeff")
PARTS = re.compile(
    r"(?P<sign>[-+]?) ?(?P<before>[^\d .,+-]*(?:(?<=\w)\. )?) ?(?P<late_sign>[-+]?) ?"
    r"(?P<number>[.,]?\d(?:[\d.,' ]*[\d.,])?) ?(?P<after>[^\d ]*)"
)
# Thousands, as in 1,234,567, or India's lakhs and crores, as in 12,34,567.
GROUPED = re.compile(
    r"[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*|[1-9]\d?([.,' ])(\d\d\3)+\d{3}"
)
AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def parse_amount(
    text: str, locale: str = "en_US", currency: str | None = None
) -> Decimal:
    """The amount that someone typed. The locale settles only what could be read two ways.

    >>> parse_amount("1.234,56"), parse_amount("1.234"), parse_amount("1.234", "de_DE")
    (Decimal('1234.56'), Decimal('1.234'), Decimal('1234'))
    """
    return read_amount(text, locale, currency)[0]


def read_amount(text: str, locale: str, currency: str | None) -> tuple[Decimal, str]:
    """The amount, and a remark on how it was read if that was in doubt."""
    place, parts = find_locale(locale), _parts(text)
    for unit in filter(None, [parts["before"].strip(), parts["after"]]):
        _check_unit(unit, currency, place, text)
    number, remark = parts["number"], ""
    if sum(map(str.isdigit, number)) > MOST_DIGITS:
        raise ValueError(
            f"{quoted(text)} has more than {MOST_DIGITS} digits: try a smaller amount"
        )
    point = re.sub(r"\d", "", number)[-1:]
    has_point = point in (".", ",") and number.count(point) == 1
    if AMBIGUOUS.fullmatch(number):
        has_point = point == _point(place)
        role = "marks the decimals" if has_point else "groups thousands"
        remark = (
            f"In {place.english_name} the {'comma' if point == ',' else 'dot'} {role}."
        )
    whole, fraction = number.split(point) if has_point else (number, "")
    if whole and not (whole.isdigit() or GROUPED.fullmatch(whole)):
        raise ValueError(
            f"the separators in {quoted(text)} are misplaced: write it like 1234.50"
        )
    digits = re.sub(r"\D", "", whole)
    return Decimal(f"{parts['sign']}{parts['late_sign']}{digits}.{fraction}"), remark


def format_amount(amount: Amount, currency: str, locale: str = "en_US") -> str:
    """The amount with the currency's digits and the locale's separators.

    >>> format_amount(Decimal("1234567.5"), "INR", "en_IN")
    '12,34,567.50'
    """
    place = find_locale(locale)
    groups = "#,##,##0" if place.decimal_formats[None].grouping == (3, 2) else "#,##0"
    pattern = f"{groups}.{'0' * decimals(currency)}".rstrip(".")
    result = rounded(as_decimal(amount, currency), currency)
    with localcontext(EXACT):
        text = numbers.format_decimal(result, pattern, locale="en")
    # Babel drops Swiss apostrophes as if they were quotes, and a few marks could not be read back.
    group = numbers.get_group_symbol(place)
    marks = {
        ",": group if re.fullmatch(r"[.,'’\s]", group) else " ",
        ".": _point(place),
    }
    return text.translate(str.maketrans(marks))


def as_decimal(amount: Amount, currency: str) -> Decimal:
    if isinstance(amount, str):
        return parse_amount(amount, currency=currency)
    with suppress(ArithmeticError):
        if (
            isinstance(amount, Decimal | Real)
            and Decimal(str(amount)).copy_abs() < 10**MOST_DIGITS
        ):
            return Decimal(str(amount))
    raise ValueError(
        f"an amount is a number of at most {MOST_DIGITS} digits, not {quoted(amount)}"
    )


def find_locale(name: str) -> Locale:
    try:
        return Locale.parse(str(name).strip().replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise ValueError(
            f"unknown locale {quoted(name)}: try en_US, de_DE or fr_FR"
        ) from None


def _point(place: Locale) -> str:
    return "," if numbers.get_decimal_symbol(place) == "," else "."


def _parts(text: str) -> re.Match[str]:
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise ValueError(
            f"an amount is text of up to {LONGEST_TEXT} characters, not {quoted(text)}"
        )
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(PLAIN_MARKS).split())
    if not plain:
        raise ValueError("the amount is empty: type a number, such as 12.50")
    if re.search(r"\d[eE][-+]?\d", plain):
        raise ValueError(
            f"{quoted(text)} has an exponent: write the amount out in digits"
        )
    parts = PARTS.fullmatch(re.sub(r"\d", lambda digit: str(int(digit[0])), plain))
    raised_digit = any(
        unicodedata.category(each) == "No" for each in text
    )  # 5² is not 52.
    if not parts or raised_digit or (parts["sign"] and parts["late_sign"]):
        raise _not_a_number(text)
    return parts


def _check_unit(unit: str, currency: str | None, place: Locale, text: str) -> None:
    """A symbol or code beside the number must be the chosen currency's."""
    if currency and unit.upper().rstrip(".") in _symbols(
        currency.strip().upper(), place
    ):
        return
    is_symbol = (
        re.fullmatch(r"[A-Za-z]{0,2}\W", unit)
        and unicodedata.category(unit[-1]) == "Sc"
    )
    if not (is_symbol or numbers.is_currency(unit.upper())):
        raise _not_a_number(text)
    if currency:
        raise ValueError(
            f"{quoted(unit)} does not mean {currency}: remove it, or change currency"
        )


def _symbols(code: str, place: Locale) -> set[str]:
    places = [place, Locale("en"), Locale("en", "CA")]  # Canadians write US$.
    with suppress(ValueError):
        places.append(
            find_locale(f"und_{code[:2]}")
        )  # A code starts with its country's.
    symbols = [code, *(numbers.get_currency_symbol(code, each) for each in places)]
    return {
        unicodedata.normalize("NFKC", symbol).upper().rstrip(".") for symbol in symbols
    }


def _not_a_number(text: str) -> ValueError:
    return ValueError(f"{quoted(text)} is not a number: type digits, such as 12.50")
