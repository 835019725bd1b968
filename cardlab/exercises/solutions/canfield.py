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
        and (pile[0].rank.index - card.rank.index) % 13 == 1
    )


def turn(stock: list[int], waste: list[int]) -> tuple[list[int], list[int]]:
    if not stock:
        return waste[::-1], []
    return stock[3:], stock[:3][::-1] + waste


def can_reach(
    start: int, goal: int, neighbours: Callable[[int], Iterable[int]]
) -> bool:
    seen, waiting = {start}, [start]
    while waiting and goal not in seen:
        for place in neighbours(waiting.pop()):
            if place not in seen:
                seen.add(place)
                waiting.append(place)
    return goal in seen
