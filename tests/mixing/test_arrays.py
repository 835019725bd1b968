import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.cards import shuffles
from cardlab.dealer import Deck
from cardlab.mixing import arrays, kept_neighbours, rising_sequences


def shuffled(model, cards, decks, passes=1, seed=1):
    chunk, stream = arrays.new_decks(cards, decks), np.random.PCG64(seed)
    for _ in range(passes):
        chunk = arrays.MODELS[model](chunk, stream)
    return chunk


@pytest.mark.parametrize("model", arrays.MODELS)
@pytest.mark.parametrize(("cards", "passes"), [(2, 1), (5, 1), (4, 2)])
def test_an_array_shuffle_has_the_law_of_its_plain_one(model, cards, passes):
    plain, rng, seen = (
        getattr(shuffles, model.replace("-", "_")),
        random.Random(1),
        Counter(),
    )
    for _ in range(2000):
        deck = range(cards)
        for _ in range(passes):
            deck = plain(deck, rng)
        seen[tuple(deck)] += 1
    law = Counter(map(tuple, shuffled(model, cards, 20_000, passes).T.tolist()))
    assert seen.keys() == law.keys()
    for order, count in law.items():
        assert abs(seen[order] - count / 10) <= 4.5 * (count / 10) ** 0.5


def test_coin_riffle_is_the_dealers_shuffle_toss_for_toss():
    for seed in range(20):
        deck = Deck(seed)
        expected = shuffles.coin_riffle(list(deck), seed)
        deck.shuffle()
        assert list(deck) == expected


@settings(max_examples=25)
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
    assert (arrays.tallies(chunk) == expected).all()


def guessed(decks):
    """Each deck's score for naming the first card of the longest run not yet seen."""
    cards = arrays.new_decks(len(decks), 1).T
    score = np.zeros(decks.shape[1], int)
    runs = (len(decks) - cards).repeat(decks.shape[1], axis=0)
    for turned in decks:
        score += runs.argmax(axis=1) == turned
        # A seen card cuts short the runs above it. Below it, the difference wraps
        # round to be huge.
        runs = np.minimum(runs, turned[:, None] - cards)
    return score


def test_riffled_decks_give_away_the_guesses_attributed_to_bayer_and_diaconis():
    published = [31.17, 19.69, 12.92, 8.80, 6.56, 5.51, 5.01, 4.76, 4.65, 4.60]
    decks = arrays.new_decks(52, 8000)
    stream = np.random.PCG64(1)
    ours = []
    for _ in published:
        decks = arrays.riffle(decks, stream)
        ours.append(guessed(decks).mean())
    assert ours == pytest.approx(published, abs=0.1)
