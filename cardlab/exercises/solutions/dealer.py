"""Worked solutions for the Dealer lesson."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from cardlab import Card
from cardlab.dealer import Deck, Hand, Stack


def card_text(rank: str, suit: str) -> str:
    if rank == "T":
        return "10" + suit
    return rank + suit


@dataclass(frozen=True)
class MyCard:
    rank: str
    suit: str

    def __str__(self) -> str:
        return self.rank.replace("T", "10") + self.suit


class MyStack:
    """Invariant: the cards are in the first `count` slots, bottom first."""

    def __init__(self, size: int) -> None:
        self.slots: list[Card | None] = [None] * size
        self.count = 0

    def is_empty(self) -> bool:
        return self.count == 0

    def is_full(self) -> bool:
        return self.count == len(self.slots)

    def push(self, card: Card) -> bool:
        if self.is_full():
            return False
        self.slots[self.count] = card
        self.count += 1
        return True

    def pop(self) -> bool:
        if self.is_empty():
            return False
        self.count -= 1
        return True

    def top(self) -> Card | None:
        return None if self.is_empty() else self.slots[self.count - 1]


def test_stack(make_stack: Callable[[int], Stack]) -> None:
    seven, ace, king = Card("7", "S"), Card("A", "H"), Card("K", "D")
    stack = make_stack(2)
    assert stack.is_empty()
    assert not stack.pop()

    assert stack.push(seven)
    assert not stack.is_empty()
    assert not stack.is_full()
    assert stack.push(ace)
    assert stack.is_full()
    assert not stack.push(king)
    assert stack.top() == ace

    assert stack.pop()
    assert stack.top() == seven
    assert stack.pop()
    assert stack.top() is None


def try_deal(deck: Deck, hand: Hand) -> bool:
    card = deck.top()
    if card is None or hand.is_full():
        return False
    hand.push(card)
    deck.pop()
    return True


def sorted_lines(cards: list[Card]) -> list[str]:
    lines = []
    for suit in "SHDC":
        words = [suit + ":"]
        for rank in "AKQJT98765432":
            card = Card(rank, suit)
            if card in cards:
                words.append(str(card.rank))
        lines.append(" ".join(words))
    return lines


def merge(left: list[int], right: list[int], rng: Random) -> list[int]:
    left = list(left)  # Copies, so that the caller's lists stay as they are.
    right = list(right)
    merged = []
    while left and right:
        half = left if rng.random() < 0.5 else right
        merged.append(half.pop(0))
    return merged + left + right
