"""The Blackjack lessons: a table that plays itself, and the odds that it must obey."""

from cardlab.blackjack import pictures  # noqa: F401 (it has a notebook draw the models)
from cardlab.blackjack.odds import dealer_outcomes, expected_gains, infinite_deck_edge
from cardlab.blackjack.rules import Rules, Total, hand_total
from cardlab.blackjack.seats import Hand, Player
from cardlab.blackjack.strategies import basic_strategy
from cardlab.blackjack.table import Table

__all__ = [
    "Hand",
    "Player",
    "Rules",
    "Table",
    "Total",
    "basic_strategy",
    "dealer_outcomes",
    "expected_gains",
    "hand_total",
    "infinite_deck_edge",
]
