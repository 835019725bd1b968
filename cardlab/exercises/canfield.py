"""Checks for the Canfield lesson. Each tries its smallest cases first."""

from itertools import combinations, product
from typing import Any

from cardlab.cards import Card
from cardlab.exercises.catalogue import exercise
from cardlab.exercises.trial import Trial


@exercise(
    "canfield.height", solution="height", hint="`% 13` wraps round: `-1 % 13` is 12."
)
def height(answer: Any) -> str:
    for base, steps in product(range(1, 14), range(13)):
        rank = base + steps if base + steps <= 13 else base + steps - 13
        rule = "Count the steps up from the base, going on from king (13) to ace (1)."
        Trial(answer).expect(f"ANSWER({rank}, {base})", steps, rule)
    return "every rank with every base"


@exercise(
    "canfield.piles",
    solution="empty_piles",
    hint="`count=4` gives a default. A comprehension runs its `[]` again for each item.",
)
def piles(answer: Any) -> str:
    for given, count in [("0", 0), ("1", 1), ("2", 2), ("7", 7), ("", 4)]:
        trial, empty = Trial(answer), [list[str]() for _ in range(count)]
        rule = (
            "Return that many empty lists." if given else "With no argument, make four."
        )
        trial.expect(f"ANSWER({given})", empty, rule)
        for place in range(count):
            trial = Trial(answer, f"piles = ANSWER({given})")
            trial.run(f"piles[{place}].append('7S')", may_change=True)
            one_card = [["7S"] if each == place else [] for each in range(count)]
            trial.expect("piles", one_card, "Each pile is a list of its own.")
            trial.expect(f"ANSWER({given})", empty, "Each call makes new lists.")
    return "0 to 7 piles and the default, adding a card to each pile in turn"


@exercise(
    "canfield.drop",
    solution="can_drop",
    hint="Start with `not pile or`, so that `pile[0]` is read only when there is one. "
    "`rank % 13 + 1` is the next rank up, even from a king.",
)
def drop(answer: Any) -> str:
    rule = "A pile takes a card one rank below its top card (king on ace), of the other colour."
    setup = "from cardlab import Card"
    Trial(answer, setup).expect(
        "ANSWER(Card('7', 'S'), [])", True, "An empty pile takes any card."
    )
    cards = [Card(rank, suit) for rank in range(1, 14) for suit in "HDCS"]
    for under, top, card in product([[], [Card("9", "D")]], cards, cards[::3]):
        lower = f"{card.rank.initial}{top.rank.initial}" in "A23456789TJQKA"
        fits = lower and card.suit.colour != top.suit.colour
        trial = Trial(answer, setup, f"pile = {[top, *under]}")
        trial.expect(f"ANSWER({card!r}, pile)", fits, rule)
    return "an empty pile, and 1,872 piles of one or two cards"


@exercise(
    "canfield.turn",
    solution="turn",
    hint="`stock[:3]` is safe on a short list, and `[::-1]` makes a reversed copy.",
)
def turn(answer: Any) -> str:
    for in_stock, in_waste in sorted(product(range(8), range(5)), key=sum):
        stock, waste = list(range(1, in_stock + 1)), list(range(11, in_waste + 11))
        trial = Trial(answer, f"stock, waste = {stock}, {waste}")
        giver, taker = (stock, waste) if stock else (waste, stock)
        for _ in range(min(3, in_stock) or in_waste):
            taker.insert(0, giver.pop(0))
        rule = "Cards move one by one: three from the stock or, if it is empty, all from the waste."
        trial.expect("ANSWER(stock, waste)", (stock, waste), rule)
    return "stocks of 0 to 7 cards, with wastes of 0 to 4"


@exercise(
    "canfield.search",
    solution="can_reach",
    hint="Copy the shape of `is_stuck`: a set of places seen, and a list of places waiting.",
)
def search(answer: Any) -> str:
    rule = (
        "True exactly when some path, perhaps of no steps, leads from the start to the goal. "
        "Paths may loop, so keep a set of the places already seen."
    )
    arrows = [(a, b) for a, b in product(range(4), repeat=2) if a != b]
    for chosen in (each for size in range(4) for each in combinations(arrows, size)):
        paths = {start: [b for a, b in chosen if a == start] for start in range(4)}
        reached = {0}
        for _ in chosen:
            reached |= {b for a, b in chosen if a in reached}
        for goal in (0, 3):
            trial = Trial(answer, f"paths = {paths}", lines=20_000)
            trial.expect(f"ANSWER(0, {goal}, paths.get)", goal in reached, rule)
    ring = "ANSWER(0, 4999, lambda n: [(n + 1) % 5000])"
    Trial(answer).expect(
        ring, True, "A path may be thousands of steps long, so use a loop."
    )
    return "299 small maps, some with loops, and a ring of 5,000 places"
