"""Millions of rounds for one seat, with a freshly shuffled shoe for each."""

import random
import secrets
from dataclasses import dataclass
from typing import Any

from joblib import Parallel, delayed
from tqdm.auto import tqdm

from cardlab._validation import checked, whole_number
from cardlab.blackjack.arrays import Array, Shoes, make_chart, play_rounds
from cardlab.blackjack.rules import RULES, Rules
from cardlab.blackjack.strategies import Strategy, find_strategy

__all__ = ["simulate"]

BATCH = 16_384  # Each has its own stream of cards, so a change alters every result.
MOST_ROUNDS = 10**10
LONG_JOB = 10_000_000
ASKINGS = 20  # How often a user's strategy is asked each question.


@dataclass(frozen=True)
class Result:
    """The house's average gain on each first bet, and how far luck may move it."""

    rounds: int
    edge: float
    standard_error: float

    def __repr__(self) -> str:
        error = f"standard error {self.standard_error:.2%}"
        return f"house edge {self.edge:.2%} ({error}) over {self.rounds:,} rounds"


@checked
def simulate(
    rounds: int,
    *,
    rules: Rules = RULES,
    strategy: str | Strategy = "basic",
    seed: int | None = None,
    jobs: int = 1,
) -> Result:
    """Measure a strategy on `jobs` cores (-1 for all), which never affect the result.

    >>> simulate(100_000, seed=1)
    house edge 0.44% (standard error 0.36%) over 100,000 rounds
    """
    rounds = whole_number("the number of rounds", rounds, 2, MOST_ROUNDS)
    if seed is None:
        seed = secrets.randbits(63)
    seed = whole_number("the seed", seed, 0, 2**64)
    if jobs != -1:
        whole_number("jobs, unless -1 for all cores,", jobs, 1, 256)
    whole_number("the number of decks to deal from", rules.decks, 1, 8)
    if callable(strategy):
        strategy = _held_steady(strategy)
    chart = make_chart(find_strategy(strategy, rules), rules)
    sizes = (min(BATCH, rounds - start) for start in range(0, rounds, BATCH))
    batches = Parallel(jobs, return_as="generator")(
        delayed(_batch)(size, chart, rules, [seed, number])
        for number, size in enumerate(sizes)
    )
    total = 0.0
    squares = 0.0
    is_quick = rounds < LONG_JOB
    with tqdm(total=rounds, unit=" rounds", unit_scale=True, disable=is_quick) as bar:
        for played, gained, squared in batches:
            total += gained
            squares += squared
            bar.update(played)
    variance = max(squares - total**2 / rounds, 0) / (rounds - 1)
    return Result(rounds, -total / rounds, (variance / rounds) ** 0.5)


def _held_steady(strategy: Strategy) -> Strategy:
    """A chart has room for one answer to each question, so refuse a second answer."""

    def steady(*question: Any) -> str:
        randomness = random.getstate()
        answers = [strategy(*question) for _ in range(ASKINGS)]
        if answers.count(answers[0]) < ASKINGS or random.getstate() != randomness:
            raise ValueError(
                f"the strategy's move for {question} depends on chance or on memory, "
                "and `simulate` needs one move for each situation: play it at a Table"
            )
        return answers[0]

    return steady


def _batch(
    rounds: int, chart: Array, rules: Rules, seed: list[int]
) -> tuple[int, float, float]:
    net = play_rounds(Shoes(rounds, rules.decks or 0, seed), chart, rules)
    return rounds, float(net.sum()), float((net * net).sum())
