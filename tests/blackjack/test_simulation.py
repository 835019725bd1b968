import random
import tracemalloc
from collections import Counter

import numpy as np
import pytest

from cardlab.blackjack import Player, Rules, Table, simulation
from cardlab.blackjack.arrays import Shoes, make_chart, play_rounds
from cardlab.blackjack.shoe import sweep
from cardlab.blackjack.simulation import simulate
from cardlab.blackjack.strategies import find_strategy
from cardlab.cards import Card, PileOfCards, TableCard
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
        ("never-bust", Rules()),
        (wild, Rules(surrender=True)),
        (wild, Rules(hit_soft_17=True, double_after_split=False)),
    ],
)
def test_the_arrays_agree_with_the_table_round_by_round(strategy, rules):
    rng, deck = random.Random(1), [*range(2, 12), 10, 10, 10]
    # Half of the shoes are rich in one value, to bring on splits and re-splits.
    shoes = [
        rng.choices(deck + [rng.choice(deck)] * (n % 2 * 20), k=90) for n in range(500)
    ]
    stacked = StackedShoes(np.array(shoes))
    nets = play_rounds(
        stacked, make_chart(find_strategy(strategy, rules), rules), rules
    )
    table, cards = (
        Table([Player("Ann", strategy)], rules),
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
        sweep(table.discards, PileOfCards())
    assert most_hands == (1 if strategy in ("dealer", "never-bust") else 4)


def test_a_shoe_deals_each_card_once_and_in_a_fair_order():
    shoes = Shoes(2000, 1, [1])
    dealt = np.array([shoes.draw(shoes.tables) for _ in range(52)])
    assert (sorted([*range(2, 12), 10, 10, 10] * 4) == np.sort(dealt, axis=0).T).all()
    for place in (0, 25, 51):
        counts = Counter(dealt[place].tolist())
        due = {value: 2000 * (4 if value == 10 else 1) / 13 for value in range(2, 12)}
        chi_squared = sum((counts[v] - n) ** 2 / n for v, n in due.items())
        assert chi_squared < 27.9  # Its 99.9% point.


@pytest.mark.parametrize("name", SIX_DECK_EDGES)
def test_the_exact_edges_are_reproduced(name):
    changes, strategy, exact = SIX_DECK_EDGES[name]
    result = simulate(5_000_000, rules=Rules(**changes), strategy=strategy, seed=1)
    assert abs(result.edge - exact / 100) < 3 * result.standard_error


@pytest.mark.parametrize(
    ("strategy", "spread"), [("basic", 1.154), ("dealer", 0.977589)]
)
def test_the_standard_error_matches_the_exact_spread_of_a_round(strategy, spread):
    result = simulate(1_000_000, strategy=strategy, seed=2)
    assert result.standard_error * 1000 == pytest.approx(spread, abs=0.004)


def test_a_seed_keeps_its_result_on_any_number_of_cores():
    result = simulate(100_000, seed=1)
    assert result.edge == pytest.approx(0.004395, abs=1e-12)
    assert simulate(100_000, seed=1, jobs=2) == result != simulate(100_000, seed=2)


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
    assert peak(1_000_000) < 1.5 * small


def test_only_a_long_job_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(simulation, "LONG_JOB", 1000)
    simulate(999)
    assert capsys.readouterr().err == ""
    simulate(1000)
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
