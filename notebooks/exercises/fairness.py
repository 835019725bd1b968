"""Looks for bias in a student's shuffle, by counting things in many of its orders."""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from math import factorial
from random import Random
from typing import Any, NamedTuple

from cardlab.exercises import Trial

from .demands import RANDOM, require_repeatable

RUNS = {1: 50, 2: 2000, 3: 20_000, 4: 6000, 5: 2000, 8: 1000, 13: 1000, 52: 1000}
RUNS[601] = 60  # Some faults show only in a long list.
SECONDS = 3  # Of work, for each length. A slow answer gives a smaller sample.
SLOW = 0.03  # Seconds for one short list. A longer one might then fill the memory.


class Clue(NamedTuple):
    """A thing to count, and its mean and variance in one order of a fair shuffle."""

    words: str
    code: str
    mean: float
    variance: float


def shuffle_once(answer: Any, items: str, seed: int) -> list[Any]:
    """One order of the items, which must hold each of them once."""
    trial = Trial(answer, RANDOM, f"items = {items}", keep=["items"])
    given = trial.names["items"]

    def is_whole(order: object) -> bool:
        if not isinstance(order, list) or len(order) != len(given):
            return False
        return all(item in order for item in given)

    rule = "Return a new list that holds each item once."
    line = f"ANSWER(items, Random({seed}))"
    return list(trial.require(line, is_whole, "the items, in any order", rule))


def try_longer_lists(answer: Any) -> int:
    """Shuffle ever longer lists, and give the most items that are safe to sample."""
    for size in range(14):
        if size == 2:  # From here on, a case can be pasted only if it repeats.
            require_repeatable(answer, "list(range(6))")
        items = str(list("ABCDEFGHIJKLM"[:size]))
        is_slow = _is_slow(answer, items, seed=size)
        if is_slow and size >= 8:
            return size
    require_repeatable(answer, "list(range(20))")
    return max(RUNS)


def _is_slow(answer: Any, items: str, seed: int) -> bool:
    """Shuffle, and say if it takes long, as it does to list every order first."""
    for _ in range(2):  # One slow call may be the machine's doing.
        started = time.process_time()
        shuffle_once(answer, items, seed)
        if time.process_time() - started < SLOW:
            return False
    return True


def require_no_bias(answer: Any, most_items: int) -> int:
    """Fail if a count is further off than luck explains. Give the longest list."""
    longest = 0
    for size, runs in RUNS.items():
        if size > most_items or (size > 13 and _is_too_long(answer, size)):
            break
        orders = _sample(answer, size, runs)
        longest = size
        clue = telling_clue(orders)
        if clue:
            _report(answer, clue, orders)
    return longest


def _is_too_long(answer: Any, size: int) -> bool:
    """The task asks for fairness, not for speed or for long lists."""
    trial = Trial(answer, RANDOM, seconds=0.5)
    error = trial.error_from(f"ANSWER(list(range({size})), Random(0))")
    return isinstance(error, TimeoutError | RecursionError)


def telling_clue(orders: list[list[int]]) -> Clue | None:
    """The first count that is further off than luck explains, if there is one."""
    for clue in _clues(orders):
        seen = eval(clue.code, {"orders": orders})
        if abs(seen - clue.mean * len(orders)) > _margin(clue, len(orders)):
            return clue
    return None


def _margin(clue: Clue, runs: int) -> float:
    """By Bernstein's inequality, luck goes further less than once in 30 million."""
    return float(6 + 6 * (1 + clue.variance * runs) ** 0.5)


def _report(answer: Any, clue: Clue, orders: list[list[int]]) -> None:
    due = clue.mean * len(orders)
    margin = _margin(clue, len(orders))
    trial = Trial(answer, RANDOM, f"items = list(range({len(orders[0])}))", seconds=20)
    seeds = f"range({len(orders)})"
    trial.run(f"orders = [ANSWER(items, Random(seed)) for seed in {seeds}]")
    wanted = f"about {due:,.0f} (chance could explain a gap of up to {margin:,.0f})"
    rule = f"Every order must be equally likely. The last line counts {clue.words}."
    trial.fail(wanted, f"{trial.run(clue.code):,}", rule)


def _sample(answer: Any, size: int, runs: int) -> list[list[int]]:
    """An order for each seed. A slip is played again alone, to explain it."""
    items = list(range(size))
    orders = [shuffle_once(answer, f"list(range({size}))", 0)]
    deadline = time.process_time() + SECONDS

    def fill() -> None:
        while len(orders) < runs and time.process_time() < deadline:
            order = list(answer(list(items), Random(len(orders))))
            if sorted(order) != items:
                return
            orders.append(order)

    trial = Trial(answer, seconds=SECONDS + 0.5)
    trial.names["fill"] = fill
    trial.error_from("fill()")
    if len(orders) < runs:
        shuffle_once(answer, f"list(range({size}))", len(orders))
    return orders


def _clues(orders: list[list[int]]) -> Iterator[Clue]:
    n = len(orders[0])
    if n <= 5:
        seen = Counter(map(tuple, orders))
        p = 1 / factorial(n)
        fair = p * len(orders)
        worst = max(permutations(range(n)), key=lambda order: abs(seen[order] - fair))
        count = f"orders.count({list(worst)})"
        yield Clue("how often one order comes up", count, p, p * (1 - p))
        return
    total = "sum({} for o in orders)".format
    pairs = "sum({} for a, b in zip(o, o[1:]))".format
    landings = Counter(landing for order in orders for landing in enumerate(order))
    [((place, item), _)] = landings.most_common(1)
    yield Clue("one item in one place", total(f"o[{place}] == {item}"), 1 / n, 1 / n)
    yield Clue("unmoved items", total(f"sum(o[i] == i for i in range({n}))"), 1, 1)
    sweeps = total(f"1 + sum(o.index(i + 1) < o.index(i) for i in range({n - 1}))")
    yield Clue("rising sequences", sweeps, (n + 1) / 2, (n + 1) / 12)
    rises = total(pairs("a < b"))
    yield Clue("neighbours that rise", rises, (n - 1) / 2, (n + 1) / 12)
    together = total(pairs("abs(a - b) == 1"))
    yield Clue("neighbours still together", together, 2 - 2 / n, 2)
    half = n // 2
    stayed = total(f"sum(item < {half} for item in o[:{half}])")
    yield Clue("items that stay in the top half", stayed, half**2 / n, n / 14)
    if n > 12:
        repeats = "len(orders) - len(set(map(tuple, orders)))"
        yield Clue("repeated orders", repeats, 0, 0)
