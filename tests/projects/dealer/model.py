"""A card dealer."""

import random
import sys
from dataclasses import dataclass

RANKS = "23456789TJQKA"
SUITS = "CDHS"


@dataclass(frozen=True)
class Card:
    rank: str
    suit: str

    def __str__(self):
        return self.rank.replace("T", "10") + self.suit


class Stack:
    """Invariant: slots 0 to `_top` hold the cards, bottom first."""

    def __init__(self, size):
        self.size = size
        self._slots = [None] * size
        self._top = -1

    def push(self, card):
        if self.is_full():
            return False
        self._top += 1
        self._slots[self._top] = card
        return True

    def pop(self):
        if self.is_empty():
            return False
        self._top -= 1
        return True

    def top(self):
        if self.is_empty():
            return None
        return self._slots[self._top]

    def is_empty(self):
        return self._top == -1

    def is_full(self):
        return self._top == self.size - 1


def move_top(source, target):
    target.push(source.top())
    source.pop()


class Deck(Stack):
    def __init__(self):
        super().__init__(52)
        for suit in SUITS:
            for rank in RANKS:
                self.push(Card(rank, suit))

    def deal(self, hand):
        if self.is_empty() or hand.is_full():
            raise ValueError("there is no card to deal, or no room for it")
        move_top(self, hand)

    def shuffle(self):
        left = Stack(26)
        right = Stack(26)
        for half in (left, right):
            while not half.is_full():
                move_top(self, half)
        for _ in range(52):
            wants_left = random.random() < 0.5
            if right.is_empty() or (wants_left and not left.is_empty()):
                move_top(left, self)
            else:
                move_top(right, self)


class Hand(Stack):
    def _cards(self):
        return self._slots[: self._top + 1]

    def display_unsorted(self):
        print(*self._cards())

    def display_sorted(self):
        for suit in "SHDC":
            ranks = [card.rank for card in self._cards() if card.suit == suit]
            ranks.sort(key="AKQJT98765432".index)
            print(f"{suit}:", " ".join(ranks).replace("T", "10"))


def main(arguments):
    sizes = [int(text) for text in arguments] or [13, 13, 13, 13]
    deck = Deck()
    for _ in range(12):
        deck.shuffle()
    for number, size in enumerate(sizes, start=1):
        hand = Hand(size)
        while not hand.is_full():
            deck.deal(hand)
        print("Hand", number)
        hand.display_sorted()


if __name__ == "__main__":
    main(sys.argv[1:])
