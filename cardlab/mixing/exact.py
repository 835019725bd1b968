"""What counting alone can tell about shuffles, with no simulation.

>>> total_variation(cards=4, riffles=1), fewest_fans(cards=52)
(0.5, 9)
"""

from fractions import Fraction
from math import ceil, comb, factorial, log2

from cardlab._validation import whole_number

MOST_CARDS = 520
MOST_RIFFLES = 50


def total_variation(cards: int = 52, riffles: int = 7) -> float:
    """The exact distance from random, by Bayer and Diaconis's formula."""
    if cards not in range(1, MOST_CARDS + 1):
        raise ValueError(f"give from 1 to {MOST_CARDS} cards, not {cards!r}")
    if riffles not in range(MOST_RIFFLES + 1):
        raise ValueError(f"give from 0 to {MOST_RIFFLES} riffles, not {riffles!r}")
    cards = int(cards)  # Python's own int has no size limit, unlike numpy's.
    packets = 2 ** int(riffles)
    fair = Fraction(1, factorial(cards))
    gap = Fraction(0)
    for rising, orders in enumerate(orders_by_rising(cards)):
        chance = Fraction(comb(packets + cards - rising, cards), packets**cards)
        gap += orders * abs(chance - fair)
    return float(gap / 2)


def orders_by_rising(cards: int) -> list[int]:
    """How many orders have 0, 1, 2 ... rising sequences: the Eulerian numbers."""
    row = [0, 1]
    for size in range(2, cards + 1):
        smaller = [*row, 0]
        row = [0]
        for rising in range(1, size + 1):
            # One more card either joins a sequence or starts a new one.
            joins = rising * smaller[rising]
            starts = (size + 1 - rising) * smaller[rising - 1]
            row.append(joins + starts)
    return row


def orders_by_kept(cards: int) -> list[int]:
    """How many orders keep 0, 1, 2 ... neighbours."""
    deranged = [1]  # For each size, the orders that leave no card in its place.
    for size in range(1, cards + 1):
        deranged.append(size * deranged[-1] + (-1) ** size)
    counts = []
    for kept in range(cards):
        blocks = cards - kept
        none_together = deranged[blocks] + deranged[blocks - 1]
        counts.append(comb(cards - 1, kept) * none_together)
    return [*counts, 0]


def fewest_fans(cards: int = 52) -> int:
    """The fewest fans that toss enough coins to have an outcome for every order."""
    cards = whole_number("the number of cards", cards, 1, MOST_CARDS)
    coins_needed = log2(factorial(cards))
    coins_a_fan = ceil(cards / 2)
    return ceil(coins_needed / coins_a_fan)
