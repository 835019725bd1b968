"""How many digits an amount of money has."""

from decimal import ROUND_HALF_UP, Context, Decimal

MOST_DIGITS = 18

# So many digits that the only rounding that counts is the last, whatever the caller's settings.
EXACT = Context(prec=100, rounding=ROUND_HALF_UP)

# ISO 4217's digits after the point, for the currencies that do not have two.
DECIMALS = {
    0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
    3: "BHD IQD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}


def decimals(currency: str) -> int:
    code = currency.strip().upper()
    return next(
        (digits for digits, codes in DECIMALS.items() if code in codes.split()), 2
    )


def rounded(amount: Decimal, currency: str) -> Decimal:
    """To the currency's smallest unit, such as a cent or a yen. A half rounds away from zero."""
    if amount and amount.adjusted() >= MOST_DIGITS:
        raise _too_long(currency)
    result = amount.quantize(Decimal(10) ** -decimals(currency), context=EXACT)
    if len(result.as_tuple().digits) > MOST_DIGITS:
        raise _too_long(currency)
    return result or abs(result)  # Never -0.00.


def _too_long(currency: str) -> ValueError:
    return ValueError(
        f"the amount is too large to show in {currency} with {MOST_DIGITS} digits"
    )
