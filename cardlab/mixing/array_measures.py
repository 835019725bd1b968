"""The measures, for thousands of decks at once. Each deck is a column."""

import numpy as np

from cardlab.mixing.arrays import Array, new_decks, offsets

# The rows of a tally: one for each place, counted by card, and then two more.
PLACES = slice(0, -2)
RISING = -2
KEPT = -1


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
    """The part of one tally, or of several, that is indexed by [place, card]."""
    return tally[..., PLACES, :-1]


def landing_scores(tally: Array) -> Array:
    """What each card in each place adds to `Onlooker.score`."""
    seen = landings(tally) + 0.5
    chances = seen / seen[0].sum()
    scores: Array = np.log(len(seen) * chances)
    return scores


def called(decks: Array, scores: Array) -> int:
    """How many of the decks the onlooker calls shuffled."""
    totals = np.zeros(decks.shape[1])
    for cards_there, scores_there in zip(decks, scores, strict=True):
        totals += scores_there.take(cards_there, mode="wrap")
    return int(np.count_nonzero(totals > 0))


def guessed(decks: Array) -> Array:
    """Each deck's score for naming the first card of the longest run not yet seen."""
    cards = new_decks(len(decks), 1).T
    score = np.zeros(decks.shape[1], int)
    runs = (len(decks) - cards).repeat(decks.shape[1], axis=0)
    for turned in decks:
        score += runs.argmax(axis=1) == turned
        # A seen card cuts short the runs above it. Below it, the difference wraps
        # round to be huge.
        runs = np.minimum(runs, turned[:, None] - cards)
    return score
