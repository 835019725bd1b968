"""Worked solutions for the Canfield lesson."""

from collections.abc import Callable, Iterable

from cardlab import Card


def height(rank: int, base: int) -> int:
    return (rank - base) % 13


def empty_piles(count: int = 4) -> list[list[Card]]:
    return [[] for _ in range(count)]


def can_drop(card: Card, pile: list[Card]) -> bool:
    return not pile or (
        card.suit.colour != pile[0].suit.colour
        and card.rank.index % 13 + 1 == pile[0].rank.index
    )


def turn(stock: list[int], waste: list[int]) -> tuple[list[int], list[int]]:
    if not stock:
        return waste[::-1], []
    turned = stock[:3]
    return stock[3:], turned[::-1] + waste


def can_reach(
    start: int, goal: int, neighbours: Callable[[int], Iterable[int]]
) -> bool:
    seen = {start}
    waiting = [start]
    while waiting:
        for place in neighbours(waiting.pop()):
            if place not in seen:
                seen.add(place)
                waiting.append(place)
    return goal in seen
