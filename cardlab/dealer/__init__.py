"""The Dealer lesson: a bounded stack, and the deck and hand that inherit from it."""

from cardlab.dealer import pictures  # noqa: F401 (it has a notebook draw the models)
from cardlab.dealer.deck import Deck, deal_hands
from cardlab.dealer.hand import Hand
from cardlab.dealer.stack import Stack

__all__ = ["Deck", "Hand", "Stack", "deal_hands"]
