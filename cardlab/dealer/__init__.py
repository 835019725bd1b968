"""The Dealer lesson. Read `stack.py` first, and then `deck.py`.

>>> deal_hands([5], seed=11)
{'West': <Hand, 5 of 5: 6S 10S 8C 9H 5C>}
"""

from cardlab.dealer import pictures  # noqa: F401 (it has a notebook draw the models)
from cardlab.dealer.deck import Deck, Hand, deal_hands
from cardlab.dealer.stack import Stack

__all__ = ["Deck", "Hand", "Stack", "deal_hands"]
