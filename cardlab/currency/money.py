"""Which currencies there are, and how many digits an amount of each has."""

from decimal import ROUND_HALF_UP, Context, Decimal

from babel.numbers import is_currency

from cardlab._validation import quoted

MOST_DIGITS = 18

# So many digits that only the last rounding counts, whatever the caller's settings.
EXACT = Context(prec=100, rounding=ROUND_HALF_UP)

# ISO 4217's digits after the point, for the currencies that do not have two.
DECIMALS = {
    0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
    3: "BHD IQD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}

# A table of rates may bring in a code that ISO 4217 lacks, such as BTC.
listed_codes: set[str] = set()


def known_code(typed: object) -> str:
    """The code in capitals, if ISO 4217 or a table of rates has it."""
    code = str(typed).strip().upper()
    if not is_currency(code) and code not in listed_codes:
        raise ValueError(
            f"unknown currency {quoted(typed)}: give its code, such as USD or JPY"
        )
    return code


def decimals(currency: str) -> int:
    """How many digits follow the point."""
    code = currency.strip().upper()
    for digits, codes in DECIMALS.items():
        if code in codes.split():
            return digits
    return 2


def rounded(amount: Decimal, currency: str) -> Decimal:
    """To the smallest unit, such as a cent or a yen. A half rounds away from zero."""
    if amount and amount.adjusted() >= MOST_DIGITS:
        raise _too_long(currency)
    smallest_unit = Decimal(10) ** -decimals(currency)
    result = amount.quantize(smallest_unit, context=EXACT)
    if len(result.as_tuple().digits) > MOST_DIGITS:
        raise _too_long(currency)
    if result == 0:
        return abs(result)  # Never -0.00.
    return result


def _too_long(currency: str) -> ValueError:
    return ValueError(
        f"the amount is too large to show in {currency} with {MOST_DIGITS} digits"
    )
