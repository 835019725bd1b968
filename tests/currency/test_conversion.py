import datetime
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.currency import ECB, Rates, convert


def test_100_dollars():
    # By hand, from the ECB's 1.0939 USD, 0.83673 GBP and 174.01 JPY to the euro.
    results = [
        str(convert(Decimal(100), "usd", code)) for code in ("EUR", "GBP", "JPY")
    ]
    assert results == ["91.42", "76.49", "15907"]


def test_the_built_in_rates():
    assert (len(ECB), ECB["EUR"], ECB.date) == (30, 1, datetime.date(2026, 11, 23))


@settings(max_examples=40)
@given(
    st.integers(-(10**12), 10**12),
    st.sampled_from(list(ECB)),
    st.sampled_from(list(ECB)),
)
def test_the_result_is_within_half_a_unit_of_the_exact_fraction(cents, source, target):
    exact = Fraction(cents, 100) * Fraction(ECB[target]) / Fraction(ECB[source])
    unit = 1 if target in ("JPY", "KRW", "ISK") else Fraction(1, 100)
    result = Fraction(convert(Decimal(cents) / 100, source, target))
    assert abs(result - exact) <= Fraction(unit) / 2
    assert result % unit == 0


def test_halves_round_away_from_zero_and_there_is_no_minus_zero():
    results = [
        str(convert(amount, "EUR", "EUR"))
        for amount in (2.675, "-0.125", Decimal("-0.001"))
    ]
    assert results == ["2.68", "-0.13", "0.00"]


def test_the_callers_precision_does_not_matter():
    with localcontext(prec=3):
        assert str(convert(100, "USD", "JPY")) == "15907"


@pytest.mark.parametrize(
    "amount", [Decimal("NaN"), float("inf"), Decimal("1e999999"), None, True]
)
def test_a_bad_amount(amount):
    with pytest.raises(ValueError, match="an amount is a number"):
        convert(amount, "USD", "EUR")


def test_a_result_that_could_not_be_read_back():
    with pytest.raises(ValueError, match="too large to show in IDR with 18 digits"):
        convert(10**13, "EUR", "IDR")


def test_an_unknown_code_suggests_the_nearest():
    with pytest.raises(ValueError, match=r"'GPB'\. Did you mean 'GBP'"):
        convert(1, "GPB", "EUR")


def test_a_lecturers_own_rates():
    assert str(convert(10, "EUR", "KWD", rates={"kwd": 0.3333})) == "3.333"
    dollars = Rates({"USD": 1, "GBP": "0.8"}, "1 March 2027", "the paper")
    assert convert(8, "GBP", "USD", dollars) == 10
    assert "EUR" not in dollars
    assert str(dollars) == "Rates of 1 March 2027, from the paper"


@pytest.mark.parametrize(
    "rate", [0, -1, "abc", "", None, "nan", float("inf"), "1e99", True]
)
def test_a_bad_rate_is_refused_by_name(rate):
    with pytest.raises(ValueError, match="the rate for GBP"):
        convert(1, "EUR", "USD", {"USD": 1.1, "GBP": rate})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([{"USD": 1, "usd": 2}], "listed twice"),
        ([{"dollar": 1}], "three letters"),
        ([{}], "give rates"),
        ([{"USD": 1}, "1/3/27"], "write the date as"),
    ],
)
def test_a_bad_table(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Rates(*arguments)
