"""A study: how far many shuffled decks are from random, after every pass."""

from dataclasses import dataclass, field
from functools import cache
from math import factorial

import numpy as np

from cardlab._validation import one_of, quoted, whole_number
from cardlab.cards.randomness import below, generator
from cardlab.mixing import exact
from cardlab.mixing.array_measures import KEPT, RISING, landings
from cardlab.mixing.arrays import MODELS, Array
from cardlab.mixing.experiment import Model, Totals, experiment

__all__ = ["Row", "Study", "study"]

CHUNK = 250_000  # The cards that are shuffled at once.


@dataclass(frozen=True)
class Row:
    """The decks after some passes. Even fair ones show a distance of `noise_floor`."""

    model: str
    passes: int
    noise_floor: float
    mean_rising_sequences: float
    mean_kept_neighbours: float
    distance_rising_sequences: float
    distance_kept_neighbours: float
    distance_worst_card_position: float
    distance_all_positions: float = 0.0

    @property
    def distance(self) -> float:
        """The largest of the four. The true distance may be larger still."""
        return max(
            self.distance_rising_sequences,
            self.distance_kept_neighbours,
            self.distance_worst_card_position,
            self.distance_all_positions,
        )


@dataclass(frozen=True, eq=False)
class Study:
    """What was seen after each pass. Index 0 of each sequence is pass 1."""

    model: str
    cards: int
    decks: int
    rows: tuple[Row, ...] = field(repr=False)
    landings: Array = field(repr=False)  # [pass, place, card]: how many decks.
    samples: Array = field(repr=False)  # [pass, place, deck]: the first few decks.

    def looks_random(self, threshold: float = 0.5) -> int | None:
        """The pass from which the distance *stays* below the threshold, or None."""
        floor = self.rows[0].noise_floor
        if not isinstance(threshold, int | float) or not floor < threshold <= 1:
            raise ValueError(
                f"the threshold must be above the noise floor, {floor:.3f} (more "
                f"decks lower it), and at most 1, not {quoted(threshold)}"
            )
        too_far = [row.passes for row in self.rows if row.distance >= threshold]
        last = max(too_far, default=0)
        return last + 1 if last < len(self.rows) else None


def study(
    model: Model,
    passes: int = 12,
    decks: int = 100_000,
    seed: int | None = None,
    cards: int = 52,
) -> Study:
    """Measure a model, given by name, or your own `shuffle(items, rng)`.

    >>> study("fan", passes=9, decks=20_000, seed=1).looks_random()
    8
    """
    cards = whole_number("the number of cards", cards, 2, exact.MOST_CARDS)
    most_passes = min(5_000, 25_000_000 // cards**2)
    passes = whole_number("the number of passes", passes, 1, most_passes)
    decks = whole_number("the number of decks", decks, 1, 100_000_000)
    if callable(model):
        name = getattr(model, "__name__", "shuffle") + "()"
    else:
        model = name = one_of("model", model, MODELS)
    stream = np.random.PCG64(below(2**53, generator(seed)))
    width = CHUNK // cards
    totals, samples = experiment(model, cards, passes, decks, stream, width)
    [noise], _ = experiment("uniform", cards, 1, decks, stream, width)
    return _summary(name, totals, samples, noise)


def steady_study(model: str, passes: int, decks: int, cards: int) -> Study:
    """A small study, in one chunk, so that more passes only add to its rows."""
    stream = np.random.PCG64(1)
    [noise], _ = experiment("uniform", cards, 1, decks, stream, width=decks)
    totals, samples = experiment(model, cards, passes, decks, stream, width=decks)
    return _summary(model, totals, samples, noise)


def _summary(name: str, totals: list[Totals], samples: Array, noise: Totals) -> Study:
    floor = _row("uniform", 1, 0, noise).distance
    rows = [_row(name, done, floor, each) for done, each in enumerate(totals, start=1)]
    counts = np.array([landings(each.tally) for each in totals])
    cards = counts.shape[1]
    decks = int(noise.tally[RISING].sum())
    return Study(name, cards, decks, tuple(rows), counts, samples)


def _row(model: str, passes: int, floor: float, totals: Totals) -> Row:
    rising = totals.tally[RISING]
    kept = totals.tally[KEPT]
    decks = int(rising.sum())
    cards = len(rising) - 1
    values = np.arange(cards + 1)
    fair_rising, fair_kept = _fair_laws(cards)
    by_card = _distance(landings(totals.tally) / decks, 1 / cards)
    return Row(
        model,
        passes,
        noise_floor=floor,
        mean_rising_sequences=float(rising @ values / decks),
        mean_kept_neighbours=float(kept @ values / decks),
        distance_rising_sequences=float(_distance(rising / decks, fair_rising)),
        distance_kept_neighbours=float(_distance(kept / decks, fair_kept)),
        distance_worst_card_position=float(by_card.max()),
        distance_all_positions=max(0.0, totals.lead / totals.judged),
    )


def _distance(law: Array, other: Array | float) -> Array:
    gaps: Array = abs(law - other).sum(axis=0)
    return gaps / 2


@cache
def _fair_laws(cards: int) -> Array:
    """A random deck's law of rising sequences, and its law of kept neighbours."""
    counts = [exact.orders_by_rising(cards), exact.orders_by_kept(cards)]
    laws: Array = np.array(counts, object) / factorial(cards)
    return laws.astype(float)
