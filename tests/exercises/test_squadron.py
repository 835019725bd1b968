import pytest

from cardlab.exercises import check
from cardlab.squadron import FROM_DECK, Hand, Play
from cardlab.squadron.strategies import Baseline
from tests.exercises.helpers import assert_fails, assert_passes


class Linked:
    def __init__(self, cards):
        self.head, self.rest = (cards[0], Linked(cards[1:])) if cards else (None, None)

    def push(self, card):
        new = Linked([])
        new.head, new.rest = card, self
        return new

    def take(self, n):
        return [self.head, *self.rest.take(n - 1)] if n else []

    def pop(self, n):
        return self.rest.pop(n - 1) if n else self


class Sliced:
    def __init__(self, cards):
        self.cards = list(cards)

    def push(self, card):
        return type(self)([card, *self.cards])

    def take(self, n):
        return self.cards[:n]

    def pop(self, n):
        return type(self)(self.cards[n:])


class Mutating(Sliced):
    def pop(self, n):
        del self.cards[:n]
        return self


class Underneath(Sliced):
    def push(self, card):
        return Underneath([*self.cards, card])


class PopsOne(Sliced):
    def pop(self, n):
        return PopsOne(self.cards[1:])


class Sharing(Sliced):
    def __init__(self, cards):
        self.cards = cards


class Pacifist:
    name = "Pacifist"

    def take_turn(self, turn):
        turn.return_card(turn.draw_from_deck())


def drawing(choose):
    return type("Mine", (Baseline,), {"choose_draw": lambda self, view: choose(view)})


class Keeper(Baseline):
    def choose_play(self, view):
        return Play()


def endless(view):
    while True:
        pass


def by_name(cards):
    return [
        [c for c in cards if c.name == name] for name in sorted({c.name for c in cards})
    ]


def cost(card, wild=0):
    return {"bomber": 10, "fighter": 5}.get(getattr(card, "category", ""), wild)


def roles(a, b):
    return a.is_fighter() and b.is_bomber()


RIGHT = [
    ("value", lambda cards: sum(map(cost, cards))),
    ("stack", Linked),
    ("stack", Sliced),
    (
        "attack",
        lambda a, b: (a.value, b.value) == (15, 30) and a.alliance != b.alliance,
    ),
    ("groups", lambda cards: sorted(Hand(cards).complementable(), key=len)[::-1]),
    (
        "player",
        drawing(
            lambda view: min(3, view.stack.depth) if view.luck < 0.3 else FROM_DECK
        ),
    ),
    ("player", Pacifist),
]
WRONG = [
    ("value", lambda cards: 5 * len(cards), "10"),
    ("value", lambda cards: sum(cost(card, wild=5) for card in cards), "Keep 1"),
    (
        "value",
        lambda cards: sum(10 if c.category == "bomber" else 5 for c in cards),
        "category",
    ),
    ("stack", Mutating, "never changes"),
    ("stack", Underneath, "on top"),
    ("stack", PopsOne, "pop(2)"),
    ("stack", Sharing, "copy"),
    ("attack", roles, "Stirling"),
    ("attack", lambda a, b: a.alliance != b.alliance, "Focke"),
    ("attack", lambda a, b: roles(a, b) and a.alliance != b.alliance, "Baku 2')"),
    ("groups", lambda cards: [g for g in by_name(cards) if len(g) < 3], "Keep"),
    ("groups", lambda cards: Hand(cards).complementable()[::-1], "Bell 2"),
    (
        "groups",
        lambda cards: Hand(cards).completes() + Hand(cards).complementable(),
        "Bell 3",
    ),
    ("groups", lambda cards: cards, "Bell 1"),
    ("player", drawing(lambda view: 3), "cards that the stack holds"),
    ("player", Keeper, "wrong order"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_other_right_answers_pass(name, answer):
    assert_passes(f"squadron.{name}", answer)


@pytest.mark.parametrize(("name", "answer", "phrase"), WRONG)
def test_typical_slips_fail(name, answer, phrase):
    assert_fails(f"squadron.{name}", answer, phrase)


def test_an_endless_turn_is_stopped(hurried):
    assert_fails("squadron.player", drawing(endless), "in the loop `while True:`")


def test_a_player_that_only_inherits_is_not_tried():
    class MyPlayer(Baseline):
        def choose_draw(self, view): ...

    assert check("squadron.player", MyPlayer).status == "not tried yet"
