import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab.cards import shuffles
from cardlab.dealer import Deck
from cardlab.mixing import arrays, kept_neighbours, rising_sequences
from cardlab.mixing.array_measures import guessed, tallies


def shuffled(model, cards, decks, passes=1, seed=1):
    chunk, stream = arrays.new_decks(cards, decks), np.random.PCG64(seed)
    for _ in range(passes):
        chunk = arrays.MODELS[model](chunk, stream)
    return chunk


@pytest.mark.parametrize("model", arrays.MODELS)
@pytest.mark.parametrize(("cards", "passes"), [(2, 1), (4, 1), (5, 1), (4, 2)])
def test_an_array_shuffle_has_the_law_of_its_plain_one(model, cards, passes):
    plain, rng, seen = (
        getattr(shuffles, model.replace("-", "_")),
        random.Random(1),
        Counter(),
    )
    for _ in range(3000):
        deck = range(cards)
        for _ in range(passes):
            deck = plain(deck, rng)
        seen[tuple(deck)] += 1
    law = Counter(map(tuple, shuffled(model, cards, 30_000, passes).T.tolist()))
    assert seen.keys() == law.keys()
    for order, count in law.items():
        assert abs(seen[order] - count / 10) <= 4.5 * (count / 10) ** 0.5


def test_coin_riffle_is_the_dealers_shuffle_toss_for_toss():
    for seed in range(100):
        deck = Deck(seed)
        expected = shuffles.coin_riffle(list(deck), seed)
        deck.shuffle()
        assert list(deck) == expected


@given(
    st.sampled_from(list(arrays.MODELS)),
    st.integers(2, 60) | st.sampled_from([255, 256, 257, 520]),
    st.integers(0, 1000),
)
def test_arrays_keep_their_cards_and_are_measured_like_lists(model, cards, seed):
    chunk = shuffled(model, cards, 3, passes=2, seed=seed)
    orders = chunk.T.tolist()
    assert all(sorted(order) == list(range(cards)) for order in orders)
    expected = np.zeros((cards + 2, cards + 1), int)
    for order in orders:
        expected[
            range(cards + 2), [*order, rising_sequences(order), kept_neighbours(order)]
        ] += 1
    assert (tallies(chunk) == expected).all()


@pytest.mark.parametrize("cards", [2, 9, 52, 255, 256])
def test_the_guesser_agrees_with_a_plain_one(cards):
    def score(order):
        runs, right = [list(range(cards))], 0
        for card in order:
            right += max(runs, key=len)[0] == card
            at = next(at for at, run in enumerate(runs) if card in run)
            runs[at : at + 1] = (
                [c for c in runs[at] if c < card],
                [c for c in runs[at] if c > card],
            )
        return right

    chunk = shuffled("riffle", cards, 10, passes=3)
    assert guessed(chunk).tolist() == [score(order) for order in chunk.T.tolist()]
