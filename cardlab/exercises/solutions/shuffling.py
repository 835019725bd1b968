"""Worked solutions for the Shuffling lesson."""

from itertools import pairwise
from random import Random


def my_faro(deck: list[int]) -> list[int]:
    half = len(deck) // 2
    return [
        card for pair in zip(deck[:half], deck[half:], strict=True) for card in pair
    ]


def sweeps(order: list[int]) -> int:
    places = [order.index(card) for card in range(len(order))]
    return 1 + sum(successor < place for place, successor in pairwise(places))


def settles(distances: list[float], threshold: float) -> int | None:
    answer = None
    for done, distance in enumerate(distances, start=1):
        answer = (answer or done) if distance < threshold else None
    return answer


def fair_shuffle(items: list[int], rng: Random) -> list[int]:
    unplaced = list(items)
    return [unplaced.pop(rng.randrange(len(unplaced))) for _ in items]


def within_reach(order: list[int], fans: int) -> bool:
    half = len(order) // 2
    for place, card in enumerate(order):
        reach = {card}
        for _ in range(fans):
            upper = {2 * (each % half) for each in reach}
            reach = upper | {each + 1 for each in upper}
        if place not in reach:
            return False
    return True
