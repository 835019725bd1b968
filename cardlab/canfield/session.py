"""One sitting at the table: the history, what is in hand, and what may be done next."""

from collections.abc import Callable
from functools import lru_cache, partial

from cardlab._validation import checked, whole_number
from cardlab.canfield.game import Game
from cardlab.canfield.hints import Adviser
from cardlab.canfield.layouts import Pile
from cardlab.canfield.moves import TURN, Move, source_of
from cardlab.canfield.strategies import homeward, is_stuck, play_out

__all__ = ["Session"]

Choices = dict[str, Callable[[], None]]  # What each button does, by its name.


class Session:
    """The table without a screen.

    >>> sitting = Session(Game.deal(86))
    >>> sitting.choices()["pile 1"]()
    >>> list(sitting.choices())
    ['hearts', 'Put back', 'pile 1']
    """

    hand: Move | None  # Any legal move of the cards in hand.
    hinted: Move | None
    advice: str

    @checked
    def __init__(self, game: Game) -> None:
        self.history = [game]
        self.adviser = Adviser()
        self._dealt: list[
            tuple[Game, int]
        ] = []  # Each game dealt here, and its number.
        self.go_to(0)

    def go_to(self, now: int) -> None:
        """Undo, redo, restart and putting cards back are all this one method."""
        self.now = whole_number("the step", now, 0, len(self.history) - 1)
        self.game = self.history[now]
        self._clear_hand_and_hint()

    @checked
    def advance(self, game: Game) -> None:
        """Make this the next position. Any that had been undone are forgotten."""
        past = self.history[: self.now + 1]
        self.history = [*past, game]
        self.go_to(self.now + 1)

    def play(self, move: Move) -> None:
        """Make a move, if the rules allow it."""
        self.advance(self.game.play(move))

    def deal(self, number: int, reserve: int) -> None:
        """Lay out a new game. It is one more step, so it can be undone."""
        self.advance(Game.deal(number, reserve))
        self._dealt.append((self.game, number))

    def latest_deal(self) -> tuple[int, int | None]:
        """The step at which the present game began, and its number if it was dealt."""
        for step in range(self.now, 0, -1):
            for game, number in self._dealt:
                if self.history[step] is game:
                    return step, number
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
            self.hinted, self.advice = self.adviser.recall(self.game)

    def hint(self) -> None:
        """Ask the adviser."""
        self.hinted, self.advice = self.adviser.advise(self.game)

    def held(self) -> Pile:
        """The cards in hand, top first."""
        if self.hand is None:
            return ()
        return self.game.pile(self.hand.source)[: self.hand.count]

    def status(self) -> str:
        """A line to tell the player where things stand."""
        if self.hand is not None:
            cards = " ".join(str(card) for card in reversed(self.held()))
            advice = self.advice or "Choose a lit place, or put it back."
            return f"In hand: {cards}. {advice}"
        if _finish(self.game):
            return (
                f"{self.advice} The rest can go straight home: press Finish.".lstrip()
            )
        if self.advice:
            return self.advice
        if self.game.won:
            return "You have won: all 52 cards are home."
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
            if move == TURN:
                choices["stock"] = self.turn
            else:
                choices[source_of(move)] = partial(self.pick_up, move)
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
        for move in self.game.legal_moves():
            if source_of(move) == source_of(held):
                choices[self._target_of(move)] = partial(self.play, move)
        return choices

    def _put_backs(self, held: Move) -> Choices:
        put_back = partial(self.go_to, self.now)
        return {"Put back": put_back, source_of(held): put_back}

    def _target_of(self, move: Move) -> str:
        if move.target != "foundation":
            return move.target
        card = self.game.pile(move.source)[0]
        return card.suit.name.lower()


@lru_cache(maxsize=1)  # Both the buttons and the status ask.
def _finish(game: Game) -> Game | None:
    """The won position, if there are cards left and all can go straight home."""
    ending = play_out(game, homeward)
    return ending if ending.won and not game.won else None
