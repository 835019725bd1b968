"""Suits, ranks, cards and jokers. None ever changes, and none knows a game's rules."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from cardlab._validation import quoted
from cardlab.cards.notation import joker_colour, rank_and_suit


class Suit(Enum):
    """One of the four suits, found by its index, name, initial or mark.

    >>> Suit(2) is Suit("diamonds") is Suit("D") is Suit("♦")
    True
    """

    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3
    SPADES = 4

    __hash__ = object.__hash__  # Each suit exists once, and this is far quicker.

    @property
    def index(self) -> int:
        """From 1 for hearts to 4 for spades."""
        return self._value_

    @property
    def initial(self) -> str:
        """H, D, C or S."""
        return self._name_[0]

    @property
    def colour(self) -> str:
        """Hearts and diamonds are red. Clubs and spades are black."""
        if self.initial in "HD":
            return "red"
        return "black"

    @property
    def mark(self) -> str:
        """The symbol that is printed on the card."""
        return "♥♦♣♠"[self.index - 1]

    def __str__(self) -> str:
        return self.initial

    @classmethod
    def _missing_(cls, value: object) -> Suit:
        typed = str(value).strip().upper()
        typed = typed.rstrip("\ufe0e\ufe0f")  # An emoji ends in an unseen code.
        for suit, outline in zip(cls, "♡♢♧♤", strict=True):
            if typed in (suit.name, suit.name[:-1], suit.initial, suit.mark, outline):
                return suit
        raise ValueError(
            f"{quoted(value)} is not a suit: use H, D, C, S, a name or a mark"
        )


class Rank(Enum):
    """One of the thirteen ranks, found by its index, name or initial.

    Ranks have no order, because games disagree about the ace.

    >>> Rank(10) is Rank("ten") is Rank("T") is Rank("X")
    True
    """

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    __hash__ = object.__hash__

    @property
    def index(self) -> int:
        """From 1 for the ace to 13 for the king."""
        return self._value_

    @property
    def initial(self) -> str:
        """One character, so T for the ten."""
        return "A23456789TJQK"[self.index - 1]

    def __str__(self) -> str:
        return self.initial.replace("T", "10")

    @classmethod
    def _missing_(cls, value: object) -> Rank:
        typed = str(value).strip().upper()
        if typed in _RANKS:
            return _RANKS[typed]
        raise ValueError(
            f"{quoted(value)} is not a rank: use A, 2 to 10, J, Q, K or a name"
        )


_RANKS = {key: rank for rank in Rank for key in (rank.name, rank.initial, str(rank))}
_RANKS["X"] = Rank.TEN


@dataclass(frozen=True, init=False)
class Card:
    """A rank and a suit, fixed for good when the card is made."""

    rank: Rank
    suit: Suit

    def __init__(self, rank: Rank | str | int, suit: Suit | str | int) -> None:
        # A frozen class refuses `self.rank = ...`, even here.
        object.__setattr__(self, "rank", Rank(rank))
        object.__setattr__(self, "suit", Suit(suit))

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    def __repr__(self) -> str:
        return f"Card('{self.rank}', '{self.suit}')"

    @property
    def name(self) -> str:
        """In words, as in "ten of diamonds"."""
        return f"{self.rank.name} of {self.suit.name}".lower()

    @staticmethod
    def parse(text: str) -> AnyCard:
        """The card or joker that someone typed.

        >>> Card.parse("td") == Card.parse("♦10") == Card.parse("ten of diamonds")
        True
        """
        colour = joker_colour(text)
        if colour:
            return Joker(colour)
        rank, suit = rank_and_suit(text)
        try:
            return Card(rank, suit)
        except ValueError:
            raise ValueError(
                f"{quoted(text)} is not a card: give a rank and a suit, "
                "as in 10D, AS or queen of hearts"
            ) from None


class Joker(Enum):
    """A card with neither rank nor suit. A pack has a red one and a black one."""

    RED = "red"
    BLACK = "black"

    def __str__(self) -> str:
        return f"{self.value}-joker"

    def __repr__(self) -> str:
        return f"Joker.{self.name}"


AnyCard = Card | Joker


def pack(suits: str = "HDCS", ranks: str = "A23456789TJQK") -> list[Card]:
    """Every rank of the first suit, then of the second, and so on.

    >>> pack(suits="SH", ranks="AK")
    [Card('A', 'S'), Card('K', 'S'), Card('A', 'H'), Card('K', 'H')]
    """
    cards = []
    for suit in suits:
        for rank in ranks:
            cards.append(Card(rank, suit))
    return cards
