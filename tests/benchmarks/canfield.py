"""How many deals the solver decides in a CPU-second each, and the table's speed.

    python -m tests.benchmarks.canfield           # the 401 reference deals
    python -m tests.benchmarks.canfield --fresh   # 400 deals that no tuning has seen

The solver's own budget is by the clock on the wall, so a busy machine lowers the score.
"""

import statistics
import sys
import time

from cardlab.canfield import Game, solve
from cardlab.canfield.session import source_of
from cardlab.canfield.widget import Table
from tests.canfield.positions import reference_deals, replay


def timed(action, *arguments):
    start = time.process_time()
    return action(*arguments), time.process_time() - start


def time_solver(deals):
    verdicts, times = [], []
    for game, expected in deals:
        verdict, seconds = timed(solve, game, 1)
        assert None in (expected, verdict.winnable) or verdict.winnable is expected, (
            game
        )
        assert replay(game, verdict.moves).won is bool(verdict.winnable), game
        verdicts.append(verdict)
        times.append(seconds)
    decided = sum(
        v.winnable is not None and t <= 1 for v, t in zip(verdicts, times, strict=True)
    )
    print(
        f"decided within a CPU-second: {decided} of {len(deals)}, "
        f"{decided / len(deals):.1%}"
    )
    print(f"positions a second: {sum(v.positions for v in verdicts) / sum(times):,.0f}")
    print(
        f"CPU-seconds a deal: median {statistics.median(times):.3f}, "
        f"longest {max(times):.2f}"
    )


def time_clicks():
    table, times = Table(1), []
    for move in solve(table.game).moves:
        target = [] if move.source == "stock" else [move.target]
        if move.target == "foundation":
            target = [table.game.pile(move.source)[0].suit.name.lower()]
        times += [timed(table._click, name)[1] for name in [source_of(move), *target]]
    assert table.game.won
    print(
        f"ms a click: median {1000 * statistics.median(times):.0f}, "
        f"most {1000 * max(times):.0f}"
    )


if __name__ == "__main__":
    if "--fresh" in sys.argv:
        time_solver(
            [(Game.deal(n, 10 if n % 2 else 13), None) for n in range(50_000, 50_400)]
        )
    else:
        time_solver(
            [
                (Game.from_layout(deal.layout), deal.winnable)
                for deal in reference_deals()
            ]
        )
    time_clicks()
