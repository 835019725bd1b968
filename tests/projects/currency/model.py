"""A currency converter."""

import re
from decimal import ROUND_HALF_UP, Decimal

from ipywidgets import Button, GridBox, Label, RadioButtons, Text, VBox

AMOUNT = re.compile(r"-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?")


def make_rates():
    return {
        "EUR": Decimal("1"),
        "USD": Decimal("1.0939"),
        "GBP": Decimal("0.83673"),
        "JPY": Decimal("174.01"),
        "CHF": Decimal("0.9186"),
    }


def convert(amount, source, target, rates):
    exact = amount * rates[target] / rates[source]
    unit = Decimal("1") if target == "JPY" else Decimal("0.01")
    return exact.quantize(unit, ROUND_HALF_UP)


def parse_amount(text):
    if not AMOUNT.fullmatch(text.strip()):
        raise ValueError(f"{text!r} is not an amount, such as 12.50")
    return Decimal(text.replace(",", ""))


def make_form(rates):
    choice = RadioButtons(options=list(rates))
    boxes = {code: Text(continuous_update=False) for code in rates}
    button = Button(description="Submit")
    label = Label()

    def submit(clicked):
        source = choice.value
        try:
            amount = parse_amount(boxes[source].value)
        except ValueError as error:
            label.value = str(error)
            return
        label.value = ""
        for code, box in boxes.items():
            if code != source:
                box.value = str(convert(amount, source, code, rates))

    button.on_click(submit)
    cells = [choice, VBox(list(boxes.values())), button, label]
    return GridBox(cells, layout={"grid_template_columns": "160px 320px"})


def show():
    return make_form(make_rates())
