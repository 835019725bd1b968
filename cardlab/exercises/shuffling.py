"""Checks for the Shuffling lesson. Each tries its smallest cases first."""

from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from io import StringIO
from itertools import permutations, product
from math import factorial
from random import Random
from typing import Any

from cardlab._budget import within_budget
from cardlab.cards.shuffles import fan, faro, uniform
from cardlab.exercises.catalogue import exercise
from cardlab.exercises.solutions import shuffling as worked
from cardlab.exercises.trial import Fault, Trial, shown

RUNS = {
    1: 50,
    2: 2000,
    3: 20_000,
    4: 6000,
    5: 2000,
    8: 1000,
    13: 1000,
    52: 1000,
    601: 60,
}
IMPORT, WHOLE = (
    "from random import Random",
    "Return a new list that holds each item once.",
)


@exercise(
    "shuffling.faro", solution="my_faro", hint="Slice out the halves, then `zip` them."
)
def out_faro(answer: Any) -> str:
    for deck in (list(range(10, 10 + size)) for size in range(2, 53, 2)):
        rule = "The halves take turns, and the top half goes first."
        Trial(answer, f"deck = {deck}").expect("ANSWER(deck)", faro(deck), rule)
    return "every even deck from 2 to 52 cards"


@exercise(
    "shuffling.sweeps",
    solution="sweeps",
    hint="`order.index(card)` finds a card's place.",
)
def sweeps(answer: Any) -> str:
    rule = (
        "A new sweep starts whenever the next card lies above the one just picked out."
    )
    small = [list(order) for size in range(1, 6) for order in permutations(range(size))]
    for order in small + [uniform(range(52), seed) for seed in range(10)]:
        Trial(answer, f"order = {order}").expect(
            "ANSWER(order)", worked.sweeps(order), rule
        )
    return "every order of 1 to 5 cards, and 10 orders of 52"


@exercise(
    "shuffling.settles", solution="settles", hint="Find the last pass that is too high."
)
def settles(answer: Any) -> str:
    rule = "Give the pass, counting from 1, from which every distance is below the threshold."
    for size, limit in product(range(1, 6), [0.5, 0.9]):
        for run in map(list, product([0.1, 0.9, 0.5], repeat=size)):
            Trial(answer).expect(
                f"ANSWER({run}, {limit})", worked.settles(run, limit), rule
            )
    return "726 runs of 1 to 5 passes"


@exercise(
    "shuffling.onlooker",
    solution="within_reach",
    hint="Card `c` starts with the set of places `{c}`. For each fan, make a new set "
    "with two places for each old one.",
)
def onlooker(answer: Any) -> str:
    rule = "True exactly when every card lies in a place that so many fans could reach."
    orders = [list(order) for size in (2, 4) for order in permutations(range(size))]
    cases = list(product(orders, range(3)))
    for size, fans in product([6, 10, 52], range(1, 6)):
        order = list(range(size))
        for seed in range(fans):
            order = fan(order, seed)
        cases += [(order, fans), (order, fans - 1), (uniform(order, fans), fans)]
    for order, fans in cases:
        trial = Trial(answer, f"order = {order}")
        trial.expect(f"ANSWER(order, {fans})", worked.within_reach(order, fans), rule)
    return f"{len(cases)} decks of 2 to 52 cards, after 0 to 5 fans"


