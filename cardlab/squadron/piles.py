"""The face-up stack and the face-down deck. Both are listed top first."""

from __future__ import annotations

from cardlab._validation import whole_number
from cardlab.cards.randomness import Seed
from cardlab.cards.shuffles import uniform
from cardlab.squadron.cards import PACK, Card, CardList, Cards


class Stack(Cards):
    __slots__ = ()

    @staticmethod
    def create(card: Card | str) -> Stack:
        return Stack([card])

    @property
    def depth(self) -> int:
        return len(self)

    def push(self, card: Card | str) -> Stack:
        return Stack([card, *self])

    def take(self, n: int) -> list[Card]:
        """The top n cards. They stay on this stack."""
        if not self:
            raise ValueError("the stack is empty: check its depth first")
        return list(self[: whole_number("the number of cards", n, 1, self.depth)])

    def pop(self, n: int) -> Stack:
        """A new stack, without the top n cards."""
        return Stack(self[len(self.take(n)) :])


class Deck(Cards):
    __slots__ = ()

    @staticmethod
    def create() -> Deck:
        return Deck(PACK)

    @staticmethod
    def from_list(cards: CardList) -> Deck:
        return Deck(cards)

    def to_list(self) -> list[Card]:
        return list(self)

    def shuffle(self, seed: Seed = None) -> Deck:
        return Deck(uniform(self, seed))

    def is_empty(self) -> bool:
        return not self

    def take(self) -> Card:
        if self.is_empty():
            raise ValueError("the deck is empty: ask is_empty() first")
        return self[0]

    def pop(self) -> Deck:
        self.take()  # The precondition is the same.
        return Deck(self[1:])

    def _repr_html_(self) -> str:
        return Cards(self[:9])._repr_html_() + (
            f" and {len(self) - 9} more" if self[9:] else ""
        )
