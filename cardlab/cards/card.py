"""Suits, ranks, cards and jokers. None of them ever changes, and none knows any game's rules."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import cast

from cardlab._validation import quoted


class Suit(Enum):
    """One of the four suits, found by its index, name, initial or mark.

    >>> Suit(2) is Suit("diamonds") is Suit("D") is Suit("♦")
    True
    """

    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3
    SPADES = 4

    @property
    def index(self) -> int:
        return self.value

    @property
    def initial(self) -> str:
        return self.name[0]

    @property
    def colour(self) -> str:
        return "red" if self in (Suit.HEARTS, Suit.DIAMONDS) else "black"

    @property
    def mark(self) -> str:
        return "♥♦♣♠"[self.index - 1]

    def __str__(self) -> str:
        return self.initial

    @classmethod
    def _missing_(cls, value: object) -> Suit:
        typed = (
            str(value).strip().upper().rstrip("\ufe0e\ufe0f")
        )  # Emoji end in an unseen code.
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

    ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN = 1, 2, 3, 4, 5, 6, 7
    EIGHT, NINE, TEN, JACK, QUEEN, KING = 8, 9, 10, 11, 12, 13

    @property
    def index(self) -> int:
        return int(self.value)

    @property
    def initial(self) -> str:
        return "A23456789TJQK"[self.index - 1]

    def __str__(self) -> str:
        return "10" if self is Rank.TEN else self.initial

    @classmethod
    def _missing_(cls, value: object) -> Rank:
        if rank := _RANKS.get(str(value).strip().upper()):
            return rank
        raise ValueError(
            f"{quoted(value)} is not a rank: use A, 2 to 10, J, Q, K or a name"
        )


_RANKS = {key: rank for rank in Rank for key in (rank.name, rank.initial, str(rank))}
_RANKS["X"] = Rank.TEN


class _Drawn:
    """Makes a notebook show the card as a picture."""

    def _repr_html_(self) -> str:
        from cardlab.cards.pictures import (
            draw_hand,
        )  # Imported late, since it imports this file.

        return draw_hand([cast(AnyCard, self)]).html


@dataclass(frozen=True, init=False)
class Card(_Drawn):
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
        return f"{self.rank.name} of {self.suit.name}".lower()

    @staticmethod
    def parse(text: str) -> AnyCard:
        """The card or joker that someone typed, such as `10D`, `td` or `ten of diamonds`."""
        from cardlab.cards.notation import parse_card

        return parse_card(text)


class Joker(_Drawn, Enum):
    """A card with neither rank nor suit. A pack has a red one and a black one."""

    RED = "red"
    BLACK = "black"

    def __str__(self) -> str:
        return f"{self.value}-joker"

    def __repr__(self) -> str:
        return f"Joker.{self.name}"


AnyCard = Card | Joker
