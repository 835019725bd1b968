"""The places on the table, and moves between them, legal or not."""

from dataclasses import dataclass
from functools import cache

from cardlab._validation import one_of, whole_number

PILES = ("pile 1", "pile 2", "pile 3", "pile 4")
SOURCES = ("reserve", *PILES, "waste")
TARGETS = ("foundation", *PILES)
PLACES = ("stock", *SOURCES, "foundation")


@dataclass(frozen=True)
class Move:
    """Take `count` cards from the top of one place, and put them on another.

    >>> print(Move("Pile 1", "pile 2", 3))
    all of pile 1 to pile 2
    """

    source: str
    target: str
    count: int = 1

    def __post_init__(self) -> None:
        whole_number("the number of cards", self.count, 1, 13)
        if str(self.source).startswith("all of "):
            raise ValueError(
                "to move a whole pile, count its cards: Move('pile 1', 'pile 2', 3)"
            )
        if self.source not in PLACES or self.target not in PLACES:
            object.__setattr__(self, "source", one_of("place", self.source, PLACES))
            object.__setattr__(self, "target", one_of("place", self.target, PLACES))

    def __str__(self) -> str:
        if self == TURN:
            return "turn the stock"
        return f"{source_of(self)} to {self.target}"


def source_of(move: Move) -> str:
    """The name of the button that picks up this move's cards."""
    if move.count == 1:
        return move.source
    return f"all of {move.source}"


@cache
def whole_pile_moves(source: str, count: int) -> tuple[Move, ...]:
    """The moves of all of a pile that holds this many cards."""
    return tuple(Move(source, target, count) for target in PILES)


TURN = Move("stock", "waste")
SINGLES = [Move(source, target) for source in SOURCES for target in TARGETS]
