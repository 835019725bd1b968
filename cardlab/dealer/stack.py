"""A stack of cards in an array of fixed size.

>>> stack = Stack(1)
>>> stack.push(Card("7", "S")), stack.push(Card("A", "H")), stack.top()
(True, False, Card('7', 'S'))
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Self

from cardlab.cards import Card

__all__ = ["move_top"]


class Stack:
    """Room for `size` cards, where the last one pushed is the first one popped.

    Invariant: slots 0 to `_top` hold the cards, bottom first. The others hold None.
    """

    def __init__(self, size: int) -> None:
        if isinstance(size, bool) or size < 0 or size > 1_000_000:
            raise ValueError(f"the size must be from 0 to 1,000,000, not {size}")
        self._size = size
        self._array: list[Card | None] = [None] * size
        self._top = -1

    @property
    def size(self) -> int:
        """How many cards there is room for. `len(stack)` is how many it holds."""
        return self._size

    def push(self, card: Card) -> bool:
        """Put the card on top if there is room, and say whether there was."""
        if not isinstance(card, Card):
            raise ValueError(f"give a Card, such as Card('A', 'S'), not {card!r}")
        if self.is_full():
            return False
        self._top += 1
        self._array[self._top] = card
        return True

    def pop(self) -> bool:
        """Remove the top card if there is one, and say whether there was."""
        if self.is_empty():
            return False
        self._array[self._top] = None
        self._top -= 1
        return True

    def top(self) -> Card | None:
        """The top card, or None if there is none. It stays where it is."""
        if self.is_empty():
            return None
        return self._array[self._top]

    def is_empty(self) -> bool:
        """Whether it holds no cards."""
        return self._top == -1

    def is_full(self) -> bool:
        """Whether there is no room for another card."""
        return self._top == self._size - 1

    def __len__(self) -> int:
        return self._top + 1

    def __iter__(self) -> Iterator[Card]:
        """The cards, top first."""
        return (card for card in reversed(self._array) if card is not None)

    def __copy__(self) -> Self:
        return deepcopy(self)  # The usual copy would share this stack's array.

    def __str__(self) -> str:
        return " ".join(str(card) for card in self)

    def __repr__(self) -> str:
        cards = str(self) or "no cards"
        return f"<{type(self).__name__}, {len(self)} of {self.size}: {cards}>"


def move_top(source: Stack, target: Stack) -> None:
    """Move the top card. If that is impossible, change nothing."""
    card = source.top()
    if card is None:
        raise ValueError(f"the {_kind(source)} is empty: it has no card to give")
    if not target.push(card):
        raise ValueError(f"the {_kind(target)} is full: its size is {target.size}")
    source.pop()


def _kind(stack: Stack) -> str:
    return type(stack).__name__.lower()
