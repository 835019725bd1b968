"""The Canfield lesson: the rules of the solitaire, simple players and a solver."""

from cardlab.canfield import pictures  # noqa: F401 (it has a notebook draw the models)
from cardlab.canfield.game import Game
from cardlab.canfield.moves import TURN, Move
from cardlab.canfield.solver import Verdict, solve
from cardlab.canfield.strategies import greedy, is_stuck, play_out

__all__ = ["TURN", "Game", "Move", "Verdict", "greedy", "is_stuck", "play_out", "solve"]
