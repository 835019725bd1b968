"""The Dealer lesson's design task: three piles, and then a change to their rules."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from cardlab.dealer import Deck, deal_hands
from cardlab.exercises import Trial, exercise

from . import b_after, b_before

Case = tuple[list[str], list[str]]  # The cards, and the moves.

ROUTES = {
    "keep": ("draw", "pocket"),
    "flip": ("draw", "discard"),
    "drop": ("pocket", "discard"),
    "take": ("discard", "pocket"),
    "refill": ("discard", "draw"),
}
NAMES = {"draw": "draw pile", "pocket": "pocket", "discard": "discard pile"}
START = (
    "The cards start in the draw pile. Return a dictionary with the three piles, as "
    "lists of strings, and the number of refused moves."
)
REFILL = "`refill` turns the whole discard pile over, to make the draw pile."
MATCH = (
    "In the matching version, a discard pile that has cards accepts only a card "
    "with the same rank or the same suit as its top card."
)
REFUSED = "A refused move changes no pile, and adds 1 to the count."
LISTED = "Every pile is listed top first."


def objection(table: dict[str, Any], move: str, version: str) -> str:
    """The rule that forbids the move, or "" if it is allowed."""
    source, target = ROUTES[move]
    if not table[source]:
        return f"`{move}` is refused when the {NAMES[source]} is empty."
    if target == "draw" and table["draw"]:
        return "`refill` is refused unless the draw pile is empty."
    if target == "pocket" and len(table["pocket"]) == 2:
        return "The pocket holds at most two cards."
    if target == "discard" and table["discard"] and version == "matching":
        card, top = table[source][0], table["discard"][0]
        if card[:-1] != top[:-1] and card[-1] != top[-1]:
            return MATCH
    return ""


def outcome(
    cards: list[str], moves: list[str], version: str
) -> tuple[dict[str, Any], str]:
    """The right result, and the rule that decides the last move."""
    table: dict[str, Any] = {"draw": cards[:], "pocket": [], "discard": []}
    table["refused"] = 0
    rule = START
    for move in moves:
        source, target = ROUTES[move]
        forbidden = objection(table, move, version)
        if forbidden:
            table["refused"] += 1
            rule = f"{forbidden} {REFUSED}"
        elif move == "refill":
            table["draw"], table["discard"] = table["discard"][::-1], []
            rule = REFILL
        else:
            table[target].insert(0, table[source].pop(0))
            rule = f"`{move}` moves the top card of the {NAMES[source]} "
            rule += f"to the {NAMES[target]}."
            if target == "discard" and version == "matching":
                rule += f" {MATCH}"
    return table, f"{rule} {LISTED}"


def every_position(cards: list[str], version: str) -> Iterator[Case]:
    """Each move, from each position that these cards can reach, by a shortest route."""
    routes: list[list[str]] = [[]]
    seen = set()
    for moves in routes:  # The list grows as we go.
        yield cards, moves
        table, _ = outcome(cards, moves, version)
        position = tuple(tuple(table[pile]) for pile in NAMES)
        if position not in seen:
            seen.add(position)
            routes += [[*moves, move] for move in ROUTES]


def long_game(size: int) -> Iterator[Case]:
    """A random game, stopped after each move, so that a fault shows at its last."""
    cards = [str(card) for card in deal_hands([size], seed=size)["West"]]
    rng = Random(size)
    choices = [*ROUTES, "flip", "drop"]
    moves = [choices[int(rng.random() * len(choices))] for _ in range(30)]
    for length in range(len(moves) + 1):
        yield cards, moves[:length]


def cases(version: str) -> list[Case]:
    """The games to try, shortest first."""
    found = list(every_position(["7S", "7H", "QH"], version))
    for cards in [[], ["7S"], ["7S", "QH"]]:
        for length in range(3):
            found += [(cards, list(moves)) for moves in product(ROUTES, repeat=length)]
    for pair in product(["7D", "10D", "10S", "AS"], repeat=2):
        if pair[0] != pair[1]:
            found.append((list(pair), ["flip", "flip"]))
            found.append((list(pair), ["keep", "flip", "drop"]))
    found += [*long_game(6), *long_game(20)]
    deck = [str(card) for card in Deck()]
    for moves in [[], ["flip"] * 52, ["flip"] * 52 + ["refill"]]:
        found.append((deck, moves))
    return sorted(found, key=lambda case: len(case[0]) + len(case[1]))


def try_games(answer: Any, call: str, version: str) -> int:
    games = cases(version)
    for cards, moves in games:
        given = [f"cards = {cards}", f"moves = {moves}"]
        trial = Trial(answer, *given, keep=["cards", "moves"])
        trial.expect(call, *outcome(cards, moves, version))
    return len(games)


@exercise(
    "dealer.design",
    solution=b_before.play,
    hint="Four of the five moves do the same thing to different piles. Before a card "
    "leaves its pile, make sure that it can arrive. Make new objects each time that "
    "`play` is called.",
)
def check_design(answer: Any) -> str:
    count = try_games(answer, "ANSWER(cards, moves)", "basic")
    return f"{count} games, with 0 to 52 cards"


@exercise(
    "dealer.change",
    solution=b_after.play,
    hint="Read the new requirement first. Then decide which of your classes should be "
    "responsible for it, and try to write it in only one place.",
)
def check_change(answer: Any) -> str:
    count = 0
    for version in ["basic", "matching"]:
        count += try_games(answer, f"ANSWER(cards, moves, {version!r})", version)
    trial = Trial(answer, "cards = ['7S', 'QH']", "moves = ['flip', 'flip']")
    trial.run("ANSWER(cards, moves, 'matching')")
    due, _ = outcome(["7S", "QH"], ["flip", "flip"], "basic")
    rule = "The basic version still works after a game of the matching version."
    trial.expect("ANSWER(cards, moves, 'basic')", due, rule)
    return f"{count + 1} games, of the old version and the new one"
