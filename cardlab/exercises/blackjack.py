"""Checks for the Blackjack lesson. Each tries its smallest cases first."""

from functools import cache
from itertools import product
from numbers import Real
from typing import Any

from cardlab.blackjack import Rules, dealer_outcomes, hand_total
from cardlab.exercises.catalogue import exercise
from cardlab.exercises.trial import Trial, shown

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


@exercise(
    "blackjack.turn_over",
    solution="turn_over",
    hint="Compare `count` with `len(stock)` before you move anything.",
)
def turn_over(answer: Any) -> str:
    for size, count in sorted(
        product(range(4), range(5)), key=lambda pair: (0 in pair, sum(pair))
    ):
        trial = Trial(answer, "from cardlab.cards import PileOfCards, TableCard")
        trial.run("stock, hand = PileOfCards(), PileOfCards()")
        for rank in RANKS[:size]:
            trial.run(f"stock.add_card_to_pile(TableCard('{rank}S'))")
        cards = tuple(trial.peek("stock"))
        trial.expect(
            f"ANSWER(stock, hand, {count})", count <= size, "Say if there were enough."
        )
        moved, rule = (
            count if count <= size else 0,
            "All of the cards move, one by one, or none.",
        )
        stock, hand = trial.peek("stock"), trial.peek("hand")
        if (len(stock), len(hand)) != (size - moved, moved):
            trial.expect("len(stock), len(hand)", (size - moved, moved), rule)
        if [card.status.name for card in hand] != ["UP"] * moved or any(
            c.seen for c in stock
        ):
            trial.run("list(stock), list(hand)")
            facings = shown((list(stock), list(hand)))
            trial.fail(
                f"{moved} face up", facings, "Moved cards, and only they, are face up."
            )
        if (*reversed(list(hand)), *stock) != cards:
            trial.run("list(hand)")
            due = f"the very cards {list(reversed(cards[:moved]))}"
            trial.fail(due, shown(list(hand)), f"{rule} None is copied.")
    return "piles of 0 to 3 cards, moving 0 to 4"


@exercise("blackjack.card_value", solution="card_value", hint='`int("7")` is 7.')
def card_value(answer: Any) -> str:
    for rank in RANKS:
        rule = "A number is worth itself, J, Q and K are worth 10, and an ace 11."
        Trial(answer).expect(f"ANSWER({rank!r})", hand_total([rank]).points, rule)
    return "all 13 ranks"


@exercise(
    "blackjack.hand_total", solution="my_total", hint="Can two aces both be worth 11?"
)
def total(answer: Any) -> str:
    hands = [list(hand) for size in range(4) for hand in product(RANKS, repeat=size)]
    hands += [list(hand) for size in (4, 5) for hand in product("A27K", repeat=size)]
    hands += [["A"] * size for size in range(6, 23)]
    for hand in hands:
        rule = (
            "J, Q and K are 10. An ace is 11, unless that takes the whole hand over 21."
        )
        Trial(answer, f"ranks = {hand}").expect(
            "ANSWER(ranks)", hand_total(hand).points, rule
        )
    return f"{len(hands):,} hands, with up to 22 aces"


@exercise(
    "blackjack.strategy",
    solution="my_strategy",
    hint="Stand on a soft 18 or more, and on a hard 17 or more. Against 2 to 6, stand from a "
    "hard 12. Hit the rest. "
    'Return `"double or hit"` on 10 and 11. Split eights, and aces (a soft 12).',
)
def strategy(answer: Any) -> str:
    from cardlab.blackjack.simulation import simulate

    trial = Trial(
        cache(answer), "from cardlab.blackjack.simulation import simulate", lines=10**7
    )
    goal, rule = (
        "an edge of at most 1.5%",
        "Play legally, and hold the house edge to 1.5%.",
    )
    Trial(answer).value("ANSWER(12, False, False, 2)", "a move", rule)
    trial.run(
        "simulate(2, strategy=ANSWER)", "legal moves", rule
    )  # The cache now has them all.
    if (edge := simulate(2_000_000, strategy=trial.answer, seed=1).edge) > 0.015:
        trial.case[-1] = f"simulate(2_000_000, strategy={trial.name}, seed=1)"
        trial.fail(
            goal, f"{edge:.2%}", rule, f"Look at `plots.strategy_chart({trial.name})`."
        )
    return f"2,000,000 rounds: the house edge was {edge:.2%}"


@exercise(
    "blackjack.bust_chance",
    solution="bust_chance",
    hint="Over 21 the chance is 1, and from 17 to 21 it is 0. Below that, it is the average over "
    "the 13 ranks of the chance with that rank added.",
)
def bust_chance(answer: Any) -> str:
    cases = [("K7", 0), ("K66", 1), ("A6", 0), ("K6", 8 / 13), ("K5", 99 / 169)]
    cases += [("A5", 0.354121)]
    cases += [(up, dealer_outcomes(up, Rules(decks=None))["bust"]) for up in "K9876"]
    for hand, due in cases:
        trial = Trial(answer, f"ranks = {list(hand)}", lines=1_000_000)
        rule = "The dealer draws to 16, and stands on 17. Do not round the chance."
        chance: Any = trial.value("ANSWER(ranks)", f"{due:.6f}", rule)
        if not (isinstance(chance, Real) and abs(float(chance) - due) < 1e-6):
            trial.fail(f"{due:.6f}", shown(chance), rule)
    return "6 hands and 5 up-cards, against the exact odds"
