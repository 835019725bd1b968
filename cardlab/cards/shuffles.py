"""Six ways to shuffle. Each takes any sequence, top first, and returns a new list."""

from collections.abc import Sequence
from typing import TypeVar

from cardlab._validation import one_of, quoted
from cardlab.cards.randomness import Seed, below, generator, heads

__all__ = ["coin_riffle", "fan", "faro", "overhand", "riffle", "uniform"]

T = TypeVar("T")


def uniform(deck: Sequence[T], seed: Seed = None) -> list[T]:
    """Fisher and Yates's shuffle, in Durstenfeld's form, which swaps in place."""
    rng, cards = generator(seed), list(deck)
    for place in range(len(cards) - 1):
        pick = place + below(len(cards) - place, rng)
        cards[place], cards[pick] = cards[pick], cards[place]
    return cards


def riffle(deck: Sequence[T], seed: Seed = None) -> list[T]:
    """Gilbert-Shannon-Reeds: a thicker packet is likelier to drop a card."""
    rng, cards = generator(seed), list(deck)
    cut = sum(heads(rng) for _ in cards)
    left, right, fallen = cards[:cut], cards[cut:], []
    while left or right:
        packet = left if below(len(left) + len(right), rng) < len(left) else right
        fallen.append(packet.pop())
    return fallen[::-1]


def coin_riffle(deck: Sequence[T], seed: Seed = None) -> list[T]:
    """The dealer's shuffle: cut exactly in half, and toss a coin for each card that drops."""
    rng, cards = generator(seed), list(deck)
    cut = (len(cards) + 1) // 2
    left, right, fallen = cards[:cut], cards[cut:], []
    while left or right:
        packet = left if (heads(rng) and left) or not right else right
        fallen.append(packet.pop())
    return fallen[::-1]


def fan(deck: Sequence[T], seed: Seed = None) -> list[T]:
    """Thorp's shuffle: pair the halves card by card, and toss a coin for each pair."""
    rng, cards = generator(seed), list(deck)
    if len(cards) % 2:  # A coin picks the longer half, whose last card goes under.
        spare = cards.pop(len(cards) // 2 if heads(rng) else -1)
        return [*fan(cards, rng), spare]
    half = len(cards) // 2
    pairs = zip(cards[:half], cards[half:], strict=True)
    return [card for pair in pairs for card in (pair if heads(rng) else reversed(pair))]


def overhand(deck: Sequence[T], seed: Seed = None, *, chance: float = 0.2) -> list[T]:
    """Cut at each gap with the given chance, and reverse the order of the packets."""
    if not isinstance(chance, int | float) or not 0 <= chance <= 1:
        raise ValueError(
            f"the chance of a cut must be from 0 to 1, not {quoted(chance)}"
        )
    rng = generator(seed)
    packets: list[list[T]] = []
    for card in deck:
        if not packets or rng.random() < chance:
            packets.append([])
        packets[-1].append(card)
    return [card for packet in reversed(packets) for card in packet]


def faro(deck: Sequence[T], seed: Seed = None, *, kind: str = "out") -> list[T]:
    """Interleave perfectly, with no use for a seed. "out" keeps the top card on top."""
    cards = list(deck)
    first = 0 if one_of("kind of faro", kind, ["out", "in"]) == "out" else 1
    cut = (len(cards) + 1 - first) // 2
    cards[first::2], cards[1 - first :: 2] = cards[:cut], cards[cut:]
    return cards
