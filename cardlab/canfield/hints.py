"""Advice for a player at the table, from someone who may look at the hidden cards."""

from cardlab.canfield.game import TURN, Game, Move, source_of
from cardlab.canfield.players import greedy, play_out
from cardlab.canfield.solver import solve

SECONDS = 0.8
LOOKED = "I looked at the hidden cards"


class Adviser:
    def __init__(self) -> None:
        self.plan: dict[
            Game, Move
        ] = {}  # A win, kept so that hints never go round in circles.

    def advise(self, game: Game) -> tuple[Move | None, str]:
        """The move to make, unless the game is lost, and the words to say."""
        winnable = self._make_plan(game)
        if winnable is False:
            return None, f"{LOOKED}: there is no way to win from here."
        move = self.plan.get(game) or greedy(game)
        outlook = "you can win" if winnable else "ran out of time, so this is a guess"
        return move, f"{LOOKED}, and {outlook}: {self._describe(game, move)}."

    def _make_plan(self, game: Game) -> bool | None:
        if play_out(
            game
        ).won:  # Where greedy play wins, its moves are the more natural.
            while not game.won:
                self.plan[game] = greedy(game)
                game = game.play(self.plan[game])
        if game.won or game in self.plan:
            return True
        verdict = solve(game, SECONDS)
        for move in verdict.moves:
            self.plan[game] = move
            game = game.play(move)
        return verdict.winnable

    def _describe(self, game: Game, move: Move) -> str:
        if move != TURN:
            card = game.pile(move.source)[0]
            target = (
                card.suit.name.title() if move.target == "foundation" else move.target
            )
            return f"{card if move.count == 1 else source_of(move)} to {target}"
        while self.plan.get(game) == TURN:
            game = game.play(TURN)
        if game in self.plan and self.plan[game].source == "waste":
            return f"turn the stock until {game.waste[0]} is on top"
        return str(TURN)
