"""Design A: one class does everything."""

from decimal import ROUND_HALF_UP, Decimal

CENT = Decimal("0.01")


class Bureau:
    def __init__(self, rates, fee):
        self.rates = rates
        self.fee = fee
        self.taken = Decimal(0)

    def serve(self, euros, code):
        if code not in self.rates:
            return f"Refused: we do not sell {code}"
        fee = self.fee
        if euros <= fee:
            return "Refused: the amount is too small"
        self.taken += fee
        exact = (euros - fee) * self.rates[code]
        bought = exact.quantize(CENT, ROUND_HALF_UP)
        text = f"{euros:.2f} EUR buys {bought} {code}"
        return f"{text} (fee {fee:.2f} EUR)"

    def total(self):
        return f"Fees taken: {self.taken:.2f} EUR"


def run_bureau(rates, fee, orders):
    bureau = Bureau(rates, fee)
    texts = []
    for euros, code in orders:
        texts.append(bureau.serve(euros, code))
    texts.append(bureau.total())
    return texts
