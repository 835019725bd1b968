"""The Currency lesson's model. Start reading at `rates`. The view is in `form`."""

from cardlab.currency.amounts import format_amount, parse_amount
from cardlab.currency.rates import ECB, Rates, convert

__all__ = ["ECB", "Rates", "convert", "format_amount", "parse_amount"]
