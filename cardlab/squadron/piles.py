"""The face-up stack and the face-down deck. Both are listed top first."""

from __future__ import annotations

from cardlab._validation import whole_number
from cardlab.cards.randomness import Seed
from cardlab.cards.shuffles import uniform
from cardlab.squadron.cards import PACK, Card, CardList, Cards


class Stack(Cards):
    """The face-up cards. No operation changes a stack: each gives a new one.

    >>> Stack.create("Victory").push("Bell 1").pop(1)
    Stack('Victory')
    """

    __slots__ = ()

    @staticmethod
    def create(card: Card | str) -> Stack:
        """A stack of just this card."""
        return Stack([card])

    @property
    def depth(self) -> int:
        """How many cards it has."""
        return len(self)

    def push(self, card: Card | str) -> Stack:
        """A new stack, with this card on top."""
        return Stack([card, *self])

    def take(self, n: int) -> list[Card]:
        """The top n cards. They stay on this stack."""
        self._require_depth(n)
        return list(self[:n])

    def pop(self, n: int) -> Stack:
        """A new stack, without the top n cards."""
        self._require_depth(n)
        return Stack(self[n:])

    def _require_depth(self, n: int) -> None:
        if self.depth == 0:
            raise ValueError("the stack is empty: check its depth first")
        whole_number("the number of cards", n, 1, self.depth)


class Deck(Cards):
    """The face-down cards. No operation changes a deck: each gives a new one.

    >>> Deck.create().pop().take()
    Keep 'em Flying #1
    """

    __slots__ = ()

    @staticmethod
    def create() -> Deck:
        """All 100 cards, in the standard order."""
        return Deck(PACK)

    @staticmethod
    def from_list(cards: CardList) -> Deck:
        """A deck of these cards, the first on top."""
        return Deck(cards)

    def to_list(self) -> list[Card]:
        """Its cards, top first."""
        return list(self)

    def shuffle(self, seed: Seed = None) -> Deck:
        """A new deck, of the same cards in a random order."""
        return Deck(uniform(self, seed))

    def is_empty(self) -> bool:
        """Whether it has no cards."""
        return len(self) == 0

    def take(self) -> Card:
        """The top card. It stays on this deck."""
        self._require_a_card()
        return self[0]

    def pop(self) -> Deck:
        """A new deck, without the top card."""
        self._require_a_card()
        return Deck(self[1:])

    def _require_a_card(self) -> None:
        if self.is_empty():
            raise ValueError("the deck is empty: ask is_empty() first")
