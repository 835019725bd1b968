"""Checks for the Dealer lesson. Each tries its smallest cases first."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from cardlab.cards import Card
from cardlab.cards.shuffles import uniform
from cardlab.dealer import Deck, Hand
from cardlab.exercises.catalogue import exercise
from cardlab.exercises.trial import Trial, shown

DECK = list(Deck())
EVERY_CARD = list(product("23456789TJQKA", "CDHS"))
CARD = "from cardlab import Card"
STACK_RULES = {
    "push": "`push` stores the card and returns True if there is room, else returns False.",
    "pop": "`pop` removes the top card and returns True if there is one, else returns False.",
    "top": "`top` returns the newest card that is still there, or None, and removes nothing.",
    "is_empty": "`is_empty` is True exactly when the stack holds no card.",
    "is_full": "`is_full` is True exactly when the stack holds `size` cards.",
}


@exercise(
    "dealer.card_text",
    solution="card_text",
    hint="`+` joins strings. One rank needs an `if`.",
)
def card_text(answer: Any) -> str:
    for rank, suit in EVERY_CARD:
        rule = "A card is written as its rank, then its suit, and a ten is written 10."
        Trial(answer).expect(f"ANSWER({rank!r}, {suit!r})", str(Card(rank, suit)), rule)
    return "all 52 cards"


@exercise(
    "dealer.card",
    solution="MyCard",
    hint="`@dataclass(frozen=True)` writes `__init__`, `==` and the refusal to change. "
    "That leaves the two fields and `__str__`.",
)
def card(answer: Any) -> str:
    for rank, suit in EVERY_CARD:
        made = f"card = ANSWER({rank!r}, {suit!r})"
        Trial(answer, made).expect(
            "card.rank, card.suit", (rank, suit), "A card keeps both."
        )
        Trial(answer, made).expect(
            "str(card)", str(Card(rank, suit)), "It prints as 7S or 10D."
        )
    for other, equal in [("'7', 'S'", True), ("'7', 'H'", False), ("'8', 'S'", False)]:
        rule = "Cards are equal when both their ranks and their suits are."
        Trial(answer).expect(f"ANSWER('7', 'S') == ANSWER({other})", equal, rule)
    for field, new in [("rank", "A"), ("suit", "H")]:
        trial = Trial(
            answer, "from contextlib import suppress", "card = ANSWER('7', 'S')"
        )
        trial.run(f"with suppress(Exception): card.{field} = {new!r}")
        trial.expect(
            "card.rank, card.suit", ("7", "S"), "A card refuses to be changed."
        )
    return "all 52 cards, comparing cards, and changing one"


@exercise(
    "dealer.stack",
    solution="MyStack",
    hint="Keep `[None] * size` and a count of the cards. Write `is_empty` and `is_full` first, "
    "and have the other three ask them. Do not call an attribute `top`: that is a method's name.",
)
def stack(answer: Any) -> str:
    cases = sorted(_stack_cases(), key=lambda case: len(case[1]))
    for size, calls in cases:
        trial = Trial(answer, CARD, f"stack = ANSWER({size})")
        held: list[Card] = []
        for step, call in enumerate(calls):
            card = DECK[step % 52]
            line = f"stack.push({card!r})" if call == "push" else f"stack.{call}()"
            trial.expect(line, _model(held, size, call, card), STACK_RULES[call])
        if calls == ("push", "top"):
            trial.run(f"other = ANSWER({size})")
            trial.run(f"other.push({DECK[1]!r})")
            trial.expect("stack.top()", DECK[0], "Each stack has cards of its own.")
    return f"{len(cases):,} sequences of calls, on stacks of size 1 to 52"


def _stack_cases() -> Iterator[tuple[int, tuple[str, ...]]]:
    for size in (1, 2, 3):
        for length in range(6):
            # Short cases try every call at every step. Longer ones only push and pop, then look.
            steps = STACK_RULES if length < (4 if size == 2 else 3) else ["push", "pop"]
            for calls in product(steps, repeat=length):
                yield from ((size, (*calls, last)) for last in STACK_RULES)
    for size in (4, 5, 13, 26, 52):
        fill, drain = ("push", "top", "is_full"), ("pop", "top", "is_empty")
        yield size, (fill * (size + 1) + drain * (size + 1)) * 2


def _model(held: list[Card], size: int, call: str, card: Card) -> object:
    """What a right stack would answer, worked out on a plain list."""
    if call == "push" and len(held) < size:
        held.append(card)
        return True
    if call == "pop" and held:
        held.pop()
        return True
    looks = {
        "top": held[-1] if held else None,
        "is_empty": not held,
        "is_full": len(held) == size,
    }
    return looks.get(call, False)


@exercise(
    "dealer.deal",
    solution="try_deal",
    hint="Ask your questions before you change anything: is there a card, and is there room?",
)
def deal(answer: Any) -> str:
    for gone, in_hand, room in product([0, 51, 52], range(2), range(3)):
        trial = Trial(answer, CARD, "from cardlab.dealer import Deck, Hand")
        trial.run(f"deck, hand = Deck(), Hand({in_hand + room})")
        if gone:
            trial.run(f"for _ in range({gone}): deck.pop()")
        if in_hand:
            trial.run(f"hand.push({DECK[13]!r})")
        moves = gone < 52 and room > 0
        trial.expect(
            "ANSWER(deck, hand)", moves, "Return True if a card moved, else False."
        )
        after = 52 - gone - moves, DECK[13 : 13 + in_hand] + DECK[gone : gone + moves]
        trial.expect("len(deck), list(hand)", after, "No card is ever lost or copied.")
    return "18 pairs of deck and hand, some of them empty and some full"


@exercise(
    "dealer.sorted_display",
    solution="sorted_lines",
    hint='Loop over "SHDC", and inside that over "AKQJT98765432", asking whether '
    '`Card(rank, suit) in cards`. `" ".join(words)` puts spaces only between words.',
)
def sorted_display(answer: Any) -> str:
    hands = [
        [],
        *([card] for card in DECK),
        *([Card(2, s), Card("A", s)] for s in "SHDC"),
    ]
    hands += [uniform(DECK, size)[:size] for size in (*range(2, 14), 26, 52)]
    for cards in hands:
        hand = Hand(len(cards))
        for card in cards:
            hand.push(card)
        lines = [
            " ".join([f"{suit}:", *(str(card.rank) for card in run)])
            for suit, run in hand.by_suit().items()
        ]
        trial = Trial(answer, CARD, f"cards = {cards}")
        trial.expect(
            "ANSWER(cards)",
            lines,
            "A line for each of S, H, D and C, from the ace down.",
        )
    return f"{len(hands)} hands, from no cards to all 52"


@exercise(
    "dealer.shuffle",
    solution="merge",
    hint="Copy both lists. While both have cards, toss a coin and move the first card of one "
    "to the result. Then add whatever is left.",
)
def shuffle(answer: Any) -> str:
    for sizes in sorted(product([0, 1, 2, 3, 26], repeat=2), key=sum):
        left, right = list(range(sizes[0])), list(range(100, 100 + sizes[1]))
        for seed in range(5):
            trial = Trial(
                answer, "from random import Random", f"left, right = {left}, {right}"
            )
            wanted, rule = (
                "the cards of both lists",
                "Each half keeps its order, and all its cards.",
            )
            merged = trial.value(f"ANSWER(left, right, Random({seed}))", wanted, rule)
            if not _interleaves(merged, left, right):
                trial.fail(
                    f"a list that interleaves {left} and {right}", shown(merged), rule
                )
    for left, right in [
        ([1], [2]),
        ([1], [2, 3]),
        ([1, 2], [3]),
        ([1, 2, 3], [4, 5, 6]),
    ]:
        trial = Trial(answer, "from collections import Counter", lines=3_000_000)
        trial.run("from random import Random")
        trial.run("rng = Random(1)")
        rule = "A fair coin picks the half for each card, until one half runs out."
        line = f"Counter(tuple(ANSWER({left}, {right}, rng)) for _ in range(3000))"
        counts: Counter[tuple[int, ...]] = trial.run(line, "3000 merged lists", rule)
        for order, chance in _coin_orders(left, right):
            due = 3000 * chance
            if abs(counts[order] - due) > 5.5 * (due * (1 - chance)) ** 0.5:
                trial.fail(
                    f"{order} about {due:.0f} times", f"{counts[order]} times", rule
                )
    return "halves of 0 to 26 cards, and the odds of each order in 12,000 merges"


def _interleaves(merged: object, left: list[int], right: list[int]) -> bool:
    if not isinstance(merged, list) or len(merged) != len(left + right):
        return False
    return all(
        [card for card in merged if card in half] == half for half in (left, right)
    )


def _coin_orders(
    left: list[int], right: list[int]
) -> list[tuple[tuple[int, ...], float]]:
    """Every order that the coin can give, with its chance."""
    if not left or not right:
        return [((*left, *right), 1.0)]
    choices = [(left[0], left[1:], right), (right[0], left, right[1:])]
    return [
        ((first, *rest), chance / 2)
        for first, new_left, new_right in choices
        for rest, chance in _coin_orders(new_left, new_right)
    ]
