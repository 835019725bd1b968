"""The decks that a table deals from, and the cards that are waiting to go back in."""

from cardlab.cards import PileOfCards
from cardlab.cards.card import AnyCard
from cardlab.cards.randomness import Generator


class Shoe(PileOfCards):
    """Shuffled decks, with a cut card a quarter of the way from the bottom."""

    def __init__(self, decks: int, rng: Generator) -> None:
        super().__init__()
        self.make_deck("blackjack", decks)
        self.shuffle(rng)
        self.discards = PileOfCards()
        self.cut_card_is_out = False
        self._cut_card = len(self) // 4
        self._rng = rng

    def deal(self, hand: PileOfCards) -> AnyCard:
        """Move the top card to the hand, face up, and say what it was."""
        if not self and not self.discards:
            raise ValueError(
                "every card is on the table: use more decks or fewer players"
            )
        if not self:
            self.shuffle_in_discards()
        card = self.take_top_card()
        card.face_up()
        hand.add_card_to_pile(card)
        if len(self) < self._cut_card:
            self.cut_card_is_out = True
        return card.card

    def shuffle_in_discards(self) -> None:
        """Put the discards back, and shuffle."""
        sweep(self.discards, self)
        self.shuffle(self._rng)


def sweep(source: PileOfCards, target: PileOfCards) -> None:
    """Move every card across, face down."""
    while source:
        card = source.take_top_card()
        card.face_down()
        target.add_card_to_pile(card)
