"""Squadron Scramble, as adapted for Matthias Felleisen's course 670 (2007)."""

from cardlab.squadron import pictures  # noqa: F401 (it has a notebook draw the models)
from cardlab.squadron.administrator import Administrator, play_war
from cardlab.squadron.cards import find_card
from cardlab.squadron.decisions import FROM_DECK, Adapter, Play, Strategy
from cardlab.squadron.hand import Hand, Squadron
from cardlab.squadron.piles import Deck, Stack
from cardlab.squadron.referee import View
from cardlab.squadron.turn import Player, Turn

__all__ = ["Deck", "Hand", "Squadron", "Stack", "find_card"]  # The data.
__all__ += ["Administrator", "Player", "Turn"]  # Design 1: calls.
__all__ += ["FROM_DECK", "Adapter", "Play", "Strategy", "View", "play_war"]  # Design 2.
