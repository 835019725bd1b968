"""Simple players, who see only what a person at the table sees."""

from collections.abc import Callable

from cardlab._validation import checked
from cardlab.canfield.game import Game
from cardlab.canfield.moves import PILES, SOURCES, TURN, Move

HOMEWARD = [Move(source, "foundation") for source in SOURCES]


@checked
def greedy(game: Game) -> Move:
    """Send a card home. Failing that, build, but never split a pile. Else turn."""
    moves = game.legal_moves()
    for move in moves:
        if move.target == "foundation":
            return move
    for move in moves:
        if move.source not in PILES or move.count == len(game.pile(move.source)):
            return move
    return TURN


def homeward(game: Game) -> Move:
    """Send a card home if one can go. Else turn."""
    for move in HOMEWARD:
        if game.refusal(move) is None:
            return move
    return TURN


@checked
def play_out(game: Game, player: Callable[[Game], Move] = greedy) -> Game:
    """The position in which the player wins, or first comes to a position again.

    >>> play_out(Game.deal(86)).won
    True
    """
    seen = set()
    while game not in seen and not game.won:
        seen.add(game)
        move = player(game)
        if move == TURN and not game.stock and not game.waste:
            break
        game = game.play(move)
    return game


@checked
def is_stuck(game: Game) -> bool:
    """Whether no run of moves can send a card home, or bring one into the piles."""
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
    return len(after.home) > len(before.home) or built_after > built_before
