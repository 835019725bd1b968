import csv
import threading
import tracemalloc
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest

from cardlab.cards import shuffles
from cardlab.mixing import simulation, total_variation
from cardlab.mixing.simulation import saved_study, study
from tests.mixing.save_studies import STUDIES, rounded

# A simulation made apart from this package, of 400,000 decks a model: good to about
# 0.005.
TEXT = Path(__file__).with_name("measures.csv").read_text(encoding="utf-8")
REFERENCE = list(csv.DictReader(TEXT.splitlines()))


@pytest.mark.parametrize(
    ("model", "cards", "passes", "decks"),
    [
        each
        if each[:2] in [("uniform", 52), ("overhand", 26)]
        else pytest.param(*each, marks=pytest.mark.long)
        for each in STUDIES
    ],
)
def test_a_saved_study_is_what_a_run_gives(model, cards, passes, decks):
    saved = saved_study(model, cards)
    assert (saved.model, saved.cards, saved.decks) == (model, cards, decks)
    run = study(model, passes, decks, seed=1, cards=cards)
    for row, saved_row in zip(run.rows, saved.rows, strict=True):
        assert rounded(row) == pytest.approx(rounded(saved_row), abs=1e-6)


@pytest.mark.parametrize("model", ["riffle", "coin-riffle", "fan"])
def test_every_figure_matches_the_reference(model):
    expected = [line for line in REFERENCE if line["model"] == model]
    for row, line in zip(saved_study(model).rows, expected, strict=True):
        assert (row.model, row.passes) == (model, int(line["passes"]))
        for name in list(line)[2:]:
            margin = 0.04 if name.startswith("mean") else 0.008
            assert getattr(row, name) == pytest.approx(float(line[name]), abs=margin)
        assert row.noise_floor == pytest.approx(0.011, abs=0.002)


def test_the_answers():
    found = [saved_study(model) for model in ("riffle", "coin-riffle", "fan")]
    assert [each.looks_random() for each in found] == [7, 7, 8]
    assert [each.looks_random(0.25) for each in found] == [8, 9, 8]
    assert saved_study("coin-riffle").looks_random(0.02) is None
    assert study("uniform", 2, 1000, seed=1).looks_random() == 1


def test_a_distance_has_to_stay_below_the_threshold():
    def shuffle_or_sort(items, rng):
        return (
            sorted(items) if items != sorted(items) else rng.sample(items, len(items))
        )

    found = study(shuffle_or_sort, passes=3, decks=500, seed=1, cards=10)
    assert [row.distance < 0.5 for row in found.rows] == [True, False, True]
    assert found.looks_random() == 3


@pytest.mark.parametrize(("cards", "decks"), [(52, 10_000), (260, 500)])
def test_simulated_riffles_follow_the_formula(cards, decks):
    for row in study("riffle", 12, decks, seed=2, cards=cards).rows[5::2]:
        exact = total_variation(cards, row.passes)
        assert row.distance_rising_sequences == pytest.approx(exact, abs=2 / decks**0.5)


def test_your_own_function_is_studied_like_a_model():
    own = study(shuffles.fan, passes=3, decks=1000, seed=1)
    assert own.model == "fan()"
    assert [row.mean_kept_neighbours for row in own.rows] == pytest.approx(
        [12.5, 3, 0.75], abs=0.3
    )
    assert own.rows == study(shuffles.fan, passes=3, decks=1000, seed=1).rows


def test_landings_count_every_deck_by_place_and_card():
    found = study(" Faro", passes=1, decks=50_001, cards=6)
    assert found.totals[0].first_deck == [0, 3, 1, 4, 2, 5]
    assert (
        simulation.arrays.landings(found.totals[0].tally)
        == 50_001 * np.eye(6)[[0, 3, 1, 4, 2, 5]]
    ).all()


def test_a_seed_gives_the_same_decks_in_every_release():
    tops = {
        m: study(m, 3, 10, seed=1).totals[-1].first_deck[:4] for m in simulation.MODELS
    }
    assert tops == {
        "riffle": [0, 24, 19, 14],
        "coin-riffle": [5, 47, 6, 21],
        "fan": [32, 13, 26, 19],
        "overhand": [47, 48, 49, 32],
        "faro": [0, 32, 13, 45],
        "uniform": [32, 25, 27, 18],
    }
    assert study("riffle", 1, 100).rows != study("riffle", 1, 100).rows


def test_memory_does_not_grow_with_the_decks():
    def peak(decks):
        tracemalloc.start()
        study("fan", passes=1, decks=decks, seed=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(30_000) < 1.1 * peak(10_000)


def test_only_a_long_job_shows_progress_and_no_job_starts_a_thread(monkeypatch, capsys):
    started = []
    monkeypatch.setattr(threading.Thread, "start", lambda self: started.append(self))
    monkeypatch.setattr(simulation.Progress, "monitor", None)
    study("fan", 12, 1000)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(simulation, "LONG_JOB", 500_000)
    study("fan", 12, 1000)
    assert "100%" in capsys.readouterr().err
    assert started == []


def test_the_largest_study_does_not_overflow_32_bit_integers(monkeypatch):
    arange = np.arange
    monkeypatch.setattr(np, "arange", lambda n, dtype=np.int32: arange(n, dtype=dtype))
    [totals] = study("faro", passes=1, decks=100).totals
    totals.tally *= 1_000_000
    assert totals.row("faro", 1, floor=0).mean_rising_sequences == 2
    totals.tally[simulation.RISING] = np.roll(totals.tally[simulation.RISING], 50)
    assert totals.row("faro", 1, floor=0).mean_rising_sequences == 52


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: study("rifle"),
            "'riffle'.*riffle, coin-riffle, fan, overhand, faro, uniform",
        ),
        (lambda: study("fan", passes=0), "passes .* from 1 to 5,000, not 0"),
        (lambda: study("fan", passes=93, cards=520), "from 1 to 92, not 93"),
        (lambda: study("fan", decks=10**12), "decks .* to 100,000,000"),
        (lambda: study("fan", cards=521), "from 2 to 520"),
        (lambda: study("fan", seed="one"), "a seed is"),
        (
            lambda: study(lambda items, rng: rng.shuffle(items), decks=1),
            "return its cards, not None",
        ),
        (
            lambda: study(lambda items, rng: [*items[1:], None], decks=1),
            "return its cards",
        ),
        (lambda: study(lambda items, rng: [*items, 0], decks=1), "return its cards"),
        (
            lambda: saved_study("fan").looks_random(0.001),
            "noise floor, 0.011 .* not 0.001",
        ),
        (lambda: saved_study("fan").looks_random(50), "at most 1, not 50"),
        (lambda: saved_study("fan", cards=32), "Choose from: riffle of 52 cards"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_seed_keeps_the_figures_of_the_first_release():
    row = study("fan", passes=6, decks=12_000, seed=1).rows[-1]
    assert astuple(row)[2:8] == pytest.approx(
        (0.0311218, 25.8610833, 1.1846667, 0.1199893, 0.0750923, 0.1555641), abs=1e-6
    )
