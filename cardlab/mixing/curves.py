"""Plots of studies against the number of passes."""

import textwrap
from typing import Any

import numpy as np

from cardlab._validation import quoted
from cardlab.display.plots import COLOURS, GREY, MARKERS, Plot, new_figure, own_style
from cardlab.mixing.array_measures import guessed
from cardlab.mixing.exact import MOST_RIFFLES, fewest_fans, total_variation
from cardlab.mixing.simulation import Study

STYLES = [
    {"color": colour, "marker": marker, "ms": 5}
    for colour, marker in zip(COLOURS, MARKERS, strict=True)
]
PALE = "#f1f4f8"
NOTE = {"color": GREY, "size": 9.5}
BOLD = {"size": 14, "weight": "bold", "va": "center"}
ABOUT = {
    "riffle": "a model of how people shuffle",
    "coin-riffle": "exact halves, a coin for each card",
    "fan": "cannot be random before pass {fewest}",
}


@own_style
def headline(*studies: Study, threshold: float = 0.5) -> Plot:
    """Distance from random against passes, and when each deck looks random."""
    cards, passes = shared_size(studies)
    title = textwrap.fill(_answers(studies, threshold), 66)
    figure, axes = new_figure(title, size=(9, 5))
    figure.texts[0].set_fontsize(15)
    figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.1)
    floor = frame(axes, min(studies, key=lambda study: study.decks), threshold)
    axes.set_ylabel("distance from random (largest of four measures)")
    for study, style in zip(studies, STYLES, strict=False):
        distances = [row.distance for row in study.rows]
        axes.plot(range(1, passes + 1), distances, lw=2.2, **style)
        if study.model == "riffle":
            _exact_band(axes, study, str(style["color"]))
    _name_answers(axes, studies, threshold)
    told = [verdict(study, threshold) for study in studies]
    if any(study.model == "fan" for study in studies):
        told.append(f"but the fan cannot be random before pass {fewest_fans(cards)}")
    limits = f"Threshold {threshold}, noise floor {floor:.3f}"
    return Plot(figure, f"{'; '.join(told)}. {limits}.")


@own_style
def guesses(*studies: Study) -> Plot:
    """What a shuffle gives away to someone who names each card before it is turned."""
    cards, passes = shared_size(studies)
    luck = sum(1 / unseen for unseen in range(1, cards + 1))
    scores = [np.array([guessed(decks) for decks in each.samples]) for each in studies]
    first = f"One {studies[0].model} gives away {scores[0][0].mean():.0f} of {cards}"
    figure, axes = new_figure(f"{first} cards, where luck gives {luck:.1f}", (9, 4.2))
    labelled = min(passes, 5)
    heights = np.argsort([score[labelled - 1].mean() for score in scores]).argsort()
    told = []
    for index, (study, score) in enumerate(zip(studies, scores, strict=True)):
        means = score.mean(axis=1)
        errors = 2 * score.std(axis=1) / score.shape[1] ** 0.5
        axes.errorbar(range(1, passes + 1), means, errors, **STYLES[index])
        point = labelled, means[labelled - 1]
        place = 0.58, 0.35 + heights[index] / 9
        _label(axes, study.model, point, place, COLOURS[index])
        told.append(f"{study.model} " + ", ".join(f"{mean:.1f}" for mean in means))
    axes.axhline(luck, color=GREY, ls="--", lw=1)
    axes.text(1, luck * 1.04, f"a random deck: {luck:.2f}", **NOTE)
    axes.set_xlabel("passes (times shuffled)")
    axes.set(ylabel="right guesses (stretched at the low end)", yscale="log")
    bars = "bars for the luck in 95% of samples are mostly too small to see"
    axes.set_title(bars, loc="right", **NOTE)
    axes.yaxis.set(major_formatter="{x:g}", minor_formatter="{x:g}")
    axes.locator_params("x", integer=True, nbins=14)
    alt = f"Cards guessed right, by pass: {'; '.join(told)}. By luck, {luck:.2f}."
    return Plot(figure, alt)


def verdict(study: Study, threshold: float = 0.5) -> str:
    """One study's answer, as a sentence."""
    answer = study.looks_random(threshold)
    look = "look" if answer else "do not look"
    passes = answer or len(study.rows)
    shuffles = "shuffle" if passes == 1 else "shuffles"
    return f"{study.cards} cards {look} random after {passes} {study.model} {shuffles}"


