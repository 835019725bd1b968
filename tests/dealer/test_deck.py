import copy
from itertools import cycle
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.dealer import Deck, Hand, deal_hands
from cardlab.dealer.pictures import compass, inside, shuffle_steps

NEW = [
    rank + suit for suit in "SHDC" for rank in ["A", "K", "Q", "J", "10", *"98765432"]
]


def coins(*values):
    return SimpleNamespace(random=cycle(values).__next__)


def test_the_order_of_a_new_deck():
    assert str(Deck()).split() == NEW


@pytest.mark.parametrize(
    ("tosses", "expected"),
    [  # Worked by hand. The half that falls first ends at the bottom.
        ((0.1,), NEW[26:] + NEW[:26]),
        ((0.9,), NEW),
        (
            (0.9, 0.1),
            [card for pair in zip(NEW[:26], NEW[26:], strict=True) for card in pair],
        ),
    ],
)
def test_a_shuffle_with_known_coins(tosses, expected):
    deck = Deck(coins(*tosses))
    deck.shuffle()
    assert str(deck).split() == expected


@settings(max_examples=40)
@given(st.integers(), st.integers(0, 52))
def test_shuffling_a_partly_dealt_deck_interleaves_its_halves(seed, dealt):
    deck, hand = Deck(seed), Hand(52)
    for _ in range(dealt):
        deck.deal(hand)
    deck.shuffle()
    assert str(hand).split() == NEW[:dealt]
    after, middle = str(deck).split(), dealt + (53 - dealt) // 2
    assert len(after) == 52 - dealt
    for half in (NEW[dealt:middle], NEW[middle:]):
        assert [card for card in after if card in half] == half


def test_a_refused_deal_loses_no_card():
    deck, small, large = Deck(), Hand(1), Hand(60)
    deck.deal(small)
    with pytest.raises(ValueError, match="the hand is full"):
        deck.deal(small)
    assert (str(small), str(deck).split()) == ("AS", NEW[1:])
    for _ in range(51):
        deck.deal(large)
    with pytest.raises(ValueError, match="the deck is empty"):
        deck.deal(large)
    assert str(large).split() == NEW[1:]


def test_cards_go_round_the_table():
    hands = deal_hands([1, 3, 2], shuffles=0)
    assert {name: str(hand) for name, hand in hands.items()} == {
        "West": "AS",
        "North": "KS JS 9S",
        "East": "QS 10S",
    }


def test_a_seed_gives_the_same_deal_in_every_release():
    assert str(deal_hands(seed=1)["West"]) == "3H 10C 2S QH 9D 5C 9S 6H 9C 7S JS 5H 3D"
    assert str(deal_hands([5], seed=-1, shuffles=3)["West"]) == "JC 10C 9C QS 6D"


def test_the_step_by_step_picture_worked_by_hand():
    rows = [
        line.split("  ")
        for line in shuffle_steps("AH 2H 3S", coins(0.1)).text.splitlines()
    ]
    headings, _, _, deck = ([cell.strip() for cell in row if cell] for row in rows)
    assert headings == ["start", "cut", "coin: left", "coin: left", "forced: right"]
    assert deck == ["deck", "AH 2H 3S", "no cards", "2H", "AH 2H", "3S AH 2H"]


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: deal_hands(5), "a list of sizes"),
        (lambda: deal_hands([5, 0]), "from 1 to 52, not 0"),
        (lambda: deal_hands([30, 23]), "need 53 cards"),
        (lambda: deal_hands(shuffles=True), "shuffles must be a whole number"),
        (lambda: compass(4), "four hands"),
        (lambda: compass(deal_hands([5, 5])), "four hands"),
        (lambda: inside(Deck()), "from 1 to 13, not 52"),
    ],
)
def test_bad_values_are_refused(attempt, words):
    with pytest.raises(ValueError, match=words):
        attempt()


def test_a_deal_into_something_else_loses_no_card():
    deck = Deck()
    with pytest.raises(AttributeError, match="push"):
        deck.deal([])
    assert len(deck) == 52


def test_a_copy_of_a_deck_has_slots_of_its_own():
    deck = Deck()
    other = copy.copy(deck)
    other.deal(Hand(1))
    other.shuffle()
    assert str(deck).split() == NEW
    assert (type(other), len(other)) == (Deck, 51)
