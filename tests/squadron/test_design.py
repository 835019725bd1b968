"""The design task: sound designs of any shape pass, and the usual slips fail."""

import inspect
from collections import deque

import pytest
from cardlab.exercises.squadron_design import a_after, a_before, b_after, b_before

from cardlab.exercises import check, hint


def with_no_classes(hands, strategies):
    """Tuples, and a ring of names that turns."""
    hands = {name: tuple(hand) for name, hand in hands.items()}
    points = dict.fromkeys(hands, 0)
    ring = deque(hands)
    while ring and hands[ring[0]]:
        played = {}
        for name in ring:
            card = strategies[name](hands[name], tuple(played))
            if card not in hands[name]:
                ring.remove(name)
                del points[name]
                break
            played[card] = name
        else:
            hands = {n: tuple(set(hands[n]) - set(played)) for n in ring}
            points[played[max(played)]] += sum(played)
            ring.rotate(-ring.index(played[max(played)]))
    return points


def lowest(hand, table):
    return min(hand)


def highest(hand, table):
    return max(hand)


@pytest.mark.parametrize("design", [a_before, a_after, b_before, b_after])
def test_the_example_that_the_lesson_works_by_hand(design):
    hands = {"Ada": [1, 6], "Bo": [3, 4]}
    points = design.play_game(hands, {"Ada": lowest, "Bo": highest})
    assert points == {"Ada": 9, "Bo": 5}


@pytest.mark.parametrize("design", [a_after, b_after])
def test_the_example_that_the_change_works_by_hand(design):
    hands = {"Ada": [1, 6], "Bo": [3, 4], "Cy": [2, 5]}
    strategies = {"Ada": lowest, "Bo": lambda hand, table: 9, "Cy": highest}
    assert design.play_game(hands, strategies) == {"Ada": 8, "Cy": 6}


@pytest.mark.parametrize("design", [a_before, b_before])
def test_a_first_design_passes_until_the_change(design):
    assert check("squadron.design", design.play_game)
    assert not check("squadron.change", design.play_game)


@pytest.mark.parametrize(
    "answer", [a_after.play_game, b_after.play_game, with_no_classes]
)
def test_three_designs_pass_both_checks(answer):
    assert check("squadron.design", answer)
    assert check("squadron.change", answer)


def with_slip(design, right, wrong):
    code = inspect.getsource(design)
    assert right in code
    names = {}
    exec(code.replace(right, wrong), names)
    return names["play_game"]


TURNING = "self._seats[winner:] + before"
LEADER_ONLY = "[self._seats[winner]] + before + self._seats[winner + 1 :]"
EXPEL = "self._seats.remove(seat)"


@pytest.mark.parametrize(
    ("name", "design", "right", "wrong", "rule"),
    [
        ("design", b_before, "+= sum(table)", "+= max(table)", "the sum"),
        ("design", b_before, "+= sum(table)", "= sum(table)", "Expected"),
        ("design", b_before, TURNING, "self._seats", "leads the next"),
        ("design", b_before, TURNING, LEADER_ONLY, "seat order"),
        ("design", b_before, "list(table))", "[])", "played so far"),
        ("design", b_before, "in hands:", "in sorted(hands):", "seat order"),
        ("change", b_after, TURNING, "self._seats", "leads the next"),
        ("change", b_after, "list(table))", "table)", "Changing a list"),
        ("change", a_after, "list(self.hand), ", "self.hand, ", "Changing a list"),
        ("change", a_after, "earlier.take_back()", "pass", "go back"),
        ("change", b_after, "self._seats and ", "", "IndexError"),
        ("change", b_after, "self._seats and", "self._seats[1:] and", "however few"),
        ("change", b_after, EXPEL, EXPEL + "; self._seats.reverse()", "same order"),
    ],
)
def test_a_slip_fails_with_a_short_case(name, design, right, wrong, rule):
    report = check(f"squadron.{name}", with_slip(design, right, wrong))
    assert not report
    assert rule in str(report)
    assert len(str(report).splitlines()) < 25


@pytest.mark.parametrize("name", ["squadron.design", "squadron.change"])
def test_no_hint_gives_the_change_away(name):
    for word in ["cheat", "expel", "copy", "cancel", "stranger"]:
        assert word not in hint(name).text