@exercise(
    "shuffling.fair_shuffle",
    solution="fair_shuffle",
    hint="Copy the list. Then, again and again, move any one of the items that are left to the "
    "result. `rng.randrange(n)` is one of 0 to n - 1, each as likely as the rest.",
)
def fair_shuffle(answer: Any) -> str:
    for size in range(14):
        _shuffle_once(answer, f"{list('ABCDEFGHIJKLM'[:size])}", seed=size)
    trial = Trial(answer, IMPORT, "items = list(range(13))", lines=3_000_000)
    rule = "All the chance comes from `rng`, so that a seed fixes the result."
    trial.expect("ANSWER(items, Random(1)) == ANSWER(items, Random(1))", True, rule)
    for size, runs in RUNS.items():
        orders = _sample(answer, size, runs)
        made = f"orders = [{trial.name}(items, Random(seed)) for seed in range({len(orders)})]"
        for what, count, mean, variance in _evidence(orders):
            due, seen = mean * len(orders), eval(count, {"orders": orders})
            # Bernstein's inequality: luck takes a count further less than once in 30 million.
            margin = 6 + 6 * (1 + variance * len(orders)) ** 0.5
            if abs(seen - due) > margin:
                case = [IMPORT, f"items = list(range({size}))", made, count]
                wanted = (
                    f"about {due:,.0f}, and luck could explain a gap of {margin:,.0f}"
                )
                raise Fault(
                    case,
                    wanted,
                    f"{seen:,}",
                    f"No order is favoured. This counts {what}.",
                )
    return "lists of 0 to 601 items, and found no bias in thousands of shuffles"


def _shuffle_once(answer: Any, items: str, seed: int) -> list[Any]:
    trial = Trial(answer, IMPORT, f"items = {items}", lines=3_000_000)
    order = trial.value(
        f"ANSWER(items, Random({seed}))", "the items, in any order", WHOLE
    )
    given = eval(items)
    right_size = isinstance(order, list) and len(order) == len(given)
    if not right_size or any(item not in order for item in given):
        trial.fail("the items, in any order", shown(order), WHOLE)
    return list(order)


def _sample(answer: Any, size: int, runs: int) -> list[list[int]]:
    """An order for each seed. A slow answer gives fewer, and a slip is replayed to explain it."""
    orders, items = (
        [_shuffle_once(answer, f"list(range({size}))", 0)],
        list(range(size)),
    )

    def fill() -> None:
        for seed in range(1, runs):
            order = list(answer(items[:], Random(seed)))
            if sorted(order) != items:
                return
            orders.append(order)

    with suppress(Exception, SystemExit), redirect_stdout(StringIO()):
        within_budget(fill, lines=12 * runs * (size + 2))
    if len(orders) < runs:
        _shuffle_once(answer, f"list(range({size}))", len(orders))
    return orders


def _evidence(orders: list[list[int]]) -> Iterator[tuple[str, str, float, float]]:
    """Things to count: in words, as code, and a fair shuffle's mean and variance for one order."""
    n, total = len(orders[0]), "sum({} for o in orders)".format
    if n <= 5:
        seen, p = Counter(map(tuple, orders)), 1 / factorial(n)
        worst = max(
            permutations(range(n)), key=lambda order: abs(seen[order] - p * len(orders))
        )
        yield (
            "how often one order comes up",
            f"orders.count({list(worst)})",
            p,
            p * (1 - p),
        )
        return
    [((place, item), _)] = Counter(
        cell for o in orders for cell in enumerate(o)
    ).most_common(1)
    yield "one item in one place", total(f"o[{place}] == {item}"), 1 / n, 1 / n
    yield "unmoved items", total(f"sum(o[i] == i for i in range({n}))"), 1, 1
    rising = f"1 + sum(o.index(i + 1) < o.index(i) for i in range({n - 1}))"
    yield "rising sequences", total(rising), (n + 1) / 2, (n + 1) / 12
    pairs = "sum({} for a, b in zip(o, o[1:]))".format
    yield "neighbours that rise", total(pairs("a < b")), (n - 1) / 2, (n + 1) / 12
    yield "neighbours still together", total(pairs("abs(a - b) == 1")), 2 - 2 / n, 2
    stayed = f"sum(item < {n // 2} for item in o[:{n // 2}])"
    yield "items that stay in the top half", total(stayed), (n // 2) ** 2 / n, n / 14
    if n > 12:
        yield "repeated orders", "len(orders) - len(set(map(tuple, orders)))", 0, 0
