"""One look for every plot in the course, whatever style matplotlib has been set to.

matplotlib is imported only to draw, so a lesson's other cells start at once without it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from io import BytesIO
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from cardlab.display.views import image

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["Plot", "new_figure"]

P = ParamSpec("P")
T = TypeVar("T")

# Okabe and Ito's colours, which colour-blind readers can tell apart, and a marker each.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
MARKERS = ["o", "s", "^", "D", "v", "P"]
GREY = "#555b66"
PIXELS_PER_INCH = 105


def own_style(function: Callable[P, T]) -> Callable[P, T]:
    """Run the function with matplotlib's default settings, and then put them back."""

    @wraps(function)
    def styled(*given: P.args, **named: P.kwargs) -> T:
        from matplotlib import style

        with style.context("default"):
            return function(*given, **named)

    return styled


@own_style
def new_figure(
    title: str, size: tuple[float, float] = (8, 4.2), **grid: Any
) -> tuple[Figure, Any]:
    """A figure whose title states the finding, and its axes: `grid` is `subplots`'s."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=size, layout="constrained", facecolor="white")
    figure.suptitle(title, x=0.012, ha="left", fontsize=13, fontweight="bold")
    axes = figure.subplots(**grid)
    for each in figure.axes:
        each.spines[["top", "right"]].set_visible(False)
        each.spines[["left", "bottom"]].set_color(GREY)
        each.tick_params(color=GREY, labelcolor="black")
    return figure, axes


@dataclass(frozen=True)
class Plot:
    """A figure, and words that give its finding to a reader who cannot see it."""

    figure: Figure
    alt: str

    def __post_init__(self) -> None:
        from matplotlib import rcParams
        from matplotlib.text import Text

        # Text that a notebook's cell added has taken the colour of the user's style.
        users_ink = rcParams["text.color"]
        if users_ink != "black" and self.figure.get_facecolor() == (1, 1, 1, 1):
            for text in self.figure.findobj(Text):
                if text.get_color() == users_ink:
                    text.set_color("black")

    @own_style
    def png(self, dpi: int = 140) -> bytes:
        """The picture, as the bytes of a PNG file."""
        file = BytesIO()
        self.figure.savefig(file, format="png", dpi=dpi, metadata={"Software": None})
        return file.getvalue()

    def __repr__(self) -> str:
        return self.alt

    def _repr_html_(self) -> str:
        width = round(self.figure.get_figwidth() * PIXELS_PER_INCH)
        return image(self.png(), "png", self.alt, width).html
