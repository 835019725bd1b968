"""A stack of cards in an array of fixed size."""

from collections.abc import Iterator

from cardlab._validation import quoted, whole_number
from cardlab.cards import Card, draw_pile

LARGEST_STACK = 1_000_000


class Stack:
    """Room for `size` cards, where the last one pushed is the first one popped.

    Invariant: slots 0 to `_top` hold the cards, bottom first, and every other slot holds None.
    """

    def __init__(self, size: int) -> None:
        self._size = whole_number("the size", size, 0, LARGEST_STACK)
        self._array: list[Card | None] = [None] * size
        self._top = -1

    @property
    def size(self) -> int:
        """How many cards there is room for. `len(stack)` is how many it holds."""
        return self._size

    def push(self, card: Card) -> bool:
        """Put the card on top if there is room, and say whether there was."""
        if not isinstance(card, Card):
            raise ValueError(
                f"a stack holds cards, such as Card('A', 'S'), not {quoted(card)}"
            )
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
        return None if self.is_empty() else self._array[self._top]

    def is_empty(self) -> bool:
        return self._top == -1

    def is_full(self) -> bool:
        return self._top == self._size - 1

    def __len__(self) -> int:
        return self._top + 1

    def __iter__(self) -> Iterator[Card]:
        """The cards, top first."""
        return (card for card in reversed(self._array) if card is not None)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}, {len(self)} of {self.size}: {str(self) or 'no cards'}>"

    def _repr_html_(self) -> str:
        return draw_pile(self).html


def move_top(source: Stack, target: Stack) -> None:
    """Move one card. It leaves the source only once it has arrived, so it is never lost."""
    card = source.top()
    if card is None:
        raise ValueError(
            f"the {type(source).__name__.lower()} is empty: it has no card to give"
        )
    if not target.push(card):
        raise ValueError(
            f"the {type(target).__name__.lower()} is full: its size is {target.size}"
        )
    source.pop()
