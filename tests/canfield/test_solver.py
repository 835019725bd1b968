"""The solver against Solvitaire's verdicts, and a search with no short cuts."""

import gc
from collections import Counter
from itertools import count, islice
from random import Random
from unittest.mock import Mock

import pytest

from cardlab import Card
from cardlab.canfield import TURN, Game, Move, bits, solve, solver
from cardlab.canfield.game import PILES
from tests.canfield.positions import ending, reference_deals, replay

DEALS = list(reference_deals())
QUICK = [deal for deal in DEALS if deal.quick]
HARD = Game.from_layout(DEALS[155].layout)  # Undecided after a million positions.


def plain_search(game):
    seen, waiting = {game}, [game]
    while waiting:
        if (position := waiting.pop()).won:
            return True
        found = [
            after
            for after in map(position.play, position.legal_moves())
            if after not in seen
        ]
        seen.update(found)
        waiting += found[::-1]
    return False


def small_game(seed):
    """The last six to eight cards of each suit, dealt, after a few random moves."""
    rng = Random(seed)
    base, depths = rng.randrange(13), rng.choices([6, 7, 8], k=4)
    suits = [[Card((base + n) % 13 + 1, suit) for n in range(13)] for suit in "HDCS"]
    left = [
        card
        for suit, depth in zip(suits, depths, strict=True)
        for card in suit[-depth:]
    ]
    rng.shuffle(left)
    home, cut = frozenset().union(*suits) - set(left), rng.choice([4, 10, 14, 17])
    game = Game(
        suits[0][0].rank,
        home,
        tuple(zip(left[:4])),
        tuple(left[4:cut]),
        tuple(left[cut:]),
    )
    for _ in range(rng.randrange(12)):
        game = game.play(rng.choice(game.legal_moves())) if game.legal_moves() else game
    return game


def test_it_agrees_with_solvitaire():
    decided = Counter()
    for deal in QUICK[::7]:
        game = Game.from_layout(deal.layout)
        verdict = solve(game, positions=2000)
        assert verdict.winnable in (deal.winnable, None), deal
        assert replay(game, verdict.moves).won is bool(verdict)
        decided[verdict.winnable] += 1
    assert decided[True] >= 20 and decided[False] >= 3


@pytest.mark.parametrize("stride", [10, pytest.param(1, marks=pytest.mark.long)])
def test_the_easier_games_rule_out_no_deal_that_solvitaire_won(monkeypatch, stride):
    monkeypatch.setattr(solver, "PATIENCE", 2000)
    monkeypatch.setattr(bits, "real_steps", Mock(side_effect=InterruptedError))
    for deal in DEALS[::stride]:
        if deal.winnable:
            with pytest.raises(
                InterruptedError
            ):  # The search went on to the real game.
                solve(Game.from_layout(deal.layout))


@pytest.mark.parametrize("number", [55, 232])
def test_an_easier_game_settles_a_deal_that_is_too_big_for_the_real_search(number):
    game = Game.deal(number, reserve=13)
    assert solve(game, positions=2000).winnable is False
    assert list(islice(solver.explore(bits.encode(game), bits.real_steps), 5000, 5001))


def test_small_games_are_won_by_its_moves_or_lost_to_a_plain_search_too():
    lost = 0
    for game in map(small_game, range(100)):
        verdict = solve(game)
        if verdict.winnable:
            assert replay(game, verdict.moves).won
        elif verdict.positions < 40:
            assert not plain_search(game)
            lost += 1
    assert lost >= 5


@pytest.mark.parametrize("seed", range(4, 8))
def test_steps_on_bits_are_exactly_the_legal_moves_after_any_number_of_turns(seed):
    game, rng = Game.deal(seed), Random(seed)
    for move in solve(game, positions=5000).moves or [TURN] * 9:
        game = game.play(move)
        if rng.random() < 0.05:
            turned, expected = game, set()
            for _ in range(28):
                moves = [move for move in turned.legal_moves() if move != TURN]
                keep = [
                    move for move in moves if move.source == "waste" or turned is game
                ]
                expected |= {bits.encode(turned.play(move)) for move in keep}
                turned = turned.play(TURN) if turned.stock or turned.waste else turned
            start = bits.encode(game)
            steps = bits.steps(start, bits.wanted_at_home(start[0][0])[0], 0, bits.FITS)
            assert {bits.after(start, step) for step in steps} == expected


def test_a_deal_that_needs_a_top_card_moved_alone_is_won():
    game, splits = Game.from_layout(DEALS[-1].layout), 0
    for move in solve(game).moves:
        if move.source in PILES and move.target in PILES:
            splits += move.count < len(game.pile(move.source))
        game = game.play(move)
    assert game.won and splits


@pytest.mark.parametrize(
    ("home", "is_safe"),
    [
        ({"H": 5, "D": 0, "C": 5, "S": 5}, True),  # Both black fives are home.
        ({"H": 5, "D": 3, "C": 4, "S": 4}, True),  # They can go, and so can a red four.
        ({"H": 5, "D": 2, "C": 4, "S": 4}, False),  # The four of diamonds may need one.
        (
            {"H": 5, "D": 5, "C": 5, "S": 3},
            False,
        ),  # The five of spades may need the six.
    ],
)
def test_when_the_six_of_hearts_is_safe(home, is_safe):
    game = ending("///")
    built = [Card(rank + 1, suit) for suit in home for rank in range(home[suit])]
    _, safe = bits.wanted_at_home(sum(bits.bits(game, built)))
    [six] = bits.bits(game, [Card(6, "H")])
    assert bool(safe & six) == is_safe


def test_a_safe_card_is_not_forced_from_the_waste():
    stock = "KH 9D 10S KD KC 9C 10C JS JC 9H"
    game = ending("JD/JH/QH/QC", reserve="QD KS QS", waste="9S 10H 10D", stock=stock)
    assert solve(game.play(Move("waste", "foundation"))).winnable is False
    assert replay(game, solve(game).moves).won


@pytest.mark.parametrize("seed", [4, 5])
def test_no_position_on_the_way_to_a_win_is_called_lost(seed):
    game = Game.deal(seed)
    for move in solve(game).moves:
        game = game.play(move)
        assert move == TURN or solve(game, positions=100).winnable is not False
    assert game.won


def test_a_won_game_needs_no_moves():
    verdict = solve(ending("///"))
    assert (verdict.winnable, verdict.moves) == (True, ())


def test_a_spent_budget_gives_unknown_and_never_lost():
    verdict = solve(HARD, positions=500)
    assert (verdict.winnable, verdict.positions, verdict.moves) == (None, 500, ())
    assert solve(HARD, seconds=0.01).winnable is None


def test_it_stops_before_the_clock_runs_out(monkeypatch):
    clock = count()
    monkeypatch.setattr(solver.time, "perf_counter", lambda: next(clock) / 1000)
    assert 800 < solve(HARD, seconds=1).positions < 1000


def test_a_budget_in_positions_repeats_and_leaves_the_collector_as_it_was():
    assert solve(Game.deal(4), positions=9000) == solve(Game.deal(4), positions=9000)
    assert gc.isenabled()


@pytest.mark.parametrize(
    "options",
    [{"seconds": s} for s in (0, -1, "1", float("nan"), 1e9)]
    + [{"positions": p} for p in (0, 1.5, 10**9)],
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(ValueError, match="not "):
        solve(**{"game": HARD} | options)
