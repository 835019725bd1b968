"""Puts a table back as it was, for a round that could not be finished."""

from collections import deque
from collections.abc import Iterable

from cardlab.cards import Facing, PileOfCards
from cardlab.cards.randomness import Generator


class Rewindable:
    """A generator that can give again what it has given since a mark."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._given: list[float] = []
        self._owed: deque[float] = deque()

    def random(self) -> float:
        number = self._owed.popleft() if self._owed else self._rng.random()
        self._given.append(number)
        return number

    def mark(self) -> None:
        self._given = []

    def rewind(self) -> None:
        self._owed.extendleft(reversed(self._given))
        self._given = []


class Bookmark:
    """Where every card lies, and what some objects' attributes are, at one moment."""

    def __init__(self, piles: Iterable[PileOfCards], owners: Iterable[object]) -> None:
        self._piles = [(pile, [(c, c.status) for c in pile]) for pile in piles]
        self._owners = [(owner, _public(owner)) for owner in owners]

    def go_back(self, new_piles: Iterable[PileOfCards]) -> None:
        """Undo all that has happened since, when these piles may have been made."""
        for owner, attributes in self._owners:
            vars(owner).update(attributes)
        for pile in [*new_piles, *(pile for pile, _ in self._piles)]:
            while pile:
                pile.take_top_card()
        for pile, cards in self._piles:
            for card, status in reversed(cards):
                card.face_down()
                if status is Facing.UP:
                    card.face_up()
                pile.add_card_to_pile(card)


def _public(owner: object) -> dict[str, object]:
    return {name: value for name, value in vars(owner).items() if name[0] != "_"}
