"""The Shuffling lesson's plots. Each draws the studies or the decks it is given."""

from cardlab.mixing.curves import guesses, headline
from cardlab.mixing.maps import footprints, heat_maps, line_up, strips

__all__ = ["footprints", "guesses", "headline", "heat_maps", "line_up", "strips"]
