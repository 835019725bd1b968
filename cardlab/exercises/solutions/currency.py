"""Worked solutions for the Currency lesson."""

from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal

from ipywidgets import Button, HBox, Label, Text

from cardlab.currency import convert, format_amount, parse_amount


def from_euros(euros: Decimal, rate: Decimal) -> Decimal:
    return euros * rate


def to_cents(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def exchange(
    amount: Decimal, source: str, target: str, rates: Mapping[str, Decimal]
) -> Decimal:
    exact = amount * rates[target] / rates[source]
    return exact.quantize(Decimal("0.01"), ROUND_HALF_UP)


def after_submit(boxes: dict[str, str], source: str) -> dict[str, str]:
    result = dict(boxes)
    try:
        amount = parse_amount(boxes[source])
    except ValueError:
        return result
    for code in boxes:
        if code != source:
            result[code] = format_amount(convert(amount, source, code), code)
    return result


def my_form() -> HBox:
    box = Text(description="USD", continuous_update=False)
    button = Button(description="To euros")
    label = Label()

    def on_click(clicked: Button) -> None:
        try:
            label.value = f"{convert(parse_amount(box.value), 'USD', 'EUR')} EUR"
        except ValueError as error:
            label.value = str(error)

    button.on_click(on_click)
    return HBox([box, button, label])
