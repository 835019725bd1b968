"""Worked solutions for the Blackjack lesson."""

from cardlab.blackjack import hand_total
from cardlab.cards import PileOfCards


def turn_over(stock: PileOfCards, hand: PileOfCards, count: int) -> bool:
    if count > len(stock):
        return False
    for _ in range(count):
        card = stock.take_top_card()
        card.face_up()
        hand.add_card_to_pile(card)
    return True


def card_value(rank: str) -> int:
    if rank == "A":
        return 11
    if rank in ("J", "Q", "K"):
        return 10
    return int(rank)


def my_total(ranks: list[str]) -> int:
    total = 0
    for rank in ranks:
        if rank == "A":
            total += 1
        elif rank in ("J", "Q", "K"):
            total += 10
        else:
            total += int(rank)
    if "A" in ranks and total <= 11:
        total += 10  # Two aces at 11 would bust, so at most one is raised.
    return total


def settle(player: int, dealer: int) -> int:
    if player > 21:
        return -1
    if dealer > 21 or player > dealer:
        return 1
    if player == dealer:
        return 0
    return -1


def expected_gain(outcomes: list[tuple[float, float]]) -> float:
    average = 0.0
    for gain, chance in outcomes:
        average += gain * chance
    return average


def my_strategy(total: int, soft: bool, pair: bool, up_card: int) -> str:
    if pair and (soft or total == 16):
        return "split"
    if total in (10, 11) and up_card < total:
        return "double or hit"
    if soft:
        enough = 18
    elif up_card <= 6:
        enough = 12
    else:
        enough = 17
    return "stand" if total >= enough else "hit"


def bust_chance(ranks: list[str]) -> float:
    total = hand_total(ranks).points
    if total > 21:
        return 1
    if total >= 17:
        return 0
    chances = [bust_chance([*ranks, rank]) for rank in "A23456789TJQK"]
    return sum(chances) / 13
