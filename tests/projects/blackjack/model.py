"""A game of blackjack."""

import random
import sys

from starter import Generator

DECKS = {
    "blackjack": ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"],
    "euchre": ["9", "10", "J", "Q", "K", "A"],
}
NAMES = ["Player 1", "Player 2", "Player 3", "House"]


class Card:
    def __init__(self, suit, value, status):
        self._suit = suit
        self._value = value
        self.status = status

    @property
    def suit(self):
        return self._suit

    @property
    def value(self):
        return self._value

    def face_up(self):
        self.status = "up"

    def face_down(self):
        self.status = "down"

    def __str__(self):
        return self.value + self.suit if self.status == "up" else "??"


class PileOfCards:
    def __init__(self):
        self._cards = []

    def __len__(self):
        return len(self._cards)

    def add_card_to_pile(self, card):
        self._cards.append(card)

    def take_top_card(self):
        if not self._cards:
            raise ValueError("the pile is empty")
        return self._cards.pop()

    def make_deck(self, game):
        if game not in DECKS:
            raise ValueError(f"there is no deck for {game}")
        self._cards = [Card(s, value, "down") for s in "CDHS" for value in DECKS[game]]

    def shuffle(self, generator=random):
        for last in range(1, len(self)):
            other = int(generator.random() * (last + 1))
            card = self._cards[last]
            self._cards[last] = self._cards[other]
            self._cards[other] = card


def hand_total(cards):
    named = {"A": 1, "J": 10, "Q": 10, "K": 10}
    total = sum(named.get(card.value) or int(card.value) for card in cards)
    if total <= 11 and any(card.value == "A" for card in cards):
        total += 10
    return total


def is_natural(hand):
    return len(hand) == 2 and hand_total(hand) == 21


def gain(hand, house):
    if is_natural(house):
        return 0 if is_natural(hand) else -1
    if is_natural(hand):
        return 1.5
    if hand_total(hand) > 21:
        return -1
    if hand_total(house) > 21 or hand_total(house) < hand_total(hand):
        return 1
    return 0 if hand_total(house) == hand_total(hand) else -1


def report(news, hands):
    print(news)
    for name, hand in zip(NAMES, hands, strict=True):
        print(f"  {name}:", *hand)


def deal(shoe, hand):
    card = shoe.take_top_card()
    card.face_up()
    hand.append(card)


def play_hand(shoe, hands, seat, enough):
    while hand_total(hands[seat]) < enough:
        deal(shoe, hands[seat])
        report(f"{NAMES[seat]} takes a card.", hands)


def play_round(shoe, discards):
    hands = [[], [], [], []]
    house = hands[3]
    for hand in hands + hands:
        deal(shoe, hand)
    house[1].face_down()
    report("The cards are dealt.", hands)
    if not is_natural(house):
        enough = 13 if hand_total(house[:1]) <= 6 else 17
        for seat in range(3):
            play_hand(shoe, hands, seat, enough)
    house[1].face_up()
    play_hand(shoe, hands, 3, 17)
    gains = [gain(hand, house) for hand in hands[:3]]
    report(f"The players gain {gains}.", hands)
    for hand in hands:
        for card in hand:
            discards.add_card_to_pile(card)
    return gains


def move_all(source, target):
    while len(source) > 0:
        target.add_card_to_pile(source.take_top_card())


def height(card):
    return "234567891JQKA".index(card.value[0])


def play_high_card(deck):
    hands = [PileOfCards(), PileOfCards()]
    won = [PileOfCards(), PileOfCards()]
    middle = PileOfCards()
    while len(deck) > 0:
        for hand in hands:
            hand.add_card_to_pile(deck.take_top_card())
    while len(hands[0]) > 0:
        first, second = [hand.take_top_card() for hand in hands]
        middle.add_card_to_pile(first)
        middle.add_card_to_pile(second)
        if height(first) > height(second):
            move_all(middle, won[0])
        elif height(first) < height(second):
            move_all(middle, won[1])
    move_all(middle, deck)
    return won


def main(arguments):
    shoe = PileOfCards()
    shoe.make_deck("blackjack")
    shoe.shuffle(Generator(int(arguments[0])) if arguments else random)
    play_round(shoe, PileOfCards())


if __name__ == "__main__":
    main(sys.argv[1:])
