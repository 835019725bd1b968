from collections import Counter
from itertools import permutations, product
from math import erf, factorial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.mixing import (
    distance,
    fewest_fans,
    kept_neighbours,
    rising_sequences,
    total_variation,
)
from cardlab.mixing.measures import orders_by_kept, orders_by_rising

# Bayer and Diaconis's formula (Annals of Applied Probability 2, 1992), worked in exact
# fractions apart from this package. Thousandths, after 1 to 12 riffles; 52 cards is the
# well-known row.
THOUSANDTHS = {
    25: [1000, 1000, 999, 775, 437, 231, 114, 56, 28, 14, 7, 3],
    32: [1000, 1000, 1000, 929, 597, 322, 164, 84, 42, 21, 11, 5],
    52: [1000, 1000, 1000, 1000, 924, 614, 334, 167, 85, 43, 22, 11],
    104: [1000, 1000, 1000, 1000, 1000, 988, 772, 454, 237, 119, 60, 30],
}


@pytest.mark.parametrize("cards", THOUSANDTHS)
def test_the_published_distances(cards):
    assert [
        round(1000 * total_variation(cards, k)) for k in range(1, 13)
    ] == THOUSANDTHS[cards]


@pytest.mark.parametrize(("cards", "riffles"), [(1, 2), (3, 0), (3, 1), (4, 3), (5, 2)])
def test_the_formula_agrees_with_listing_every_outcome(cards, riffles):
    decks = [tuple(range(cards))]
    for _ in range(riffles):
        decks = [
            riffled(deck, coins)
            for deck in decks
            for coins in product([0, 1], repeat=cards)
        ]
    seen = Counter(decks)
    gaps = [
        seen[order] / len(decks) - 1 / factorial(cards)
        for order in permutations(range(cards))
    ]
    assert total_variation(cards, riffles) == pytest.approx(
        sum(gap for gap in gaps if gap > 0)
    )


def riffled(deck, coins):
    packets = iter(deck[sum(coins) :]), iter(deck)
    return tuple(next(packets[coin]) for coin in coins)


def test_a_four_deck_shoe_mixes_when_theory_says():
    # For a large deck, two normal laws: variance n / 12, and means n ** 2 / 12 / 2 ** k
    # apart.
    for riffles in (9, 12):
        apart = 208**2 / 12 / 2**riffles / (208 / 12) ** 0.5
        assert total_variation(208, riffles) == pytest.approx(
            erf(apart / 8**0.5), abs=0.005
        )


@settings(max_examples=30)
@given(st.integers(2, 40), st.integers(0, 30))
def test_another_riffle_always_helps(cards, riffles):
    assert (
        0 < total_variation(cards, riffles + 1) <= total_variation(cards, riffles) <= 1
    )


@pytest.mark.parametrize("cards", range(1, 7))
def test_the_counts_of_orders_agree_with_listing_them(cards):
    for measure, counts in [
        (rising_sequences, orders_by_rising),
        (kept_neighbours, orders_by_kept),
    ]:
        seen = Counter(map(measure, permutations(range(cards))))
        assert counts(cards) == [seen[value] for value in range(cards + 1)]


def test_cases_worked_by_hand():
    assert [rising_sequences(o) for o in ([0, 1, 2], [2, 0, 3, 1], [1, 3, 0, 2])] == [
        1,
        2,
        3,
    ]
    assert [kept_neighbours(o) for o in ([0, 1, 2], [2, 1, 0], [2, 3, 0, 1])] == [
        2,
        0,
        2,
    ]
    assert distance([0.75, 0.25], [0.5, 0.5]) == 0.25


def test_numpys_integers_do_not_overflow_in_the_formula():
    assert round(total_variation(np.int32(52), np.int32(7)), 3) == 0.334


def test_fans_need_enough_coins():
    assert 2 ** (26 * 8) < factorial(52) <= 2 ** (26 * 9)
    assert [fewest_fans(cards) for cards in (1, 2, 3, 4, 52)] == [0, 1, 2, 3, 9]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: total_variation(10**9, 7), "from 1 to 520 cards, not 1000000000"),
        (lambda: total_variation(52, -1), "from 0 to 50 riffles, not -1"),
        (lambda: total_variation(52, 7.5), "not 7.5"),
        (lambda: fewest_fans(0), "not 0"),
        (lambda: rising_sequences([1, 2, 3]), "once each"),
        (lambda: kept_neighbours([0, 0]), "once each"),
        (lambda: distance([1], [0.5, 0.5]), "same outcomes"),
        (lambda: distance({0: 0.5, 1: 0.5}, {0: 1, 1: 0}), "list chances"),
        (lambda: distance([50, 50], [100, 0]), "from 0 to 1"),
        (lambda: total_variation("52"), "not '52'"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()
