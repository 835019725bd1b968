"""Blackjack. Read `rules.py` first, and then `table.py`.

>>> Table(["Ann"], cards="AS 5D KH 6C").play_round()[-1].accounts
('Ann: +1.5 this round, +1.5 in all',)
"""

from cardlab.blackjack import pictures  # noqa: F401 (it has a notebook draw the models)
from cardlab.blackjack.odds import dealer_outcomes, expected_gains, infinite_deck_edge
from cardlab.blackjack.rules import Hand, Rules, Total, hand_total
from cardlab.blackjack.strategies import basic_strategy
from cardlab.blackjack.table import Player, Table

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
