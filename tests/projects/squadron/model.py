"""Stacks, decks and hands are tuples. The cards are the starter's."""

import random

from starter import PACK

POINTS = {"fighter": 5, "bomber": 10, None: 0}


def stack_create(card):
    return (card,)


def stack_depth(stack):
    return len(stack)


def stack_push(stack, card):
    return (card, *stack)


def require_depth(stack, n):
    if not 1 <= n <= len(stack):
        raise ValueError(f"n must be from 1 to {len(stack)}")


def stack_take(stack, n):
    require_depth(stack, n)
    return list(stack[:n])


def stack_pop(stack, n):
    require_depth(stack, n)
    return stack[n:]


def deck_create():
    return PACK


def deck_shuffle(deck):
    return tuple(random.sample(deck, len(deck)))


def deck_is_empty(deck):
    return len(deck) == 0


def deck_take(deck):
    require_depth(deck, 1)
    return deck[0]


def deck_pop(deck):
    require_depth(deck, 1)
    return deck[1:]


def list_to_deck(cards):
    return tuple(cards)


def deck_to_list(deck):
    return list(deck)


def hand_create(cards):
    return tuple(cards)


def hand_to_list(hand):
    return list(hand)


def hand_size(hand):
    return len(hand)


def hand_value(hand):
    return sum(POINTS[card.category] for card in hand)


def groups_of(hand, size):
    groups = {}
    for card in hand:
        if card.category:
            groups.setdefault(card.name, []).append(card)
    return [group for group in groups.values() if len(group) == size]


def hand_completes(hand):
    return groups_of(hand, 3)


def hand_wildcards(hand):
    return [card for card in hand if card.category is None]


def hand_complementable(hand):
    return groups_of(hand, 2) + groups_of(hand, 1)


def hand_plus(hand, cards):
    return (*hand, *cards)


def hand_minus(hand, cards):
    if not set(cards) <= set(hand):
        raise ValueError("a card is not in the hand")
    return tuple(card for card in hand if card not in cards)


def squadron_first_craft(squadron):
    return next(card for card in squadron if card.category is not None)


def squadron_alliance(squadron):
    return squadron_first_craft(squadron).alliance


def squadron_name(squadron):
    return squadron_first_craft(squadron).name


def squadron_is_complete(squadron):
    return len(squadron) == 3


def squadron_is_incomplete(squadron):
    return not squadron_is_complete(squadron)


def squadron_is_fighter(squadron):
    return squadron_first_craft(squadron).category == "fighter"


def squadron_is_bomber(squadron):
    return not squadron_is_fighter(squadron)


def squadron_value(squadron):
    if squadron_is_incomplete(squadron):
        return 0
    return 3 * POINTS[squadron_first_craft(squadron).category]
