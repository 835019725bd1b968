import random
import subprocess
import sys
import tracemalloc
from collections import Counter
from dataclasses import replace

import joblib
import numpy as np
import pytest

from cardlab.blackjack import Player, Rules, Table, simulation
from cardlab.blackjack.simulation import Shoes, make_chart, play_rounds, simulate
from cardlab.blackjack.strategies import find_strategy
from cardlab.cards import Card, TableCard
from tests.blackjack.reference import SIX_DECK_EDGES

OWN = random.Random(1)


class StackedShoes:
    def __init__(self, values):
        self.values, self.tables = values, np.arange(len(values))
        self.used = np.zeros_like(self.tables)

    def draw(self, tables):
        self.used[tables] += 1
        return self.values[tables, self.used[tables] - 1]


def wild(*seen):
    """Arbitrary but repeatable, so that it reaches corners that good play avoids."""
    rng = random.Random(str(seen))
    extras = [move for move in ("split", "double", "surrender") if rng.random() < 0.5]
    return " or ".join([*extras, rng.choice(["hit", "stand"])])


@pytest.mark.parametrize(
    ("strategy", "rules"),
    [
        ("basic", Rules()),
        ("basic", Rules(hit_soft_17=True, surrender=True, natural_pays=1.2)),
        ("dealer", Rules()),
        (wild, Rules(surrender=True)),
        (wild, Rules(hit_soft_17=True, double_after_split=False)),
    ],
)
def test_the_arrays_agree_with_the_table_round_by_round(strategy, rules):
    rng, deck = random.Random(1), [*range(2, 12), 10, 10, 10]
    # Half of the shoes are rich in one value, to bring on splits and re-splits.
    shoes = [
        rng.choices(deck + [rng.choice(deck)] * (n % 2 * 20), k=90) for n in range(200)
    ]
    stacked = StackedShoes(np.array(shoes))
    nets = play_rounds(
        stacked, make_chart(find_strategy(strategy, rules), rules), rules
    )
    table, cards = (
        Table([Player("Ann", strategy)], replace(rules, decks=2)),
        {v: Card(v % 11 or 1, "S") for v in deck},
    )
    most_hands = 0
    for values, net, used in zip(shoes, nets, stacked.used, strict=True):
        for value in reversed(values):
            table.shoe.add_card_to_pile(TableCard(cards[value]))
        before = len(table.shoe)
        table.play_round()
        assert (float(table.seats[0].net), before - len(table.shoe)) == (net, used), (
            values
        )
        most_hands = max(most_hands, len(table.seats[0].hands))
        for _ in values[used:]:
            table.shoe.take_top_card()
        while table.discards:
            table.discards.take_top_card()
    assert most_hands == (1 if strategy == "dealer" else 4)


def test_a_shoe_deals_each_card_once_and_in_a_fair_order():
    shoes = Shoes(2000, 1, [1])
    dealt = np.array([shoes.draw(shoes.tables) for _ in range(52)])
    assert (sorted([*range(2, 12), 10, 10, 10] * 4) == np.sort(dealt, axis=0).T).all()
    for place in (0, 25, 51):
        counts = Counter(dealt[place].tolist())
        due = {value: 2000 * (4 if value == 10 else 1) / 13 for value in range(2, 12)}
        chi_squared = sum((counts[v] - n) ** 2 / n for v, n in due.items())
        assert chi_squared < 27.9  # Its 99.9% point.


@pytest.mark.parametrize(
    ("name", "rounds", "spread"),
    [("usual rules", 3_000_000, 1.154), ("copy the dealer", 500_000, 0.977589)],
)
def test_the_exact_edge_and_spread_are_reproduced(name, rounds, spread):
    _, strategy, exact = SIX_DECK_EDGES[name]
    result = simulate(rounds, strategy=strategy, seed=1)
    assert abs(result.edge - exact / 100) < 3 * result.standard_error
    assert result.standard_error * rounds**0.5 == pytest.approx(spread, abs=0.004)


@pytest.mark.long
@pytest.mark.parametrize("name", SIX_DECK_EDGES)
def test_every_exact_edge_is_reproduced(name):
    changes, strategy, exact = SIX_DECK_EDGES[name]
    result = simulate(5_000_000, rules=Rules(**changes), strategy=strategy, seed=1)
    assert abs(result.edge - exact / 100) < 3 * result.standard_error


def test_a_seed_keeps_its_result_on_any_number_of_cores():
    result = simulate(100_000, seed=1)
    assert result.edge == pytest.approx(0.004395, abs=1e-12)
    assert result != simulate(100_000, seed=2)
    for backend in ["loky", "threading"]:
        with joblib.parallel_config(backend=backend):
            assert simulate(100_000, seed=1, jobs=2) == result


def test_the_work_goes_to_the_configured_backend_even_one_with_no_generators():
    sent = []

    class Cluster(joblib.parallel.ThreadingBackend):
        supports_return_generator = False

        def effective_n_jobs(self, n_jobs):
            sent.append(n_jobs)
            return super().effective_n_jobs(n_jobs)

    with joblib.parallel_config(backend=Cluster()):
        assert simulate(100_000, seed=1, jobs=3).edge == pytest.approx(0.004395)
    assert set(sent) == {3}


BROWSER = """
import sys
sys.modules.update(psutil=None, _multiprocessing=None)
import threading
threading.Thread.start = None
import cardlab.blackjack
print(sorted({"numpy", "ipywidgets"} & set(sys.modules)))
from cardlab.blackjack import simulation
simulation.LONG_JOB = simulation.BATCH  # So that the progress bar is shown.
print(simulation.simulate(100_000, seed=1).edge, "matplotlib" in sys.modules)
"""


def test_one_job_needs_no_threads_processes_or_plots():
    command = [sys.executable, "-c", BROWSER]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.stdout.split() == ["[]", "0.004395", "False"], run.stderr
    assert "Monitor" not in run.stderr


def test_a_students_function_is_played_like_a_built_in_one():
    def mine(total, soft, pair, up_card):
        return "stand" if total > 16 else "hit"

    assert simulate(9999, strategy=mine, seed=1) == simulate(
        9999, strategy="Dealer", seed=1
    )


def test_memory_does_not_grow_with_the_rounds():
    def peak(rounds):
        tracemalloc.start()
        try:
            simulate(rounds, seed=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    small = peak(50_000)
    assert peak(250_000) < 1.5 * small


def test_only_a_long_job_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(simulation, "LONG_JOB", simulation.BATCH)
    simulate(simulation.BATCH)
    assert capsys.readouterr().err == ""
    simulate(simulation.BATCH + 1)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rounds": 0}, "rounds must be"),
        ({"rounds": 10**11}, "10,000,000,000"),
        ({"seed": -1}, "seed must be"),
        ({"jobs": 0}, "-1 for all cores"),
        ({"rules": Rules(decks=None)}, "not None"),
        ({"strategy": lambda *seen: random.choice(["hit", "stand"])}, "on chance"),
        ({"strategy": lambda *seen: OWN.choice(["hit", "stand"])}, "on chance"),
        ({"strategy": "lucky"}, "unknown strategy 'lucky'"),
        ({"strategy": lambda *seen: "double"}, "add a fallback"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        simulate(**{"rounds": 100, **arguments})
