"""The tests of squadron.py. Run `pytest` in this folder, or use the workbench."""

import functools
import random
import re
from pathlib import Path

import pytest
import squadron


class Part:
    """A class of tests is one part, and its `marks` are shared equally among them."""

    def __init_subclass__(cls):
        for name, test in list(vars(cls).items()):
            if name.startswith("test_"):
                setattr(cls, name, guarded(test))


def guarded(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        source = Path(squadron.__file__).read_text(encoding="utf-8", errors="replace")
        if re.search(r"^\s*(import|from)\s+cardlab\b", source, re.MULTILINE):
            pytest.fail("cardlab holds the answers, so importing it earns nothing")
        random.seed(1)
        try:
            test(*arguments, **fixtures)
        except NotImplementedError:
            pytest.skip("not written yet")

    return run


def expect(actual, wanted, what):
    assert actual == wanted, f"{what} should be {wanted!r}, but is {actual!r}"


def expect_refusal(attempt, what):
    try:
        attempt()
    except ValueError:
        return
    pytest.fail(f"{what} should raise ValueError")


def cards(text):
    """The supplied cards that have these starts of names, and these tags."""
    found = []
    for each in text.split(","):
        start, tag = each.split()
        matches = [card for card in squadron.PACK if card.name.startswith(start)]
        found.append(matches[int(tag) - 1])
    return found


def stack_of(top_first):
    stack = squadron.stack_create(top_first[-1])
    for card in reversed(top_first[:-1]):
        stack = squadron.stack_push(stack, card)
    return stack


def listed(stack):
    return list(squadron.stack_take(stack, squadron.stack_depth(stack)))


THREE = "Bell 1, Victory 1, Baku 2"
MIXED = "Dornier 1, Bell 1, Baku 3, Keep 1, Baku 1, Focke 2, Bell 2, Victory 1, Baku 2"


class TestStack(Part):
    marks = 5

    def test_a_pushed_card_is_on_top(self):
        stack = stack_of(cards(THREE))
        expect(squadron.stack_depth(stack), 3, "The depth")
        expect(listed(stack), cards(THREE), "Its cards, top first,")
        whole = list(squadron.PACK)
        expect(listed(stack_of(whole)), whole, "A stack of all the cards")

    def test_take_gives_the_top_n(self):
        for n in (1, 2):
            taken = squadron.stack_take(stack_of(cards(THREE)), n)
            expect(taken, cards(THREE)[:n], f"The top {n}")

    def test_pop_leaves_the_rest(self):
        stack = stack_of(cards(THREE))
        expect(
            listed(squadron.stack_pop(stack, 2)), cards("Baku 2"), "What 2 fewer leaves"
        )
        empty = squadron.stack_pop(stack_of(cards(THREE)), 3)
        expect(squadron.stack_depth(empty), 0, "The depth after popping all")
        again = squadron.stack_push(empty, *cards("Bell 2"))
        expect(listed(again), cards("Bell 2"), "After that and a push, the stack")
        rest = squadron.stack_pop(stack_of(cards(MIXED)), 1)
        expect(listed(rest), cards(MIXED)[1:], "What 1 fewer leaves")

    def test_an_n_out_of_range_is_refused(self):
        for function in squadron.stack_take, squadron.stack_pop:
            for n in (0, -1, 4):
                attempt = functools.partial(function, stack_of(cards(THREE)), n)
                expect_refusal(attempt, f"With 3 cards, {function.__name__} of {n}")

    def test_a_stack_never_changes(self):
        stack = stack_of(cards(THREE))
        squadron.stack_push(stack, *cards("Focke 1"))
        squadron.stack_pop(stack, 1)
        squadron.stack_take(stack, 3).clear()
        expect(listed(stack), cards(THREE), "After a push, a pop and a take, the stack")


class TestDeck(Part):
    marks = 7

    def test_a_new_deck_is_in_the_standard_order(self):
        expect(squadron.deck_to_list(squadron.deck_create()), list(squadron.PACK), "It")

    def test_a_list_makes_a_deck_with_its_first_card_on_top(self):
        deck = squadron.list_to_deck(cards(THREE))
        expect([squadron.deck_take(deck)], cards("Bell 1"), "The top card")
        expect(squadron.deck_to_list(deck), cards(THREE), "The deck as a list")

    def test_popping_goes_through_the_cards_until_it_is_empty(self):
        deck = squadron.list_to_deck(cards(THREE))
        for card in cards(THREE):
            expect(squadron.deck_is_empty(deck), False, "With a card left, emptiness")
            expect(squadron.deck_take(deck), card, "The top card")
            deck = squadron.deck_pop(deck)
        expect(squadron.deck_is_empty(deck), True, "With no card left, emptiness")

    def test_an_empty_deck_is_refused(self):
        for function in squadron.deck_take, squadron.deck_pop:
            attempt = functools.partial(function, squadron.list_to_deck([]))
            expect_refusal(attempt, f"{function.__name__} of an empty deck")

    def test_a_shuffle_loses_and_copies_no_card(self):
        order = squadron.deck_to_list(squadron.deck_shuffle(squadron.deck_create()))
        expect(
            (len(order), len(set(order))), (100, 100), "Its cards, and different ones,"
        )
        for given in [], cards("Bell 1"), cards(MIXED):
            deck = squadron.deck_shuffle(squadron.list_to_deck(list(given)))
            expect(in_order(squadron.deck_to_list(deck)), in_order(given), "Its cards")

    def test_a_shuffle_can_give_any_order(self):
        decks = [squadron.list_to_deck(cards(THREE)) for _ in range(200)]
        orders = {tuple(squadron.deck_to_list(squadron.deck_shuffle(d))) for d in decks}
        expect(len(orders), 6, "In 200 shuffles of 3 cards, the number of orders")

    def test_a_deck_never_changes(self):
        given = cards(MIXED)
        deck = squadron.list_to_deck(given)
        expect(given, cards(MIXED), "The list that it was made from")
        given.clear()
        squadron.deck_to_list(deck).clear()
        squadron.deck_shuffle(deck)
        squadron.deck_pop(deck)
        expect(squadron.deck_to_list(deck), cards(MIXED), "After all that, the deck")


def in_order(some_cards):
    return sorted(some_cards, key=squadron.PACK.index)


def held(hand):
    return in_order(squadron.hand_to_list(hand))


class TestHand(Part):
    marks = 9

    def test_it_holds_the_cards_that_it_was_made_from(self):
        hand = squadron.hand_create(cards(MIXED))
        expect(held(hand), in_order(cards(MIXED)), "Its cards")
        expect(squadron.hand_size(hand), 9, "Its size")
        expect(squadron.hand_size(squadron.hand_create([])), 0, "An empty hand's size")

    def test_its_value_is_10_a_bomber_and_5_a_fighter(self):
        for given, value in [([], 0), (cards(THREE), 15), (cards(MIXED), 55)]:
            hand = squadron.hand_create(given)
            expect(squadron.hand_value(hand), value, f"The value of {given}")
        whole = squadron.hand_create(list(squadron.PACK))  # 45 bombers, 48 fighters.
        expect(squadron.hand_value(whole), 690, "The value of all 100 cards")

    def test_complete_squadrons_use_no_wild_card(self):
        hand = squadron.hand_create(cards(f"{MIXED}, Keep 2, Keep 3"))
        found = [in_order(each) for each in squadron.hand_completes(hand)]
        expect(found, [cards("Baku 1, Baku 2, Baku 3")], "Its complete squadrons")
        found = squadron.hand_completes(squadron.hand_create(list(squadron.PACK)))
        sizes = [len(each) for each in found]
        expect(sizes, [3] * 31, "With all 100 cards, the sizes of the squadrons")

    def test_wild_cards(self):
        found = squadron.hand_wildcards(squadron.hand_create(cards(MIXED)))
        expect(in_order(found), cards("Victory 1, Keep 1"), "Its wild cards")
        found = squadron.hand_wildcards(squadron.hand_create(list(squadron.PACK)))
        expect(in_order(found), list(squadron.PACK[:7]), "The wild cards of all 100")

    def test_complementable_squadrons_come_pairs_first(self):
        given = "Dornier 1, Bell 1, Keep 1, Focke 2, Baku 1, Bell 2"
        given += ", Heinkel 1, Heinkel 2, Heinkel 3"
        found = squadron.hand_complementable(squadron.hand_create(cards(given)))
        expect([len(each) for each in found], [2, 1, 1, 1], f"For {given}, their sizes")
        expect(in_order(found[0]), cards("Bell 1, Bell 2"), "The pair")
        singles = in_order(each[0] for each in found[1:])
        expect(singles, cards("Baku 1, Dornier 1, Focke 2"), "The others")
        given = [card for card in squadron.PACK if card.tag < 3]
        found = squadron.hand_complementable(squadron.hand_create(given))
        sizes = [len(each) for each in found]
        expect(sizes, [2] * 31, "With two cards of every aircraft, the sizes")

    def test_plus_adds_cards_that_join_their_squadrons(self):
        hand = squadron.hand_create(cards("Bell 1, Baku 1"))
        more = squadron.hand_plus(hand, cards("Bell 3, Bell 2"))
        expect(squadron.hand_size(more), 4, "The size of the new hand")
        expect(held(more), cards("Baku 1, Bell 1, Bell 2, Bell 3"), "The new hand")
        expect(
            len(squadron.hand_completes(more)), 1, "The number of complete squadrons"
        )

    def test_minus_takes_away_just_those_cards(self):
        hand = squadron.hand_create(cards("Bell 1, Bell 2, Keep 1, Keep 2"))
        fewer = squadron.hand_minus(hand, cards("Bell 2, Keep 1"))
        expect(squadron.hand_size(fewer), 2, "The size of the new hand")
        expect(held(fewer), cards("Keep 2, Bell 1"), "The new hand")
        expect(held(squadron.hand_minus(hand, held(hand))), [], "A hand minus it all")
        expect(held(squadron.hand_minus(hand, [])), held(hand), "A hand minus nothing")

    def test_a_card_that_is_not_held_cannot_be_taken_away(self):
        hand = squadron.hand_create(cards(THREE))
        for text in "Bell 2", "Bell 1, Keep 1", "Keep 1, Bell 1":
            attempt = functools.partial(squadron.hand_minus, hand, cards(text))
            expect_refusal(attempt, f"With a hand of {THREE}, taking away {text}")

    def test_a_hand_never_changes(self):
        given = cards(MIXED)
        hand = squadron.hand_create(given)
        expect(given, cards(MIXED), "The list that it was made from")
        given.clear()
        added, taken = cards("Heinkel 1"), cards("Bell 1")
        squadron.hand_plus(hand, added)
        expect(added, cards("Heinkel 1"), "The list that was given to hand_plus")
        squadron.hand_minus(hand, taken)
        expect(taken, cards("Bell 1"), "The list that was given to hand_minus")
        for group in squadron.hand_completes(hand) + squadron.hand_complementable(hand):
            group.clear()
        squadron.hand_wildcards(hand).clear()
        squadron.hand_to_list(hand).clear()
        expect(held(hand), in_order(cards(MIXED)), "After all that, the hand")


class TestSquadron(Part):
    marks = 4

    def test_its_first_aircraft_speaks_for_it(self):
        group = cards("Keep 1, Heinkel 2, Heinkel 1")
        expect(squadron.squadron_first_craft(group), group[1], "Its first aircraft")
        expect(squadron.squadron_name(group), "Heinkel He 111", "Its name")
        expect(squadron.squadron_alliance(group), "Axis", "Its alliance")
        for craft in squadron.PACK[7::3]:
            for group in [craft], [*cards("Victory 1, Keep 6"), craft]:
                expect(squadron.squadron_first_craft(group), craft, f"First of {group}")
                expect(squadron.squadron_name(group), craft.name, f"Name of {group}")
                alliance = squadron.squadron_alliance(group)
                expect(alliance, craft.alliance, f"The alliance of {group}")

    def test_it_is_complete_or_incomplete(self):
        for size in (1, 2, 3):
            group = cards("Bell 1, Keep 1, Bell 2")[:size]
            expect(squadron.squadron_is_complete(group), size == 3, f"{group} complete")
            expect(
                squadron.squadron_is_incomplete(group), size < 3, f"{group} incomplete"
            )

    def test_it_is_fighters_or_bombers(self):
        kinds = {"Victory 1, Bell 1": True, "Keep 1, Baku 1": False}
        kinds |= {"Focke 1, Keep 1": True, "Boeing 1, Boeing 2, Keep 1": False}
        for text, fights in kinds.items():
            expect(
                squadron.squadron_is_fighter(cards(text)), fights, f"{text} as fighters"
            )
            expect(
                squadron.squadron_is_bomber(cards(text)),
                not fights,
                f"{text} as bombers",
            )

    def test_only_a_complete_one_scores(self):
        values = {
            "Keep 1, Keep 2, Bell 1": 15,
            "Baku 1, Baku 2, Keep 1": 30,
            "Focke 1, Focke 2, Focke 3": 15,
            "Victory 1, Boeing 1, Keep 1": 30,
            "Baku 1": 0,
            "Bell 1, Keep 1": 0,
        }
        for text, value in values.items():
            expect(squadron.squadron_value(cards(text)), value, f"The value of {text}")
