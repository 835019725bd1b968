"""Where all 100 cards are at one moment, and the rules that lead to the next."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardlab.cards.randomness import Generator, below
from cardlab.squadron.cards import Card
from cardlab.squadron.hand import Hand, Squadron
from cardlab.squadron.piles import Deck, Stack
from cardlab.squadron.referee import Referee

HAND_SIZE = 7


@dataclass(frozen=True)
class Seat:
    """One player's cards: in the hand, laid down, and captured from others."""

    name: str
    hand: Hand
    laid: tuple[Squadron, ...] = ()
    captured: tuple[Squadron, ...] = ()

    @property
    def score(self) -> int:
        """The player's points if the battle ended now."""
        gained = sum(squadron.value for squadron in self.laid + self.captured)
        return gained - self.hand.value

    def robbed_of(self, bombers: tuple[Squadron, ...]) -> Seat:
        """This seat, less any of its squadrons that are among these."""
        if not bombers:
            return self
        kept = [squadron for squadron in self.laid if squadron not in bombers]
        return replace(self, laid=tuple(kept))


@dataclass(frozen=True)
class Table:
    """The first seat plays next. The cards of expelled players are out of play."""

    seats: tuple[Seat, ...]
    deck: Deck
    stack: Stack
    out_of_play: tuple[Card, ...] = ()

    def targets(self) -> tuple[Squadron, ...]:
        """The bombers that the next player could attack."""
        targets = []
        for rival in self.seats[1:]:
            targets += [squadron for squadron in rival.laid if squadron.is_bomber()]
        return tuple(targets)

    def after(self, turn: Referee) -> Table:
        """The table that this turn leaves. Its player goes to the back of the queue."""
        if turn.foul:
            return self._after_expulsion()
        player, *rivals = self.seats
        taken = tuple(turn.captures.values())
        laid = (*player.laid, *turn.laid)
        seats = [rival.robbed_of(taken) for rival in rivals]
        seats.append(Seat(player.name, turn.hand, laid, player.captured + taken))
        return Table(tuple(seats), turn.deck, turn.stack, self.out_of_play)

    def _after_expulsion(self) -> Table:
        player = self.seats[0]
        gone = [*self.out_of_play, *player.hand]
        for squadron in player.laid + player.captured:
            gone += squadron
        return Table(self.seats[1:], self.deck, self.stack, tuple(gone))

    def ending(self) -> str:
        """Why the battle is over, or "" while it goes on."""
        last_to_play = self.seats[-1]
        if len(self.seats) == 1:
            return "only one player is left"
        if last_to_play.hand.size == 0:
            return f"{last_to_play.name} has no cards left"
        if self.deck.is_empty() and self.stack.depth < 3:
            return "the cards have run out"
        return ""

    def restocked(self, rng: Generator) -> Table:
        """The stack shuffled into a new deck, with one card turned up."""
        cards = Deck.from_list(self.stack).shuffle(rng)
        return replace(self, deck=cards.pop(), stack=Stack.create(cards.take()))


def deal(names: list[str], rng: Generator) -> Table:
    """A new battle, in which a player picked at random goes first."""
    deck = Deck.create().shuffle(rng)
    first = below(len(names), rng)
    seats = []
    for name in names:
        cards = []
        for _ in range(HAND_SIZE):
            cards.append(deck.take())
            deck = deck.pop()
        seats.append(Seat(name, Hand(cards)))
    in_turn = seats[first:] + seats[:first]
    return Table(tuple(in_turn), deck.pop(), Stack.create(deck.take()))
