"""Millions of rounds for one seat, with a freshly shuffled shoe for each."""

import secrets
from dataclasses import dataclass

from joblib import Parallel, delayed
from tqdm.auto import tqdm

from cardlab._validation import whole_number
from cardlab.blackjack.arrays import Array, Shoes, make_chart, play_rounds
from cardlab.blackjack.rules import RULES, Rules
from cardlab.blackjack.strategies import Strategy, find_strategy

__all__ = ["simulate"]

BATCH = 16_384  # Each batch has its own stream of cards, so changing this changes every result.
MOST_ROUNDS, LONG_JOB = 10**10, 10_000_000


@dataclass(frozen=True)
class Result:
    """The house's average gain for each first bet, and how far chance may have moved it."""

    rounds: int
    edge: float
    standard_error: float

    def __repr__(self) -> str:
        error = f"standard error {self.standard_error:.2%}"
        return f"house edge {self.edge:.2%} ({error}) over {self.rounds:,} rounds"


def simulate(
    rounds: int,
    *,
    rules: Rules = RULES,
    strategy: str | Strategy = "basic",
    seed: int | None = None,
    jobs: int = 1,
) -> Result:
    """Measure a strategy on `jobs` cores (-1 for all). Their number does not affect the result."""
    rounds = whole_number("the number of rounds", rounds, 2, MOST_ROUNDS)
    seed = (
        secrets.randbits(63)
        if seed is None
        else whole_number("the seed", seed, 0, 2**64)
    )
    jobs = (
        jobs
        if jobs == -1
        else whole_number("jobs, unless -1 for all cores,", jobs, 1, 256)
    )
    whole_number("the number of decks to deal from", rules.decks, 1, 8)
    chart = make_chart(find_strategy(strategy, rules), rules)
    batches = Parallel(jobs, return_as="generator")(
        delayed(_batch)(
            min(BATCH, rounds - start), chart, rules, [seed, start // BATCH]
        )
        for start in range(0, rounds, BATCH)
    )
    total = squares = 0.0
    with tqdm(
        total=rounds, unit=" rounds", unit_scale=True, disable=rounds < LONG_JOB
    ) as bar:
        for played, gained, squared in batches:
            total, squares = total + gained, squares + squared
            bar.update(played)
    variance = max(squares - total**2 / rounds, 0) / (rounds - 1)
    return Result(rounds, -total / rounds, (variance / rounds) ** 0.5)


def _batch(
    rounds: int, chart: Array, rules: Rules, seed: list[int]
) -> tuple[int, float, float]:
    net = play_rounds(Shoes(rounds, rules.decks or 0, seed), chart, rules)
    return rounds, float(net.sum()), float((net * net).sum())
