"""Simple players, and an adviser who may look at the hidden cards.

>>> play_out(Game.deal(86), greedy).won
True
"""

from collections.abc import Callable

from cardlab.canfield.game import PILES, SOURCES, TURN, Game, Move
from cardlab.canfield.solver import solve

HOMEWARD = [Move(source, "foundation") for source in SOURCES]
SECONDS = 0.8  # For a hint.
LOOKED = "I looked at the hidden cards"


def greedy(game: Game) -> Move:
    """Send a card home, or else build without splitting a pile, or else turn."""
    moves = game.legal_moves()
    for move in moves:
        if move.target == "foundation":
            return move
    for move in moves:
        if move.source not in PILES or move.count == len(game.pile(move.source)):
            return move
    return TURN


def homeward(game: Game) -> Move:
    """Send a card home, or else turn."""
    for move in HOMEWARD:
        if game.refusal(move) is None:
            return move
    return TURN


def play_out(game: Game, player: Callable[[Game], Move] = greedy) -> Game:
    """The position in which the player wins, cannot turn, or has been before."""
    seen = set()
    while game not in seen and not game.won:
        seen.add(game)
        move = player(game)
        if move == TURN and game.refusal(TURN) is not None:
            break
        game = game.play(move)
    return game


def is_stuck(game: Game) -> bool:
    """Whether no series of moves sends a card home, or brings one into the piles."""
    seen = {game}
    waiting = [game]
    while waiting:
        position = waiting.pop()
        for move in position.legal_moves():
            after = position.play(move)
            if is_progress(game, after):
                return False
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return not game.won


def is_progress(before: Game, after: Game) -> bool:
    """Whether there are more cards at home, or more in the piles."""
    built_before = sum(len(pile) for pile in before.tableau)
    built_after = sum(len(pile) for pile in after.tableau)
    return after.won or len(after.home) > len(before.home) or built_after > built_before


class Adviser:
    """Keeps a plan that wins, so that its hints never go round in circles."""

    def __init__(self) -> None:
        self.plan: dict[Game, Move] = {}

    def advise(self, game: Game) -> tuple[Move | None, str]:
        """The move to make, unless the game is lost, and the words to say."""
        winnable = self._make_plan(game)
        if winnable:
            return self.recall(game)
        if winnable is False or not game.legal_moves():
            return None, f"{LOOKED}: there is no way to win from here."
        move = greedy(game)
        if game.refusal(move) is not None:
            move = game.legal_moves()[0]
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
            while self.plan.get(game) == TURN:
                game = game.play(TURN)
            if game in self.plan and self.plan[game].source == "waste":
                return f"turn the stock until {game.waste[0]} is on top"
        if move == TURN or move.count > 1:
            return str(move)
        card = game.pile(move.source)[0]
        is_home = move.target == "foundation"
        return f"{card} to {card.suit.name.title() if is_home else move.target}"
