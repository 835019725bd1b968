"""What cards are worth, what a player may do, and the rules on which casinos differ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from numbers import Real
from typing import NamedTuple

from cardlab._validation import quoted, whole_number
from cardlab.cards import Card
from cardlab.cards.notation import suited_cards

ACE, MOST_HANDS = 11, 4
VALUES = range(2, ACE + 1)
DECK = {value: 16 if value == 10 else 4 for value in VALUES}
WORTH = (
    {str(v): v for v in VALUES} | dict.fromkeys("TXJQK", 10) | dict.fromkeys("A1", ACE)
)


class Total(NamedTuple):
    """All that matters about a hand. It is soft while one of its aces counts 11."""

    points: int = 0
    soft: bool = False

    def plus(self, value: int) -> "Total":
        points, elevens = self.points + value, self.soft + (value == ACE)
        while points > 21 and elevens:
            points, elevens = points - 10, elevens - 1
        return Total(points, elevens > 0)

    def __str__(self) -> str:
        return f"{'soft' if self.soft else 'hard'} {self.points}"


def value_of(card: object) -> int:
    """From 2 to 11, for a card, a rank or a value: "KH", "K" and 10 are all worth 10."""
    text = str(card.rank if isinstance(card, Card) else card).strip()
    return WORTH.get(text.upper()) or value_of(*suited_cards([text]))


def values_of(cards: Iterable[object]) -> list[int]:
    listed = cards.replace(",", " ").split() if isinstance(cards, str) else cards
    return [value_of(card) for card in listed]


def hand_total(cards: Iterable[object]) -> Total:
    """The best total of some cards, ranks or values.

    >>> print(hand_total("A A A 6"), hand_total(["10", "AS", "AH"]), sep=", ")
    soft 19, hard 12
    """
    return reduce(Total.plus, values_of(cards), Total())


@dataclass(frozen=True)
class Rules:
    """One casino's rules. `decks=None` is an infinite deck, for working out odds."""

    decks: int | None = 6
    hit_soft_17: bool = False
    double_after_split: bool = True
    surrender: bool = False
    natural_pays: float = 1.5

    def __post_init__(self) -> None:
        if self.decks is not None:
            whole_number("the number of decks", self.decks, 1, 8)
        for name in ("hit_soft_17", "double_after_split", "surrender"):
            if getattr(self, name) not in (True, False):
                raise ValueError(
                    f"{name} is True or False, not {quoted(getattr(self, name))}"
                )
        if not isinstance(self.natural_pays, Real) or not 1 <= self.natural_pays <= 10:
            raise ValueError(
                f"a natural pays from 1 to 10 bets (6:5 is 1.2), not {quoted(self.natural_pays)}"
            )

    def dealer_hits(self, total: Total) -> bool:
        return total.points < 17 or (self.hit_soft_17 and total == Total(17, soft=True))

    def legal_moves(self, values: Sequence[int], hands: int = 1) -> list[str]:
        """What may be done with a hand, by a player who holds this many hands."""
        fresh = len(values) == 2
        if hand_total(values).points >= 21 or (
            fresh and hands > 1 and values[0] == ACE
        ):
            return ["stand"]  # Split aces get one card each.
        extras = {
            "double": fresh and (hands == 1 or self.double_after_split),
            "split": fresh and values[0] == values[1] and hands < MOST_HANDS,
            "surrender": fresh and hands == 1 and self.surrender,
        }
        return ["hit", "stand", *(move for move, allowed in extras.items() if allowed)]


RULES = Rules()


def payoff(player: int, dealer: int) -> int:
    """Bets won by one total against another. A bust player loses even if the dealer busts too."""
    if player > 21 or player < dealer <= 21:
        return -1
    return 0 if player == dealer else 1
