"""Randomness is passed in, and is drawn only through `random()`.

That is the one method whose sequence Python promises to keep, so a seed printed on a handout
gives the same deal on every version.
"""

import random
from numbers import Integral
from typing import Protocol, runtime_checkable

from cardlab._validation import quoted, whole_number


@runtime_checkable
class Generator(Protocol):
    def random(self) -> float:
        """The next number, at least 0 and less than 1."""


Seed = int | Generator | None


def generator(seed: Seed) -> Generator:
    """A generator from a number, the generator given, or an unpredictable one from None."""
    if seed is None:
        return random.Random()
    if isinstance(seed, Integral):
        # Python drops a number's sign, which would give 7 and -7 the same deal.
        return random.Random(int(seed) if int(seed) >= 0 else str(seed))
    if isinstance(seed, Generator):
        return seed
    raise ValueError(
        f"a seed is a whole number, a generator or None, not {quoted(seed)}"
    )


def heads(rng: Generator) -> bool:
    """Toss a fair coin."""
    return rng.random() < 0.5


def below(limit: int, rng: Generator) -> int:
    """One of 0, 1, ... limit - 1, each as likely as the rest."""
    return int(rng.random() * limit)


class ParkMiller:
    """A generator simple enough to follow by hand, or to write again in any language.

    >>> rng = ParkMiller(1)
    >>> round(rng.random(), 6), rng.state
    (8e-06, 16807)
    """

    MULTIPLIER, MODULUS = 16_807, 2**31 - 1

    def __init__(self, seed: int) -> None:
        self.state = whole_number("a Park-Miller seed", seed, 1, self.MODULUS - 1)

    def random(self) -> float:
        self.state = self.state * self.MULTIPLIER % self.MODULUS
        return self.state / self.MODULUS
