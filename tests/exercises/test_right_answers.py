"""A check demands only what its task states."""

import subprocess
import sys
from decimal import Decimal

import pytest

from cardlab.currency import ECB
from cardlab.exercises.catalogue import find
from tests.exercises.helpers import assert_passes, define

RIGHT = {
    "blackjack.hand_total, by trying every ace both ways": """
        from itertools import product
        def my_total(ranks):
            worth = {"A": (1, 11), "J": (10,), "Q": (10,), "K": (10,)}
            options = [worth.get(rank) or (int(rank),) for rank in ranks]
            totals = [sum(choice) for choice in product(*options)]
            return max([t for t in totals if t <= 21], default=min(totals))
    """,
    "canfield.search, by growing a set": """
        def can_reach(start, goal, neighbours):
            reached = {start}
            while True:
                grown = reached | {b for a in reached for b in neighbours(a)}
                if grown == reached:
                    return goal in reached
                reached = grown
    """,
    "dealer.sorted_display, as a tuple, after sorting in place": """
        def sorted_lines(cards):
            cards.sort(key=lambda card: "AKQJT98765432".index(card.rank.initial))
            return tuple(
                " ".join([s + ":"] + [str(c.rank) for c in cards if str(c.suit) == s])
                for s in "SHDC"
            )
    """,
    "squadron.player, with a rival's name": """
        from cardlab.squadron.strategies import Hoarder
        class MyPlayer(Hoarder):
            def __init__(self):
                super().__init__("A")
    """,
    "squadron.player, without super().__init__()": """
        from cardlab.squadron.strategies import Baseline
        class MyPlayer(Baseline):
            def __init__(self):
                self.turns = 0
    """,
    "canfield.turn, as a list": """
        def turn(stock, waste):
            return [stock[3:], stock[:3][::-1] + waste] if stock else [waste[::-1], []]
    """,
    "blackjack.bust_chance, in Decimals, with a memory": """
        from decimal import Decimal
        from cardlab.blackjack import hand_total
        def bust_chance(ranks, known={}):
            total = hand_total(ranks)
            if total.points >= 17:
                return Decimal(total.points > 21)
            if total not in known:
                chances = [bust_chance(ranks + [r]) for r in "A23456789TJQK"]
                known[total] = sum(chances) / 13
            return known[total]
    """,
    "squadron.value, emptying its list": """
        def hand_value(cards):
            total = 0
            while cards:
                kind = getattr(cards.pop(), "category", "")
                total += {"bomber": 10, "fighter": 5}.get(kind, 0)
            return total
    """,
    "shuffling.settles, reversing its list": """
        def settles(distances, threshold):
            distances.reverse()
            good = next((n for n, d in enumerate(distances) if d >= threshold), None)
            return 1 if good is None else len(distances) - good + 1 if good else None
    """,
    "currency.form, with its own words and no commas": """
        from ipywidgets import Button, HBox, Label, Text
        from cardlab.currency import ECB
        def my_form():
            box, button, label = Text(continuous_update=False), Button(), Label("?")
            def show(_):
                try:
                    euros = float(box.value) / float(ECB['USD'])
                    label.value = f"${box.value} = {euros:,.2f}"
                except ValueError:
                    label.value = "Type a number, like 0.00"
            button.on_click(show)
            return HBox([box, button, label])
    """,
    "dealer.test_stack, by comparing with a list": """
        from itertools import product
        def test_stack(make_stack):
            for calls in product([True, False], repeat=5):
                stack, model = make_stack(2), []
                for card, pushes in enumerate(calls):
                    if pushes:
                        assert stack.push(card) == (len(model) < 2)
                        model = (model + [card])[:2]
                    else:
                        assert stack.pop() == bool(model)
                        model = model[:-1]
                    assert stack.top() == (model[-1] if model else None)
                    ends = (stack.is_empty(), stack.is_full())
                    assert ends == (not model, len(model) == 2)
    """,
}


SLOW = "canfield.search, by growing a set"


@pytest.mark.parametrize(
    "title",
    [pytest.param(t, marks=[pytest.mark.long] if t == SLOW else []) for t in RIGHT],
)
def test_a_right_answer_passes(title):
    assert_passes(title.partition(",")[0], define(RIGHT[title]))


def run(script, typed=""):
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, input=typed, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_an_answer_may_wait_at_a_breakpoint():
    script = """
import sys, time
from cardlab.exercises import Trial, check, exercise
class SlowTypist:
    typed = iter(["p n * 111", "continue"])
    def readline(self):
        for _ in range(30):
            time.sleep(0.02)
        return next(self.typed) + "\\n"
sys.stdin = SlowTypist()
def double(n):
    breakpoint()
    return 2 * n
@exercise("mine.double", solution=double)
def _(answer):
    Trial(answer, seconds=0.3).expect("ANSWER(7)", 14)
print(check("mine.double", double))
"""
    printed = run(script)
    assert "777" in printed
    assert "mine.double: passed" in printed


def test_the_currency_checks_follow_the_rates(monkeypatch):
    for code, rate in [("USD", "1.28"), ("JPY", "160.5"), ("GBP", "0.9")]:
        monkeypatch.setitem(ECB._rates, code, Decimal(rate))
    for name in ("currency.convert", "currency.form"):
        assert_passes(name, find(name).solution)
