"""The change request is made. A seat has a strategy, and a round has seats."""

import random
import sys

from other import PileOfCards, hand_total, strength
from starter import Generator


class PileOfCards(PileOfCards):
    def shuffle(self, generator=None):
        generator = generator or random.Random()
        cards = list(self)
        self.clear()
        while cards:
            self.append(cards.pop(int(generator.random() * len(cards))))


def usual(up_card):
    return 13 if hand_total([up_card]) <= 6 else 17


def careful(up_card):
    return 12


def like_the_house(up_card):
    return 17


class Seat:
    def __init__(self, strategy):
        self.strategy = strategy
        self.cards = []

    def take(self, shoe):
        self.cards.append(shoe.take_top_card())
        self.cards[-1].face_up()

    def wants_a_card(self, up_card):
        return hand_total(self.cards) < self.strategy(up_card)

    def gain(self, house):
        ours = strength(self.cards, -1)
        theirs = strength(house.cards, 0)
        if ours > theirs:
            return 1.5 if ours == 22 else 1
        return 0 if ours == theirs else -1


class Round:
    def __init__(self, shoe, strategies):
        self.shoe = shoe
        self.players = [Seat(strategy) for strategy in strategies]
        self.house = Seat(like_the_house)
        self.seats = [*self.players, self.house]

    def play(self, discards):
        for seat in self.seats * 2:
            seat.take(self.shoe)
        self.house.cards[1].face_down()
        self.report()
        if hand_total(self.house.cards) < 21:
            for player in self.players:
                self.play_seat(player)
        self.house.cards[1].face_up()
        self.report()
        self.play_seat(self.house)
        self.report()
        discards.extend(card for seat in self.seats for card in seat.cards)
        return [player.gain(self.house) for player in self.players]

    def play_seat(self, seat):
        while seat.wants_a_card(self.house.cards[0]):
            seat.take(self.shoe)
            self.report()

    def report(self):
        print(" | ".join(",".join(map(str, seat.cards)) for seat in self.seats))


MIXED = [usual, careful, like_the_house]


def play_round(shoe, discards, strategies=(usual, usual, usual)):
    return Round(shoe, strategies).play(discards)


def play_high_card(deck):
    order = [*map(str, range(2, 11)), *"JQKA"]
    won = (PileOfCards(), PileOfCards())
    cards = [deck.take_top_card() for _ in range(len(deck))]
    while cards:
        deck.extend([cards.pop(), cards.pop()])
        lead = order.index(deck[-1].value) - order.index(deck[-2].value)
        if lead:
            won[lead < 0].extend(deck)
            deck.clear()
    return won


if __name__ == "__main__":
    shoe = PileOfCards()
    shoe.make_deck("blackjack")
    shoe.shuffle(*[Generator(int(seed)) for seed in sys.argv[1:2]])
    play_round(shoe, PileOfCards(), MIXED if "mixed" in sys.argv else [usual] * 3)
