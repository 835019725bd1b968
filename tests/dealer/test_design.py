"""The design task accepts any sound design, and shows each slip in a short case."""

import inspect

import pytest
from cardlab.exercises.dealer_design import (
    a_after,
    a_before,
    b_after,
    b_before,
    outcome,
)

from cardlab import Card
from cardlab.dealer import Stack
from cardlab.exercises import check, hint
from tests.exercises.helpers import assert_fails, assert_passes, case_of, define


class GuardedStack:
    """A third design: a library stack, and a rule that is a function."""

    def __init__(self, size, allows=lambda top, card: True):
        self.stack = Stack(size)
        self.allows = allows

    def give(self, other):
        card, top = self.stack.top(), other.stack.top()
        if card is None or (top and not other.allows(top, card)):
            return False
        return other.stack.push(card) and self.stack.pop()


def play_with_stacks(cards, moves, version="basic"):
    draw, pocket, discard = GuardedStack(52), GuardedStack(2), GuardedStack(52)
    if version == "matching":
        discard.allows = lambda top, card: (
            top.rank == card.rank or top.suit == card.suit
        )
    for text in reversed(cards):
        draw.stack.push(Card.parse(text))
    routes = {
        "keep": (draw, pocket),
        "flip": (draw, discard),
        "drop": (pocket, discard),
        "take": (discard, pocket),
    }
    done = []
    for move in moves:
        if move in routes:
            done.append(GuardedStack.give(*routes[move]))
        else:
            done.append(draw.stack.is_empty() and discard.give(draw))
            while done[-1] and discard.give(draw):
                pass
    piles = {"discard": discard, "pocket": pocket, "draw": draw}
    listed = {name: str(pile.stack).split() for name, pile in piles.items()}
    return listed | {"refused": done.count(False)}


def with_slip(module, right, wrong):
    code = inspect.getsource(module)
    assert right in code
    return define(code.replace(right, wrong))


def test_the_lessons_example():
    moves = ["keep", "flip", "refill", "flip", "refill", "drop"]
    table, _ = outcome(["7S", "QH", "2C"], moves, "basic")
    assert table == {
        "draw": ["QH", "2C"],
        "pocket": [],
        "discard": ["7S"],
        "refused": 1,
    }


def test_the_example_of_the_change():
    moves = ["flip", "flip", "keep", "flip", "drop"]
    table, _ = outcome(["7S", "QH", "7D"], moves, "matching")
    assert table == {
        "draw": [],
        "pocket": ["QH"],
        "discard": ["7D", "7S"],
        "refused": 2,
    }


@pytest.mark.parametrize("play", [a_before.play, b_before.play, play_with_stacks])
def test_sound_designs_pass(play):
    assert_passes("dealer.design", play)


@pytest.mark.parametrize("play", [a_after.play, b_after.play, play_with_stacks])
def test_sound_changes_pass(play):
    assert_passes("dealer.change", play)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("Pile(cards[::-1])", "Pile(cards)", "top first"),
        ("discard.is_empty() or len(self.pocket) == 2", "discard == []", "at most two"),
        ("len(self.draw) > 0 or ", "", "unless the draw pile is empty"),
        ("> 0 or self.discard.is_empty()", "> 0", "the discard pile is empty"),
        ("draw.append(self.discard.pop()", "draw.append(self.discard.pop(0)", "over"),
        ("refused += 1", "refused = 1", "adds 1"),
        ("refused += 1", "refused += 1; break", "'refused': 1"),
        ("Pile(cards[::-1])", "Pile(cards.reverse() or cards)", "Leave `cards`"),
    ],
)
def test_a_wrong_design_fails_with_a_short_case(right, wrong, words):
    report = assert_fails("dealer.design", with_slip(a_before, right, wrong), words)
    assert len("".join(case_of(report))) < 100


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("not self.can_discard(self.pocket[-1])", "False", "'drop']"),
        ("can_discard(self.draw[-1])", "can_discard(self.draw[0])", "same rank"),
        ("card[-1] == top[-1]", "card[1] == top[1]", "10D"),
        ("top = self.discard[-1]", "top = self.discard[0]", "its top card"),
        ('self.version == "basic"', "False", "'basic')"),
    ],
)
def test_a_wrong_change_fails_with_a_short_case(right, wrong, words):
    report = assert_fails("dealer.change", with_slip(a_after, right, wrong), words)
    assert len("".join(case_of(report))) < 120


def test_nothing_shows_the_change_before_it_is_asked_for():
    stub = define("def play(cards, moves): ...")
    seen = [inspect.getsource(a_before), inspect.getsource(b_before)]
    for name in ["dealer.design", "dealer.change"]:
        report = check(name, stub)
        assert report.status == "not tried yet"
        seen += [report._repr_html_(), hint(name).text]
    assert not [text for text in seen if "match" in text.lower()]
