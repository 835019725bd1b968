from fractions import Fraction
from itertools import product
from math import prod

import pytest

from cardlab.blackjack import hand_total
from cardlab.cards import Facing, TableCard
from tests.exercises.helpers import assert_fails, assert_passes

RANKS = "A23456789TJQK"


def mover(check_first=True, copy=False, turn=True, as_packet=False):
    def move(source, target, count):
        if check_first and len(source) < count:
            return False
        taken = [source.take_top_card() for _ in range(min(count, len(source)))]
        for card in reversed(taken) if as_packet else taken:
            if turn:
                card.face_up()
            target.add_card_to_pile(TableCard(card.card, Facing.UP) if copy else card)
        return len(taken) == count

    return move


def sign(number):
    return (number > 0) - (number < 0)


def low(rank):
    return {"A": 1, "J": 10, "Q": 10, "K": 10}.get(rank) or int(rank)


def best_reading(ranks):
    totals = {0}
    for rank in ranks:
        totals = {
            a + b for a, b in product(totals, [1, 11] if rank == "A" else [low(rank)])
        }
    return max((total for total in totals if total <= 21), default=min(totals))


def decides_each_ace_on_arrival(ranks):
    total = 0
    for rank in ranks:
        total += 11 if rank == "A" and total <= 10 else low(rank)
    return total


def lowers_only_one_ace(ranks):
    total = sum(11 if rank == "A" else low(rank) for rank in ranks)
    return total - 10 if total > 21 and "A" in ranks else total


def buster(ranks=RANKS, stands=17, points=lambda hand: hand_total(hand).points):
    def chance(hand):
        if points(hand) >= stands:
            return Fraction(points(hand) > 21)
        return sum(chance([*hand, rank]) for rank in ranks) / len(ranks)

    return chance


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("turn_over", [mover()]),
        (
            "card_value",
            [lambda rank: 11 if rank == "A" else low(rank)],
        ),
        ("settle", [lambda p, d: -1 if p > 21 else sign(p - d % 22 * (d < 22))]),
        ("expected_gain", [lambda outcomes: sum(map(prod, outcomes))]),
    ],
)
def test_right_answers_pass(name, answers):
    for answer in answers:
        assert_passes(f"blackjack.{name}", answer)


@pytest.mark.parametrize(
    ("name", "answer", "phrase"),
    [
        ("turn_over", mover(check_first=False), "or move none"),
        ("turn_over", mover(copy=True), "Do not make copies"),
        ("turn_over", mover(turn=False), "face up"),
        ("turn_over", mover(as_packet=True), "one at a time"),
        ("hand_total", lambda ranks: sum(map(low, ranks)), "['A']"),
        ("hand_total", decides_each_ace_on_arrival, "['A', 'A', '10']"),
        ("hand_total", lowers_only_one_ace, "['A', 'A', 'A']"),
        ("hand_total", lambda ranks: print(best_reading(ranks)), "prints"),
        ("settle", lambda p, d: sign(p - d), "(20, 22)"),
        ("settle", lambda p, d: sign(p * (p < 22) - d * (d < 22)), "(22, 22)"),
        ("settle", lambda p, d: 1 if d < p < 22 else -1, "(20, 20)"),
        ("expected_gain", lambda pairs: sum(g for g, _ in pairs) / len(pairs), "0.25"),
        ("expected_gain", lambda pairs: sum(map(prod, dict(pairs).items())), "0.375"),
        ("expected_gain", lambda pairs: round(sum(map(prod, pairs)), 2), "0.6913"),
        ("card_value", low, "('A')"),
        ("card_value", lambda rank: 11 if rank == "A" else int(rank), "ValueError"),
        (
            "card_value",
            lambda rank: {"A": 11, "J": 10, "Q": 10, "K": 10}.get(rank, rank),
            "'2'",
        ),
        (
            "strategy",
            lambda total, *rest: "hit" if total < 17 else "stand",
            "Actual:   5.",
        ),
        (
            "strategy",
            lambda total, *rest: "double" if total == 11 else "stand",
            "second choice",
        ),
        ("strategy", lambda *seen: print("hit"), "prints"),
        ("bust_chance", buster(ranks="A23456789T"), "0.615385"),
        ("bust_chance", buster(stands=18), "['K', '7']"),
        (
            "bust_chance",
            buster(points=lambda hand: sum(low(r.replace("T", "K")) for r in hand)),
            "'A'",
        ),
    ],
)
def test_wrong_answers_fail(name, answer, phrase):
    assert_fails(f"blackjack.{name}", answer, phrase)
