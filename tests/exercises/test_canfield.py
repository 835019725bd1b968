from collections import deque

import pytest

from cardlab.exercises import check
from tests.exercises.helpers import assert_fails, assert_passes


def count_up(rank, base):
    ranks = [*range(base, 14), *range(1, base)]
    return ranks.index(rank)


def append_piles(how_many=4):
    piles = []
    while len(piles) < how_many:
        piles.append([])
    return piles


def nested_ifs(card, pile):
    if len(pile) == 0:
        return True
    if card.suit.colour == pile[0].suit.colour:
        return False
    return card.rank.index % 13 + 1 == pile[0].rank.index


def turn_by_reversed(stock, waste):
    if stock:
        return stock[3:], [*reversed(stock[:3]), *waste]
    return list(reversed(waste)), []


def breadth_first(start, goal, neighbours):
    seen, queue = set(), deque([start])
    while queue:
        if (place := queue.popleft()) not in seen:
            seen.add(place)
            queue.extend(neighbours(place))
    return goal in seen


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("height", count_up),
        ("piles", append_piles),
        ("drop", nested_ifs),
        ("turn", turn_by_reversed),
        ("search", breadth_first),
    ],
)
def test_a_differently_built_answer_passes(name, answer):
    assert_passes(f"canfield.{name}", answer)


SHARED = [[] for _ in range(7)]


def one_lower(card, top):
    return (top.rank.index - card.rank.index) % 13 == 1


def alternate(card, top):
    return card.suit.colour != top.suit.colour


def fits(card, top):
    return one_lower(card, top) and alternate(card, top)


def turn_in_place(stock, waste):
    giver, taker, count = (stock, waste, 3) if stock else (waste, stock, len(waste))
    for _ in giver[:count]:
        taker.insert(0, giver.pop(0))
    return stock, waste


def forgetful(start, goal, neighbours):
    waiting = [start]
    while waiting:
        if (place := waiting.pop()) == goal:
            return True
        waiting.extend(neighbours(place))
    return False


def recursive(start, goal, neighbours, path=()):
    onward = [place for place in neighbours(start) if place not in path]
    return start == goal or any(
        recursive(p, goal, neighbours, (*path, start)) for p in onward
    )


def first_path_only(start, goal, neighbours):
    seen = [start]
    while onward := [place for place in neighbours(seen[-1]) if place not in seen]:
        seen.append(onward[0])
    return goal in seen


WRONG = [
    ("height", lambda rank, base: rank - base, "(1, 2)"),
    ("height", lambda rank, base: abs(rank - base), "(1, 2)"),
    ("height", lambda rank, base: (rank - base) % 12, "(13, 1)"),
    ("piles", lambda count=4: [[]] * count, "a list of its own"),
    ("piles", lambda count: [[] for _ in range(count)], "TypeError"),
    ("piles", lambda count=4: [[], [], [], []], "that many"),
    ("drop", lambda card, pile: fits(card, pile[0]) or not pile, "IndexError"),
    ("drop", lambda card, pile: not pile or fits(card, pile[-1]), "top card"),
    ("drop", lambda card, pile: not pile or one_lower(card, pile[0]), "other colour"),
    ("drop", lambda c, p: not p or (fits(c, p[0]) and c.rank.index < 13), "Card('K'"),
    (
        "drop",
        lambda c, p: not p or (one_lower(c, p[0]) and c.suit != p[0].suit),
        "other colour",
    ),
    ("turn", lambda s, w: (s[3:], s[:3] + w) if s else (w[::-1], []), "[2, 1]"),
    ("turn", lambda s, w: (s[3:], s[:3][::-1] + w) if s else (w[:], []), "[12, 11]"),
    ("turn", turn_in_place, "changed its argument"),
    ("search", recursive, "use a loop"),
    ("search", first_path_only, "some path"),
    ("search", lambda start, goal, neighbours: goal in neighbours(start), "(0, 0,"),
]


@pytest.mark.parametrize(("name", "answer", "phrase"), WRONG)
def test_a_typical_slip_fails_on_a_case_that_shows_it(name, answer, phrase):
    assert_fails(f"canfield.{name}", answer, phrase)


def test_piles_kept_from_one_call_to_the_next_fail():
    assert "Each call makes new lists" in str(
        check("canfield.piles", lambda n=4: SHARED[:n])
    )


def test_a_search_that_forgets_where_it_has_been_is_stopped(hurried):
    assert_fails("canfield.search", forgetful, "never ends", "`while waiting:`")
