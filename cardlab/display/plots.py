"""One look for every plot in the course."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

from matplotlib.figure import Figure

from cardlab.display.views import image

__all__ = ["Plot", "new_figure"]

# Okabe and Ito's colours, which colour-blind readers can tell apart. Each has its own marker.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
MARKERS = ["o", "s", "^", "D", "v", "P"]
GREY = "#555b66"
PIXELS_PER_INCH = 105


def new_figure(
    title: str, size: tuple[float, float] = (8, 4.2), **grid: Any
) -> tuple[Figure, Any]:
    """A figure whose title states the finding, and its axes. `grid` goes to `subplots`."""
    figure = Figure(figsize=size, layout="constrained", facecolor="white")
    figure.suptitle(title, x=0.012, ha="left", fontsize=13, fontweight="bold")
    axes = figure.subplots(**grid)
    for each in figure.axes:
        each.spines[["top", "right"]].set_visible(False)
        each.spines[["left", "bottom"]].set_color(GREY)
        each.tick_params(color=GREY)
    return figure, axes


@dataclass(frozen=True)
class Plot:
    """A figure, and words that give its finding and key numbers to a reader who cannot see it."""

    figure: Figure
    alt: str

    def png(self, dpi: int = 140) -> bytes:
        file = BytesIO()
        self.figure.savefig(file, format="png", dpi=dpi, metadata={"Software": None})
        return file.getvalue()

    def __repr__(self) -> str:
        return self.alt

    def _repr_html_(self) -> str:
        width = round(self.figure.get_figwidth() * PIXELS_PER_INCH)
        return image(self.png(), "png", self.alt, width).html
