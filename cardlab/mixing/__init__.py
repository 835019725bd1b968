"""The Shuffling lesson: how far a shuffled deck is from a random one."""

from cardlab.mixing.exact import distance, fewest_fans, total_variation
from cardlab.mixing.measures import kept_neighbours, rising_sequences
from cardlab.mixing.onlooker import Onlooker

__all__ = [
    "Onlooker",
    "distance",
    "fewest_fans",
    "kept_neighbours",
    "rising_sequences",
    "total_variation",
]
