"""A currency converter. README.md is the brief."""


def make_rates():
    """What one euro buys, as a Decimal for each currency's code."""
    raise NotImplementedError


def convert(amount, source, target, rates):
    """The amount in the target currency, rounded once."""
    raise NotImplementedError


def parse_amount(text):
    """The Decimal that was typed. Raise ValueError if it is no amount."""
    raise NotImplementedError


def make_form(rates):
    """A box of widgets: radio buttons, a text box for each, Submit and a label."""
    raise NotImplementedError


def show():
    """The workbench displays what this returns."""
    return make_form(make_rates())
