"""Many wars, and how far their results can be trusted."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle, permutations

from tqdm.auto import tqdm

from cardlab._statistics import interval
from cardlab._validation import whole_number
from cardlab.cards.randomness import Seed, generator
from cardlab.cards.shuffles import uniform
from cardlab.display.plots import COLOURS, GREY, Plot, new_figure
from cardlab.squadron.administrator import entrants, play_war
from cardlab.squadron.decisions import Strategy
from cardlab.squadron.turn import Player

__all__ = ["Standing", "plot_standings", "tournament"]


@dataclass(frozen=True)
class Standing:
    name: str
    wins: float
    wars: int
    fouls: tuple[str, ...] = ()

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the chance of winning a war."""
        return interval(self.wins, self.wars)


def tournament(
    players: int | Iterable[Player | Strategy], rounds: int = 40, seed: Seed = None
) -> list[Standing]:
    """Standings after `rounds` wars for each player, best first. Ties share the win."""
    seats, rng = entrants(players), generator(seed)
    whole_number("the number of players", len(seats), 2, 6)
    wars = len(seats) * whole_number("the number of rounds", rounds, 1, 10_000)
    # Whom you follow matters, so the seats rotate through every order, not just round the table.
    seatings = cycle(uniform(list(permutations(seats)), rng))
    results = []
    for _ in tqdm(range(wars), unit="war") if wars > 600 else range(wars):
        war = play_war(next(seatings), rng)
        results.append((war.winners, war.expelled))
    standings = []
    for name in (player.name for player in seats):
        wins = sum(1 / len(winners) for winners, _ in results if name in winners)
        fouls = tuple(expelled[name] for _, expelled in results if name in expelled)
        standings.append(Standing(name, wins, wars, fouls))
    return sorted(standings, key=lambda standing: -standing.wins)


def plot_standings(standings: list[Standing]) -> Plot:
    first, second, *_ = standings
    verdict = (
        "wins most often"
        if first.interval[0] > second.interval[1]
        else "has no clear lead"
    )
    title = f"{first.name} {verdict} in {first.wars:,} wars"
    figure, axes = new_figure(
        title.replace("$", r"\$"), (8, 1.4 + 0.55 * len(standings))
    )
    axes.axvline(100 / len(standings), color=GREY, linestyle=":", label="equal players")
    lines = [f"{title}."]
    for row, each in enumerate(standings):
        share, low, high = (
            100 * part for part in (each.wins / each.wars, *each.interval)
        )
        label = f"{share:.0f}% ({low:.0f} to {high:.0f})"
        label += f", expelled from {len(each.fouls)}" if each.fouls else ""
        axes.plot([low, share, high], [-row] * 3, "o-", markevery=[1], color=COLOURS[0])
        axes.text(high + 1.5, -row, label, va="center", backgroundcolor="white")
        lines.append(f"{each.name}: {label}")
    names = [
        each.name.replace("$", r"\$") for each in standings
    ]  # A dollar would start a formula.
    axes.set(
        yticks=range(0, -len(names), -1),
        yticklabels=names,
        ylim=(0.5 - len(names), 0.5),
    )
    axes.set(xlim=(0, 100), xlabel="wars won (%), with 95% confidence intervals")
    axes.legend(loc="lower right", frameon=False)
    return Plot(figure, "\n".join(lines))
