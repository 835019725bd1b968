"""Traces of the starting order in a deck whose cards began as 0, 1, 2 ..."""

from collections.abc import Sequence, Sized
from itertools import pairwise

from cardlab._validation import quoted

Order = Sequence[int]


def rising_sequences(order: Order) -> int:
    """How many sweeps, top to bottom, it takes to pick out 0, 1, 2 ... in turn.

    >>> rising_sequences([3, 0, 4, 1, 2, 5])
    2
    """
    sweeps = 1
    for place, next_place in pairwise(places(order)):
        if next_place < place:
            sweeps += 1
    return sweeps


def kept_neighbours(order: Order) -> int:
    """How many cards still lie directly on the card that they began on.

    >>> kept_neighbours([3, 0, 4, 1, 2, 5])
    1
    """
    kept = 0
    for place, next_place in pairwise(places(order)):
        if next_place == place + 1:
            kept += 1
    return kept


def places(order: Order) -> list[int]:
    """Where card 0 lies, where card 1 lies, and so on."""
    cards = require_orders([order])
    place_of = {card: place for place, card in enumerate(order)}
    return [place_of[card] for card in range(cards)]


def require_orders(decks: Sequence[Order], cards: int | None = None) -> int:
    """The number of cards, once it is sure that every deck holds the same ones."""
    if len(decks) == 0:
        raise ValueError("give at least one deck, as in [[1, 0, 2]]")
    for order in decks:
        size = len(order) if isinstance(order, Sized) else 0
        if size == 0 or set(order) != set(range(size)):
            raise ValueError(
                f"an order holds 0, 1, 2 ... once each, unlike {quoted(order)}"
            )
        cards = cards or size
        if size != cards:
            raise ValueError(f"every deck needs {cards} cards, and one has {size}")
    return len(decks[0])
