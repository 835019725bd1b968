"""Design A: one class does everything."""

from decimal import ROUND_HALF_UP, Decimal

CENT = Decimal("0.01")


class Bureau:
    def __init__(self, rates, fee, kind):
        self.rates = rates
        self.fee = fee
        self.kind = kind
        self.taken = Decimal(0)

    def serve(self, euros, code):
        if code not in self.rates:
            return f"Refused: we do not sell {code}"
        fee = self.fee
        if self.kind == "percent":
            share = euros * self.fee / 100
            fee = share.quantize(CENT, ROUND_HALF_UP)
        if euros <= fee:
            return "Refused: the amount is too small"
        self.taken += fee
        exact = (euros - fee) * self.rates[code]
        bought = exact.quantize(CENT, ROUND_HALF_UP)
        text = f"{euros:.2f} EUR buys {bought} {code}"
        return f"{text} (fee {fee:.2f} EUR)"

    def serve_with_receipt(self, euros, code):
        if code not in self.rates:
            return f"Refused: we do not sell {code}"
        fee = self.fee
        if self.kind == "percent":
            share = euros * self.fee / 100
            fee = share.quantize(CENT, ROUND_HALF_UP)
        if euros <= fee:
            return "Refused: the amount is too small"
        self.taken += fee
        exact = (euros - fee) * self.rates[code]
        bought = exact.quantize(CENT, ROUND_HALF_UP)
        text = f"Paid: {euros:.2f} EUR\n"
        text += f"Fee: {fee:.2f} EUR\n"
        return text + f"Received: {bought} {code}"

    def total(self):
        return f"Fees taken: {self.taken:.2f} EUR"


def run_bureau(rates, fee, orders, kind="fixed", style="line"):
    bureau = Bureau(rates, fee, kind)
    texts = []
    for euros, code in orders:
        if style == "receipt":
            text = bureau.serve_with_receipt(euros, code)
        else:
            text = bureau.serve(euros, code)
        texts.append(text)
    texts.append(bureau.total())
    return texts
