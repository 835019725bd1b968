"""The tests of dealer.py. Run `pytest` in this folder, or use the workbench."""

import functools
import io
import random
import re
import runpy
import sys
from contextlib import suppress
from itertools import groupby, pairwise, product
from pathlib import Path
from statistics import fmean

import dealer
import pytest


class Part:
    """A class of tests is one part, and its `marks` are shared equally among them."""

    def __init_subclass__(cls):
        for name, test in list(vars(cls).items()):
            if name.startswith("test_"):
                setattr(cls, name, guarded(test))


def guarded(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        source = Path(dealer.__file__).read_text(encoding="utf-8", errors="replace")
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


RANKS = "23456789TJQKA"
NEW_DECK = [rank + suit for suit in "SHDC" for rank in reversed(RANKS)]  # Top first.
EXAMPLE = "3D 8D QS KS 5C 9D TS AH 2D JS AC 6H QH"


def name(card):
    """A card as two characters, so that the tests need neither `==` nor `str`."""
    return None if card is None else card.rank + card.suit


def filled(stack, names):
    for rank, suit in names.split():
        stack.push(dealer.Card(rank, suit))
    return stack


def emptied(stack):
    """The names of its cards, top first."""
    names = []
    while stack.top() is not None and len(names) < 200:
        names.append(name(stack.top()))
        stack.pop()
    return names


class TestCard(Part):
    marks = 20

    def test_it_keeps_its_rank_and_suit(self):
        cards = [dealer.Card(rank, suit) for rank, suit in NEW_DECK]
        for card, (rank, suit) in zip(cards, NEW_DECK, strict=True):
            expect((card.rank, card.suit), (rank, suit), "A card's rank and suit")

    def test_its_text_is_its_rank_and_then_its_suit(self):
        for rank, suit in product(RANKS.replace("T", ""), "CDHS"):
            expect(str(dealer.Card(rank, suit)), rank + suit, "str(card)")

    def test_a_ten_is_written_10(self):
        for suit in "DCHS":
            expect(str(dealer.Card("T", suit)), "10" + suit, "str(card)")

    def test_it_cannot_be_changed(self):
        for field, value in [("rank", "A"), ("suit", "H")]:
            card = dealer.Card("7", "S")
            with suppress(Exception):
                setattr(card, field, value)
            expect(name(card), "7S", f"After card.{field} = {value!r}, the card")


class TestStack(Part):
    marks = 40

    def test_a_new_stack_is_empty(self):
        stack = dealer.Stack(2)
        expect(stack.is_empty(), True, "is_empty() of a new stack")
        expect(stack.is_full(), False, "is_full() of a new stack")
        expect(stack.top(), None, "top() of a new stack")

    def test_a_pushed_card_is_on_top_and_stays_there(self):
        stack = dealer.Stack(2)
        expect(stack.push(dealer.Card("7", "S")), True, "push with room to spare")
        expect(name(stack.top()), "7S", "top() after pushing 7S")
        expect(name(stack.top()), "7S", "top(), asked again,")
        expect(stack.is_empty(), False, "is_empty() with one card")

    def test_the_last_card_in_is_the_first_out(self):
        stack = filled(dealer.Stack(4), "7S AH 7S 2C")
        expect(stack.pop(), True, "pop() with a card there")
        expect(emptied(stack), ["7S", "AH", "7S"], "What is left, top first,")

    def test_a_full_stack_refuses_a_card(self):
        stack = filled(dealer.Stack(2), "7S AH")
        expect(stack.is_full(), True, "is_full() with 2 cards of 2")
        expect(stack.push(dealer.Card("2", "C")), False, "push on a full stack")
        expect(emptied(stack), ["AH", "7S"], "Its cards, top first,")

    def test_an_empty_stack_has_nothing_to_pop(self):
        stack = dealer.Stack(1)
        expect(stack.pop(), False, "pop() of an empty stack")
        expect(emptied(filled(stack, "7S")), ["7S"], "After that and a push, the stack")

    def test_its_size_is_its_room(self):
        expect(filled(dealer.Stack(5), "7S").size, 5, "The size of a Stack(5)")
        large = filled(dealer.Stack(104), " ".join(NEW_DECK * 2))
        expect(large.is_full(), True, "is_full() with 104 cards of 104")
        expect(len(emptied(large)), 104, "The number of cards in that stack")

    def test_two_stacks_share_nothing(self):
        small, large = dealer.Stack(1), dealer.Stack(3)
        filled(small, "7S")
        expect(large.is_empty(), True, "is_empty() of the other stack")
        expect(small.is_full(), True, "is_full() of the Stack(1)")

    def test_a_long_run_of_calls(self):
        rng, stack, held = random.Random(2), dealer.Stack(6), []
        for rank, suit in rng.choices(NEW_DECK[:9], k=300):
            after = f"With {len(held)} of 6 cards,"
            if rng.random() < 0.5:
                pushed = stack.push(dealer.Card(rank, suit))
                expect(pushed, len(held) < 6, f"{after} push")
                held = [*held, rank + suit][:6]
            else:
                expect(stack.pop(), len(held) > 0, f"{after} pop()")
                held = held[:-1]
            expect(name(stack.top()), held[-1] if held else None, "The top card")
            expect(stack.is_empty(), len(held) == 0, "is_empty()")
            expect(stack.is_full(), len(held) == 6, "is_full()")


class TestDeck(Part):
    marks = 15

    def test_it_is_a_full_stack_of_size_52(self):
        deck = dealer.Deck()
        assert isinstance(deck, dealer.Stack), "Deck should inherit from Stack"
        expect((deck.size, deck.is_full()), (52, True), "Its size and is_full()")

    def test_each_new_deck_has_every_card_once(self):
        for deck in dealer.Deck(), dealer.Deck():
            expect(sorted(emptied(deck)), sorted(NEW_DECK), "Its cards, sorted,")

    def test_it_runs_from_the_ace_of_spades_down(self):
        expect(emptied(dealer.Deck()), NEW_DECK, "A new deck, top first,")


def printed(method, capsys):
    """The words of each line that it prints."""
    capsys.readouterr()
    method()
    return [
        line.split() for line in capsys.readouterr().out.splitlines() if line.strip()
    ]


def whole_deck_in_a_hand():
    """A hand of all 52 cards in a mixed order, and their names in that order."""
    names = " ".join(random.Random(3).sample(NEW_DECK, 52))
    return filled(dealer.Hand(52), names), names


class TestHand(Part):
    marks = 20

    def test_the_unsorted_display_is_in_the_order_dealt(self, capsys):
        hand = filled(dealer.Hand(13), EXAMPLE)
        wanted = [EXAMPLE.replace("T", "10").split()]
        expect(
            printed(hand.display_unsorted, capsys),
            wanted,
            "The words in each printed line",
        )
        hand, names = whole_deck_in_a_hand()
        wanted = [names.replace("T", "10").split()]
        expect(
            printed(hand.display_unsorted, capsys),
            wanted,
            "The words in each printed line",
        )

    def test_the_sorted_display_goes_by_suit_from_the_ace_down(self, capsys):
        hand = filled(dealer.Hand(13), EXAMPLE)
        lines = [" ".join(line) for line in printed(hand.display_sorted, capsys)]
        wanted = ["S: K Q J 10", "H: A Q 6", "D: 9 8 3 2", "C: A 5"]
        expect(lines, wanted, "What it prints")
        for names in whole_deck_in_a_hand()[1].split(), NEW_DECK, NEW_DECK[::-1]:
            hand = filled(dealer.Hand(52), " ".join(names))
            lines = [" ".join(line) for line in printed(hand.display_sorted, capsys)]
            wanted = [f"{suit}: A K Q J 10 9 8 7 6 5 4 3 2" for suit in "SHDC"]
            expect(lines, wanted, "With all 52 cards, what it prints")

    def test_a_hand_with_room_left_shows_only_its_cards(self, capsys):
        hand = filled(dealer.Hand(5), "7H 2C")
        hand.pop()
        wanted = [["S:"], ["H:", "7"], ["D:"], ["C:"]]
        expect(printed(hand.display_sorted, capsys), wanted, "The sorted display")
        expect(printed(hand.display_unsorted, capsys), [["7H"]], "The unsorted display")
        hand.pop()
        wanted = [["S:"], ["H:"], ["D:"], ["C:"]]
        expect(printed(hand.display_sorted, capsys), wanted, "An empty hand's display")
        expect(printed(hand.display_unsorted, capsys), [], "Its unsorted display")

    def test_it_is_a_stack_and_a_display_leaves_it_as_it_was(self):
        hand = filled(dealer.Hand(3), "2C AS 7H")
        hand.display_sorted()
        hand.display_unsorted()
        assert isinstance(hand, dealer.Stack), "Hand should inherit from Stack"
        expect(emptied(hand), ["7H", "AS", "2C"], "The hand, top first,")


class TestDealing(Part):
    marks = 15

    def test_the_top_card_moves_to_the_hand(self):
        deck, hand = dealer.Deck(), dealer.Hand(5)
        before = emptied(dealer.Deck())
        deck.deal(hand)
        deck.deal(hand)
        expect(emptied(hand), before[1::-1], "After two deals, the hand, top first,")
        expect(emptied(deck), before[2:], "The deck")
        deck, hand = dealer.Deck(), dealer.Hand(52)
        for _ in range(52):
            deck.deal(hand)
        expect(emptied(hand), before[::-1], "After 52 deals, the hand, top first,")

    def test_a_full_hand_is_refused_and_no_card_is_lost(self):
        deck, hand = dealer.Deck(), filled(dealer.Hand(1), "7H")
        expect_refusal(lambda: deck.deal(hand), "Dealing to a full hand")
        expect(len(emptied(deck)), 52, "The number of cards in the deck")
        expect(emptied(hand), ["7H"], "The hand")

    def test_an_empty_deck_is_refused(self):
        deck, hand = dealer.Deck(), dealer.Hand(1)
        emptied(deck)
        expect_refusal(lambda: deck.deal(hand), "Dealing from an empty deck")
        expect(hand.is_empty(), True, "is_empty() of the hand")


def shuffled(decks, times=1):
    """For each of some shuffled decks, where its cards were in a new one, top first."""
    places = {card: place for place, card in enumerate(emptied(dealer.Deck()))}
    orders = []
    for _ in range(decks):
        deck = dealer.Deck()
        for _ in range(times):
            deck.shuffle()
        orders.append([places.get(card, -1) for card in emptied(deck)])
    return orders


def halves_of(order):
    """Which half each card came from, if the order only interleaves two halves."""
    # The first way to cut is the brief's. Dealing left and right in turn will do too.
    for side in (lambda place: place // 26, lambda place: place % 2):
        halves = [[place for place in order if side(place) == n] for n in (0, 1)]
        if all(half in (sorted(half), sorted(half)[::-1]) for half in halves):
            return [side(place) for place in order]
    return pytest.fail("One shuffle should keep each half of the deck in its order")


class TestShuffle(Part):
    marks = 25

    def test_it_moves_cards_and_loses_or_copies_none(self):
        for times in (1, 2, 12):
            [order] = shuffled(1, times)
            assert sorted(order) == list(range(52)), "Each card should be there once"
        assert order != sorted(order), "A shuffled deck should be in another order"
        top_half = [place for place in order if place < 26]
        is_mixed = top_half not in (sorted(top_half), sorted(top_half)[::-1])
        assert is_mixed, "Each shuffle should start from the order that the last left"

    def test_it_interleaves_two_halves(self):
        sides = [halves_of(order) for order in shuffled(20)]
        changes = sum(a != b for each in sides for a, b in pairwise(each))
        assert changes > 100, "The two halves should be mixed together"

    def test_it_is_different_each_time(self):
        orders = {tuple(order) for order in shuffled(20)}
        assert len(orders) > 18, f"20 shuffles should differ, but gave {len(orders)}"

    def test_a_fair_coin_chooses_each_half(self):
        # Luck alone would fail either line less than once in a thousand million runs.
        middles = [halves_of(order)[18:34] for order in shuffled(200)]
        share = fmean(side for each in middles for side in each)
        changes = fmean(a != b for each in middles for a, b in pairwise(each))
        assert 0.44 < share < 0.56, f"One half should give 50%, but gives {share:.0%}"
        assert 0.44 < changes < 0.56, f"50% should change half, but {changes:.0%} do"

    def test_the_coin_takes_no_notice_of_how_many_cards_are_left(self):
        # With such a coin, one half runs out about six cards before the end.
        ends = 0
        for order in shuffled(150):
            runs = [len(list(run)) for _, run in groupby(halves_of(order))]
            ends += runs[0] + runs[-1]
        assert 5.4 < ends / 150 < 11, "The coin should stay fair until a half runs out"


SUIT_LINE = re.compile(r"^\s*([SHDC]):([ \t\dTJQKA]*)$", re.MULTILINE)


def run_command(*arguments):
    """What `python dealer.py ARGUMENTS` prints."""
    screen = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["dealer.py", *arguments])
        patch.setattr(sys, "stdout", screen)
        with suppress(SystemExit):
            runpy.run_path(dealer.__file__, run_name="__main__")
        sys.stdout.flush()
        return screen.buffer.getvalue().decode(errors="replace").replace("\r", "")


def dealt(*sizes):
    """The hands that the command prints, each as a list of cards."""
    hands = []
    for suit, ranks in SUIT_LINE.findall(run_command(*sizes)):
        if suit == "S" or not hands:
            hands.append([])
        hands[-1] += [rank.replace("10", "T") + suit for rank in ranks.split()]
    return [hand for hand in hands if hand]  # A heading for South may be a bare "S:".


class TestCommand(Part):
    marks = 15

    def test_by_default_it_deals_the_whole_deck_to_four_hands(self):
        hands = dealt()
        expect([len(hand) for hand in hands], [13] * 4, "The sizes of the hands")
        cards = sorted(card for hand in hands for card in hand)
        expect(cards, sorted(NEW_DECK), "The cards dealt, sorted,")

    def test_it_deals_hands_of_the_sizes_given(self):
        for sizes in [5, 5], [1, 12, 7], [52], [2, 2, 2, 2, 3]:
            hands = dealt(*map(str, sizes))
            expect([len(hand) for hand in hands], sizes, "The sizes of the hands")
            cards = {card for hand in hands for card in hand}
            expect(len(cards), sum(sizes), "The number of different cards")

    def test_it_shuffles_first(self):
        deals = {repr(dealt()) for _ in range(8)}
        assert len(deals) > 1, "Each run should deal other cards"
