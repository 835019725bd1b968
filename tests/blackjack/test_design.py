"""The design task's checks pass any sound design, and fail the usual slips."""

import inspect
import re
from pathlib import Path

import pytest
from cardlab.exercises.blackjack_design import a_after, a_before, b_after, b_before

from cardlab.exercises import check

LESSON = Path(__file__).parents[2] / "notebooks/03-blackjack.ipynb"


def flat():
    while True:
        yield 10


def martingale():
    plan = 10
    while True:
        plan = 10 if (yield plan) == "win" else 2 * plan


def ladder():
    plan = 10
    while True:
        plan = max(10, plan - 10) if (yield plan) == "win" else plan + 10


def cancel():
    while True:
        paper = [10, 20, 30]
        while paper:
            plan = sum(paper) if len(paper) < 3 else paper[0] + paper[-1]
            paper = paper[1:-1] if (yield plan) == "win" else [*paper, plan]


def with_coroutines(players, rounds):
    """A third design, which shares no code with the check's own model."""
    systems = {each.__name__: each for each in (flat, martingale, ladder, cancel)}
    books = {}
    for place, (name, system, money) in reversed(list(enumerate(players))):
        planner = systems[system]()
        plan = next(planner)
        books[name] = []
        for result in [results[place] for results in rounds]:
            if result != "push":
                money += min(plan, money) * (1 if result == "win" else -1)
                plan = planner.send(result)
            books[name].append(money)
    return books


@pytest.mark.parametrize("design", [a_before, b_before, a_after, b_after])
def test_the_models_give_the_lessons_example(design):
    players = [("Ann", "martingale", 100), ("Bo", "ladder", 25)]
    rounds = [["lose", "lose"], ["lose", "push"], ["win", "win"], ["win", "lose"]]
    money = {"Ann": [90, 70, 110, 120], "Bo": [15, 15, 30, 20]}
    assert design.play_evening(players, rounds) == money


def test_the_new_requirements_example_is_right():
    text = Path(b_after.__file__).with_name("change.md").read_text(encoding="utf-8")
    code, money = re.search(r"```python\n(.*)  # (.*?)\n```", text, re.S).groups()
    names = {"play_evening": b_after.play_evening}
    exec(code.replace("play_evening", "money = play_evening"), names)
    assert names["money"] == eval(money) == {"Cy": [60, 110, 160, 200, 180, 220]}


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("design", a_before.play_evening),
        ("design", b_before.play_evening),
        ("design", with_coroutines),
        ("change", a_after.play_evening),
        ("change", b_after.play_evening),
        ("change", with_coroutines),
    ],
)
def test_sound_designs_pass(name, answer):
    report = check(f"blackjack.{name}", answer)
    assert report, report


def slipped(design, right, wrong):
    code = inspect.getsource(design)
    assert right in code
    names = {"__name__": "__main__"}
    exec(code.replace(right, wrong), names)
    return names["play_evening"]


@pytest.mark.parametrize(
    ("design", "right", "wrong", "rule", "rounds"),
    [
        (a_before, "history = []", "history = [money]", "Return a dictionary", 1),
        (a_before, 'elif result == "lose"', "else", "A push moves no money", 1),
        (a_before, "2**self.losses", "(1 + self.losses)", '"martingale"', 3),
        (a_before, "max(self.step - 1, 1)", "self.step - 1", "never less than 10", 2),
        (a_before, "max(self.step - 1, 1)", "1", '"ladder"', 4),
        (a_before, "self.money)\n        if", "10**15)\n        if", "all of it", 1),
        (a_before, "results[place]", "results[0]", "own results", 1),
        (b_before, "rounds:", "rounds[:20]:", '"flat"', 30),
        (a_after, "len(self.numbers) == 1", "False", '"cancel"', 2),
        (a_after, "self.numbers.append(self.planned_bet())", "pass", '"cancel"', 2),
        (b_after, "len(self.numbers) == 0", "len(self.numbers) < 2", '"cancel"', 2),
        (b_after, '"ladder": Ladder', '"ladder": Cancel', '"ladder"', 1),
    ],
)
def test_a_slip_fails_with_its_shortest_case(design, right, wrong, rule, rounds):
    name = "change" if design in (a_after, b_after) else "design"
    report = check(f"blackjack.{name}", slipped(design, right, wrong))
    assert not report
    assert rule in " ".join(str(report).split())
    assert len(eval(re.search("rounds = (.*)", str(report))[1])) == rounds


def test_two_seats_may_not_share_one_system():
    def play_evening(players, rounds):
        systems = {name: kind() for name, kind in b_before.SYSTEMS.items()}
        seats = [b_before.Seat(systems[system], money) for _, system, money in players]
        for results in rounds:
            for seat, result in zip(seats, results, strict=True):
                seat.play(result)
        return {each[0]: s.history for each, s in zip(players, seats, strict=True)}

    assert "own results" in str(check("blackjack.design", play_evening))


def test_the_old_design_does_not_pass_the_change():
    assert "cancel" in str(check("blackjack.change", b_before.play_evening))


def test_the_change_is_out_of_sight():
    folder = Path(b_after.__file__).parent
    shown = [LESSON, folder / "designs.md", folder / "a_before.py"]
    for path in [*shown, folder / "b_before.py"]:
        text = path.read_text(encoding="utf-8")
        assert not re.search("cancel|fourth|(new|another) (betting )?system", text)
