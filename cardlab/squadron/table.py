"""Where all 100 cards are at one moment of a battle, and the rules that lead to the next."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlab.cards.randomness import Generator, below
from cardlab.squadron.cards import Card
from cardlab.squadron.hand import Hand, Squadron
from cardlab.squadron.piles import Deck, Stack
from cardlab.squadron.turn import Record


@dataclass(frozen=True)
class Seat:
    name: str
    hand: Hand
    laid: tuple[Squadron, ...] = ()
    captured: tuple[Squadron, ...] = ()

    @property
    def score(self) -> int:
        return (
            sum(squadron.value for squadron in self.laid + self.captured)
            - self.hand.value
        )


@dataclass(frozen=True)
class Table:
    """The first seat plays next. The cards of expelled players are out of play."""

    seats: tuple[Seat, ...]
    deck: Deck
    stack: Stack
    out_of_play: tuple[Card, ...] = ()

    def targets(self) -> tuple[Squadron, ...]:
        return tuple(
            each for seat in self.seats[1:] for each in seat.laid if each.is_bomber()
        )

    def after(self, turn: Record) -> Table:
        me, *others = self.seats
        if turn.foul:
            gone = [
                card for group in (me.hand, *me.laid, *me.captured) for card in group
            ]
            return replace(
                self, seats=tuple(others), out_of_play=(*self.out_of_play, *gone)
            )
        taken = tuple(turn.captures.values())
        others = [
            replace(s, laid=tuple(q for q in s.laid if q not in taken)) for s in others
        ]
        me = Seat(me.name, turn.hand, (*me.laid, *turn.laid), me.captured + taken)
        return replace(self, seats=(*others, me), deck=turn.deck, stack=turn.stack)

    def ending(self) -> str:
        """Why the battle is over, or "" while it goes on."""
        if len(self.seats) == 1:
            return "only one player is left"
        if not self.seats[-1].hand:
            return f"{self.seats[-1].name} has no cards left"
        return (
            "the cards have run out"
            if self.deck.is_empty() and self.stack.depth < 3
            else ""
        )

    def restocked(self, rng: Generator) -> Table:
        cards = Deck(self.stack).shuffle(rng)
        return replace(self, deck=cards.pop(), stack=Stack.create(cards.take()))


def deal(names: list[str], rng: Generator) -> Table:
    cards, first = Deck.create().shuffle(rng).to_list(), below(len(names), rng)
    seats = [Seat(name, Hand(cards[7 * n : 7 * n + 7])) for n, name in enumerate(names)]
    rest = Deck(cards[7 * len(names) :])
    return Table(
        (*seats[first:], *seats[:first]), rest.pop(), Stack.create(rest.take())
    )