def frame(axes: Any, study: Study, threshold: float) -> float:
    """Draw axes for distances, and return the noise floor that they show."""
    floor = study.rows[0].noise_floor
    axes.set(xlabel="passes (times shuffled)", ylabel="distance from random")
    axes.set(xlim=(0.6, len(study.rows) + 0.4), ylim=(0, 1.04))
    axes.locator_params("x", integer=True, nbins=12, min_n_ticks=1)
    axes.axhspan(0, threshold, color=PALE, lw=0)
    axes.axhline(threshold, color=GREY, ls="--", lw=1)
    axes.axhspan(0, floor, color="#b4bac4", lw=0)
    # In the margin, where no curve can cross them.
    margin = {"transform": axes.get_yaxis_transform(), "va": "center", **NOTE}
    height = max(threshold, floor + 0.16)
    axes.text(1.015, height, f"looks random\nbelow {threshold}", **margin)
    noise = f"noise floor\n{floor:.3f} with\n{study.decks:,} decks"
    axes.text(1.015, floor, noise, **margin)
    return floor


def shared_size(studies: tuple[Study, ...]) -> tuple[int, int]:
    """The cards and passes, which all the studies in one plot must share."""
    all_studies = all(isinstance(each, Study) for each in studies)
    if not all_studies or not 1 <= len(studies) <= len(STYLES):
        raise ValueError(
            f"give 1 to 6 studies, each as its own argument, not {quoted(studies)}"
        )
    sizes = {(study.cards, len(study.rows)) for study in studies}
    if len(sizes) > 1:
        raise ValueError(
            f"give studies with the same cards and passes, not {sorted(sizes)}"
        )
    return sizes.pop()


def _answers(studies: tuple[Study, ...], threshold: float) -> str:
    """Every study's answer in one sentence."""
    enough: list[str] = []
    too_few: list[str] = []
    for study in studies:
        answer = study.looks_random(threshold)
        group = enough if answer else too_few
        group.append(_counted(answer or len(study.rows), study.model))
    cards = studies[0].cards
    if not enough:
        return f"{cards} cards do not look random after {_either(too_few)}"
    but = f", but not after {_either(too_few)}" if too_few else ""
    return f"{cards} cards look random after {_either(enough)}{but}"


def _counted(passes: int, model: str) -> str:
    is_noun = model in ("riffle", "coin-riffle", "fan", "faro")
    noun = model.replace("-", " ") if is_noun else f"{model} shuffle"
    return f"{passes} {noun}" if passes == 1 else f"{passes} {noun}s"


def _either(choices: list[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def _exact_band(axes: Any, study: Study, colour: str) -> None:
    passes = range(1, min(len(study.rows), MOST_RIFFLES) + 1)
    exact = [total_variation(study.cards, riffles) for riffles in passes]
    key = "the riffle's exact distance\n(Bayer and Diaconis)"
    axes.plot(passes, exact, color=colour, lw=9, alpha=0.2, zorder=1, label=key)
    axes.legend(loc="lower left", frameon=False, fontsize=9.5, labelcolor=GREY)


def _name_answers(axes: Any, studies: tuple[Study, ...], threshold: float) -> None:
    """Put a numbered badge on each curve where it settles, and lead a label to it."""
    rows = [each.rows[(each.looks_random(threshold) or 0) - 1] for each in studies]
    by_height = sorted(range(len(rows)), key=lambda index: -rows[index].distance)
    for rank, index in enumerate(by_height):
        study = studies[index]
        colour = COLOURS[index]
        answer = study.looks_random(threshold)
        point = rows[index].passes, rows[index].distance
        x, y = 0.68, 0.9 - 0.14 * rank
        name = f"{study.model}: {answer or f'over {len(study.rows)}'}"
        _label(axes, name, point, (x, y), colour)
        about = ABOUT.get(study.model, "").format(fewest=fewest_fans(study.cards))
        axes.text(x, y - 0.04, about, va="top", size=9.5, transform=axes.transAxes)
        badge = {"boxstyle": "circle,pad=0.25", "fc": colour, "ec": "white", "lw": 1.5}
        axes.text(*point, answer or "?", c="white", ha="center", bbox=badge, **BOLD)


def _label(axes: Any, text: str, point: Any, place: Any, colour: str) -> None:
    """Name a curve, with a line that leads to a point on it."""
    line = {"arrowstyle": "-", "color": colour, "lw": 0.8, "relpos": (0, 0.5)}
    look = {"c": colour, "arrowprops": line, **BOLD}
    axes.annotate(text, point, place, textcoords=axes.transAxes, **look)
