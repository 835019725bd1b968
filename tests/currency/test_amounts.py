from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.currency import Rates, format_amount, parse_amount

LOCALES = ["en_US", "de_DE", "fr_FR", "en_IN", "de-CH", "sv_SE", "ar_EG", "nqo"]
READINGS = {
    "1234.56": [
        "1,234.56",
        "1.234,56",
        "1 234,56",
        "1\xa0234,56",
        "1\u202f234,56",
        "1'234.56",
    ],
    "1.5": ["1,5", "１，５", "+1.5"],
    "12.50": ["12.50"],
    "0.5": [".5", ",5", "$.5"],
    "0.125": ["0,125", "0.125"],
    "1234.567": ["1234,567", "1,234.567", "1 234,567"],
    "1234567": ["12,34,567.00", "1.234.567", "1 234 567", "１２３４５６７"],
    "12": ["$12", "12 EUR", " 12 ", "eur12", "12€", "12.", "US$ 12", "١٢"],
    "-5": ["-5", "−5", "-$5", "$-5", "- 5"],
    "999999999999999999": ["999,999,999,999,999,999"],
}


@pytest.mark.parametrize(
    ("text", "amount"), [(t, a) for a in READINGS for t in READINGS[a]]
)
def test_clear_amounts_read_the_same_in_every_locale(text, amount):
    assert {parse_amount(text, locale) for locale in LOCALES} == {Decimal(amount)}


def test_an_ambiguous_amount_follows_the_locale():
    assert [parse_amount(text, "en_US") for text in ("1,234", "1.234")] == [
        1234,
        Decimal("1.234"),
    ]
    assert [parse_amount(text, "de_DE") for text in ("1,234", "1.234")] == [
        Decimal("1.234"),
        1234,
    ]


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        ("is empty", ["", "  "]),
        (
            "not a number",
            ["abc", "nan", "inf", "$", ".", "12k", "--5", "-$-5", "5²", "1_000", "5-"],
        ),
        ("exponent", ["1e5", "1e999999999"]),
        (
            "misplaced",
            ["1,2,3", "1.2.3", "1 5", "1,234,56", "1,23.4", "1,234 567.8", "1..2"],
        ),
        ("more than 18 digits", ["1" * 19, "0." + "1" * 18]),
        ("up to 100 characters", ["1" * 10**6, None]),
    ],
)
def test_a_refusal_names_its_cause(cause, texts):
    for text in texts:
        with pytest.raises(ValueError, match=cause):
            parse_amount(text)


@pytest.mark.parametrize(
    ("text", "currency"),
    [
        ("$12", "CAD"),
        ("US$12", "usd"),
        ("¥12", "JPY"),
        ("12 zł", "PLN"),
        ("kr. 12", "DKK"),
    ],
)
def test_a_currencys_own_symbols(text, currency):
    assert parse_amount(text, currency=currency) == 12


@pytest.mark.parametrize("text", ["€12", "12 EUR", "CA$12", "$12 CAD"])
def test_a_contradicting_symbol(text):
    with pytest.raises(ValueError, match="does not mean USD"):
        parse_amount(text, currency="USD")


@pytest.mark.parametrize(
    ("text", "locale", "currency", "amount"),
    [
        ("kr.45", "en_US", "DKK", "45"),
        ("Rp.500", "en_US", "IDR", "500"),
        ("S/.50", "en_US", "PEN", "50"),
        ("EUR .500", "en_US", "EUR", "0.5"),
        ("12.500 ₫", "en_US", "VND", "12500"),
        ("12.500 ₫", "en_US", None, "12500"),
        ("1,500", "de_DE", "JPY", "1500"),
        ("145,00 lei", "en_US", "RON", "145"),
        ("10,75 TL", "en_US", "TRY", "10.75"),
        ("Rs. 500", "en_US", "INR", "500"),
        ("Rs.1,500/-", "en_IN", "INR", "1500"),
        ("199.90 Fr.", "en_US", "CHF", "199.9"),
        ("Fr. 5.–", "de_CH", "CHF", "5"),
        ("3,500円", "en_US", "JPY", "3500"),
        ("5,000원", "en_US", "KRW", "5000"),
        ("US $1.23", "en_US", "USD", "1.23"),
        ("U.S. $1.23", "en_US", "USD", "1.23"),
        ("C$5", "en_US", "CAD", "5"),
        ("12 dollars", "en_US", "NZD", "12"),
        ("12 Euro", "de_DE", "EUR", "12"),
        ("100:-", "sv_SE", "SEK", "100"),
        ("1.899,-", "de_DE", None, "1899"),
        ("1.899,-- €", "en_US", "EUR", "1899"),
        ("($1.00)", "en_US", None, "-1"),
        ("$(1,000.00)", "en_US", "USD", "-1000"),
        ("Rp 15.000", "en_US", "IDR", "15000"),
        ("1.500 Ft", "hu_HU", "HUF", "1500"),
        ("1’234.567", "en_US", None, "1234.567"),
        ("1'234.567", "de_DE", "CHF", "1234.567"),
        ("1'234.567", "en_US", "KWD", "1234.567"),
        ("1.500.000", "en_US", "COP", "1500000"),
        ("1'500.0000", "en_US", "COP", "1500"),
        ("100 грн", "en_US", "UAH", "100"),
        ("50.000 VNĐ", "en_US", "VND", "50000"),
        ("12,50 $ CA", "fr_CA", "CAD", "12.5"),
        ("١٬٢٣٤٫٥", "ar_EG", "EGP", "1234.5"),
        ("100\tUSD\n", "en_US", None, "100"),
    ],
)
def test_amounts_as_shops_and_accountants_write_them(text, locale, currency, amount):
    assert parse_amount(text, locale, currency) == Decimal(amount)


