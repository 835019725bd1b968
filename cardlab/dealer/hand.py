"""The cards that one player holds."""

from collections.abc import Iterator

from cardlab.cards import Card, Rank, Suit, draw_hand
from cardlab.dealer.stack import Stack

SUITS_HIGH_FIRST = [Suit(initial) for initial in "SHDC"]
RANKS_HIGH_FIRST = [Rank(initial) for initial in "AKQJT98765432"]


class Hand(Stack):
    """A stack that can show all of its cards."""

    def __iter__(self) -> Iterator[Card]:
        """The cards, in the order dealt."""
        return (card for card in self._array if card is not None)

    def by_suit(self) -> dict[Suit, list[Card]]:
        """The cards of each suit, from the ace down."""
        cards = sorted(self, key=lambda card: RANKS_HIGH_FIRST.index(card.rank))
        return {
            suit: [card for card in cards if card.suit is suit]
            for suit in SUITS_HIGH_FIRST
        }

    def display_unsorted(self) -> None:
        print(*self)

    def display_sorted(self) -> None:
        for suit, cards in self.by_suit().items():
            print(f"{suit}:", *(card.rank for card in cards))

    def _repr_html_(self) -> str:
        return draw_hand(self).html
