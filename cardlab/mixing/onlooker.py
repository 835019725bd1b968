"""The fourth measure, "all positions together". This plain version defines it."""

from collections import Counter
from collections.abc import Sequence
from math import log

from cardlab.mixing.measures import Order, require_orders


class Onlooker:
    """Learns where a shuffle puts each card, and then judges whole decks.

    >>> onlooker = Onlooker([[1, 0]] * 9)  # This shuffle swaps its two cards.
    >>> onlooker.score([1, 0]) > 0 > onlooker.score([0, 1])
    True
    """

    def __init__(self, examples: Sequence[Order]) -> None:
        self._cards = require_orders(examples)
        self._examples = len(examples)
        self._landings: Counter[tuple[int, int]] = Counter()
        for order in examples:
            self._landings.update(enumerate(order))

    def chance(self, card: int, place: int) -> float:
        """How often the card lands there. The added half keeps it above 0."""
        seen = self._landings[place, card] + 0.5
        return seen / (self._examples + 0.5 * self._cards)

    def score(self, order: Order) -> float:
        """Above 0 if the shuffle explains this deck better than pure luck does."""
        cards = require_orders([order], self._cards)
        total = 0.0
        for place, card in enumerate(order):
            times_fair = cards * self.chance(card, place)
            total += log(times_fair)
        return total

    def distance(self, shuffled: Sequence[Order], fair: Sequence[Order]) -> float:
        """The share of shuffled decks that score above 0, less that of fair ones.

        Give decks that were not among the examples, or noise will pass for a pattern.
        """
        return max(0, self._share_called(shuffled) - self._share_called(fair))

    def _share_called(self, decks: Sequence[Order]) -> float:
        require_orders(decks)
        called = [order for order in decks if self.score(order) > 0]
        return len(called) / len(decks)
