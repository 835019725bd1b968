"""The Blackjack lesson's design task: players who bet over many rounds."""

import random
from itertools import product

from cardlab.exercises import Trial, exercise

from . import b_after, b_before

RESULTS = ["win", "lose", "push"]
OLD_SYSTEMS = ["flat", "martingale", "ladder"]
PLENTY = 1000  # Enough for every bet in five rounds.
RULES = {
    "flat": 'A "flat" player always plans to bet 10. A win adds the bet to the money, '
    "a loss subtracts it, and a push changes nothing.",
    "martingale": 'A "martingale" player plans 10 at first and after a win, and '
    "doubles the plan after a loss. A push changes nothing.",
    "ladder": 'A "ladder" player plans 10 at first, 10 more after a loss, and 10 less '
    "after a win, but never less than 10. A push changes nothing.",
    "cancel": 'A "cancel" player starts with the list [10, 20, 30], and plans its '
    "first number plus its last, or its only number. A win removes them, and an "
    "empty list starts again. A loss adds the plan to the end. A push changes nothing.",
}
RESULT_RULE = (
    "Return a dictionary from each player's name to a list, which holds that player's "
    "money after each round."
)
SHORT_RULE = (
    "A player who has less money than the planned bet bets all of it. The next plan "
    "is calculated from the planned bet, and not from the smaller bet."
)
TABLE_RULE = (
    "A round has one result for each player, in order. A player's bets depend only on "
    "that player's own results and money."
)


@exercise(
    "blackjack.design",
    solution=b_before.play_evening,
    hint="Start with one flat player and one round. Then ask what each player must "
    "remember from one round to the next, and which object should remember it. Make "
    "new objects in every call, so that no two players share one.",
)
def check_design(answer):
    evenings = _try_systems(answer, OLD_SYSTEMS)
    return f"{evenings} evenings, with 1 to 7 players and up to 30 rounds"


@exercise(
    "blackjack.change",
    solution=b_after.play_evening,
    hint="Work through the requirement's example on paper. Then list the places in "
    "your code that must change, before you edit any of them.",
)
def check_change(answer):
    evenings = _try_systems(answer, [*OLD_SYSTEMS, "cancel"])
    return f"{evenings} evenings, under the old requirements and the new one"


def _try_systems(answer, systems):
    """Try the evenings in turn, and say how many there were."""
    evenings = list(_evenings(systems))
    for players, rounds, rule in evenings:
        setup = [f"players = {players}", f"rounds = {rounds}"]
        trial = Trial(answer, *setup, keep=["players", "rounds"])
        expected = b_after.play_evening(players, rounds)
        trial.expect("ANSWER(players, rounds)", expected, rule)
    return len(evenings)


def _evenings(systems):
    """Players, rounds and the rule in question. Each kind begins with its shortest."""
    yield [("Ann", "flat", PLENTY)], [["push"]], f"{RESULT_RULE} A push moves no money."
    for system in systems:
        for rounds in _runs(RESULTS, [1, 2, 3]) + _runs(RESULTS[:2], [4, 5]):
            yield [("Ann", system, PLENTY)], rounds, RULES[system]
    yield [("Ann", "flat", PLENTY)], [], RESULT_RULE
    for length, system, money in product([1, 2, 4], systems, [5, 0, 55]):
        for rounds in _runs(RESULTS[:2], [length]):
            yield [("Ann", system, money)], rounds, SHORT_RULE
    for system in systems:
        players = [("Ann", system, PLENTY), ("Bo", system, PLENTY)]
        for rounds in _runs(RESULTS[:2], [1, 2], players=2):
            yield players, rounds, TABLE_RULE

    rng = random.Random(3)
    for system, length in product(systems, [8, 12, 30]):
        for tilt in ["win", "lose"]:
            rounds = [[_any_of([*RESULTS, tilt, tilt], rng)] for _ in range(length)]
            yield [("Ann", system, 10**12)], rounds, RULES[system]
    for count in [3, 7]:
        names = ["Zoe", "Ann", "Max", "Bo", "Di", "Cy", "Ed"][:count]
        players = [(name, _any_of(systems, rng), 35 * len(name)) for name in names]
        rounds = [[_any_of(RESULTS, rng) for _ in names] for _ in range(count + 2)]
        yield players, rounds, f"{TABLE_RULE} {SHORT_RULE}"


def _runs(results, lengths, players=1):
    """Every list of rounds that has one of these lengths."""
    one_round = list(product(results, repeat=players))
    runs = [run for length in lengths for run in product(one_round, repeat=length)]
    return [[list(each) for each in run] for run in runs]


def _any_of(items, rng):
    return items[int(rng.random() * len(items))]
