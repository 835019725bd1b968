"""Exact odds, found by following every card that could come next."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import product

from cardlab.blackjack.rules import (
    ACE,
    DECK,
    RULES,
    Rules,
    Total,
    hand_total,
    payoff,
    values_of,
)

__all__ = ["gain"]

Chances = dict[int | str, float]
CHANCES = {value: count / 52 for value, count in DECK.items()}


def dealer_outcomes(
    up_card: object, rules: Rules = RULES, seen: Iterable[object] = ()
) -> Chances:
    """The chances of 17 to 21, "natural" and "bust", once the up-card and any `seen` have gone."""
    gone = values_of([up_card]) + values_of(seen)
    full = Counter({value: count * (rules.decks or 1) for value, count in DECK.items()})
    if rules.decks and (Counter(gone) - full or len(gone) > full.total() - 17):
        raise ValueError(f"the shoe cannot spare cards worth {gone}: use more decks")

    @cache
    def finish(drawn: tuple[int, ...]) -> Chances:
        total = hand_total([gone[0], *drawn])
        if total.points == 21 and len(drawn) == 1:
            return {"natural": 1}
        if not rules.dealer_hits(total):
            return {"bust" if total.points > 21 else total.points: 1}
        shoe = full - Counter([*gone, *drawn]) if rules.decks else full
        chances: Chances = dict.fromkeys([*range(17, 22), "natural", "bust"], 0.0)
        for value, count in shoe.items():
            for end, chance in finish(tuple(sorted([*drawn, value]))).items():
                chances[end] += chance * count / shoe.total()
        return chances

    return finish(())


@cache
def _dealer(up_card: int, rules: Rules) -> Chances:
    return dealer_outcomes(up_card, replace(rules, decks=None))


@cache
def gain(move: str, total: Total, up_card: int, rules: Rules) -> float:
    """Bets won on average by this move and the best ones after it, with an infinite deck."""
    if total.points > 21:
        return -1

    def after_a_card(*moves: str) -> float:
        return sum(
            chance
            * max(gain(then, total.plus(value), up_card, rules) for then in moves)
            for value, chance in CHANCES.items()
        )

    match move:
        case "hit":
            return after_a_card("hit", "stand")
        case "double":
            return 2 * after_a_card("stand")
        case "split":
            return _split(
                ACE if total.soft else total.points // 2, 2, 2, up_card, rules
            )
        case "surrender":
            return -0.5
    ends = _dealer(up_card, rules)
    won = ends["bust"] + sum(
        ends[end] * payoff(total.points, end) for end in range(17, 22)
    )
    return won / (1 - ends["natural"])  # A dealer's natural has been ruled out.


@cache
def _split(first: int, waiting: int, hands: int, up_card: int, rules: Rules) -> float:
    """The gain from those of a player's hands that are still waiting for a second card."""

    def worth(move: str, second: int) -> float:
        if move == "split":
            return _split(first, waiting + 1, hands + 1, up_card, rules)
        others = _split(first, waiting - 1, hands, up_card, rules) if waiting > 1 else 0
        return gain(move, hand_total([first, second]), up_card, rules) + others

    return sum(
        chance
        * max(worth(move, second) for move in rules.legal_moves([first, second], hands))
        for second, chance in CHANCES.items()
    )


def expected_gains(
    cards: Iterable[object], up_card: object, rules: Rules = RULES
) -> dict[str, float]:
    """Bets won on average by each legal move, were the shoe infinite. The best comes first."""
    held, (up,) = values_of(cards), values_of([up_card])
    if len(held) < 2 or sorted(held) == [10, ACE]:
        raise ValueError(
            f"{held} has no move to make: give two cards or more, and no natural"
        )
    gains = {
        move: gain(move, hand_total(held), up, rules)
        for move in rules.legal_moves(held)
    }
    return dict(sorted(gains.items(), key=lambda item: -item[1]))


def infinite_deck_edge(rules: Rules = RULES) -> float:
    """The share of each first bet that the best play loses, were the shoe infinite."""
    edge = 0.0
    for up_card, first, second in product(CHANCES, repeat=3):
        natural, held = _dealer(up_card, rules)["natural"], [first, second]
        if hand_total(held).points == 21:
            won = (1 - natural) * rules.natural_pays
        else:
            won = (1 - natural) * max(
                expected_gains(held, up_card, rules).values()
            ) - natural
        edge -= CHANCES[up_card] * CHANCES[first] * CHANCES[second] * won
    return edge
