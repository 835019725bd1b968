"""Linked pairs for stacks and decks, and a frozenset for a hand."""

from functools import reduce
from itertools import groupby
from random import random

from starter import PACK


def stack_push(stack, card):
    return card, stack


def stack_create(card):
    return card, None


def deck_to_list(deck):
    return [deck[0], *deck_to_list(deck[1])] if deck else []


def list_to_deck(cards):
    return reduce(stack_push, reversed(cards), None)


def stack_depth(stack):
    return len(deck_to_list(stack))


def stack_take(stack, n):
    return deck_to_list(stack)[: range(1, stack_depth(stack) + 1).index(n) + 1]


def stack_pop(stack, n):
    return reduce(lambda rest, _: rest[1], stack_take(stack, n), stack)


def deck_create():
    return list_to_deck(PACK)


def deck_shuffle(deck):
    return list_to_deck(sorted(deck_to_list(deck), key=lambda _: random()))


def deck_is_empty(deck):
    return deck is None


def deck_take(deck):
    return stack_take(deck, 1)[0]


def deck_pop(deck):
    return stack_pop(deck, 1)


hand_create, hand_to_list, hand_size = frozenset, list, len
hand_plus = frozenset.union


def hand_minus(hand, cards):
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return frozenset(rest)


def hand_value(hand):
    return 5 * sum([None, "fighter", "bomber"].index(card.category) for card in hand)


def hand_wildcards(hand):
    return list(hand.intersection(PACK[:7]))


def squadrons(hand):
    aircraft = [card for card in PACK[7:] if card in hand]
    runs = [list(run) for _, run in groupby(aircraft, lambda card: card.name)]
    return sorted(runs, key=len, reverse=True)


def hand_completes(hand):
    return list(filter(squadron_is_complete, squadrons(hand)))


def hand_complementable(hand):
    return list(filter(squadron_is_incomplete, squadrons(hand)))


def squadron_first_craft(squadron):
    return min(squadron, key=lambda card: card.alliance is None)


def squadron_alliance(squadron):
    return squadron_first_craft(squadron).alliance


def squadron_name(squadron):
    return squadron_first_craft(squadron).name


def squadron_is_complete(squadron):
    return len(squadron) > 2


def squadron_is_incomplete(squadron):
    return len(squadron) < 3


def squadron_is_fighter(squadron):
    return any(card.category == "fighter" for card in squadron)


def squadron_is_bomber(squadron):
    return any(card.category == "bomber" for card in squadron)


def squadron_value(squadron):
    return len(squadron) // 3 * 3 * hand_value([squadron_first_craft(squadron)])
