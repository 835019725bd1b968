"""What counting alone can tell. A *law* is a list of chances, one for each outcome."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, comb, factorial, log2

from cardlab._validation import quoted, whole_number

MOST_CARDS = 520
MOST_RIFFLES = 50


def distance(law: Sequence[float], other: Sequence[float]) -> float:
    """The share of the chance that must move to turn one law into the other.

    >>> distance([0.75, 0.25], [0.5, 0.5])
    0.25
    """
    for chances in (law, other):
        if isinstance(chances, Mapping) or not all(0 <= p <= 1 for p in chances):
            raise ValueError(f"list chances from 0 to 1, not {quoted(chances)}")
    if len(law) != len(other):
        raise ValueError(
            f"give chances for the same outcomes, not {len(law)} and {len(other)}"
        )
    gaps = [abs(p - q) for p, q in zip(law, other, strict=True)]
    return sum(gaps) / 2


def total_variation(cards: int = 52, riffles: int = 7) -> float:
    """The exact distance from random, by Bayer and Diaconis's formula."""
    cards = whole_number("the number of cards", cards, 1, MOST_CARDS)
    riffles = whole_number("the number of riffles", riffles, 0, MOST_RIFFLES)
    packets = 2**riffles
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
    """The fewest fans that toss enough coins to have an outcome for every order.

    >>> fewest_fans(52)
    9
    """
    cards = whole_number("the number of cards", cards, 1, MOST_CARDS)
    coins_needed = log2(factorial(cards))
    coins_a_fan = ceil(cards / 2)
    return ceil(coins_needed / coins_a_fan)
