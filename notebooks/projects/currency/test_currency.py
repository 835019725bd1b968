"""The tests of currency.py. Run `pytest` in this folder, or use the workbench."""

import functools
import random
import re
from decimal import Decimal
from pathlib import Path

import currency
import ipywidgets as widgets
import pytest


class Part:
    """A class of tests is one part, and its `marks` are shared equally among them."""

    def __init_subclass__(cls):
        for name, test in list(vars(cls).items()):
            if name.startswith("test_"):
                setattr(cls, name, guarded(test))


def guarded(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        source = Path(currency.__file__).read_text(encoding="utf-8", errors="replace")
        if re.search(r"^\s*(import|from)\s+cardlab\b", source, re.MULTILINE):
            pytest.fail("cardlab holds the answers, so importing it earns nothing")
        random.seed(1)
        try:
            test(*arguments, **fixtures)
        except NotImplementedError:
            pytest.skip("not written yet")

    return run


def expect(actual, wanted, what):
    assert actual == wanted, f"{what} should be {wanted!r}, but is {actual!r}"


def expect_refusal(attempt, what):
    try:
        attempt()
    except ValueError:
        return
    pytest.fail(f"{what} should raise ValueError")


BANK = {"EUR": "1", "USD": "1.0939", "GBP": "0.83673", "JPY": "174.01", "CHF": "0.9186"}
RATES = {code: Decimal(rate) for code, rate in BANK.items()}
ROUND = {"USD": Decimal(8), "EUR": Decimal(1), "JPY": Decimal(100)}  # Easy by hand.


class TestRates(Part):
    marks = 10

    def test_they_are_the_rates_in_the_brief(self):
        rates = currency.make_rates()
        for code, rate in BANK.items():
            expect(float(rates.get(code, 0)), float(rate), f"The rate for {code}")

    def test_each_is_an_exact_decimal(self):
        rates = currency.make_rates()
        for code, rate in RATES.items():
            expect(rates.get(code), rate, f"The rate for {code}")
            expect(type(rates[code]), Decimal, f"The type of the rate for {code}")


def expect_conversion(amount, source, target, wanted, rates=RATES):
    result = currency.convert(Decimal(amount), source, target, dict(rates))
    what = f"With rates of {rates[source]} and {rates[target]}, {amount} {source}"
    expect(result, Decimal(wanted), f"{what} in {target}")


class TestConverting(Part):
    marks = 25

    def test_to_and_from_the_euro(self):
        expect_conversion("100", "EUR", "USD", "109.39")
        expect_conversion("100", "USD", "EUR", "91.42")
        expect_conversion("0", "EUR", "GBP", "0")
        expect_conversion("1000000", "EUR", "GBP", "836730")
        expect_conversion("100", "CHF", "EUR", "108.86")

    def test_between_two_others_it_rounds_only_once(self):
        expect_conversion("100", "USD", "GBP", "76.49")
        expect_conversion("100", "JPY", "USD", "0.63")
        expect_conversion("0.014", "GBP", "CHF", "0.02")
        expect_conversion("0.9996", "USD", "EUR", "0.12", ROUND)

    def test_a_currency_converted_to_itself_is_rounded_too(self):
        expect_conversion("2.678", "USD", "USD", "2.68")
        expect_conversion("2.678", "JPY", "JPY", "3")

    def test_yen_are_whole(self):
        expect_conversion("100", "USD", "JPY", "15907")
        expect_conversion("1", "EUR", "JPY", "174")

    def test_a_half_goes_away_from_zero(self):
        expect_conversion("1", "USD", "EUR", "0.13", ROUND)
        expect_conversion("-21.32", "USD", "EUR", "-2.67", ROUND)
        expect_conversion("0.2", "USD", "JPY", "3", ROUND)
        expect_conversion("-0.2", "USD", "JPY", "-3", ROUND)

    def test_it_uses_the_rates_that_it_is_given(self):
        expect_conversion("2", "USD", "JPY", "25", ROUND)


class TestReadingAmounts(Part):
    marks = 15

    def test_plain_amounts_are_exact(self):
        for text in ["100", "0", "1.15", " 12.50 ", "-5", "-0.5", "1234567.891"]:
            expect(currency.parse_amount(text), Decimal(text), f"{text!r}, once read,")

    def test_commas_may_group_thousands(self):
        for text in ["1,234.50", "12,345,678", "-123,456", " 1,000 "]:
            amount = Decimal(text.replace(",", ""))
            expect(currency.parse_amount(text), amount, f"{text!r}, once read,")

    def test_anything_else_is_refused(self):
        misplaced_commas = ["1,5", "12,34.5", "1234,567", ",123", "1.2,3"]
        misplaced_commas += ["1,23", "1,2345", "1,", "1,,000", "1,234,56", "1.234,567"]
        misplaced_signs = [".5", "5.", ".", "+5", "5-", "- 5"]
        others = ["", "ten", "1.2.3", "nan", "inf", "1e5", "-", "--5", "$5", "1 000"]
        for text in others + misplaced_commas + misplaced_signs:
            attempt = functools.partial(currency.parse_amount, text)
            expect_refusal(attempt, f"parse_amount({text!r})")


def inside(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from inside(child)


class Form:
    """Works the student's form as a user would, however it is laid out."""

    def __init__(self, rates=RATES):
        self.codes = list(rates)
        self.parts = list(inside(currency.make_form(dict(rates))))

    def all(self, kind):
        return [part for part in self.parts if isinstance(part, kind)]

    def one(self, kind):
        what = f"In the container from make_form, the number of {kind.__name__} widgets"
        expect(len(self.all(kind)), 1, what)
        return self.all(kind)[0]

    def boxes(self):
        expect(len(self.all(widgets.Text)), len(self.codes), "The number of text boxes")
        return dict(zip(self.codes, self.all(widgets.Text), strict=True))

    def submit(self, chosen, **typed):
        for code, text in typed.items():
            self.boxes()[code].value = text
        self.one(widgets.RadioButtons).index = self.codes.index(chosen)
        button = self.one(widgets.Button)
        # `button.click()` would hide an error.
        for callback in button._click_handlers.callbacks:
            assert callable(callback), "Give on_click a function, with no () after it"
            callback(button)

    def texts(self):
        return {code: box.value for code, box in self.boxes().items()}

    def messages(self):
        return [label.value for label in self.all((widgets.Label, widgets.HTML))]

    def expect_amounts(self, **amounts):
        for code, amount in amounts.items():
            expect(
                self.texts()[code].replace(",", "").strip(), amount, f"The {code} box"
            )


class TestLayout(Part):
    marks = 15

    def test_there_is_a_radio_button_for_each_currency(self):
        for rates in RATES, ROUND:
            choice = Form(rates).one(widgets.RadioButtons)
            codes = [
                each[-1] if isinstance(each, tuple) else each for each in choice.options
            ]
            expect(codes, list(rates), "The options")

    def test_there_is_a_text_box_for_each_currency(self):
        for box in [*Form().boxes().values(), *Form(ROUND).boxes().values()]:
            expect(box.continuous_update, False, "A box's continuous_update")

    def test_there_is_a_submit_button_and_a_label(self):
        form = Form()
        expect(
            form.one(widgets.Button).description, "Submit", "The button's description"
        )
        assert form.messages(), "There should be a Label for messages"


class TestSubmit(Part):
    marks = 25

    def test_it_fills_every_other_box(self):
        form = Form()
        form.submit("EUR", EUR="100")
        form.expect_amounts(USD="109.39", GBP="83.67", JPY="17401", CHF="91.86")
        form.submit("EUR", EUR="-100")
        form.expect_amounts(USD="-109.39", JPY="-17401")
        form.submit("EUR", EUR="0")
        form.expect_amounts(USD="0.00", JPY="0")

    def test_it_converts_from_the_row_that_is_chosen(self):
        form = Form()
        form.submit("USD", USD="100", GBP="7", EUR="not this one")
        form.expect_amounts(EUR="91.42", GBP="76.49", JPY="15907")
        for code, euros in [("GBP", "119.51"), ("JPY", "0.57"), ("CHF", "108.86")]:
            form.submit(code, **{code: "100"})
            form.expect_amounts(EUR=euros)

    def test_the_chosen_box_stays_as_it_was_typed(self):
        form = Form()
        form.submit("EUR", EUR="1,000.5")
        form.expect_amounts(CHF="919.06")
        expect(form.texts()["EUR"], "1,000.5", "The chosen box")

    def test_a_result_can_be_the_next_amount(self):
        form = Form()
        form.submit("EUR", EUR="1000")
        form.submit("JPY", EUR="")
        form.expect_amounts(EUR="1000.00")

    def test_each_form_has_its_own_boxes_and_rates(self):
        first, second = Form(ROUND), Form()
        first.submit("USD", USD="2")
        first.expect_amounts(EUR="0.25", JPY="25")
        assert second.texts()["EUR"] != "0.25", "Another form's boxes should not change"


class TestBadAmounts(Part):
    marks = 10

    def test_no_box_changes_and_the_label_says_so(self):
        for code, text in [("EUR", "ten"), ("EUR", ""), ("CHF", "1,5")]:
            form = Form()
            form.submit("EUR", EUR="100")
            texts, messages = form.texts(), form.messages()
            form.submit(code, **{code: text})
            expect(form.texts(), texts | {code: text}, "The boxes")
            assert set(form.messages()) - {"", *messages}, "The label should say why"

    def test_a_good_amount_takes_the_message_away(self):
        form = Form()
        form.submit("EUR", EUR="100")
        before = set(form.messages())
        form.submit("EUR", EUR="ten")
        complaints = set(form.messages()) - before - {""}
        assert complaints, "The label should say that 'ten' is no amount"
        form.submit("EUR", EUR="100")
        assert not complaints & set(form.messages()), "The message should have gone"
