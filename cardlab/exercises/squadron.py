"""Checks for the Squadron Scramble lesson. Each tries its smallest cases first."""

from itertools import combinations, product
from typing import Any

from cardlab.exercises.catalogue import exercise
from cardlab.exercises.trial import Trial, shown
from cardlab.squadron import Hand, Squadron

IMPORTS = "from cardlab.squadron import Squadron, Stack, play_war"
POOL = "Bell 1,Baku 1,Keep 1,Dornier 1,Bell 2,Victory,Bell 3,Baku 2,Keep 2"
HANDS = [
    ", ".join(cards) for n in range(10) for cards in combinations(POOL.split(","), n)
]


@exercise(
    "squadron.value",
    solution="hand_value",
    hint="A wild card is no `Aircraft`: skip it.",
)
def value(answer: Any) -> str:
    for text in HANDS:
        trial = Trial(answer, IMPORTS, f"cards = list(Stack({text!r}))")
        trial.expect(
            "ANSWER(cards)", Hand(text).value, "Bombers are 10, fighters 5, others 0."
        )
    return f"{len(HANDS)} hands"


@exercise(
    "squadron.stack",
    solution="MyStack",
    hint="Keep a copy. Return `MyStack(...)` of a slice.",
)
def stack(answer: Any) -> str:
    for cards, n in [
        (list("abcd"[:size]), n) for size in range(1, 5) for n in range(1, size + 1)
    ]:
        made = f"cards = {cards}", "stack = ANSWER(cards)"
        rule = "`take` lists the top n cards, top first."
        Trial(answer, *made).expect(f"stack.take({n})", cards[:n], rule)
        for call, kept in [("push('z')", cards), (f"pop({n}).push('z')", cards[n:])]:
            trial = Trial(answer, *made)
            rule = "`push` and `pop` return a new stack, with a card more or n fewer on top."
            trial.value(f"stack.{call.partition('.')[0]}", "a new stack", rule)
            trial.expect(f"stack.take({len(cards)})", cards, "A stack never changes.")
            trial.expect(f"stack.{call}.take({len(kept) + 1})", ["z", *kept], rule)
        trial = Trial(answer, *made)
        trial.run("cards.clear()", may_change=True)
        trial.expect(
            f"stack.take({n})",
            cards[:n],
            "A stack keeps a copy of the list it is given.",
        )
    return "every take and pop on stacks of 1 to 4 cards"


@exercise(
    "squadron.attack", solution="may_attack", hint="Five questions, joined by `and`."
)
def attack(answer: Any) -> str:
    names = ["Bell", "Baku", "Focke", "Stirling"]
    texts = [
        f"{name} 1, {name} 2{third}" for third in (", Victory", "") for name in names
    ]
    for ours, theirs in product(
        texts, [text.replace("Victory", "Keep 1") for text in texts]
    ):
        wins = (ours.split()[0], theirs.split()[0]) in [
            ("Bell", "Baku"),
            ("Focke", "Stirling"),
        ]
        wins = wins and Squadron(ours).is_complete() and Squadron(theirs).is_complete()
        rule = "Complete fighters attack complete bombers of the other alliance."
        line = f"ANSWER(Squadron({ours!r}), Squadron({theirs!r}))"
        Trial(answer, IMPORTS).expect(line, wins, rule)
    return "64 pairs of squadrons"


@exercise(
    "squadron.groups",
    solution="incomplete_groups",
    hint="Group by name in a dictionary.",
)
def groups(answer: Any) -> str:
    rule = "List the pairs of one aircraft, then the single ones. Leave out triples and wild cards."
    for text in HANDS:
        trial = Trial(answer, IMPORTS, f"cards = list(Stack({text!r}))")
        due = [list(group) for group in Hand(text).complementable()]
        got = trial.value("ANSWER(cards)", shown(due), rule)
        lists = isinstance(got, list | tuple) and all(
            isinstance(g, list | tuple) for g in got
        )
        if not lists or _outline(got) != _outline(due):
            trial.fail(shown(due), shown(got), rule)
    return f"{len(HANDS)} hands"


def _outline(groups: Any) -> object:
    """The sizes in order, and the cards in any order."""
    return [len(group) for group in groups], sorted(
        sorted(map(shown, group)) for group in groups
    )


@exercise(
    "squadron.player",
    solution="MyPlayer",
    hint="What does Hoarder do, and can you do it first?",
)
def player(answer: Any) -> str:
    rivals = "from cardlab.squadron.strategies import Baseline, Hoarder"
    for seed, rival in enumerate(["Baseline", "Baseline", "Hoarder"], start=1):
        trial = Trial(answer, IMPORTS, rivals, lines=30_000_000)
        trial.run(f"war = play_war([ANSWER(), {rival}('Rival')], seed={seed})")
        trial.expect("war.expelled", {}, "A player keeps the rules on every turn.")
    return "3 whole wars, with no foul"
