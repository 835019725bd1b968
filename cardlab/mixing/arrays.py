"""The shuffles and the measures, for thousands of decks at once.

Each deck is a *column* of small integers, so one step on a row moves a card in every
deck. Multiplying by a coin, which is 0 or 1, does the work of an `if`.

>>> fan(new_decks(cards=4, decks=2), PCG64(1)).T.tolist()
[[2, 0, 3, 1], [2, 0, 3, 1]]
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.random import PCG64

from cardlab.cards import shuffles

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

# A tally has a row for each place, counted by card, and then these two rows.
RISING = -2
KEPT = -1

# Once it has freed one large block, Linux's allocator keeps smaller ones for reuse.
# Otherwise it hands every temporary array back to the system, which costs several
# times more than a shuffle.
np.empty(2**24, np.uint8)


def riffle(decks: Array, stream: PCG64) -> Array:
    """A coin for each place says which packet fills it: the left one on heads."""
    heads = coins(decks, stream)
    heads_so_far = heads.astype(decks.dtype)
    for above, row in pairwise(heads_so_far):  # Far quicker than `cumsum`.
        row += above
    cut = heads_so_far[-1]
    left = heads_so_far - 1
    right = cut + new_decks(len(decks), 1) - heads_so_far
    return rearranged(decks, right + heads * (left - right))


def coin_riffle(decks: Array, stream: PCG64) -> Array:
    """Fill each place, from the bottom, counting what remains of the left half."""
    cut = (len(decks) + 1) // 2
    heads = coins(decks, stream)
    left = np.full_like(decks[0], cut)
    sources = np.empty_like(decks)
    for place in reversed(range(len(decks))):
        right_is_empty = left > place
        from_left = (heads[place] & (left > 0)) | right_is_empty
        left -= from_left
        right = cut - left + place
        sources[place] = right + from_left * (left - right)
    return rearranged(decks, sources)


def fan(decks: Array, stream: PCG64) -> Array:
    """Pair the halves row by row, and swap the pairs whose coin is heads."""
    half = len(decks) // 2
    if len(decks) % 2:
        middle_last = np.concatenate([decks[:half], decks[half + 1 :], decks[[half]]])
        decks = np.where(coins(decks[0], stream), middle_last, decks)
        return np.concatenate([fan(decks[:-1], stream), decks[-1:]])
    upper = decks[:half]
    lower = decks[half:]
    swap = coins(upper, stream) * (lower - upper)
    return np.stack([upper + swap, lower - swap], axis=1).reshape(decks.shape)


def overhand(decks: Array, stream: PCG64) -> Array:
    """Find where each card's packet starts and ends, and mirror the packets."""
    cards, width = decks.shape
    cuts = stream.random_raw((cards - 1, width)) < np.uint64(2**64 // 5)
    starts = np.zeros_like(decks)
    ends = np.full_like(decks, cards)
    for gap in range(1, cards):
        above = starts[gap - 1]
        starts[gap] = above + cuts[gap - 1] * (gap - above)
        below = ends[-gap]
        ends[-gap - 1] = below + cuts[-gap] * (cards - gap - below)
    return rearranged(decks, cards - ends + new_decks(cards, 1) - starts)


def faro(decks: Array, stream: PCG64) -> Array:
    """The same perfect interleaving for every deck."""
    return decks[shuffles.faro(range(len(decks)))]


def uniform(decks: Array, stream: PCG64) -> Array:
    """Give each card a random number, and sort by it."""
    return rearranged(decks, np.argsort(stream.random_raw(decks.shape), axis=0))


MODELS: dict[str, Callable[[Array, PCG64], Array]] = {
    "riffle": riffle,
    "coin-riffle": coin_riffle,
    "fan": fan,
    "overhand": overhand,
    "faro": faro,
    "uniform": uniform,
}


def new_decks(cards: int, decks: int) -> Array:
    """Columns that each hold 0, 1, 2 ... in the smallest type that fits."""
    one = np.arange(cards, dtype=np.min_scalar_type(cards))
    return one.repeat(decks).reshape(cards, decks)


def coins(like: Array, stream: PCG64) -> Array:
    """A 0 or 1 for each element, from raw bits, which numpy keeps the same."""
    words = stream.random_raw(like.size // 64 + 1).astype("<u8")
    return np.unpackbits(words.view(np.uint8), count=like.size).reshape(like.shape)


def rearranged(decks: Array, sources: Array) -> Array:
    """Each place in each deck takes the card from the place that `sources` names."""
    return decks.take(offsets(sources), mode="wrap")  # Nothing wraps: it is quickest.


def offsets(rows: Array) -> Array:
    """Row numbers as offsets into the flat array, the quickest way to index it."""
    flat: Array = np.multiply(rows, rows.shape[1], dtype=np.int32)
    flat += np.arange(rows.shape[1], dtype=np.int32)
    return flat


def tallies(decks: Array) -> Array:
    """How many decks have each card in each place, and each value of each measure."""
    cards = len(decks)
    places = np.empty(decks.size, decks.dtype)
    places[offsets(decks)] = new_decks(cards, 1)
    steps = np.diff(places.reshape(decks.shape).astype(np.int16), axis=0)
    rising = 1 + (steps < 0).sum(axis=0, dtype=np.int16)
    kept = (steps == 1).sum(axis=0, dtype=np.int16)
    rows = [*decks, rising, kept]
    return np.array([np.bincount(row, minlength=cards + 1) for row in rows])


def landings(tally: Array) -> Array:
    """The part of a tally that is indexed by [place, card]."""
    return tally[:RISING, :-1]


def called(decks: Array, scores: Array) -> int:
    """How many of the decks the onlooker calls shuffled."""
    totals = np.zeros(decks.shape[1])
    for cards_there, scores_there in zip(decks, scores, strict=True):
        totals += scores_there.take(cards_there, mode="wrap")
    return int(np.count_nonzero(totals > 0))