@pytest.mark.parametrize(
    ("text", "locale", "currency", "cause"),
    [
        ("EUR.500", "en_US", "EUR", "could end the code"),
        ("1'500.000", "en_US", "COP", "two ways"),
        ("1’500.000", "es_CO", None, "two ways"),
        ("$1'500.000", "en_US", None, "two ways"),
        ("1'500,000", "en_US", "MXN", "two ways"),
        ("1'500,000", "es_MX", None, "two ways"),
        ("1,500.000", "en_US", "COP", "two ways"),
        ("1 500.000 CLP", "en_US", None, "two ways"),
        ("1500.000", "en_US", "IDR", "two ways"),
        ("50¢", "en_US", None, "small change"),
        ("50 ￠", "en_US", "USD", "small change"),
        ("50 cents", "en_US", "USD", "not a number"),
        ("100\t200", "en_US", None, "two amounts"),
        ("100\r\n200", "en_US", None, "two amounts"),
        ("100  200", "fr_FR", None, "two amounts"),
        ("1.234", "fr_CH", None, "two ways"),
        ("1,234", "de_CH", None, "two ways"),
        ("Fr. -.50", "de_CH", "CHF", "a minus or a nought"),
        ("–,99 €", "de_DE", "EUR", "a minus or a nought"),
        ("₹.500", "en_IN", "INR", "could end the code"),
        ("(-5)", "en_US", None, "not a number"),
        ("1万円", "en_US", "JPY", "not a number"),
        ("5 million", "en_US", "USD", "not a number"),
        ("5 lei", "en_US", "USD", "not a number"),
    ],
)
def test_what_could_be_misread_is_refused(text, locale, currency, cause):
    with pytest.raises(ValueError, match=cause):
        parse_amount(text, locale, currency)


def test_text_is_read_in_the_locale_that_it_is_written_in():
    assert format_amount("1.234", "JPY", "de_DE") == "1.234"
    assert format_amount("1.234", "EUR", "de_DE") == "1.234,00"


def test_a_currency_is_isos_or_comes_from_a_table_of_rates():
    rates = Rates({"XBT": 2})
    assert format_amount(5.5, "xbt", rates=rates) == "5.50"
    for code in ("YEN", "XBT"):
        with pytest.raises(ValueError, match=f"unknown currency '{code}'"):
            format_amount(5.5, code)


def test_an_unknown_locale():
    with pytest.raises(ValueError, match="unknown locale 'xx_YY'"):
        parse_amount("1", "xx_YY")


def test_digits_follow_iso_4217():
    written = [
        format_amount(Decimal("1234.5"), code)
        for code in ("JPY", "ISK", "HUF", "IDR", "KWD")
    ]
    assert written == ["1,235", "1,235", "1,234.50", "1,234.50", "1,234.500"]


@settings(max_examples=40)
@given(
    st.integers(-(10**18) + 1, 10**18 - 1) | st.integers(0, 10**6),
    st.sampled_from([("JPY", 0), ("USD", 2), ("KWD", 3)]),
    st.sampled_from(LOCALES),
)
def test_what_is_written_reads_back(units, money, locale):
    amount = Decimal(units).scaleb(-money[1])
    assert (
        parse_amount(format_amount(amount, money[0], locale), locale, money[0])
        == amount
    )


def test_swiss_apostrophes_are_all_kept():
    assert format_amount(1234567, "CHF", "de_CH").replace("’", "'") == "1'234'567.00"


@settings(max_examples=40)
@given(st.text("0123456789.,' -+$e€²"))
def test_any_text_is_read_or_refused(text):
    try:
        assert parse_amount(text).is_finite()
    except ValueError as error:
        assert (
            repr(text)[:30] in str(error)
            or "empty" in str(error)
            or "100 char" in str(error)
        )
