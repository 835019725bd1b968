"""Reads amounts as people type them.

Babel is not trusted with this, because it takes 1,5 for 15 in English.
"""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import NamedTuple

from babel import Locale

from cardlab._validation import quoted
from cardlab.currency import units
from cardlab.currency.locales import find_locale, group_mark_of, point_of
from cardlab.currency.money import MOST_DIGITS

Amount = Decimal | int | float | str

LONGEST_TEXT = 100
PLAIN_MARKS = str.maketrans("−–—’‘ʼ٬٫", "---''''.", "\u200b\u200e\u200f\u061c\ufeff")
GAP = re.compile(r"[\d.,](?:\s{2,}|[^\S ])[\d.,]")  # Wider than one space.
IN_BRACKETS = re.compile(r"([^()\d]*)\(([^()]*)\)([^()\d]*)")
NO_CENTS = re.compile(r"(?<=\d)[.,:/][-=]{1,2}(?!\d)")  # 1.899,- and 500/-
NOUGHT_DASH = re.compile(r"-([.,])\d\d(?!\d)")  # In shops, -,50 is half a euro.
PARTS = re.compile(
    r"""
    (?P<sign>[-+]?) \ ?
    (?P<before>(?:[^\d.,+-] | (?<=[^\W\d]|[/₹])\.)*+)  # A dot after a letter: kr.45
    (?P<late_sign>[-+]?) \ ?
    (?P<number>[.,]?\d(?:[\d.,'\ ]*[\d.,])?) \ ?
    (?P<after>\D*)
    """,
    re.VERBOSE,
)
# Thousands, as in 1,234,567, or India's lakhs and crores, as in 12,34,567.
GROUPED = re.compile(
    r"[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*|[1-9]\d?([.,' ])(\d\d\3)+\d{3}"
)
AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
MARK_NAMES = {",": "comma", ".": "dot"}


class Parts(NamedTuple):
    sign: str
    number: str
    units: list[str]


def parse_amount(
    text: str, locale: str = "en_US", currency: str | None = None
) -> Decimal:
    """The amount that someone typed. The locale settles what could be read two ways.

    >>> parse_amount("1.234,56"), parse_amount("1.234"), parse_amount("1.234", "de_DE")
    (Decimal('1234.56'), Decimal('1.234'), Decimal('1234'))
    """
    amount, _ = read_amount(text, locale, currency)
    return amount


def read_amount(text: str, locale: str, currency: str | None) -> tuple[Decimal, str]:
    """The amount, and a remark on how it was read if that was in doubt."""
    place = find_locale(locale)
    code = currency.strip().upper() if currency else ""
    parts = _parts(text)
    for unit in parts.units:
        _check_unit(unit, code, place, text)
    if sum(each.isdigit() for each in parts.number) > MOST_DIGITS:
        raise ValueError(
            f"{quoted(text)} has more than {MOST_DIGITS} digits: try a smaller amount"
        )
    dash = NOUGHT_DASH.search(text.translate(PLAIN_MARKS))
    if dash and (dash[1] == "," or code == "CHF"):
        raise ValueError(
            f"the dash in {quoted(text)} could be a minus or a nought: write 0 or -0"
        )
    point, remark = _decimal_point(parts, code, place, text)
    whole, _, fraction = parts.number.partition(point or "!")
    if whole and not (whole.isdigit() or GROUPED.fullmatch(whole)):
        raise ValueError(
            f"the separators in {quoted(text)} are misplaced: write it like 1234.50"
        )
    digits = re.sub(r"\D", "", whole)
    return Decimal(f"{parts.sign}{digits}.{fraction}"), remark


def as_decimal(amount: Amount, currency: str, locale: str = "en_US") -> Decimal:
    """A number as it is written, or text as it is read in this locale."""
    if isinstance(amount, str):
        return parse_amount(amount, locale, currency)
    if isinstance(amount, Decimal | Real):
        with suppress(ArithmeticError):
            number = Decimal(str(amount))
            if number.copy_abs() < 10**MOST_DIGITS:
                return number
    raise ValueError(
        f"an amount is a number of at most {MOST_DIGITS} digits, not {quoted(amount)}"
    )


