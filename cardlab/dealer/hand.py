"""The cards that one player holds."""

from collections.abc import Iterator

from cardlab.cards import Card, Rank, Suit
from cardlab.dealer.stack import Stack

SUITS_HIGH_FIRST = [Suit(initial) for initial in "SHDC"]
RANKS_HIGH_FIRST = [Rank(initial) for initial in "AKQJT98765432"]


class Hand(Stack):
    """A stack that can show all of its cards.

    >>> hand = Hand(2)
    >>> hand.push(Card("2", "S")), hand.push(Card("A", "S"))
    (True, True)
    >>> hand.display_unsorted()
    2S AS
    """

    def __iter__(self) -> Iterator[Card]:
        """The cards in the order dealt: bottom first, where a `Stack` is top first."""
        return (card for card in self._array if card is not None)

    def by_suit(self) -> dict[Suit, list[Card]]:
        """The cards of each suit, from the ace down."""
        suits: dict[Suit, list[Card]] = {}
        for suit in SUITS_HIGH_FIRST:
            suits[suit] = []
        for rank in RANKS_HIGH_FIRST:
            for card in self:
                if card.rank == rank:
                    suits[card.suit].append(card)
        return suits

    def display_unsorted(self) -> None:
        """Print the cards on one line, in the order dealt."""
        print(self)

    def display_sorted(self) -> None:
        """Print a line for each suit."""
        for suit, cards in self.by_suit().items():
            line = f"{suit}:"
            for card in cards:
                line += f" {card.rank}"
            print(line)
