"""How many deals can be won? Plays and solves a run of them, and plots the answer."""

from collections import Counter
from collections.abc import Mapping
from importlib.resources import files

from tqdm.auto import tqdm

from cardlab._statistics import interval
from cardlab._validation import whole_number
from cardlab.canfield import Game, play_out, solve
from cardlab.display.plots import COLOURS, GREY, Plot, new_figure

__all__ = ["plot_surveys", "saved_surveys", "survey"]

LOW, HIGH = 67.6, 71.2  # Blake and Gent's results for the rules on either side of ours.


def survey(deals: int, reserve: int = 10, *, positions: int = 200_000) -> str:
    """A letter for each deal from 1 up: Greedy wins, Winnable only by better play, Lost, or ?."""
    whole_number("the number of deals", deals, 1, 100_000)
    letters = ""
    for number in (tqdm if deals > 100 else iter)(range(1, deals + 1)):
        game = Game.deal(number, reserve)
        if play_out(game).won:
            letters += "G"
        else:
            letters += {True: "W", False: "L", None: "?"}[
                solve(game, positions=positions).winnable
            ]
    return letters


def saved_surveys() -> dict[int, str]:
    """`survey(1000, reserve)` for each size of reserve."""
    lines = (
        files("cardlab.canfield")
        .joinpath("surveys.txt")
        .read_text(encoding="utf-8")
        .split()
    )
    return dict(zip((10, 13), lines, strict=True))


def plot_surveys(surveys: Mapping[int, str]) -> Plot:
    """Bars for the greedy player and the solver, from a survey for each size of reserve."""
    given = surveys.values() if isinstance(surveys, Mapping) else ()
    if not given or not all(found and set(found) <= set("GWL?") for found in given):
        raise ValueError(
            "give a survey for each size of reserve, as in {10: survey(50, 10)}"
        )
    figure, axes = new_figure(
        "Most deals can be won, but greedy play wins few of them", (8, 3.8)
    )
    findings = []
    for reserve, letters in surveys.items():
        count, deals = Counter(letters), len(letters)
        bars = [
            ("greedy", count["G"], 0),
            ("solver", count["G"] + count["W"], count["?"]),
        ]
        for colour, (player, wins, unknown) in zip(
            [COLOURS[1], COLOURS[0]], bars, strict=True
        ):
            row = f"{player}, reserve {reserve}"
            share, doubt = 100 * wins / deals, 100 * unknown / deals
            text = f"{share:.1f}% won" + (
                f", {doubt:.1f}% undecided" if unknown else ""
            )
            ends = (
                100 * interval(wins, deals)[0],
                100 * interval(wins + unknown, deals)[1],
            )
            axes.barh(row, share, 0.6, color=colour)
            axes.barh(
                row, doubt, 0.6, left=share, fill=False, hatch="////", edgecolor=colour
            )
            axes.plot(ends, [row, row], "|-", color="black", markersize=10)
            x, ink = (ends[1] + 2, "black") if share < 45 else (2, "white")
            axes.text(x, row, text, va="center", color=ink, fontweight="bold")
            findings.append(f"{row}: {text} of {deals:,} deals")
        if reserve == 13:
            axes.barh("published, reserve 13", HIGH - LOW, 0.6, left=LOW, color=GREY)
            axes.text(
                HIGH + 2, "published, reserve 13", f"{LOW}% to {HIGH}%", va="center"
            )
    axes.set_xlabel(
        "deals won (%). Hatched: undecided. Black lines add sampling error (95%)"
    )
    axes.set_xlim(0, 100)
    axes.invert_yaxis()
    return Plot(figure, "\n".join(findings))
