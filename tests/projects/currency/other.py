"""A class for the form, labelled options, commas, and typing that chooses its row."""

from decimal import Decimal
from fractions import Fraction

import ipywidgets as w

TABLE = "SEK 11.2375 CHF 0.9186 JPY 174.01 GBP 0.83673 USD 1.0939 EUR 1"


def make_rates():
    words = TABLE.split()
    return dict(zip(words[::2], map(Decimal, words[1::2]), strict=True))


def convert(amount, source, target, rates):
    places = 0 if target == "JPY" else 2
    exact = Fraction(amount) / Fraction(rates[source]) * Fraction(rates[target])
    units = int(abs(exact) * 10**places + Fraction(1, 2))
    return Decimal(units).scaleb(-places).copy_sign(amount)


def parse_amount(text):
    whole, point, decimals = text.strip().removeprefix("-").partition(".")
    first, *groups = whole.split(",")
    pieces = [first, *groups, *[decimals] * len(point)]
    is_grouped = not groups or (len(first) < 4 and {len(g) for g in groups} == {3})
    if not is_grouped or not all(piece.isdecimal() for piece in pieces):
        raise ValueError("Please type a number.")
    return Decimal(text.replace(",", ""))


class Form(w.VBox):
    def __init__(self, rates):
        self.rates, self.busy = rates, False
        self.radios = w.RadioButtons(options=[(f"From {c}", c) for c in rates])
        self.fields = [w.Text("0", continuous_update=False) for _ in rates]
        self.note, go = w.Label("Ready"), w.Button(description="Submit")
        go.on_click(self.go)
        for field in self.fields:
            field.observe(self.typed, "value")
        row = w.HBox([w.VBox(self.fields), self.radios])
        super().__init__([w.Label("Converter"), self.note, row, go])

    def typed(self, change):
        if not self.busy:
            self.radios.index = self.fields.index(change.owner)

    def go(self, _):
        chosen = self.fields[self.radios.index]
        try:
            amount = parse_amount(chosen.value)
        except ValueError as error:
            self.note.value = str(error)
            return
        self.busy, self.note.value = True, "Done"
        for code, field in zip(self.rates, self.fields, strict=True):
            if field is not chosen:
                field.value = (
                    f"{convert(amount, self.radios.value, code, self.rates):,}"
                )
        self.busy = False


make_form = Form
