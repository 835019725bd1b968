"""What cards are worth, what a player may do, and the rules on which casinos differ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from cardlab._validation import quoted, true_or_false, whole_number
from cardlab.cards import Card, Rank
from cardlab.cards.card import as_items, suited_cards

ACE = 11
MOST_HANDS = 4
MOVES = ("hit", "split", "double", "stand", "surrender")
VALUES = range(2, ACE + 1)
DECK = {value: 16 if value == 10 else 4 for value in VALUES}  # How many of each.

WORTH = {str(value): value for value in VALUES}
WORTH |= {rank.name: min(rank.index, 10) for rank in Rank}
WORTH |= dict.fromkeys(["T", "X", "J", "Q", "K"], 10)
WORTH |= dict.fromkeys(["A", "1", "ACE"], ACE)


class Total(NamedTuple):
    """All that matters about a hand. It is soft while one of its aces counts 11."""

    points: int = 0
    soft: bool = False

    def plus(self, value: int) -> "Total":
        """The total after one more card. An ace drops from 11 to 1 to avoid a bust."""
        points = self.points + value
        high_aces = 1 if self.soft else 0
        if value == ACE:
            high_aces += 1
        while points > 21 and high_aces > 0:
            points -= 10
            high_aces -= 1
        return Total(points, soft=high_aces > 0)

    def __str__(self) -> str:
        kind = "soft" if self.soft else "hard"
        return f"{kind} {self.points}"


def value_of(card: object) -> int:
    """From 2 to 11, for a card, a rank or a value: "KH", "K" and 10 all give 10."""
    if isinstance(card, Card):
        return WORTH[card.rank.initial]
    text = str(card).strip()
    if text.upper() in WORTH:
        return WORTH[text.upper()]
    [named] = suited_cards([text])
    return value_of(named)


def values_of(cards: Iterable[object]) -> list[int]:
    """The value of each card in a list or a text."""
    return [value_of(card) for card in as_items(cards)]


def hand_total(cards: Iterable[object]) -> Total:
    """The best total of some cards, ranks or values.

    >>> print(hand_total("A A A 6"))
    soft 19
    >>> hand_total(["10", "AS", "ace of hearts"])
    Total(points=12, soft=False)
    """
    total = Total()
    for value in values_of(cards):
        total = total.plus(value)
    return total


@dataclass(frozen=True)
class Rules:
    """One casino's rules. `decks=None` is an infinite deck, for working out odds.

    >>> Rules().legal_moves([8, 8])
    ['hit', 'stand', 'double', 'split']
    """

    decks: int | None = 6
    hit_soft_17: bool = False
    double_after_split: bool = True
    surrender: bool = False
    natural_pays: float = 1.5

    def __post_init__(self) -> None:
        if self.decks is not None:
            whole_number("the number of decks", self.decks, 1, 8)
        true_or_false("hit_soft_17", self.hit_soft_17)
        true_or_false("double_after_split", self.double_after_split)
        true_or_false("surrender", self.surrender)
        pays = self.natural_pays
        if not isinstance(pays, Real) or not 1 <= pays <= 10:
            raise ValueError(
                f"a natural pays from 1 to 10 bets (6:5 is 1.2), not {quoted(pays)}"
            )

    def dealer_hits(self, total: Total) -> bool:
        """Whether the dealer must take another card."""
        if total.points == 17 and total.soft:
            return self.hit_soft_17
        return total.points < 17

    def legal_moves(self, values: Sequence[int], hands: int = 1) -> list[str]:
        """What may be done with a hand, by a player who holds this many hands."""
        if hand_total(values).points >= 21:
            return ["stand"]
        if len(values) != 2:
            return ["hit", "stand"]
        has_split = hands > 1
        if has_split and values[0] == ACE:
            return ["stand"]  # Split aces get one card each.
        moves = ["hit", "stand"]
        if self.double_after_split or not has_split:
            moves.append("double")
        if values[0] == values[1] and hands < MOST_HANDS:
            moves.append("split")
        if self.surrender and not has_split:
            moves.append("surrender")
        return moves


RULES = Rules()


def payoff(player: int, dealer: int) -> int:
    """Bets won by one total against another."""
    if player > 21:
        return -1  # Even if the dealer goes on to bust too.
    if dealer > 21 or player > dealer:
        return 1
    if player == dealer:
        return 0
    return -1
