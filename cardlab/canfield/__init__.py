"""Canfield, a patience. Its rules are in game.py, in the order of play.

>>> solve(Game.deal(4)).winnable
True
"""

from cardlab.canfield import pictures  # noqa: F401 (it has a notebook draw the models)
from cardlab.canfield.game import TURN, Game, Move
from cardlab.canfield.players import greedy, is_stuck, play_out
from cardlab.canfield.solver import Verdict, solve

__all__ = ["TURN", "Game", "Move", "Verdict", "greedy", "is_stuck", "play_out", "solve"]
