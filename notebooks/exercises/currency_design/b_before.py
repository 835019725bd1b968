"""Design B: a model, and a separate view."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

CENT = Decimal("0.01")


class FixedFee:
    """Knows how much to charge."""

    def __init__(self, amount):
        self.amount = amount

    def charge(self, euros):
        return self.amount


@dataclass(frozen=True)
class Quote:
    """The numbers of one sale."""

    euros: Decimal
    fee: Decimal
    bought: Decimal
    code: str


class Bureau:
    """Sells currency, and adds up its fees."""

    def __init__(self, rates, fee_rule):
        self.rates = rates
        self.fee_rule = fee_rule
        self.taken = Decimal(0)

    def sell(self, euros, code):
        if code not in self.rates:
            raise ValueError(f"we do not sell {code}")
        fee = self.fee_rule.charge(euros)
        if euros <= fee:
            raise ValueError("the amount is too small")
        self.taken += fee
        exact = (euros - fee) * self.rates[code]
        bought = exact.quantize(CENT, ROUND_HALF_UP)
        return Quote(euros, fee, bought, code)


class LineView:
    """Turns results into text."""

    def quote(self, quote):
        paid = f"{quote.euros:.2f} EUR"
        bought = f"{quote.bought} {quote.code}"
        fee = f"{quote.fee:.2f} EUR"
        return f"{paid} buys {bought} (fee {fee})"

    def refusal(self, error):
        return f"Refused: {error}"

    def total(self, taken):
        return f"Fees taken: {taken:.2f} EUR"


def run_bureau(rates, fee, orders):
    fee_rule = FixedFee(fee)
    view = LineView()
    bureau = Bureau(rates, fee_rule)
    texts = []
    for euros, code in orders:
        try:
            quote = bureau.sell(euros, code)
            texts.append(view.quote(quote))
        except ValueError as error:
            texts.append(view.refusal(error))
    texts.append(view.total(bureau.taken))
    return texts
