"""A hand, and the squadrons that it falls into. The order of their cards never matters."""

from itertools import groupby
from typing import Self

from cardlab._validation import quoted
from cardlab.squadron.cards import PLACES, Aircraft, Card, CardList, Cards

POINTS = {"fighter": 5, "bomber": 10}


class Squadron(Cards):
    """One to three cards: at least one of a single aircraft, and then any wild cards."""

    __slots__ = ()

    def __new__(cls, cards: CardList) -> Self:
        self = tuple.__new__(
            cls, sorted(Cards(cards), key=lambda c: (type(c) is Card, PLACES[c]))
        )
        if (
            len(self) > 3
            or len({card.name for card in self if isinstance(card, Aircraft)}) != 1
        ):
            raise ValueError(
                f"a squadron is one aircraft in 1 to 3 cards, not {quoted(self, 99)}"
            )
        return self

    @property
    def first_craft(self) -> Aircraft:
        return next(card for card in self if isinstance(card, Aircraft))

    @property
    def alliance(self) -> str:
        return self.first_craft.alliance

    @property
    def name(self) -> str:
        return self.first_craft.name

    @property
    def value(self) -> int:
        return 3 * POINTS[self.first_craft.category] if self.is_complete() else 0

    def is_complete(self) -> bool:
        return len(self) == 3

    def is_incomplete(self) -> bool:
        return not self.is_complete()

    def is_fighter(self) -> bool:
        return self.first_craft.category == "fighter"

    def is_bomber(self) -> bool:
        return not self.is_fighter()


class Hand(Cards):
    """Cards kept in the standard order, so that those of one aircraft are neighbours."""

    __slots__ = ()

    def __new__(cls, cards: CardList = ()) -> Self:
        return tuple.__new__(cls, sorted(Cards(cards), key=PLACES.__getitem__))

    @staticmethod
    def create(cards: CardList) -> "Hand":
        return Hand(cards)

    def to_list(self) -> list[Card]:
        return list(self)

    @property
    def size(self) -> int:
        return len(self)

    @property
    def value(self) -> int:
        """What the hand would cost if the battle ended now."""
        return sum(POINTS[card.category] for card in self if isinstance(card, Aircraft))

    def wildcards(self) -> list[Card]:
        return [card for card in self if not isinstance(card, Aircraft)]

    def completes(self) -> list[Squadron]:
        return [group for group in self._groups() if group.is_complete()]

    def complementable(self) -> list[Squadron]:
        """The squadrons that wild cards could complete: pairs first, then single cards."""
        return sorted(
            filter(Squadron.is_incomplete, self._groups()), key=len, reverse=True
        )

    def _groups(self) -> list[Squadron]:
        aircraft = [card for card in self if isinstance(card, Aircraft)]
        runs = groupby(aircraft, lambda card: card.name)
        return [
            tuple.__new__(Squadron, run) for _, run in runs
        ]  # Valid already, so unchecked.

    def plus(self, cards: CardList) -> "Hand":
        return Hand([*self, *Cards(cards)])

    def minus(self, cards: CardList) -> "Hand":
        leaving = Cards(cards)
        if missing := [card for card in leaving if card not in self]:
            raise ValueError(
                f"{missing[0]} is not in the hand: name only cards that are held"
            )
        return Hand(card for card in self if card not in leaving)
