"""The design task's checks pass every sound design, and fail the usual slips."""

from decimal import Decimal

import pytest

from cardlab.exercises import check
from tests.exercises.helpers import assert_fails, assert_passes, define
from tests.refresh import NOTEBOOKS

FOLDER = NOTEBOOKS / "exercises" / "currency_design"
# A third design, with no classes: it counts in whole cents, and fills in templates.
IN_CENTS = r"""
STYLES = {
    "line": "{0:.2f} EUR buys {2:.2f} {3} (fee {1:.2f} EUR)",
    "receipt": "Paid: {0:.2f} EUR\nFee: {1:.2f} EUR\nReceived: {2:.2f} {3}",
}

def nearest(number):
    return int(2 * number + 1) // 2

def run_bureau(rates, fee, orders, kind="fixed", style="line"):
    texts, fees = [], []
    for euros, code in orders:
        charge = nearest(fee * (euros if kind == "percent" else 100))
        left = euros * 100 - charge
        if code in rates and left > 0:
            fees.append(charge)
            bought = nearest(left * rates[code])
            texts.append(STYLES[style].format(euros, charge / 100, bought / 100, code))
        elif code in rates:
            texts.append("Refused: the amount is too small")
        else:
            texts.append("Refused: we do not sell " + code)
    return texts + [f"Fees taken: {sum(fees) / 100:.2f} EUR"]
"""


def text_of(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def model(name, *edits):
    code = text_of(f"{name}.py")
    for old, new in edits:
        assert old in code
        code = code.replace(old, new)
    return define(code)


@pytest.mark.parametrize("design", ["a", "b"])
def test_a_model_design_meets_the_new_requirement_only_after_its_change(design):
    assert_passes("currency.design", model(f"{design}_before"))
    assert_passes("currency.change", model(f"{design}_after"))
    assert check("currency.change", model(f"{design}_before")).status == "failed"


@pytest.mark.parametrize("name", ["currency.design", "currency.change"])
def test_a_design_with_no_classes_passes(name):
    assert_passes(name, define(IN_CENTS))


def test_the_worked_examples_are_right():
    rates = {"USD": Decimal("1.25"), "GBP": Decimal("0.85")}
    day = [("100.00", "USD"), ("50.00", "JPY"), ("2.00", "GBP"), ("12.10", "GBP")]
    orders = [(Decimal(euros), code) for euros, code in day]
    lesson = (NOTEBOOKS / "01-currency.ipynb").read_text(encoding="utf-8")
    run_bureau = model("b_after")
    for text in run_bureau(rates, Decimal("2.00"), orders):
        assert f"| `{text}` |" in lesson
    orders = [(Decimal("99.00"), "USD")]
    texts = run_bureau(rates, Decimal("1.5"), orders, "percent", "receipt")
    assert repr(texts).replace("'", '"') in text_of("change.md")


def test_nothing_gives_the_change_away():
    shown = [text_of(name) for name in ("designs.md", "a_before.py", "b_before.py")]
    shown.append((NOTEBOOKS / "01-currency.ipynb").read_text(encoding="utf-8"))
    for text in shown:
        assert "percent" not in text.lower() and "receipt" not in text.lower()


@pytest.mark.parametrize(
    ("old", "new", "phrase"),
    [
        ("(euros - fee) *", "euros *", "Subtract the fee"),
        ("CENT, ROUND_HALF_UP", "CENT", "8.59"),
        ("euros <= fee", "euros < fee", "not more than the fee"),
        ("self.taken += fee", "self.taken = fee", "Add up the fees"),
        ("{self.taken:.2f}", "{self.taken}", "written as 0.00"),
        ("fee = self.fee", "fee = Decimal(2)", "that is passed in"),
        ("    return texts", "    print(texts)", "print"),
    ],
)
def test_a_slip_in_the_design_fails(old, new, phrase):
    assert_fails("currency.design", model("a_before", (old, new)), phrase)


def test_a_total_that_lasts_from_one_day_to_the_next_fails():
    answer = model(
        "a_before",
        ("        self.taken = Decimal(0)\n", ""),
        ("class Bureau:\n", "class Bureau:\n    taken = 0\n"),
        ("self.taken +=", "Bureau.taken +="),
    )
    assert "Each call is a new day" in str(check("currency.design", answer))


@pytest.mark.parametrize(
    ("old", "new", "phrase"),
    [
        ("share.quantize(CENT, ROUND_HALF_UP)", "share", "rounded to the cent"),
        ("self.percent / 100", "self.percent", "percentage of the euros"),
        ('{bought}"\n\n\ndef', '{bought}\\n"\n\n\ndef', "three lines"),
        ('style == "receipt"', 'style == "receipt" and kind == "fixed"', "Paid:"),
        ('kind="fixed"', 'kind="percent"', "2.00"),
    ],
)
def test_a_slip_in_the_change_fails(old, new, phrase):
    assert_fails("currency.change", model("b_after", (old, new)), phrase)
