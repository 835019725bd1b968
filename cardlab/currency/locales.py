"""The marks with which each language and country writes a number."""

from babel import Locale, UnknownLocaleError, numbers

from cardlab._validation import quoted


def find_locale(name: str) -> Locale:
    """The locale with a name such as de_DE or de-DE."""
    try:
        return Locale.parse(str(name).strip().replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise ValueError(
            f"unknown locale {quoted(name)}: try en_US, de_DE or fr_FR"
        ) from None


def point_of(place: Locale) -> str:
    """The mark before the decimals."""
    return "," if numbers.get_decimal_symbol(place) == "," else "."


def group_mark_of(place: Locale) -> str:
    """The mark between thousands. A space stands in for one that we could not read."""
    mark = numbers.get_group_symbol(place)
    return mark if mark in ".,'’" or mark.isspace() else " "
