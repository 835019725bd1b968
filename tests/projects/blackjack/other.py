"""A pile that is a deque, totals by trying every ace, and a report on one line."""

from collections import deque
from itertools import product
from random import SystemRandom

POINTS = {"A": (1, 11), **{str(n): (n,) for n in range(2, 11)}, "J": (10,)}
POINTS["Q"] = POINTS["K"] = (10,)


class Card:
    def __init__(self, suit, value, status):
        vars(self).update(suit=suit, value=value, status=status)

    def __setattr__(self, name, value):
        raise TypeError("turn it with a method")

    def face_up(self):
        vars(self)["status"] = "up"

    def face_down(self):
        vars(self)["status"] = "down"

    def __repr__(self):
        return {"down": "??"}.get(self.status, f"{self.value}{self.suit}")


class PileOfCards(deque):
    add_card_to_pile = deque.appendleft

    def take_top_card(self):
        if self:
            return self.popleft()
        raise ValueError

    def make_deck(self, game):
        skipped = ["blackjack", "euchre"].index(game) * 7
        self.clear()
        for suit, value in product("SHDC", ["A", *list(POINTS)[1 + skipped :]]):
            self.append(Card(suit, value, "down"))

    def shuffle(self):
        SystemRandom().shuffle(self)


def hand_total(cards):
    totals = set(map(sum, product(*(POINTS[card.value] for card in cards))))
    return max(totals & set(range(22)), default=min(totals))


def strength(hand, bust):
    total = hand_total(hand)
    return bust if total > 21 else total + (total == 21 and len(hand) == 2)


def play_round(shoe, discards):
    first = [shoe.take_top_card() for _ in range(8)]
    *players, house = hands = [first[seat::4] for seat in range(4)]
    for card in first[:7]:
        card.face_up()
    print(hands)
    weak = house[0].value in ("2", "3", "4", "5", "6")
    for hand in hands:
        if hand is house:
            house[1].face_up()
        limit = 13 if weak and hand is not house else 17
        while strength(house, 0) < 22 and hand_total(hand) < limit:
            hand.append(shoe.take_top_card())
            hand[-1].face_up()
            print(hands)
    print("Finally:", hands)
    discards.extend(card for hand in hands for card in hand)
    theirs = strength(house, 0)
    ours = [strength(hand, -1) for hand in players]
    return tuple(-1 if s < theirs else (s > theirs) * (1 + (s == 22) / 2) for s in ours)


if __name__ == "__main__":
    deck = PileOfCards()
    deck.make_deck("blackjack")
    deck.shuffle()
    print(play_round(deck, PileOfCards()))
