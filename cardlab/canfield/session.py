"""One sitting at the table: the history, what is in hand, and what may be done next.

>>> sitting = Session(Game.deal(86))
>>> sitting.choices()["pile 1"]()
>>> list(sitting.choices())
['hearts', 'Put back', 'pile 1']
"""

from collections.abc import Callable
from functools import lru_cache, partial

from cardlab.canfield.game import TURN, Game, Move, Pile
from cardlab.canfield.players import Adviser, homeward, is_stuck, play_out

__all__ = ["Session"]

Choices = dict[str, Callable[[], None]]  # What each button does, by its name.


class Session:
    """The table without a screen."""

    history: list[Game]
    now: int
    hand: Move | None  # Any legal move of the cards in hand.
    hinted: Move | None

    def __init__(self, game: Game) -> None:
        self.history = []
        self.now = -1
        self._adviser = Adviser()
        self._numbers: dict[Game, int] = {}  # Of the games that were dealt here.
        self.advance(game)

    def go_to(self, now: int) -> None:
        """Undo, redo, restart and putting cards back are all this one method."""
        last = len(self.history) - 1
        if now not in range(last + 1):
            raise ValueError(f"give an int from 0 to {last} as the step, not {now}")
        self.game = self.history[now]
        self.now = now
        self._clear_hand_and_hint()

    def advance(self, game: Game) -> None:
        """Make this the next position. Any that had been undone are forgotten."""
        if not isinstance(game, Game):
            raise ValueError(f"give a Game, such as Game.deal(1), not {game}")
        self.history = self.history[: self.now + 1]
        self.history.append(game)
        self.go_to(self.now + 1)

    def play(self, move: Move) -> None:
        """Make a move, if the rules allow it."""
        self.advance(self.game.play(move))

    def deal(self, number: int, reserve: int) -> None:
        """Lay out a new game by the same rules. It is a step, so it can be undone."""
        self.advance(self.game.deal(number, reserve))
        self._numbers[self.game] = number

    def latest_deal(self) -> tuple[int, int | None]:
        """The step at which the present game began, and its number if it was dealt."""
        if self._numbers:
            for step in range(self.now, 0, -1):
                if self.history[step] in self._numbers:
                    return step, self._numbers[self.history[step]]
        return 0, None

    def choices(self) -> Choices:
        """What makes sense now, by the name of the button that does it."""
        if self.hand is None:
            return self._pick_ups() | self._commands()
        return self._drops(self.hand) | self._put_backs(self.hand)

    def pick_up(self, move: Move) -> None:
        """Note which cards are meant. Nothing moves until they are dropped."""
        self.hand = move
        if self.hinted is None or source_of(self.hinted) != source_of(move):
            self.advice = ""

    def turn(self) -> None:
        """Turn the stock. A hint to do so stays, until the card that it wants shows."""
        is_following = self.hinted == TURN
        self.play(TURN)
        if is_following:
            self.hinted, self.advice = self._adviser.recall(self.game)

    def hint(self) -> None:
        """Ask the adviser."""
        self.hinted, self.advice = self._adviser.advise(self.game)

    def held(self) -> Pile:
        """The cards in hand, top first."""
        return self.game.pile(self.hand.source)[: self.hand.count] if self.hand else ()

    def status(self) -> str:
        """A line to tell the player where things stand."""
        if self.hand is not None:
            cards = " ".join(str(card) for card in reversed(self.held()))
            advice = self.advice or "Choose a lit place, or put it back."
            return f"In hand: {cards}. {advice}"
        if _finish(self.game):
            return f"{self.advice} The rest can go straight home: press Finish.".strip()
        if self.advice:
            return self.advice
        if self.game.won:
            return f"You have won: {len(self.game.home)} cards are home."
        if is_stuck(self.game):
            return "No useful move is left. Undo, restart or try another deal."
        return "Pick up a card or pile that has a gold edge, or turn the stock."

    def _clear_hand_and_hint(self) -> None:
        self.hand = None
        self.hinted = None
        self.advice = ""

    def _pick_ups(self) -> Choices:
        choices: Choices = {}
        for move in self.game.legal_moves():
            action = self.turn if move == TURN else partial(self.pick_up, move)
            choices[source_of(move)] = action
        return choices

    def _commands(self) -> Choices:
        choices: Choices = {}
        if self.now > 0:
            choices["Undo"] = partial(self.go_to, self.now - 1)
        if self.now + 1 < len(self.history):
            choices["Redo"] = partial(self.go_to, self.now + 1)
        start, _ = self.latest_deal()
        if self.now > start:
            choices["Restart"] = partial(self.go_to, start)
        if not self.game.won:
            choices["Hint"] = self.hint
        ending = _finish(self.game)
        if ending:
            choices["Finish"] = partial(self.advance, ending)
        return choices

    def _drops(self, held: Move) -> Choices:
        choices: Choices = {}
        suit = self.held()[0].suit.name.lower()
        for move in self.game.legal_moves():
            if source_of(move) == source_of(held):
                name = suit if move.target == "foundation" else move.target
                choices[name] = partial(self.play, move)
        return choices

    def _put_backs(self, held: Move) -> Choices:
        put_back = partial(self.go_to, self.now)
        return {"Put back": put_back, source_of(held): put_back}


def source_of(move: Move) -> str:
    """The name of the button that picks up this move's cards."""
    return move.source if move.count == 1 else f"all of {move.source}"


@lru_cache(maxsize=1)  # Both the buttons and the status ask.
def _finish(game: Game) -> Game | None:
    """The won position, if there are cards left and all can go straight home."""
    ending = play_out(game, homeward)
    return ending if ending.won and not game.won else None
