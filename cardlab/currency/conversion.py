"""Turns an amount of one currency into another."""

from collections.abc import Mapping
from decimal import Decimal, localcontext

from cardlab.currency.amounts import Amount, as_decimal
from cardlab.currency.money import EXACT, rounded
from cardlab.currency.rates import ECB, as_rates


def convert(
    amount: Amount, source: str, target: str, rates: Mapping[str, object] = ECB
) -> Decimal:
    """The amount in the target currency, rounded once, at the end.

    >>> convert(Decimal(100), "USD", "jpy")
    Decimal('15907')
    """
    rates = as_rates(rates)
    source = rates.code(source)
    target = rates.code(target)
    amount = as_decimal(amount, source)
    with localcontext(EXACT):
        exact = amount * rates[target] / rates[source]
    return rounded(exact, target)
