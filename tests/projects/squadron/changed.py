"""The change request is made. A way of counting is an object that callers may pass."""

from dataclasses import dataclass

from other import hand_to_list, squadron_first_craft, squadron_is_complete


@dataclass(frozen=True)
class Counting:
    wild_in_hand: int = 0
    wild_in_squadron: int = 0

    def card(self, card):
        return {"fighter": 5, "bomber": 10, None: self.wild_in_hand}[card.category]

    def squadron(self, cards):
        wild = sum(card.category is None for card in cards)
        return 3 * self.card(squadron_first_craft(cards)) + wild * self.wild_in_squadron


USUAL = Counting()
CLUB = Counting(wild_in_hand=20, wild_in_squadron=-5)


def hand_value(hand, counting=USUAL):
    return sum(map(counting.card, hand_to_list(hand)))


def squadron_value(squadron, counting=USUAL):
    return counting.squadron(squadron) if squadron_is_complete(squadron) else 0
