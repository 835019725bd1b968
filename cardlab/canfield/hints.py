"""Advice for a player at the table, from someone who may look at the hidden cards."""

from cardlab.canfield.game import Game
from cardlab.canfield.moves import TURN, Move, source_of
from cardlab.canfield.solver import solve
from cardlab.canfield.strategies import greedy, play_out

SECONDS = 0.8
LOOKED = "I looked at the hidden cards"


class Adviser:
    """Keeps a plan that wins, so that its hints never go round in circles."""

    def __init__(self) -> None:
        self.plan: dict[Game, Move] = {}

    def advise(self, game: Game) -> tuple[Move | None, str]:
        """The move to make, unless the game is lost, and the words to say."""
        winnable = self._make_plan(game)
        if winnable:
            return self.recall(game)
        if winnable is False:
            return None, f"{LOOKED}: there is no way to win from here."
        move = greedy(game)
        words = self._describe(game, move)
        return move, f"{LOOKED}, and ran out of time, so this is a guess: {words}."

    def recall(self, game: Game) -> tuple[Move | None, str]:
        """The same from the plan as it stands, or nothing if the game has left it."""
        if game not in self.plan:
            return None, ""
        move = self.plan[game]
        return move, f"{LOOKED}, and you can win: {self._describe(game, move)}."

    def _make_plan(self, game: Game) -> bool | None:
        if play_out(game).won:  # Where greedy play wins, its moves are more natural.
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
        if move == TURN:
            return self._describe_turning(game)
        card = game.pile(move.source)[0]
        what = card if move.count == 1 else source_of(move)
        if move.target == "foundation":
            return f"{what} to {card.suit.name.title()}"
        return f"{what} to {move.target}"

    def _describe_turning(self, game: Game) -> str:
        while self.plan.get(game) == TURN:
            game = game.play(TURN)
        if game in self.plan and self.plan[game].source == "waste":
            return f"turn the stock until {game.waste[0]} is on top"
        return str(TURN)
