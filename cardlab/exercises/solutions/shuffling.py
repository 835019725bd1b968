"""Worked solutions for the Shuffling lesson."""

from random import Random


def my_faro(deck: list[int]) -> list[int]:
    half = len(deck) // 2
    mixed = []
    for upper, lower in zip(deck[:half], deck[half:], strict=True):
        mixed += [upper, lower]
    return mixed


def sweeps(order: list[int]) -> int:
    count = 1
    for card in range(1, len(order)):
        if order.index(card) < order.index(card - 1):
            count += 1
    return count


def settles(distances: list[float], threshold: float) -> int | None:
    first_good = None
    for passes, distance in enumerate(distances, start=1):
        if distance >= threshold:
            first_good = None
        elif first_good is None:
            first_good = passes
    return first_good


def fair_shuffle(items: list[int], rng: Random) -> list[int]:
    unplaced = list(items)
    order = []
    while unplaced:
        pick = rng.randrange(len(unplaced))
        order.append(unplaced.pop(pick))
    return order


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
