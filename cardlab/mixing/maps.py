"""Pictures of where the cards are: in single decks, and over a whole study."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cardlab._validation import checked, quoted, whole_number
from cardlab.display.plots import COLOURS, Plot, new_figure, own_style
from cardlab.mixing.arrays import Array
from cardlab.mixing.curves import shared_size
from cardlab.mixing.measures import Order, places, require_orders
from cardlab.mixing.onlooker import Onlooker
from cardlab.mixing.simulation import Study

PLACE = "place (0 is the top)"
RARE = 0.1  # Of a fair chance.
MOST_DECKS = 12


@own_style
def strips(*studies: Study) -> Plot:
    """One deck from each study as a strip of colour, pass after pass."""
    cards, passes = shared_size(studies)
    title = "A mixed deck shows no trace of its rainbow"
    figure, grid = _panels(title, len(studies), height=2.3)
    tops = []
    for axes, study in zip(grid, studies, strict=True):
        strip(axes, study)
        tops.append(f"{study.model} {study.samples[-1, :5, 0].tolist()}")
    alt = f"{cards} cards as colours. The top cards after pass {passes}: "
    return Plot(figure, f"{alt}{'; '.join(tops)}.")


@own_style
def heat_maps(*studies: Study, after: int = 1) -> Plot:
    """How often each card lands in each place, as a multiple of what is fair."""
    cards, _ = shared_size(studies)
    maps = [_times_fair(study, after) for study in studies]
    worst = f"some landings are {np.max(maps):.1f} times as common as is fair"
    figure, grid = _panels(f"After pass {after}, {worst}", len(studies), height=2.7)
    colours = {"cmap": "RdBu_r", "norm": "log", "vmin": 1 / 4, "vmax": 4}
    ring = {"ms": 13, "mfc": "none", "mec": COLOURS[4], "mew": 2.5, "clip_on": False}
    for axes, study, odds in zip(grid, studies, maps, strict=True):
        picture = axes.imshow(odds.clip(1 / 4), **colours)
        if odds.max() > 8:  # The colours stop at 4, and would hide it.
            start, end = divmod(odds.argmax(), cards)
            axes.plot(end, start, "o", **ring)
        axes.set(xlabel="ends at (0 is the top)", ylabel="starts at")
        axes.set_title(f"{study.model}: up to {odds.max():.1f}×", size=11)
    key = figure.colorbar(picture, ax=grid, aspect=25, shrink=0.85)
    key.set_ticks([1 / 4, 1, 4], labels=["¼× or less", "fair", "4× or more"])
    key.minorticks_off()
    peaks = "; ".join(axes.get_title().replace("×", " times fair") for axes in grid)
    return Plot(figure, f"Where each card lands after pass {after}. {peaks}.")


@own_style
@checked
def footprints(study: Study, decks: Mapping[str, Order], after: int = 1) -> Plot:
    """Each deck's cards, on a map of the landings that the study never saw."""
    cards = study.cards
    _require_named(decks, cards)
    unseen = _times_fair(study, after) == 0
    most = (~unseen).sum(axis=1).max()
    title = f"After pass {after} of the {study.model}, "
    title += f"no card was seen in more than {most} of the {cards} places"
    figure, grid = _panels(title, len(decks), height=3.9)
    starts = np.arange(cards)
    for axes, (name, order) in zip(grid, decks.items(), strict=True):
        ends = np.array(places(order))
        astray = unseen[starts, ends]
        axes.imshow(unseen, cmap="Greys", vmin=0, vmax=3.6, aspect="auto")
        axes.plot(ends[~astray], starts[~astray], "o", c=COLOURS[0], ms=4.5)
        axes.plot(ends[astray], starts[astray], "X", c=COLOURS[1], ms=8, mec="white")
        axes.set(xlabel="ends at (grey: never seen there)", ylabel="starts at")
        axes.set_title(f"{name}: {astray.sum()} cards on grey", size=11)
    found = "; ".join(axes.get_title() for axes in grid)
    return Plot(figure, f"{title}. The rest are grey. {found}.")


@own_style
def line_up(decks: Mapping[str, Order], onlooker: Onlooker | None = None) -> Plot:
    """Decks as strips of colour. An onlooker adds scores, and marks surprises."""
    cards = _require_named(decks)
    title = "Which of these decks are not random?"
    if onlooker:
        title = "A cross marks a card that the onlooker's shuffle would not put there"
    figure, axes = new_figure(title, size=(9, 1 + 0.34 * len(decks)))
    _colour_rows(axes, np.array(list(decks.values())))
    labels = []
    for row, (name, order) in enumerate(decks.items()):
        if onlooker is None:
            labels.append(str(name))
            continue
        labels.append(f"{name} scores {onlooker.score(order):+.0f}")
        for place, card in enumerate(order):
            if cards * onlooker.chance(card, place) < RARE:
                axes.plot(place, row, "X", c="black", mec="white", ms=10)
    axes.set_yticks(range(len(decks)), labels, size=12, parse_math=False)
    axes.set_xlabel(PLACE)
    return Plot(figure, f"Decks as colours: {', '.join(labels)}.")


def strip(axes: Any, study: Study) -> None:
    """Draw a study's first deck, with a row for each pass."""
    _colour_rows(axes, np.vstack([range(study.cards), study.samples[:, :, 0]]))
    axes.set(xlabel=PLACE, ylabel="passes", title=study.model)
    axes.locator_params(integer=True, nbins=7)


def _colour_rows(axes: Any, decks: Array) -> None:
    axes.imshow(decks, cmap="turbo", aspect="auto", interpolation="nearest")
    if len(decks) < 32:
        for row in range(len(decks)):
            axes.axhline(row - 0.5, color="white", lw=1.5)


def _times_fair(study: Study, after: int) -> Array:
    """A row for each card, and a column for each place."""
    after = whole_number("the pass to look after", after, 1, len(study.rows))
    odds: Array = study.landings[after - 1].T * (study.cards / study.decks)
    return odds


def _require_named(decks: Mapping[str, Order], cards: int | None = None) -> int:
    if not isinstance(decks, Mapping) or len(decks) > MOST_DECKS:
        raise ValueError(
            f"give up to {MOST_DECKS} decks by name, as in {{'A': [1, 0, 2]}}, "
            f"not {quoted(decks)}"
        )
    return require_orders(list(decks.values()), cards)


def _panels(title: str, count: int, height: float) -> tuple[Any, list[Any]]:
    rows = 1 if count < 4 else 2
    columns = (count + rows - 1) // rows
    figure, _ = new_figure(title, (9, height * rows + 0.4), nrows=rows, ncols=columns)
    for spare in figure.axes[count:]:
        spare.remove()
    return figure, figure.axes
