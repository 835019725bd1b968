"""Shuffles many decks, a chunk at a time, and keeps totals for every pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np
from numpy.random import PCG64
from tqdm.auto import tqdm

from cardlab._validation import quoted
from cardlab.mixing import arrays
from cardlab.mixing.array_measures import called, landing_scores, tallies
from cardlab.mixing.arrays import MODELS, Array

OwnShuffle = Callable[[list[int], Random], list[int]]
Model = str | OwnShuffle

# Each is counted in cards.
SAMPLE = 4_000_000
LONG_JOB = 500_000_000


@dataclass
class Totals:
    """What has been seen of the decks after one pass."""

    tally: Array
    judged: int = 0
    lead: int = 0  # Shuffled decks that the onlooker called, less fair ones.

    def count(self, decks: Array) -> None:
        if decks.size:
            self.tally += tallies(decks)

    def judge(self, decks: Array, fair: Array) -> None:
        """Score decks *before* they are counted, or noise would pass for a pattern."""
        if decks.size:
            scores = landing_scores(self.tally)
            self.lead += called(decks, scores) - called(fair, scores)
            self.judged += decks.shape[1]


def experiment(
    model: Model, cards: int, passes: int, decks: int, stream: PCG64, width: int
) -> tuple[list[Totals], Array]:
    """The totals after each pass, and a sample. Only `width` decks exist at a time.

    The onlooker only watches the first half of the decks. It judges the second half,
    beside as many fair ones, by all that it has seen before them.
    """
    shuffle = partial(_one_by_one, model) if callable(model) else MODELS[model]
    fair_stream = stream.jumped()  # Its own, so that a seed's shuffles stay the same.
    totals = [Totals(np.zeros((cards + 2, cards + 1), np.int32)) for _ in range(passes)]
    samples = []
    with _progress(model, cards, passes * decks) as progress:
        for start in range(0, decks, width):
            chunk = arrays.new_decks(cards, min(width, decks - start))
            watched = max(0, decks // 2 - start)
            fair = arrays.uniform(chunk[:, watched:], fair_stream)
            for total in totals:
                chunk = shuffle(chunk, stream)
                total.count(chunk[:, :watched])
                total.judge(chunk[:, watched:], fair)
                total.count(chunk[:, watched:])
                progress.update(chunk.shape[1])
                if start == 0:
                    samples.append(chunk[:, : SAMPLE // (cards * passes)].copy())
    return totals, np.array(samples)


def _progress(model: Model, cards: int, shuffles: int) -> tqdm:
    slowness = 40 if callable(model) else 1
    quick = cards * shuffles * slowness < LONG_JOB
    return tqdm(total=shuffles, unit="shuffle", unit_scale=True, disable=quick)


def _one_by_one(shuffle: OwnShuffle, decks: Array, stream: PCG64) -> Array:
    rng = Random(int(stream.random_raw()))
    whole = set(range(len(decks)))
    orders = [shuffle(deck, rng) for deck in decks.T.tolist()]
    for order in orders:
        is_list = isinstance(order, Sequence | np.ndarray)
        if not is_list or len(order) != len(whole) or set(order) != whole:
            raise ValueError(
                f"a shuffle must return a list of its cards, not {quoted(order)}"
            )
    return np.array(orders, decks.dtype).T
