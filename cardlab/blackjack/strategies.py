"""A strategy is a function of what a player sees: `(total, soft, pair, up_card)`.

`pair` says that the hand may be split, and an ace's up-card is 11. The answer is a move, or
moves in order of preference, as in "double or hit".
"""

from collections.abc import Callable

from cardlab._validation import one_of, quoted
from cardlab.blackjack.odds import gain
from cardlab.blackjack.rules import RULES, Rules, Total

__all__ = ["copy_the_dealer", "never_bust"]

Strategy = Callable[[int, bool, bool, int], str]
MOVES = ("hit", "split", "double", "stand", "surrender")


def copy_the_dealer(total: int, soft: bool, pair: bool, up_card: int) -> str:
    return "hit" if total < 17 else "stand"


def never_bust(total: int, soft: bool, pair: bool, up_card: int) -> str:
    return "hit" if total < (18 if soft else 12) else "stand"


def basic_strategy(rules: Rules = RULES) -> Strategy:
    """The strategy that gains most under these rules, worked out for an infinite deck."""

    def basic(total: int, soft: bool, pair: bool, up_card: int) -> str:
        def worth(move: str) -> float:
            return gain(move, Total(total, soft), up_card, rules)

        sure = max(["stand", "hit", "split"] if pair else ["stand", "hit"], key=worth)
        extras = ["double", "surrender"] if rules.surrender else ["double"]
        return " or ".join(
            [*(move for move in extras if worth(move) > worth(sure)), sure]
        )

    return basic


def find_strategy(strategy: str | Strategy, rules: Rules) -> Strategy:
    known = {
        "basic": basic_strategy(rules),
        "dealer": copy_the_dealer,
        "never-bust": never_bust,
    }
    return (
        strategy if callable(strategy) else known[one_of("strategy", strategy, known)]
    )


def decide(strategy: Strategy, total: Total, up_card: int, legal: list[str]) -> str:
    """The first legal move that the strategy names. It is not asked when there is no choice."""
    if legal == ["stand"]:
        return "stand"
    answer = strategy(total.points, total.soft, "split" in legal, up_card)
    move = first_legal_move(answer, legal)
    if move:
        return move
    raise ValueError(
        f"the strategy chose {quoted(answer)} on {total} against {up_card}, when it could only "
        f"{' or '.join(legal)}. Return one of those, or add a fallback, as in 'double or hit'"
    )


def first_legal_move(answer: object, legal: list[str]) -> str | None:
    """The move that an answer such as "double or hit" comes to, if there is one."""
    wishes = [wish.strip() for wish in str(answer).lower().split(" or ")]
    if set(wishes) <= set(MOVES):
        for wish in wishes:
            if wish in legal:
                return wish
    return None