def _decimal_point(
    parts: Parts, code: str, place: Locale, text: str
) -> tuple[str | None, str]:
    """Which mark is the decimal point, if any, and a remark if that was in doubt."""
    mark = re.sub(r"\d", "", parts.number)[-1:]
    if mark not in MARK_NAMES or parts.number.count(mark) > 1:
        return None, ""
    if not AMBIGUOUS.fullmatch(parts.number):
        return mark, ""
    name = MARK_NAMES[mark]
    for unit in [code] if code else parts.units:
        if units.is_counted_whole(unit):
            return None, f"{unit} is counted whole, so the {name} groups thousands."
    if mark == point_of(place):
        return mark, f"In {place.english_name} the {name} marks the decimals."
    if mark == group_mark_of(place):
        return None, f"In {place.english_name} the {name} groups thousands."
    raise ValueError(
        f"{quoted(text)} could be read two ways in {place.english_name}: leave out the "
        f"{name}, or write a {MARK_NAMES[point_of(place)]} before any decimals"
    )


def _parts(text: str) -> Parts:
    plain = _tidy(text)
    brackets = IN_BRACKETS.fullmatch(plain)  # An accountant's minus.
    if brackets:
        plain = "-" + "".join(brackets.groups())
    parts = PARTS.fullmatch(NO_CENTS.sub(_point_for, plain))
    if not parts or (parts["sign"] and parts["late_sign"]):
        raise _not_a_number(text)
    before = parts["before"].strip()
    if parts["before"].endswith(".") and units.is_some_currency(before):
        raise ValueError(
            f"the dot in {quoted(text)} could end the code or begin the decimals: "
            "put a space or a 0 in its place"
        )
    beside = [unit for unit in (before, parts["after"].strip()) if unit]
    return Parts(parts["sign"] + parts["late_sign"], parts["number"], beside)


def _point_for(no_cents: re.Match[str]) -> str:
    """In 1.899,- the comma stays, since it shows that the dot groups thousands."""
    mark = no_cents[0][0]
    return mark if mark in MARK_NAMES else ""


def _tidy(text: str) -> str:
    """The text with plain digits, dashes and spaces."""
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise ValueError(
            f"an amount is text of up to {LONGEST_TEXT} characters, not {quoted(text)}"
        )
    if any(unicodedata.category(each) == "No" for each in text):
        raise _not_a_number(text)  # 5² is not 52.
    plain = unicodedata.normalize("NFKC", text).translate(PLAIN_MARKS).strip()
    if not plain:
        raise ValueError("the amount is empty: type a number, such as 12.50")
    if GAP.search(plain):
        raise ValueError(f"{quoted(text)} looks like two amounts: type just one")
    if re.search(r"\d[eE][-+]?\d", plain):
        raise ValueError(
            f"{quoted(text)} has an exponent: write the amount out in digits"
        )
    plain = re.sub(r"\d", lambda digit: str(int(digit[0])), plain)
    return " ".join(plain.split())


def _check_unit(unit: str, code: str, place: Locale, text: str) -> None:
    """A symbol, code or word beside the number must be the chosen currency's."""
    if unit[-1] in units.SMALL_UNITS:
        raise ValueError(f"{quoted(text)} is in small change: write 50 cents as 0.50")
    if code and units.spelling(unit) in units.units_of(code, place):
        return
    if not units.is_some_currency(unit):
        raise _not_a_number(text)
    if code:
        raise ValueError(
            f"{quoted(unit)} does not mean {code}: remove it, or change currency"
        )


def _not_a_number(text: str) -> ValueError:
    return ValueError(f"{quoted(text)} is not a number: type digits, such as 12.50")
