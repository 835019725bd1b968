"""The Shuffling lesson: how far a shuffled deck is from a random one.

>>> round(total_variation(cards=52, riffles=7), 3)
0.334
"""

from cardlab.mixing.measures import (
    Onlooker,
    distance,
    fewest_fans,
    kept_neighbours,
    rising_sequences,
    total_variation,
)

__all__ = [
    "Onlooker",
    "distance",
    "fewest_fans",
    "kept_neighbours",
    "rising_sequences",
    "total_variation",
]
