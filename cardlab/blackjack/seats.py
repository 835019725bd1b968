"""The players, and the hands that they hold."""

from dataclasses import dataclass, field
from fractions import Fraction

from cardlab._validation import true_or_false
from cardlab.blackjack.rules import Total, hand_total, values_of
from cardlab.blackjack.strategies import Strategy
from cardlab.cards import PileOfCards
from cardlab.cards.card import AnyCard


class Hand(PileOfCards):
    """A pile with a bet on it."""

    def __init__(self) -> None:
        super().__init__()
        self.bet = 1
        self.from_split = False
        self.has_stopped = False
        self.gain: Fraction | None = None  # Until the bet is settled.

    @property
    def total(self) -> Total:
        """Worked out afresh, so that it cannot disagree with the cards."""
        return hand_total(self.values)

    @property
    def natural(self) -> bool:
        """Whether it is 21 in the first two cards dealt."""
        return len(self) == 2 and self.total.points == 21 and not self.from_split

    @property
    def is_bust(self) -> bool:
        """Whether it has gone over 21."""
        return self.total.points > 21

    @property
    def cards(self) -> tuple[AnyCard | None, ...]:
        """What can be seen, in the order dealt."""
        top_first = [card.seen for card in self]
        return tuple(reversed(top_first))

    @property
    def values(self) -> list[int]:
        """What each card is worth, in the order dealt."""
        top_first = [card.card for card in self]
        return values_of(reversed(top_first))


@dataclass(frozen=True)
class Player:
    """A name, a way to play, and whether to buy insurance when it is offered."""

    name: str
    strategy: str | Strategy = "basic"
    insures: bool = False

    def __post_init__(self) -> None:
        if callable(self.name):
            raise ValueError("a name comes first, as in Player('Ann', my_strategy)")
        true_or_false("insures", self.insures)


@dataclass
class Seat:
    """A player's hands, the bets gained in this round, and those gained in all."""

    player: Player
    strategy: Strategy
    hands: list[Hand] = field(default_factory=list)
    net: Fraction = Fraction(0)
    total: Fraction = Fraction(0)

    def hand_to_play(self) -> Hand | None:
        """The first hand that has a move left to make, if any has."""
        for hand in self.hands:
            if not (hand.has_stopped or hand.natural or hand.is_bust):
                return hand
        return None

    def split(self, hand: Hand) -> None:
        """Move the hand's second card to a new hand, just after it."""
        other = Hand()
        other.add_card_to_pile(hand.take_top_card())
        hand.from_split = True
        other.from_split = True
        self.hands.insert(self.hands.index(hand) + 1, other)
