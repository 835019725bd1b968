"""The rules of Canfield. A position never changes: playing a move makes a new one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from cardlab._validation import checked, one_of
from cardlab.canfield.layouts import Pile, read_layout, shuffled_layout
from cardlab.canfield.moves import (
    PILES,
    SINGLES,
    SOURCES,
    TARGETS,
    TURN,
    Move,
    whole_pile_moves,
)
from cardlab.cards import Card, Rank
from cardlab.cards.card import pack
from cardlab.cards.randomness import Seed

# The card that each one follows on a foundation. An ace follows the king.
BELOW = {card: Card(card.rank.index - 1 or Rank.KING, card.suit) for card in pack()}


@dataclass(frozen=True)
class Game:
    """Where every card lies. Piles are listed top first; `home` is all foundations.

    >>> game = Game.deal(86).play(Move("pile 1", "foundation"))
    >>> len(game.home)
    2
    """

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
        """The deal with this "foundation", "tableau", "reserve" and "stock"."""
        [first], tableau, reserve, stock = read_layout(layout)
        piles = tuple((card,) for card in tableau)
        return cls(first.rank, frozenset([first]), piles, reserve, stock)

    @property
    def won(self) -> bool:
        """Whether every card is home."""
        return len(self.home) == 52

    def height(self, card: Card) -> int:
        """How far the card ranks above the base, from 0 to 12."""
        return (card.rank.index - self.base.index) % 13

    def pile(self, place: str) -> Pile:
        """The cards in the reserve, a pile or the waste, top first."""
        if place in PILES:
            return self.tableau[PILES.index(place)]
        if place == "reserve":
            return self.reserve
        if place == "waste":
            return self.waste
        return self.pile(one_of("pile", place, SOURCES))

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow now."""
        moves = []
        for move in self._conceivable_moves():
            if self.refusal(move) is None:
                moves.append(move)
        return moves

    def _conceivable_moves(self) -> list[Move]:
        moves: list[Move] = []
        for source, pile in zip(PILES, self.tableau, strict=True):
            if len(pile) > 1:
                moves += whole_pile_moves(source, len(pile))
        return [*moves, *SINGLES, TURN]

    @checked
    def refusal(self, move: Move) -> str | None:
        """Why the move is against the rules, or None if it is legal."""
        if move.source == "stock":
            return self._refusal_to_turn(move)
        reason = self._refusal_to_pick_up(move)
        if reason is not None:
            return reason
        lowest = self.pile(move.source)[move.count - 1]
        if move.target == "foundation":
            return self._refusal_at_home(lowest)
        pile = self.pile(move.target)
        if pile:
            return self._refusal_to_build(lowest, pile[0])
        if move.source != "waste":
            return "only the waste's top card may fill a gap"
        return None

    def _refusal_to_turn(self, move: Move) -> str | None:
        if move != TURN:
            return "the stock can only be turned: play TURN"
        if not self.stock and not self.waste:
            return "there are no cards left to turn"
        return None

    def _refusal_to_pick_up(self, move: Move) -> str | None:
        if move.source == move.target:
            return f"a move needs two places, not {move.source} twice"
        if move.source not in SOURCES or move.target not in TARGETS:
            return (
                "cards go from the reserve, the waste or a pile, "
                "to a pile or a foundation"
            )
        cards = self.pile(move.source)
        if not cards:
            return f"there is no card to take: {move.source} is empty"
        if move.count == 1:
            return None
        if move.source not in PILES or move.target not in PILES:
            return "cards move one at a time, except from pile to pile"
        if move.count != len(cards):
            return "move the top card alone, or the whole pile"
        return None

    def _refusal_at_home(self, card: Card) -> str | None:
        below = BELOW[card]
        if card.rank is self.base or below in self.home:
            return None
        return f"{card} must wait until {below} is on its foundation"

    def _refusal_to_build(self, card: Card, top: Card) -> str | None:
        if top.rank is self.base:
            return f"nothing goes on {top}: the base is this deal's lowest rank"
        return _mismatch(card, top)

    def play(self, move: Move) -> Game:
        """The position after the move. This one stays as it is."""
        reason = self.refusal(move)
        if reason is not None:
            raise ValueError(reason)
        if move == TURN:
            return self._turned()
        return self._moved(move)

    def _turned(self) -> Game:
        if not self.stock:
            return replace(self, stock=self.waste[::-1], waste=())
        turned = self.stock[:3]
        return replace(self, stock=self.stock[3:], waste=turned[::-1] + self.waste)

    def _moved(self, move: Move) -> Game:
        piles = {place: self.pile(place) for place in SOURCES}
        moving = piles[move.source][: move.count]
        piles[move.source] = piles[move.source][move.count :]
        home = self.home
        if move.target == "foundation":
            home = home.union(moving)
        else:
            piles[move.target] = moving + piles[move.target]
        if move.source in PILES and not piles[move.source]:  # The reserve fills a gap.
            piles[move.source] = self.reserve[:1]
            piles["reserve"] = self.reserve[1:]
        tableau = tuple(piles[place] for place in PILES)
        return Game(
            self.base, home, tableau, piles["reserve"], self.stock, piles["waste"]
        )

    def __repr__(self) -> str:
        """What a player can see: only the top of the reserve and of the waste."""
        shown = {"reserve": self.reserve[:1], "waste": self.waste[:1]}
        shown |= dict(zip(PILES, self.tableau, strict=True))
        parts = [f"base {self.base}, {len(self.home)} home"]
        for place, pile in shown.items():
            cards = " ".join(str(card) for card in pile)
            parts.append(f"{place}: {cards or '-'}")
        return f"<Game, {'; '.join(parts)}>"


@cache  # A search asks about the same few pairs again and again.
def _mismatch(card: Card, top: Card) -> str | None:
    if card.suit.colour == top.suit.colour:
        return f"{card} cannot go on {top}: the colours must alternate"
    if card.rank is not BELOW[top].rank:
        return f"{card} cannot go on {top}: it must be one rank lower"
    return None
