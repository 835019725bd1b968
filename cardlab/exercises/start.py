"""The check for the first notebook."""

from typing import Any

from cardlab.exercises.catalogue import exercise
from cardlab.exercises.solutions import start as worked
from cardlab.exercises.trial import Trial


@exercise(
    "start.cards_left",
    solution=worked.cards_left,
    hint="Take `players * each` away from 52.",
)
def cards_left(answer: Any) -> str:
    rule = "A deck has 52 cards, and every player is dealt `each` of them."
    deals = [(1, 1), (2, 1), (2, 5), (3, 7), (4, 13), (0, 5)]
    for players, each in deals:
        Trial(answer).expect(f"ANSWER({players}, {each})", 52 - players * each, rule)
    return f"{len(deals)} deals"
