"""The Currency lesson's design task: a bureau that charges a fee."""

from fractions import Fraction

from cardlab.exercises import Trial, exercise

from . import b_after, b_before

RATES = {"USD": "1.25", "GBP": "0.85"}
SALE = "Subtract the fee from the euros, multiply by the rate, and write the quote."
ROUNDING = "Round what is bought to two digits after the point, with a half going up."
TOO_SMALL = "Refuse an order whose euros are not more than the fee. It pays no fee."
NOT_SOLD = "Refuse a currency that is not in the rates. The order pays no fee."
PERCENT = (
    "The fee is the percentage of the euros, rounded to the cent with a half going up."
)

# Each day is its rates, its fee, its orders and the rule that it tests.
FIXED_DAYS = [
    (RATES, "2.00", ["100.00 USD"], SALE),
    (RATES, "2.00", [], "The total starts at zero each day, and is written as 0.00."),
    (RATES, "2.00", ["12.10 GBP"], ROUNDING),
    (RATES, "2.00", ["2.01 USD"], ROUNDING),
    (RATES, "2.00", ["50.00 JPY"], NOT_SOLD),
    (RATES, "2.00", ["1.00 GBP"], TOO_SMALL),
    (RATES, "2.00", ["2.00 GBP"], TOO_SMALL),
    (RATES, "2.00", ["1.00 CHF"], "Look at the currency before the amount."),
    (RATES, "0.75", ["10.00 GBP"], "Charge the fee that is passed in."),
    (RATES, "0.00", ["10.00 USD"], "The fee may be zero."),
    ({"USD": "1.005"}, "2.00", ["3.00 USD"], ROUNDING),
    ({"JPY": "174.01"}, "2.00", ["100.00 JPY"], "Write two digits, and no commas."),
    ({"CHF": "0.9186"}, "2.00", ["9.00 USD"], NOT_SOLD),
    (RATES, "2.00", ["10.00 USD", "10.00 USD"], "Add up the fees of all the sales."),
    (
        RATES,
        "2.00",
        ["100.00 USD", "50.00 JPY", "2.00 GBP", "12.10 GBP"],
        "Give one text for each order, in order. A refused order pays no fee.",
    ),
]
PERCENT_DAYS = [
    (RATES, "3", ["200.00 USD"], PERCENT),
    (RATES, "3", ["1.00 USD"], "Compare the euros with the fee, not the percentage."),
    (RATES, "1.5", ["99.00 USD"], PERCENT),
    ({"JPY": "174.01"}, "1.5", ["10.10 JPY"], PERCENT),
    (RATES, "50", ["0.01 USD"], TOO_SMALL),
    (RATES, "1.5", ["50.00 JPY"], NOT_SOLD),
    (RATES, "1.5", ["99.00 USD", "33.00 GBP"], "The total adds up the rounded fees."),
]
RECEIPT = "A receipt has three lines. Refusals and the total look as they did before."


def cents(exact):
    """Rounded to the cent, with a half going up."""
    return Fraction(int(exact * 100 + Fraction(1, 2)), 100)


def written(amount):
    return f"{float(amount):.2f}"


def due_texts(rates, fee, orders, kind="fixed", style="line"):
    """Worked out in fractions, and without either model design."""
    texts = []
    taken = 0
    for euros, code in map(str.split, orders):
        charge = Fraction(fee)
        if kind == "percent":
            charge = cents(Fraction(euros) * charge / 100)
        left = Fraction(euros) - charge
        if code not in rates:
            texts.append(f"Refused: we do not sell {code}")
        elif left <= 0:
            texts.append("Refused: the amount is too small")
        else:
            taken += charge
            bought = f"{written(cents(left * Fraction(rates[code])))} {code}"
            kept = f"{written(charge)} EUR"
            line = f"{euros} EUR buys {bought} (fee {kept})"
            receipt = f"Paid: {euros} EUR\nFee: {kept}\nReceived: {bought}"
            texts.append(line if style == "line" else receipt)
    return [*texts, f"Fees taken: {written(taken)} EUR"]


def try_day(answer, rates, fee, orders, rule, **options):
    pairs = [f"{code!r}: Decimal({rate!r})" for code, rate in rates.items()]
    tuples = [f"(Decimal({e!r}), {code!r})" for e, code in map(str.split, orders)]
    trial = Trial(
        answer,
        "from decimal import Decimal",
        f"rates = {{{', '.join(pairs)}}}",
        f"orders = [{', '.join(tuples)}]",
        keep=["rates", "orders"],
    )
    named = "".join(f", {name}={value!r}" for name, value in options.items())
    call = f"ANSWER(rates, Decimal({fee!r}), orders{named})"
    due = due_texts(rates, fee, orders, **options)
    trial.expect(call, due, rule)
    if len(orders) == 1:
        trial.expect(call, due, "Each call is a new day, whose total starts at zero.")


@exercise(
    "currency.design",
    solution=b_before.run_bureau,
    hint="Something must remember the rates, the fee and the total so far, so that is "
    "a good first class. Give it a method that deals with one order. In `run_bureau`, "
    "make one object, call the method for each order, and append each text to a list.",
)
def check_design(answer):
    for day in FIXED_DAYS:
        try_day(answer, *day)
    return f"{len(FIXED_DAYS)} days at the bureau, with sales and refusals"


@exercise(
    "currency.change",
    solution=b_after.run_bureau,
    hint='Read the requirement with `new_requirement("currency.change")`. Do one half '
    "of it at a time. If you are about to copy some lines, first refactor them into a "
    "method that both places can call.",
)
def check_change(answer):
    for day in FIXED_DAYS:
        try_day(answer, *day)
    for day in PERCENT_DAYS:
        try_day(answer, *day, kind="percent")
    try_day(answer, *FIXED_DAYS[0], kind="fixed", style="line")
    for kind, days in [("fixed", FIXED_DAYS), ("percent", PERCENT_DAYS)]:
        for rates, fee, orders, rule in days:
            both = f"{rule} {RECEIPT}"
            try_day(answer, rates, fee, orders, both, kind=kind, style="receipt")
    return "the old rules and the new ones, in every combination"
