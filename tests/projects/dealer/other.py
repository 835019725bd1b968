"""Lists with the top first, cards with no `==`, guards of its own, and argparse."""

import argparse
from random import choice

ORDER = "AKQJT98765432"


class Card:
    def __init__(self, rank, suit):
        if rank not in ORDER or suit not in "SHDC":
            raise ValueError("no such card")
        self.__parts = rank, suit

    rank = property(lambda self: self.__parts[0])
    suit = property(lambda self: self.__parts[1])

    def __repr__(self):
        return {"T": "10"}.get(self.rank, self.rank) + self.suit


class Stack:
    def __init__(self, size):
        self.room, self.cards = size, []

    size = property(lambda self: self.room)

    def push(self, card):
        if not isinstance(card, Card):
            raise TypeError("not a card")
        fits = not self.is_full()
        self.cards = [card] * fits + self.cards
        return fits

    def pop(self):
        return bool(self.cards and self.cards.pop(0))

    def top(self):
        return next(iter(self.cards), None)

    def is_empty(self):
        return not self.cards

    def is_full(self):
        return len(self.cards) >= self.room


class Deck(Stack):
    def __init__(self):
        Stack.__init__(self, 52)
        self.cards = [Card(rank, suit) for suit in "SHDC" for rank in ORDER]

    def deal(self, hand):
        if not (self.cards and hand.push(self.top())):
            raise ValueError("cannot deal")
        self.pop()

    def shuffle(self):
        halves, self.cards = [self.cards[:26], self.cards[26:]], []
        while any(halves):
            self.cards.append(choice([half for half in halves if half]).pop(0))


class Hand(Stack):
    def display_unsorted(self):
        for card in reversed(self.cards):
            print(card, end=" ")
        print()

    def display_sorted(self):
        high_first = sorted(self.cards, key=lambda card: ORDER.index(card.rank))
        for suit in "SHDC":
            print(suit + ":", *[str(c)[:-1] for c in high_first if c.suit == suit])


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("sizes", type=int, nargs="*", default=[13] * 4)
    deck = Deck()
    deck.shuffle()
    for hand in map(Hand, parser.parse_args().sizes):
        for _ in range(hand.size):
            deck.deal(hand)
        print("\nS: for South, or someone")
        hand.display_sorted()
    raise SystemExit(0)
