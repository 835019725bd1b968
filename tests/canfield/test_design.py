"""The design task: sound designs pass, slips fail, and the change stays hidden."""

import copy
import inspect
import json
from pathlib import Path

import pytest
from cardlab.exercises.canfield_design import a_after, a_before, b_after, b_before

from cardlab.exercises import check, hint


def by_replay(columns, stock, moves):
    """A third design: no classes, and undo plays the standing moves again."""

    def outcome(made):
        piles = [pile[::-1] for pile in columns]
        waste, scores = [stock[0]], [0]
        for place, move in enumerate(made):
            drawn = made[: place + 1].count("draw")
            waste.append(stock[drawn] if move == "draw" else piles[move - 1].pop())
            scores.append(0 if move == "draw" else scores[-1] + 1)
        rest = stock[1 + made.count("draw") :]
        near = waste[-1] - 1, waste[-1] + 1
        legal = [n for n, pile in enumerate(piles, 1) if pile and pile[-1] in near]
        legal += ["draw"] if rest else []
        result = "won" if not any(piles) else "playing" if legal else "lost"
        piles = [pile[::-1] for pile in piles]
        report = {"columns": piles, "stock": rest, "top": waste[-1]}
        return legal, report | {"score": sum(scores), "result": result}

    made = []
    for move in moves:
        if move == "undo":
            made = made[:-1]
        elif move in outcome(made)[0]:
            made.append(move)
    return outcome(made)[1]


@pytest.mark.parametrize("design", [a_after.play_golf, b_after.play_golf, by_replay])
def test_three_designs_meet_the_change_and_so_the_old_rules(design):
    assert check("canfield.change", design)


@pytest.mark.parametrize("module", [a_before, b_before])
def test_the_first_designs_pass_until_the_change(module):
    assert check("canfield.design", module.play_golf)
    assert "'undo'" in str(check("canfield.change", module.play_golf))


def test_the_examples_that_were_worked_by_hand():
    first = [[6, 7, 2], [10]], [5, 9], [1, 2, 1, "draw", 2]
    second = [[6, 2], [7]], [5, 9], [1, "draw", 2, "undo", 2]
    for module in (a_after, b_after):
        reports = [module.play_golf(*copy.deepcopy(game)) for game in (first, second)]
        assert [list(each.values()) for each in json.loads(json.dumps(reports))] == [
            [[[2], []], [], 10, 4, "lost"],
            [[[2], []], [9], 7, 3, "playing"],
        ]


def slipped(module, right, wrong):
    code = inspect.getsource(module)
    assert right in code
    names = {"__name__": __name__}
    exec(code.replace(right, wrong), names)
    return names["play_golf"]


@pytest.mark.parametrize(
    ("right", "wrong", "rule"),
    [
        ("abs(column[0] - self.top) == 1", "column[0] - self.top == 1", "A take"),
        ("self.top) == 1", "self.top) in (1, 12)", "13 is not next to 1"),
        ("self.top) == 1", "self.top) <= 1", "A take"),
        ("self.scorer.end_run()", "pass", "A draw ends the run"),
        ("self.score += self.run", "self.score += min(self.run, 5)", "1, 2, 3"),
        ("if self.stock:\n", "if True:\n", "cannot be made changes nothing"),
        ("self.stock = stock[1:]", "self.stock = stock", "starts the waste"),
        ('"playing" if self.stock else "lost"', '"lost"', "stock is empty and"),
    ],
)
def test_a_slip_in_the_rules_fails_with_that_rule(right, wrong, rule):
    report = check("canfield.design", slipped(a_before, right, wrong))
    assert report.status == "failed" and rule in " ".join(str(report).split())


@pytest.mark.parametrize(
    ("module", "right", "wrong", "case"),
    [
        (a_after, "self.scorer.undo_end_run()", "pass", "[1, 'draw', 'undo', 1]"),
        (a_after, "self.score -= self.run", "pass", "[1, 'undo']"),
        (b_after, "if self.history:", "if True:", "['undo']"),
        (b_after, "self.history.pop()", "self.history[-1]", "'undo', 'undo']"),
        (
            b_after,
            "        if self.position.allows(move):\n"
            "            self.history.append(self.position)\n",
            "        self.history.append(self.position)\n"
            "        if self.position.allows(move):\n",
            "'undo']",
        ),
    ],
)
def test_a_slip_in_the_change_fails_on_a_short_case(module, right, wrong, case):
    report = check("canfield.change", slipped(module, right, wrong))
    assert report.status == "failed" and case in str(report)


def test_the_task_does_not_give_the_change_away():
    lesson = Path(__file__).parents[2] / "notebooks/05-canfield.ipynb"
    text = lesson.read_text(encoding="utf-8")
    texts = [text[text.index("## Part 4") : text.index("## Recap")]]
    texts += [str(hint("canfield.design")), str(hint("canfield.change"))]
    texts += [inspect.getsource(a_before), inspect.getsource(b_before)]
    texts += [Path(a_before.__file__).with_name("designs.md").read_text("utf-8")]
    for word in ("undo", "take back", "history", "revers", "command"):
        assert word not in " ".join(texts).lower()
