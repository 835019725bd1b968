"""The Currency lesson's model. Its form is in `cardlab.currency.form`."""

from cardlab.currency.amounts import parse_amount
from cardlab.currency.conversion import convert
from cardlab.currency.rates import ECB, Rates
from cardlab.currency.writing import format_amount

__all__ = ["ECB", "Rates", "convert", "format_amount", "parse_amount"]
