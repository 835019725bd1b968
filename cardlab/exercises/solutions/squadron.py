"""Worked solutions for the Squadron Scramble lesson."""

from cardlab.squadron import FROM_DECK, Squadron, View
from cardlab.squadron.cards import Aircraft, Card
from cardlab.squadron.strategies import Baseline


def hand_value(cards: list[Card]) -> int:
    value = 0
    for card in cards:
        if isinstance(card, Aircraft):
            value += 10 if card.category == "bomber" else 5
    return value


class MyStack:
    def __init__(self, cards: list[str]) -> None:
        self.cards = tuple(cards)

    def push(self, card: str) -> "MyStack":
        return MyStack([card, *self.cards])

    def take(self, n: int) -> list[str]:
        return list(self.cards[:n])

    def pop(self, n: int) -> "MyStack":
        return MyStack(list(self.cards[n:]))


def may_attack(ours: Squadron, theirs: Squadron) -> bool:
    complete = ours.is_complete() and theirs.is_complete()
    enemies = ours.alliance != theirs.alliance
    return complete and enemies and ours.is_fighter() and theirs.is_bomber()


def incomplete_groups(cards: list[Card]) -> list[list[Card]]:
    groups: dict[str, list[Card]] = {}
    for card in cards:
        if isinstance(card, Aircraft):
            groups.setdefault(card.name, []).append(card)
    pairs = [group for group in groups.values() if len(group) == 2]
    singles = [group for group in groups.values() if len(group) == 1]
    return pairs + singles


class MyPlayer(Baseline):
    def choose_draw(self, view: View) -> int:
        if view.stack.depth >= 2:
            return view.stack.depth
        return FROM_DECK
