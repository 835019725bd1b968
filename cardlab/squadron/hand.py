"""A hand, and the squadrons that it falls into. Their cards' order never matters."""

from typing import Self

from cardlab._validation import quoted
from cardlab.squadron.cards import (
    PLACES,
    Aircraft,
    Card,
    CardList,
    Cards,
    distinct_cards,
)

POINTS = {"fighter": 5, "bomber": 10}


class Squadron(Cards):
    """One to three cards: at least one of a single aircraft, and then any wild cards.

    >>> Squadron("Victory, Heinkel 1, Heinkel 2").value
    30
    """

    __slots__ = ()

    def __new__(cls, cards: CardList) -> Self:
        hand = Hand(cards)
        aircraft = [card for card in hand if isinstance(card, Aircraft)]
        squadron = tuple.__new__(cls, [*aircraft, *hand.wildcards()])
        names = {card.name for card in aircraft}
        if len(squadron) > 3 or len(names) != 1:
            given = quoted(squadron, longest=99)
            raise ValueError(f"a squadron is one aircraft in 1 to 3 cards, not {given}")
        return squadron

    @property
    def first_craft(self) -> Aircraft:
        """The card that speaks for the squadron."""
        first = self[0]
        assert isinstance(first, Aircraft)  # That is the invariant.
        return first

    @property
    def alliance(self) -> str:
        """The side that it flies for: "Allies" or "Axis"."""
        return self.first_craft.alliance

    @property
    def name(self) -> str:
        """The name of its aircraft."""
        return self.first_craft.name

    @property
    def value(self) -> int:
        """15 for fighters, 30 for bombers, and 0 until it is complete."""
        if self.is_incomplete():
            return 0
        return 3 * POINTS[self.first_craft.category]

    def is_complete(self) -> bool:
        """Whether it has all three cards."""
        return len(self) == 3

    def is_incomplete(self) -> bool:
        """Whether it is still short of cards."""
        return not self.is_complete()

    def is_fighter(self) -> bool:
        """Whether its aircraft is a fighter."""
        return self.first_craft.category == "fighter"

    def is_bomber(self) -> bool:
        """Whether its aircraft is a bomber."""
        return not self.is_fighter()


def can_attack(fighters: Squadron, bombers: Squadron) -> bool:
    """Whether the first are fighters, and the second the other side's bombers."""
    are_enemies = fighters.alliance != bombers.alliance
    return are_enemies and fighters.is_fighter() and bombers.is_bomber()


class Hand(Cards):
    """Cards kept in the standard order, so that those of one aircraft are neighbours.

    >>> Hand("Bell 2, Victory, Bell 1").complementable()
    [Squadron('Bell P-39D #1, Bell P-39D #2')]
    """

    __slots__ = ()

    def __new__(cls, cards: CardList = ()) -> Self:
        in_order = sorted(distinct_cards(cards), key=PLACES.__getitem__)
        return tuple.__new__(cls, in_order)

    @staticmethod
    def create(cards: CardList) -> "Hand":
        """A hand of these cards."""
        return Hand(cards)

    def to_list(self) -> list[Card]:
        """Its cards, in the standard order."""
        return list(self)

    @property
    def size(self) -> int:
        """How many cards it has."""
        return len(self)

    @property
    def value(self) -> int:
        """What the hand would cost if the battle ended now."""
        return sum(POINTS[card.category] for card in self if isinstance(card, Aircraft))

    def wildcards(self) -> list[Card]:
        """Its wild cards."""
        return [card for card in self if not isinstance(card, Aircraft)]

    def completes(self) -> list[Squadron]:
        """The squadrons that are complete with no wild card."""
        return self._groups_of([3])

    def complementable(self) -> list[Squadron]:
        """The squadrons that wild cards could complete: pairs, then single cards."""
        return self._groups_of([2, 1])

    def _groups_of(self, sizes: list[int]) -> list[Squadron]:
        groups: dict[str, list[Card]] = {}
        for card in self:
            if isinstance(card, Aircraft):
                groups.setdefault(card.name, []).append(card)
        squadrons = []
        for size in sizes:
            for group in groups.values():
                if len(group) == size:
                    # These are sound already, and a second check would only slow a war.
                    squadrons.append(tuple.__new__(Squadron, group))
        return squadrons

    def plus(self, cards: CardList) -> "Hand":
        """A new hand, with these cards too."""
        return Hand([*self, *distinct_cards(cards)])

    def minus(self, cards: CardList) -> "Hand":
        """A new hand, without these cards."""
        kept = list(self)
        for card in distinct_cards(cards):
            if card not in kept:
                raise ValueError(
                    f"{card} is not in the hand: name only cards that are held"
                )
            kept.remove(card)
        return Hand(kept)
