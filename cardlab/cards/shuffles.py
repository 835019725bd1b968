"""Six ways to shuffle. Each takes any sequence, top first, and returns a new list.

>>> fan([1, 2, 3, 4], seed=1)
[1, 3, 4, 2]
>>> faro("AS 2S 3H 4H")
[Card('A', 'S'), Card('3', 'H'), Card('2', 'S'), Card('4', 'H')]
"""

from collections.abc import Sequence
from typing import TypeVar

from cardlab._validation import one_of, quoted
from cardlab.cards.lists import as_deck
from cardlab.cards.randomness import Generator, Seed, below, generator, heads

__all__ = ["coin_riffle", "fan", "faro", "overhand", "riffle", "uniform"]

T = TypeVar("T")


def uniform(deck: Sequence[T], seed: Seed = None) -> list[T]:
    """Fisher and Yates's shuffle, in Durstenfeld's form, which swaps in place."""
    rng = generator(seed)
    cards = as_deck(deck)
    for place in range(len(cards) - 1):
        pick = place + below(len(cards) - place, rng)
        cards[place], cards[pick] = cards[pick], cards[place]
    return cards


def riffle(deck: Sequence[T], seed: Seed = None) -> list[T]:
    """Gilbert-Shannon-Reeds: a thicker packet is likelier to drop a card."""
    rng = generator(seed)
    cards = as_deck(deck)
    cut = sum(heads(rng) for _ in cards)
    left = cards[:cut]
    right = cards[cut:]
    fallen = []
    while left or right:
        if below(len(left) + len(right), rng) < len(left):
            fallen.append(left.pop())
        else:
            fallen.append(right.pop())
    return fallen[::-1]


def coin_riffle(deck: Sequence[T], seed: Seed = None) -> list[T]:
    """The dealer's shuffle: cut exactly, and toss a coin for each card that drops."""
    rng = generator(seed)
    cards = as_deck(deck)
    cut = (len(cards) + 1) // 2
    left = cards[:cut]
    right = cards[cut:]
    fallen = []
    while left or right:
        # Tossed even when there is no choice, so that seeds keep their deals.
        wants_left = heads(rng)
        if not right or (wants_left and left):
            fallen.append(left.pop())
        else:
            fallen.append(right.pop())
    return fallen[::-1]


def fan(deck: Sequence[T], seed: Seed = None) -> list[T]:
    """Thorp's shuffle: pair the halves card by card, and toss a coin for each pair."""
    rng = generator(seed)
    cards = as_deck(deck)
    spare = _take_odd_card(cards, rng)
    half = len(cards) // 2
    mixed = []
    for place in range(half):
        upper = cards[place]
        lower = cards[half + place]
        if heads(rng):
            mixed += [upper, lower]
        else:
            mixed += [lower, upper]
    return mixed + spare


def _take_odd_card(cards: list[T], rng: Generator) -> list[T]:
    """Of an odd number, a coin picks the longer half, and its last card has no pair."""
    if len(cards) % 2 == 0:
        return []
    if heads(rng):
        return [cards.pop(len(cards) // 2)]
    return [cards.pop()]


def overhand(deck: Sequence[T], seed: Seed = None, *, chance: float = 0.2) -> list[T]:
    """Cut at each gap with the given chance, and reverse the order of the packets."""
    if not isinstance(chance, int | float) or not 0 <= chance <= 1:
        raise ValueError(f"the chance of a cut is from 0 to 1, not {quoted(chance)}")
    rng = generator(seed)
    packets: list[list[T]] = []
    for card in as_deck(deck):
        if not packets or rng.random() < chance:
            packets.append([])
        packets[-1].append(card)
    mixed = []
    for packet in reversed(packets):
        mixed += packet
    return mixed


def faro(deck: Sequence[T], seed: Seed = None, *, kind: str = "out") -> list[T]:
    """Interleave perfectly, with no use for a seed. "out" keeps the top card on top."""
    if isinstance(seed, str | bool):
        raise ValueError("give the kind by name, as in faro(deck, kind='in')")
    cards = as_deck(deck)
    mixed = list(cards)
    if one_of("kind of faro", kind, ["out", "in"]) == "out":
        cut = (len(cards) + 1) // 2
        mixed[0::2] = cards[:cut]
        mixed[1::2] = cards[cut:]
    else:
        cut = len(cards) // 2
        mixed[1::2] = cards[:cut]
        mixed[0::2] = cards[cut:]
    return mixed
