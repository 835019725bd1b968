"""Design 1: the player calls a turn, which passes each call on to the referee."""

import weakref
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from cardlab._blame import describe
from cardlab._budget import OverBudgetError, within_budget
from cardlab.squadron.cards import Card, CardList
from cardlab.squadron.piles import Deck
from cardlab.squadron.referee import FoulError, Referee, View

T = TypeVar("T")
SECONDS = 1  # For a turn. The built-in players need about a thousandth of it.


class Turn:
    """One draw, then any squadrons and attacks, then one returned card."""

    __slots__ = ("_referee",)

    def __init__(self, referee: Referee) -> None:
        # A weak reference, so that a look inside a turn does not show the deck.
        self._referee = weakref.ref(referee)

    def look(self) -> View:
        """What the player may know at this moment."""
        return self._ask(Referee.look)

    def draw_from_deck(self) -> Card:
        """Draw the deck's top card."""
        return self._ask(Referee.draw_from_deck)

    def draw_from_stack(self, n: int) -> list[Card]:
        """Draw the stack's top n cards."""
        return self._ask(Referee.draw_from_stack, n)

    def lay_down(self, cards: CardList) -> None:
        """Lay down a complete squadron from the hand."""
        self._ask(Referee.lay_down, cards)

    def attack(self, fighters: CardList, bombers: CardList) -> None:
        """Capture one of the targets, with fighters laid down in this turn."""
        self._ask(Referee.attack, fighters, bombers)

    def return_card(self, card: Card | str) -> None:
        """Put a card from the hand on the stack, which ends the turn."""
        self._ask(Referee.return_card, card)

    def _ask(self, move: Callable[..., T], *arguments: Any) -> T:
        """A refusal is noted as a foul before the player has a chance to catch it."""
        referee = self._referee()
        if referee is None or referee.stage == "over":
            raise ValueError(
                "this turn is not in play: use the one that take_turn was just given"
            )
        try:
            return move(referee, *arguments)
        except FoulError as foul:
            referee.call_foul(str(foul))
        except ValueError as error:
            referee.call_foul(f"broken contract: {error}")
        raise ValueError(referee.foul)


class Player(Protocol):
    """A player of design 1, who plays by calling the turn."""

    name: str

    def take_turn(self, turn: Turn) -> None: ...


def play_turn(player: Player, view: View, deck: Deck) -> Referee:
    """Let the player take one turn, and return the referee, with its account."""
    referee = Referee(view, deck)

    def play() -> None:
        try:
            player.take_turn(Turn(referee))
        except Exception as error:  # Even its message may be the player's code.
            referee.call_foul(f"failure: {describe(error)}")

    try:
        within_budget(play, SECONDS)
    except KeyboardInterrupt:
        raise
    except OverBudgetError as error:
        referee.call_foul(f"failure: {error}")
    except BaseException as error:  # Not even exit() stops the war.
        referee.call_foul(f"failure: {type(error).__name__}")
    referee.end_turn()
    return referee
