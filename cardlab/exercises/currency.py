"""Checks for the Currency lesson."""

from decimal import Decimal
from functools import partial
from itertools import product
from typing import Any

from cardlab.currency import ECB, convert, format_amount
from cardlab.exercises.catalogue import exercise
from cardlab.exercises.trial import Trial, shown

DECIMAL = "from decimal import Decimal"


@exercise(
    "currency.from_euros",
    solution="from_euros",
    hint="A rate is what one euro buys, so two euros buy twice the rate.",
)
def from_euros(answer: Any) -> str:
    for euros, rate in product(
        ["2", "0", "100", "0.10", "-5"], ["3", "1.0939", "174.01"]
    ):
        line = f"ANSWER(Decimal({euros!r}), Decimal({rate!r}))"
        rule = "Each euro buys `rate` units. Do not round yet, and stay with `Decimal`."
        Trial(answer, DECIMAL).expect(line, Decimal(euros) * Decimal(rate), rule)
    return "15 amounts and rates"


@exercise(
    "currency.to_cents",
    solution="to_cents",
    hint='`round` sends a half to the even digit. Use `amount.quantize(Decimal("0.01"), ...)`, '
    "and tell it which rounding you want.",
)
def to_cents(answer: Any) -> str:
    amounts = [
        "1.234",
        "1.236",
        "0.125",
        "2.675",
        "0.995",
        "1.2349",
        "7",
        "-0.125",
        "98765.005",
    ]
    for amount in amounts:
        rule = "Round to the nearest cent, and round a half away from zero."
        expected = convert(Decimal(amount), "EUR", "EUR")
        Trial(answer, DECIMAL).expect(f"ANSWER(Decimal({amount!r}))", expected, rule)
    return f"{len(amounts)} amounts, with halves among them"


@exercise(
    "currency.convert",
    solution="exchange",
    hint="Multiply by the target's rate, divide by the source's, and only then round.",
)
def exchange(answer: Any) -> str:
    pairs = [
        ("EUR", "USD"),
        ("USD", "EUR"),
        ("USD", "GBP"),
        ("GBP", "INR"),
        ("JPY", "CHF"),
    ]
    for amount, (source, target) in product(
        ["1", "100", "0", "19.99", "123456.78"], pairs
    ):
        trial = Trial(answer, DECIMAL, "from cardlab.currency import ECB")
        line = f"ANSWER(Decimal({amount!r}), {source!r}, {target!r}, ECB)"
        rule = "Go by way of the euro, and round to cents once, at the end."
        trial.expect(line, convert(Decimal(amount), source, target), rule)
    trial = Trial(answer, DECIMAL, "rates = {'EUR': Decimal(1), 'USD': Decimal(8)}")
    rule = "Use the rates that are passed in, and round a half up."
    trial.expect("ANSWER(Decimal(1), 'USD', 'EUR', rates)", Decimal("0.13"), rule)
    trial = Trial(answer, DECIMAL, "from cardlab.currency import ECB")
    rule = "Keep two places for every currency, even the yen."
    trial.expect("ANSWER(Decimal(1), 'EUR', 'JPY', ECB)", Decimal("174.01"), rule)
    return "27 conversions, with two tables of rates"


@exercise(
    "currency.submit",
    solution="after_submit",
    hint="Start from a copy, `dict(boxes)`. Put `parse_amount` inside `try`, and return the copy "
    "at once from `except ValueError`.",
)
def submit(answer: Any) -> str:
    amounts = {"100": 100, "1,5": 1.5, " 1 234.50 ": 1234.5, "abc": None, "": None}
    tables = [["USD", "EUR"], ["GBP", "JPY", "CHF"], list(ECB)[:5]]
    for codes, (typed, amount), place in product(tables, amounts.items(), [0, 1]):
        source = codes[place]
        boxes = dict.fromkeys(codes, "7") | {source: typed}
        expected, rule = dict(boxes), "A bad amount leaves every box as it was."
        if amount is not None:
            rule = "Every other box gets the converted amount. The chosen one stays as typed."
            for code in set(codes) - {source}:
                expected[code] = format_amount(convert(amount, source, code), code)
        Trial(answer, f"boxes = {boxes}").expect(
            f"ANSWER(boxes, {source!r})", expected, rule
        )
    return "30 forms, with good amounts and bad"


@exercise(
    "currency.form",
    solution="my_form",
    hint="Define the callback inside `my_form`, where it can see the three widgets. Read the box "
    "inside the callback, and pass it to `on_click` with no brackets after its name.",
)
def form(answer: Any) -> str:
    trial = Trial(answer)
    wanted, rule = (
        "an HBox of a Text, a Button and a Label",
        "Return that, without `Shown`.",
    )
    made = trial.value("ANSWER()", wanted, rule)
    kinds = [type(child).__name__ for child in getattr(made, "children", ())]
    if kinds[:2] != ["Text", "Button"] or kinds[2:] not in (
        ["Label"],
        ["HTML"],
        ["Text"],
    ):
        trial.fail(wanted, f"{type(made).__name__} of {kinds}", rule)
    for typed, euros in [("100", "91.42"), ("1,5", "1.37"), ("abc", "")]:
        trial = Trial(answer, "box, button, label = ANSWER().children")
        button, before = trial.peek("button"), trial.peek("label").value
        callbacks = button._click_handlers.callbacks
        button.click = partial(_click, button, callbacks)
        trial.run(f"box.value = {typed!r}")
        trial.run("button.click()")
        text = trial.run("label.value")
        if euros not in text or text in ("", before):
            rule = "A click shows the box in euros, or what is wrong with it."
            advice = "" if callbacks else "The button has no callback: use `on_click`."
            trial.fail(
                f"text with {euros} in it" if euros else "a message",
                shown(text),
                rule,
                advice,
            )
    return "typing and clicking in your form, with good amounts and a bad one"


def _click(button: Any, callbacks: list[Any]) -> None:
    """A real button would swallow the student's error."""
    for callback in callbacks:
        callback(button)
