"""Design 2: a strategy is shown a view, and answers with a value."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from cardlab._validation import quoted
from cardlab.squadron.cards import Card
from cardlab.squadron.hand import Squadron
from cardlab.squadron.referee import View
from cardlab.squadron.turn import Turn

FROM_DECK = 0  # Any other draw is a number of cards from the stack.


@dataclass(frozen=True)
class Play:
    """Squadrons to lay down, attacks as (fighters, bombers), and any card to return."""

    squadrons: Sequence[Squadron] = ()
    attacks: Sequence[tuple[Squadron, Squadron]] = ()
    card: Card | None = None


@runtime_checkable
class Strategy(Protocol):
    """A player of design 2, who only answers questions."""

    name: str

    def choose_draw(self, view: View) -> int: ...

    def choose_play(self, view: View) -> Play: ...


class Adapter:
    """Makes a player of design 1 from a strategy of design 2."""

    def __init__(self, strategy: Strategy) -> None:
        self.name = strategy.name
        self.strategy = strategy

    def take_turn(self, turn: Turn) -> None:
        """Ask the two questions, and make the calls that the answers describe."""
        n = self.strategy.choose_draw(turn.look())
        if n == FROM_DECK:
            turn.draw_from_deck()
        else:
            turn.draw_from_stack(n)
        play = self.strategy.choose_play(turn.look())
        if not isinstance(play, Play):
            raise ValueError(f"choose_play must return a Play, not {quoted(play)}")
        for squadron in play.squadrons:
            turn.lay_down(squadron)
        for fighters, bombers in play.attacks:
            turn.attack(fighters, bombers)
        if play.card is not None:
            turn.return_card(play.card)
