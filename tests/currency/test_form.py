from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.currency import ECB, Rates, convert, parse_amount
from cardlab.currency.form import CurrencyForm
from cardlab.currency.pictures import Shown


def texts(form):
    return [box.value for box in form.boxes.values()]


def submit(form, code, text):
    form.boxes[code].value = text
    form.button.click()


def test_an_edit_chooses_its_row_and_the_forms_own_writes_do_not():
    form = CurrencyForm("gbp, usd eur")
    submit(form, "USD", "$100")
    assert (form.choice.value, texts(form)) == ("USD", ["76.49", "$100", "91.42"])
    assert "Read as 100 USD" in form.status.value
    assert "23 November 2026, from the European Central Bank" in form.status.value


def test_the_radio_button_decides():
    form = CurrencyForm(["EUR", "USD"])
    form.boxes["EUR"].value, form.boxes["USD"].value = "100", "7"
    form.choice.value = "EUR"
    form.submit()
    assert texts(form) == ["100", "109.39"]


def test_the_status_says_how_an_ambiguous_amount_was_read():
    form = CurrencyForm(locale="de_DE")
    submit(form, "EUR", "1.234")
    assert (
        "Read as 1234 EUR. In German (Germany) the dot groups thousands."
        in form.status.value
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<img src=x>", "&lt;img src=x&gt;"),
        ("£5", "does not mean EUR"),
        ("9" * 14, "in IDR"),
    ],
)
def test_a_bad_amount_changes_no_box(text, cause):
    form = CurrencyForm(["EUR", "USD", "IDR"])
    submit(form, "EUR", "1")
    submit(form, "EUR", text)
    assert texts(form) == [text, "1.09", "19,932.94"]
    assert cause in form.status.value
    assert "<img" not in form.status.value + form.twin().html


def test_the_status_always_says_what_submit_will_do():
    form = CurrencyForm()
    assert "will convert from USD" in form.status.value
    form.boxes["GBP"].value = "7"
    assert "will convert from GBP" in form.status.value
    form.choice.value = "USD"
    assert "GBP" not in form.status.value
    form.button.click()
    assert "will convert from USD" in form.status.value
    assert form.boxes["GBP"].value == "7"


def test_two_forms_are_independent():
    first, second = CurrencyForm(), CurrencyForm()
    submit(first, "JPY", "100")
    assert (second.choice.value, texts(second)) == ("USD", [""] * 6)


def test_own_rates_and_their_source_stay_text():
    form = CurrencyForm(rates=Rates({"USD": 2}, source="<i>me</i>"))
    assert list(form.boxes) == ["USD", "EUR"]
    assert "Undated rates, from &lt;i&gt;me" in form.status.value


def test_a_form_writes_a_code_that_only_its_own_rates_have():
    form = CurrencyForm(rates={"XBT": "0.25"})
    submit(form, "EUR", "2")
    assert texts(form) == ["0.50", "2"]


def test_shown_takes_only_a_widget():
    with pytest.raises(ValueError, match="give a widget"):
        Shown(None)


def test_one_currency_is_too_few():
    with pytest.raises(ValueError, match="at least two"):
        CurrencyForm(["usd", "USD"])


@pytest.mark.parametrize("locale", ["de_DE", "de_CH"])
def test_whatever_the_form_writes_reads_back(locale):
    rates = Rates({**ECB, "KWD": "0.3355"})
    form = CurrencyForm(rates, rates=rates, locale=locale)

    @settings(max_examples=8)
    @given(
        st.integers(-(10**11), 10**11) | st.integers(0, 10**5),
        st.sampled_from(list(rates)),
    )
    def reads_back(cents, source):
        amount = Decimal(cents).scaleb(-2)
        form.choice.value = source
        submit(form, source, str(amount))
        for code in rates.keys() - {source}:
            read = parse_amount(form.boxes[code].value, locale, code)
            assert read == convert(amount, source, code, rates)

    reads_back()
