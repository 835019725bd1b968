"""The change request is made. A deck is given its ranks, and works out its size."""

import random
import sys

from model import RANKS, SUITS, Card, Hand, Stack, move_top


class Deck(Stack):
    def __init__(self, ranks=RANKS):
        super().__init__(len(ranks) * len(SUITS))
        for suit in SUITS:
            for rank in ranks:
                self.push(Card(rank, suit))

    def deal(self, hand):
        if self.is_empty() or not hand.push(self.top()):
            raise ValueError("there is no card to deal, or no room for it")
        self.pop()

    def shuffle(self):
        halves = [Stack(self.size // 2), Stack(self.size // 2)]
        for half in halves:
            while not half.is_full():
                move_top(self, half)
        while not self.is_full():
            move_top(random.choice([h for h in halves if not h.is_empty()]), self)


def main(words):
    deck = Deck()
    if words[:1] == ["short"]:
        deck = Deck(RANKS[RANKS.index("7") :])
        words = words[1:]
    for _ in range(12):
        deck.shuffle()
    for size in words or [deck.size // 4] * 4:
        hand = Hand(int(size))
        while not hand.is_full():
            deck.deal(hand)
        hand.display_sorted()


if __name__ == "__main__":
    main(sys.argv[1:])
