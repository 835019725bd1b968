"""A widget that runs a small study whenever its shuffle, deck size or passes change."""

import ipywidgets as widgets

from cardlab._validation import one_of, whole_number
from cardlab.display.panels import Panel
from cardlab.display.plots import Plot, new_figure, own_style
from cardlab.display.views import View
from cardlab.mixing.arrays import MODELS
from cardlab.mixing.curves import STYLES, frame, verdict
from cardlab.mixing.maps import strip
from cardlab.mixing.simulation import Study, steady_study

__all__ = ["Explorer"]

MEASURES = {
    "distance_rising_sequences": "rising sequences",
    "distance_kept_neighbours": "kept neighbours",
    "distance_worst_card_position": "worst card's position",
    "distance_all_positions": "all positions together",
}
DECKS = 20_000  # With half as many, the onlooker can miss seven fans of 52 cards.


class Explorer(Panel):
    """Choose a shuffle, a size and the passes. See one deck, and measure many."""

    def __init__(
        self, model: str = "riffle", cards: int = 52, passes: int = 12
    ) -> None:
        model = one_of("model", model, MODELS)
        self.model = widgets.Dropdown(
            options=list(MODELS), value=model, description="Shuffle"
        )
        self.cards = _slider("Cards", cards, 2, 104)
        self.passes = _slider("Passes", passes, 1, 60)
        self._picture = widgets.Image(format="png", width=945)
        self._picture.layout.max_width = "100%"
        self._caption = widgets.Label()
        controls = [self.model, self.cards, self.passes]
        row = widgets.Box(controls, layout={"flex_flow": "row wrap"})
        self._hold(widgets.VBox([row, self._picture, self._caption]), "cardlab-mixing")
        for control in controls:
            control.observe(self._redraw, "value")
        self._redraw()

    def twin(self) -> View:
        return View(self._plot.alt, self._plot._repr_html_())

    def _redraw(self, _change: object = None) -> None:
        cards = self.cards.value
        decks = min(DECKS, DECKS * 52 // cards)  # Fewer large decks, to stay quick.
        found = steady_study(self.model.value, self.passes.value, decks, cards)
        self._plot = _plot(found)
        # The one image keeps its place and gets new bytes, so nothing flickers.
        self._picture.value = self._plot.png()
        self._caption.value = self._plot.alt


@own_style
def _plot(study: Study) -> Plot:
    title = verdict(study)
    figure, (left, right) = new_figure(title, (9, 3.8), ncols=2, width_ratios=[1, 2])
    strip(left, study)
    frame(right, study, 0.5)
    passes = [row.passes for row in study.rows]
    for (measure, label), style in zip(MEASURES.items(), STYLES, strict=False):
        distances = [getattr(row, measure) for row in study.rows]
        right.plot(passes, distances, label=label, **style)
    figure.legend(loc="outside lower center", ncols=len(MEASURES), frameon=False)
    return Plot(figure, f"{title}. The last distance is {study.rows[-1].distance:.2f}.")


def _slider(name: str, value: int, lowest: int, highest: int) -> widgets.IntSlider:
    value = whole_number(f"the number of {name.lower()}", value, lowest, highest)
    return widgets.IntSlider(
        value, lowest, highest, description=name, continuous_update=False
    )
