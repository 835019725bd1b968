"""The rules of Canfield. A position never changes: playing a move makes a new one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cardlab._validation import one_of, quoted, whole_number
from cardlab.canfield.layouts import Pile, read_layout, shuffled_layout
from cardlab.cards import Card, Rank
from cardlab.cards.randomness import Seed

PILES = ("pile 1", "pile 2", "pile 3", "pile 4")
SOURCES, TARGETS = ("reserve", *PILES, "waste"), ("foundation", *PILES)
PLACES = ("stock", *SOURCES, "foundation")


@dataclass(frozen=True)
class Move:
    """Take `count` cards from the top of one place, and put them on another."""

    source: str
    target: str
    count: int = 1

    def __post_init__(self) -> None:
        whole_number("the number of cards", self.count, 1, 13)
        if str(self.source).startswith("all of "):
            raise ValueError(
                "to move a whole pile, count its cards: Move('pile 1', 'pile 2', 3)"
            )
        if self.source not in PLACES or self.target not in PLACES:
            object.__setattr__(self, "source", one_of("place", self.source, PLACES))
            object.__setattr__(self, "target", one_of("place", self.target, PLACES))

    def __str__(self) -> str:
        return (
            "turn the stock" if self == TURN else f"{source_of(self)} to {self.target}"
        )


def source_of(move: Move) -> str:
    return move.source if move.count == 1 else f"all of {move.source}"


TURN = Move("stock", "waste")
SINGLES = [Move(source, target) for source in SOURCES for target in TARGETS]


@dataclass(frozen=True)
class Game:
    """Where every card lies. Piles are listed top first; `home` is all four foundations."""

    base: Rank
    home: frozenset[Card]
    tableau: tuple[Pile, ...]
    reserve: Pile
    stock: Pile
    waste: Pile = ()

    @classmethod
    def deal(cls, seed: Seed = None, reserve: int = 10) -> Game:
        """The deal with this number, and a reserve of 10 or 13 cards."""
        return cls.from_layout(shuffled_layout(seed, reserve))

    @classmethod
    def from_layout(cls, layout: Mapping[str, Any]) -> Game:
        """The deal with a "foundation" card, four "tableau" cards, a "reserve" and a "stock"."""
        first, tableau, reserve, stock = read_layout(layout)
        return cls(first[0].rank, frozenset(first), tuple(zip(tableau)), reserve, stock)

    @property
    def won(self) -> bool:
        return len(self.home) == 52

    def height(self, card: Card) -> int:
        """How far the card ranks above the base, from 0 to 12."""
        return (card.rank.index - self.base.index) % 13

    def pile(self, place: str) -> Pile:
        """The cards in the reserve, a pile or the waste, top first."""
        place = place if place in SOURCES else one_of("pile", place, SOURCES)
        return (self.reserve, *self.tableau, self.waste)[SOURCES.index(place)]

    def legal_moves(self) -> list[Move]:
        moves = []
        for source in PILES:
            count = len(self.pile(source))
            if count > 1:
                moves += [Move(source, target, count) for target in PILES]
        moves += [*SINGLES, TURN]
        return [move for move in moves if self.refusal(move) is None]

    def refusal(self, move: Move) -> str | None:
        """Why the move is against the rules, or None if it is legal."""
        if not isinstance(move, Move):
            return f"play a move such as Move('waste', 'pile 1'), not {quoted(move)}"
        if move == TURN:
            return (
                None if self.stock or self.waste else "there are no cards left to turn"
            )
        if move.source == "stock":
            return "the stock can only be turned: play TURN"
        if move.source == move.target:
            return f"a move needs two places, not {move.source} twice"
        if move.source not in SOURCES or move.target not in TARGETS:
            return "cards go from the reserve, the waste or a pile, to a pile or a foundation"
        cards = self.pile(move.source)
        if not cards:
            return f"there is no card to take: {move.source} is empty"
        if move.count > 1 and not (move.source in PILES and move.target in PILES):
            return "cards move one at a time, except from pile to pile"
        if move.count not in (1, len(cards)):
            return "move the top card alone, or the whole pile"
        if move.target == "foundation":
            return self._refusal_at_home(cards[0])
        if not self.pile(move.target):
            return (
                None
                if move.source == "waste"
                else "only the waste's top card may fill a gap"
            )
        return self._refusal_to_build(cards[move.count - 1], self.pile(move.target)[0])

    def _refusal_at_home(self, card: Card) -> str | None:
        below = Card(card.rank.index - 1 or Rank.KING, card.suit)
        if card.rank is self.base or below in self.home:
            return None
        return f"{card} must wait until {below} is on its foundation"

    def _refusal_to_build(self, card: Card, top: Card) -> str | None:
        if self.height(top) == 0:
            return f"nothing goes on {top}: the base is this deal's lowest rank"
        if card.suit.colour == top.suit.colour:
            return f"{card} cannot go on {top}: the colours must alternate"
        if self.height(card) != self.height(top) - 1:
            return f"{card} cannot go on {top}: it must be one rank lower"
        return None

    def play(self, move: Move) -> Game:
        """The position after the move. This one stays as it is."""
        reason = self.refusal(move)
        if reason:
            raise ValueError(reason)
        return self._turned() if move == TURN else self._moved(move)

    def _turned(self) -> Game:
        if not self.stock:
            return replace(self, stock=self.waste[::-1], waste=())
        return replace(
            self, stock=self.stock[3:], waste=self.stock[:3][::-1] + self.waste
        )

    def _moved(self, move: Move) -> Game:
        piles = {place: self.pile(place) for place in SOURCES} | {"foundation": ()}
        piles[move.target] = piles[move.source][: move.count] + piles[move.target]
        piles[move.source] = piles[move.source][move.count :]
        if move.source in PILES and not piles[move.source]:
            piles[move.source], piles["reserve"] = (
                piles["reserve"][:1],
                piles["reserve"][1:],
            )
        home, tableau = (
            self.home.union(piles["foundation"]),
            tuple(piles[name] for name in PILES),
        )
        return Game(
            self.base, home, tableau, piles["reserve"], self.stock, piles["waste"]
        )

    def __repr__(self) -> str:
        """What a player can see, so the reserve and the waste show only their top cards."""
        shown = {"reserve": self.reserve[:1], "waste": self.waste[:1]}
        shown |= dict(zip(PILES, self.tableau, strict=True))
        piles = "; ".join(
            f"{at}: {' '.join(map(str, pile)) or '-'}" for at, pile in shown.items()
        )
        return f"<Game, base {self.base}, {len(self.home)} home; {piles}>"

    def _repr_html_(self) -> str:
        from cardlab.canfield.pictures import (
            draw_game,
        )  # Late, since it imports this file.

        return draw_game(self).html
