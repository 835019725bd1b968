"""The exercise of the first notebook."""

from typing import Any

from cardlab.exercises import Trial, exercise


def cards_left(players, each):
    return 52 - players * each


@exercise(
    "start.cards_left",
    solution=cards_left,
    hint="The players get `players * each` cards in total. Subtract that from 52.",
)
def check_cards_left(answer: Any) -> str:
    rule = "A deck has 52 cards, and every player is dealt `each` of them."
    deals = [(1, 1), (2, 1), (2, 5), (3, 7), (4, 13), (0, 5)]
    for players, each in deals:
        Trial(answer).expect(f"ANSWER({players}, {each})", 52 - players * each, rule)
    return f"{len(deals)} deals"
