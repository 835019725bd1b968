from math import log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.cards import shuffles
from cardlab.mixing import Onlooker, arrays, total_variation
from cardlab.mixing.simulation import experiment, saved_study, study

# Made apart from this package, from 400,000 decks and each card's exact chances.
FAN = [1, 1, 1, 1, 1, 0.832, 0.595, 0.168, 0.110, 0.069, 0.036, 0.014]


def test_a_case_worked_by_hand():
    onlooker = Onlooker([[0, 1], [0, 1], [1, 0]])
    assert onlooker.chance(card=0, place=0) == 2.5 / 4
    assert onlooker.score([0, 1]) == pytest.approx(2 * log(2 * 2.5 / 4))
    assert onlooker.score([1, 0]) == pytest.approx(2 * log(2 * 1.5 / 4))
    assert onlooker.distance([[0, 1]] * 3 + [[1, 0]], [[0, 1], [1, 0]]) == 0.25
    assert onlooker.distance([[1, 0]], [[0, 1]]) == 0


@settings(max_examples=15)
@given(
    model=st.sampled_from(["riffle", "fan", "overhand", "uniform"]),
    cards=st.integers(12, 30),
    decks=st.integers(60, 90),
    seed=st.integers(0, 1000),
)
def test_a_study_uses_the_plain_definition_on_decks_it_has_not_counted(
    model, cards, decks, seed
):
    watched = decks // 2
    [totals] = experiment(model, cards, 1, decks, np.random.PCG64(seed), decks)
    fair = arrays.new_decks(cards, decks - watched)
    fair = arrays.uniform(fair, np.random.PCG64(seed).jumped()).T.tolist()
    new = arrays.new_decks(cards, decks)
    orders = arrays.MODELS[model](new, np.random.PCG64(seed)).T.tolist()
    plain = Onlooker(orders[:watched]).distance(orders[watched:], fair)
    assert max(0, totals.lead / totals.judged) == pytest.approx(plain)


def test_the_fan_agrees_with_exact_chances():
    for row, reference in zip(saved_study("fan").rows, FAN, strict=True):
        # Counted chances can only do worse than exact ones, apart from noise.
        assert reference - 0.04 < row.distance_all_positions < reference + 0.01


@pytest.mark.parametrize("decks", [1, 2, 3, 10, 100, 6000])
def test_a_fair_shuffle_stays_at_the_noise_floor(decks):
    rows = study("uniform", passes=4, decks=decks, seed=1).rows
    if decks >= 10:
        assert all(row.distance_all_positions <= row.noise_floor for row in rows)
    assert all(row.distance <= 1.2 * row.noise_floor for row in rows)


@pytest.mark.parametrize(("cards", "decks"), [(52, 200), (52, 5000), (104, 500)])
def test_the_riffle_never_passes_its_exact_distance(cards, decks):
    for row in study("riffle", 12, decks, seed=1, cards=cards).rows:
        noise = 3 / decks**0.5  # Three standard errors.
        assert row.distance_all_positions <= total_variation(cards, row.passes) + noise


def test_your_own_function_meets_the_onlooker_too():
    fifth = study(shuffles.fan, passes=5, decks=600, seed=1).rows[-1]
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
