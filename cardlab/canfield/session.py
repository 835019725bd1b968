"""One sitting at the table: the history, what is in hand, and what may be done next."""

from collections.abc import Callable
from functools import partial

from cardlab.canfield.game import TURN, Game, Move, source_of
from cardlab.canfield.hints import Adviser
from cardlab.canfield.layouts import Pile
from cardlab.canfield.players import homeward, is_stuck, play_out

__all__ = ["Session"]

Choices = dict[str, Callable[[], None]]  # What each button does, by its name.


class Session:
    def __init__(self, game: Game) -> None:
        self.history = [game]
        self.adviser = Adviser()
        self.go_to(0)

    def go_to(self, now: int) -> None:
        """Undo, redo, restart and putting cards back are all this one method."""
        self.now, self.game = now, self.history[now]
        self.hand: Move | None = None  # Any legal move of the cards in hand.
        self.hinted: Move | None = None
        self.advice = ""

    def advance(self, game: Game) -> None:
        self.history[self.now + 1 :] = [game]
        self.go_to(self.now + 1)

    def play(self, move: Move) -> None:
        self.advance(self.game.play(move))

    def pick_up(self, move: Move) -> None:
        self.hand = move
        if not self.hinted or source_of(self.hinted) != source_of(move):
            self.advice = ""

    def choices(self) -> Choices:
        """What makes sense now, by the name of the button that does it."""
        if self.hand is None:
            return self._pick_ups() | self._commands()
        put_back = partial(self.go_to, self.now)
        return self._drops(self.hand) | {
            "Put back": put_back,
            source_of(self.hand): put_back,
        }

    def _pick_ups(self) -> Choices:
        return {
            source_of(move): partial(self.play if move == TURN else self.pick_up, move)
            for move in self.game.legal_moves()
        }

    def _drops(self, held: Move) -> Choices:
        moves = [
            move
            for move in self.game.legal_moves()
            if source_of(move) == source_of(held)
        ]
        return {self.target_of(move): partial(self.play, move) for move in moves}

    def _commands(self) -> Choices:
        ending = play_out(self.game, homeward)
        offers: list[tuple[str, bool, Callable[[], None]]] = [
            ("Undo", self.now > 0, partial(self.go_to, self.now - 1)),
            (
                "Redo",
                self.now + 1 < len(self.history),
                partial(self.go_to, self.now + 1),
            ),
            ("Restart", self.now > 0, partial(self.go_to, 0)),
            ("Hint", not self.game.won, self.hint),
            ("Finish", ending.won and not self.game.won, partial(self.advance, ending)),
        ]
        return {name: action for name, makes_sense, action in offers if makes_sense}

    def target_of(self, move: Move) -> str:
        suit = self.game.pile(move.source)[0].suit
        return suit.name.lower() if move.target == "foundation" else move.target

    def hint(self) -> None:
        self.hinted, self.advice = self.adviser.advise(self.game)

    def held(self) -> Pile:
        return self.game.pile(self.hand.source)[: self.hand.count] if self.hand else ()

    def status(self) -> str:
        if self.hand:
            cards = " ".join(map(str, self.held()[::-1]))
            return f"In hand: {cards}. {self.advice or 'Choose a lit place, or put it back.'}"
        if self.game.won:
            return self.advice or "You have won: all 52 cards are home."
        if is_stuck(self.game):
            return (
                self.advice
                or "No useful move is left. Undo, restart or try another deal."
            )
        return (
            self.advice
            or "Pick up a card or pile that has a gold edge, or turn the stock."
        )
