"""Traces of the starting order in a deck whose cards began as 0, 1, 2 ...

These plain versions are the definitions, which `arrays` is tested against.

>>> order = [3, 0, 4, 1, 2, 5]
>>> rising_sequences(order), kept_neighbours(order)
(2, 1)
>>> distance([0.75, 0.25], [0.5, 0.5])
0.25
"""

from collections import Counter
from collections.abc import Mapping, Sequence, Sized
from itertools import pairwise
from math import log

from cardlab._validation import quoted

Order = Sequence[int]


def distance(law: Sequence[float], other: Sequence[float]) -> float:
    """How much probability must move to turn one distribution into the other."""
    for chances in (law, other):
        if isinstance(chances, Mapping) or not all(0 <= p <= 1 for p in chances):
            raise ValueError(f"list chances from 0 to 1, not {quoted(chances)}")
    if len(law) != len(other):
        raise ValueError(f"list the same outcomes, not {len(law)} and {len(other)}")
    gaps = [abs(p - q) for p, q in zip(law, other, strict=True)]
    return sum(gaps) / 2


def rising_sequences(order: Order) -> int:
    """How many sweeps, top to bottom, it takes to pick out 0, 1, 2 ... in turn."""
    sweeps = 1
    for place, next_place in pairwise(places(order)):
        if next_place < place:
            sweeps += 1
    return sweeps


def kept_neighbours(order: Order) -> int:
    """How many cards still lie directly on the card that they began on."""
    kept = 0
    for place, next_place in pairwise(places(order)):
        if next_place == place + 1:
            kept += 1
    return kept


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
        """The probability that the card lands there. The 0.5 keeps it above 0."""
        seen = self._landings[place, card] + 0.5
        return seen / (self._examples + 0.5 * self._cards)

    def score(self, order: Order) -> float:
        """Above 0 if the cards lie where this shuffle tends to put them."""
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


def places(order: Order) -> list[int]:
    """Where card 0 lies, where card 1 lies, and so on."""
    cards = require_orders([order])
    return sorted(range(cards), key=lambda place: order[place])


def require_orders(decks: Sequence[Order], cards: int | None = None) -> int:
    """The number of cards, once it is sure that every deck holds the same ones."""
    if len(decks) == 0:
        raise ValueError("give at least one deck, as in [[1, 0, 2]]")
    for order in decks:
        size = len(order) if isinstance(order, Sized) else 0
        if size == 0 or set(order) != set(range(size)):
            raise ValueError(f"give 0, 1, 2 ... once each, unlike {quoted(order)}")
        cards = cards or size
        if size != cards:
            raise ValueError(f"every deck needs {cards} cards, and one has {size}")
    return len(decks[0])
