from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab.cards import shuffles
from cardlab.mixing import Onlooker, arrays, total_variation
from cardlab.mixing.experiment import experiment
from cardlab.mixing.simulation import study

# Made apart from this package, from 400,000 decks and each card's exact chances.
FAN = [1, 1, 1, 1, 1, 0.832, 0.595, 0.168, 0.110, 0.069, 0.036, 0.014]


def test_a_case_worked_by_hand():
    onlooker = Onlooker([[0, 1], [0, 1], [1, 0]])
    assert onlooker.chance(card=0, place=0) == 2.5 / 4
    assert onlooker.score([0, 1]) == pytest.approx(2 * log(2 * 2.5 / 4))
    assert onlooker.score([1, 0]) == pytest.approx(2 * log(2 * 1.5 / 4))
    assert onlooker.distance([[0, 1]] * 3 + [[1, 0]], [[0, 1], [1, 0]]) == 0.25
    assert onlooker.distance([[1, 0]], [[0, 1]]) == 0


@given(
    model=st.sampled_from(["riffle", "coin-riffle", "fan", "overhand"]),
    cards=st.integers(12, 30),
    decks=st.integers(60, 90),
    seed=st.integers(0, 1000),
)
def test_a_study_uses_the_plain_definition_on_decks_it_has_not_counted(
    model, cards, decks, seed
):
    watched = decks // 2
    totals, samples = experiment(model, cards, 3, decks, np.random.PCG64(seed), decks)
    fair = arrays.new_decks(cards, decks - watched)
    fair = arrays.uniform(fair, np.random.PCG64(seed).jumped()).T.tolist()
    orders = samples[-1].T.tolist()
    plain = Onlooker(orders[:watched]).distance(orders[watched:], fair)
    assert max(0, totals[-1].lead / totals[-1].judged) == pytest.approx(plain)


def test_the_fan_agrees_with_exact_chances():
    found = study("fan", passes=12, decks=100_000, seed=2)
    step = np.zeros((52, 52))
    for place in range(52):
        step[2 * (place % 26) : 2 * (place % 26) + 2, place] = 0.5
    fair = np.random.RandomState(1).rand(52, 5000).argsort(axis=0)
    for row, decks, reference in zip(found.rows, found.samples, FAN, strict=True):
        chances = np.linalg.matrix_power(step, row.passes)
        scores = np.log(np.maximum(52 * chances, 1e-300))
        shares = [
            (np.take_along_axis(scores, each, axis=1).sum(axis=0) > 0).mean()
            for each in (decks, fair)
        ]
        assert shares[0] - shares[1] == pytest.approx(reference, abs=0.03)
        # Counted chances can only do worse than exact ones, apart from noise.
        assert reference - 0.04 < row.distance_all_positions < reference + 0.01


@pytest.mark.parametrize("decks", [1, 2, 3, 10, 100, 1000, 60_000])
def test_a_fair_shuffle_stays_at_the_noise_floor(decks):
    rows = study("uniform", passes=4, decks=decks, seed=1).rows
    if decks >= 10:
        assert all(row.distance_all_positions <= row.noise_floor for row in rows)
    assert all(row.distance <= 1.2 * row.noise_floor for row in rows)


@pytest.mark.parametrize(("cards", "decks"), [(52, 200), (52, 20_000), (208, 2000)])
def test_the_riffle_never_passes_its_exact_distance(cards, decks):
    for row in study("riffle", 16, decks, seed=1, cards=cards).rows:
        noise = 3 / decks**0.5  # Three standard errors.
        assert row.distance_all_positions <= total_variation(cards, row.passes) + noise


def test_your_own_function_meets_the_onlooker_too():
    fifth = study(shuffles.fan, passes=5, decks=1000, seed=1).rows[-1]
    assert fifth.distance == fifth.distance_all_positions == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Onlooker([]), "at least one deck"),
        (lambda: Onlooker([1, 0]), "once each, unlike 1"),
        (lambda: Onlooker([[0, 1], [0]]), "needs 2 cards, and one has 1"),
        (lambda: Onlooker([[0, 1]]).score([0, 1, 2]), "needs 2 cards"),
        (lambda: Onlooker([[0, 1]]).distance([], [[0, 1]]), "at least one deck"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()
