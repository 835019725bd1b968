"""The exercises of the two Blackjack lessons.

Each has a worked solution, a hint and a check, which tries its smallest cases first.
"""

from functools import cache, partial
from itertools import product
from typing import Any

from cardlab.blackjack import Rules, Total, hand_total
from cardlab.blackjack.rules import MOST_HANDS, VALUES, payoff
from cardlab.blackjack.strategies import first_legal_move
from cardlab.cards import PileOfCards
from cardlab.exercises import Trial, exercise

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def turn_over(stock: PileOfCards, hand: PileOfCards, count: int) -> bool:
    if count > len(stock):
        return False
    for _ in range(count):
        card = stock.take_top_card()
        card.face_up()
        hand.add_card_to_pile(card)
    return True


@exercise(
    "blackjack.turn_over",
    solution=turn_over,
    hint="Compare `count` with `len(stock)` before you move anything.",
)
def check_turn_over(answer: Any) -> str:
    sizes = sorted(product(range(4), range(5)), key=lambda two: (0 in two, sum(two)))
    sizes += [(13, 7), (13, 13), (13, 14)]
    for held, (size, count) in product([[], ["KH"]], sizes):
        stock = [f"{rank}S" for rank in RANKS[:size]]
        trial = _piles(answer, stock, held)
        rule = "Return True if the stock had enough cards, and False if it did not."
        trial.expect(f"ANSWER(stock, hand, {count})", count <= size, rule)
        moved = count if count <= size else 0
        hand = stock[:moved][::-1] + held
        _look_at(trial, "hand", hand, face_up=moved)
        _look_at(trial, "stock", stock[moved:], face_up=0)
    trial = _piles(answer, ["AS"], [])
    trial.run("ace = list(stock)[0]")
    trial.run("ANSWER(stock, hand, 1)")
    rule = "Move the same objects from pile to pile. Do not make copies."
    trial.expect("hand.take_top_card() is ace", True, rule)
    return "piles of 0 to 13 cards, moving 0 to 14"


def _piles(answer: Any, stock: list[str], hand: list[str]) -> Trial:
    """A case with these cards face down, top first."""
    trial = Trial(answer, "from cardlab.cards import PileOfCards, TableCard")
    for pile, cards in [("stock", stock), ("hand", hand)]:
        trial.run(f"{pile} = PileOfCards()")
        for card in reversed(cards):
            trial.run(f"{pile}.add_card_to_pile(TableCard({card!r}))")
    return trial


def _look_at(trial: Trial, pile: str, cards: list[str], face_up: int) -> None:
    """Add a line to the case only if it shows a fault."""
    questions = [
        (
            f"[str(each.card) for each in {pile}]",
            cards,
            "Move `count` cards one at a time, or move none if there are too few. "
            "These lists show the top card first.",
        ),
        (
            f"[each.status.name for each in {pile}]",
            ["UP"] * face_up + ["DOWN"] * (len(cards) - face_up),
            "Turn each card that you move face up, and turn no other card.",
        ),
    ]
    for line, expected, rule in questions:
        if eval(line, trial.names) != expected:
            trial.expect(line, expected, rule)


def card_value(rank: str) -> int:
    if rank == "A":
        return 11
    if rank in ("J", "Q", "K"):
        return 10
    return int(rank)


@exercise(
    "blackjack.card_value",
    solution=card_value,
    hint='Deal with "A", "J", "Q" and "K" first. For the rest, `int("7")` gives 7.',
)
def check_card_value(answer: Any) -> str:
    rule = "A number card is worth its number. J, Q and K are worth 10. An ace is 11."
    for rank in RANKS:
        Trial(answer).expect(f"ANSWER({rank!r})", hand_total([rank]).points, rule)
    return "all 13 ranks"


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
        total += 10  # Two aces at 11 would bust, so only one can be 11.
    return total


@exercise(
    "blackjack.hand_total",
    solution=my_total,
    hint="Two aces cannot both be worth 11. Count every ace as 1 first, and then "
    "decide whether there is room to add 10.",
)
def check_hand_total(answer: Any) -> str:
    rule = "J, Q and K are 10. An ace is 11, or 1 if 11 makes the whole hand bust."
    hands = [list(hand) for size in range(3) for hand in product(RANKS, repeat=size)]
    some = ["A", "2", "5", "6", "9", "10", "K"]
    hands += [list(hand) for hand in product(some, repeat=3)]
    hands += [list(hand) for hand in product("A27K", repeat=4)]
    hands += [list(hand) for hand in product("A7", repeat=5)]
    for size, rank in product(range(6, 13), "A2"):
        hands.append([rank] * (size - 1) + ["A"])
    for hand in hands:
        trial = Trial(answer, f"ranks = {hand}", keep=["ranks"])
        trial.expect("ANSWER(ranks)", hand_total(hand).points, rule)
    return f"{len(hands):,} hands, with up to 12 aces"


def settle(player: int, dealer: int) -> int:
    if player > 21:
        return -1
    if dealer > 21 or player > dealer:
        return 1
    if player == dealer:
        return 0
    return -1


@exercise(
    "blackjack.settle",
    solution=settle,
    hint="First test whether the player is bust. Next test whether the dealer is "
    "bust. Compare the totals only after that.",
)
def check_settle(answer: Any) -> str:
    rule = (
        "A player who is bust always loses. If only the dealer is bust, the player "
        "wins. Otherwise the higher total wins, and equal totals are a push."
    )
    players = [20, 18, 21, 19, *range(17, 3, -1), *range(22, 31)]
    cases = list(product(players, [18, 20, 17, 19, *range(21, 27)]))
    for player, dealer in cases:
        Trial(answer).expect(
            f"ANSWER({player}, {dealer})", payoff(player, dealer), rule
        )
    return f"{len(cases)} pairs of totals"


def expected_gain(outcomes: list[tuple[float, float]]) -> float:
    average = 0.0
    for gain, chance in outcomes:
        average += gain * chance
    return average


@exercise(
    "blackjack.expected_gain",
    solution=expected_gain,
    hint="`for gain, chance in outcomes:` unpacks each tuple into two variables.",
)
def check_expected_gain(answer: Any) -> str:
    rule = "Multiply each gain by its chance, and add up the results."
    bets = [
        ([(3, 1.0)], 3),
        ([(1, 0.5), (-1, 0.5)], 0),
        ([(2, 0.25), (-1, 0.75)], -0.25),
        ([(1, 0.25), (0, 0.125), (1, 0.25), (-2, 0.375)], -0.25),
        ([(-0.5, 0.6913), (1, 0.3087)], -0.03695),
    ]
    for outcomes, due in bets:
        line = f"ANSWER({outcomes})"
        Trial(answer).require(line, partial(_is_near, due), str(due), rule)
    return f"{len(bets)} bets"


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


@exercise(
    "blackjack.strategy",
    solution=my_strategy,
    hint="Stand on a soft 18 or more, and on a hard 17 or more. Against 2 to 6, stand "
    'from a hard 12. Hit the rest. Return `"double or hit"` on 10 and 11. Split '
    "eights, and aces (a soft 12).",
)
def check_strategy(answer: Any) -> str:
    from cardlab.blackjack.simulation import simulate  # Late, since it loads numpy.

    rule = (
        "Return a legal move. Split only if `pair` is True. To double, add a "
        'second choice, as in "double or hit".'
    )
    for ((total, pair), legal), up_card in product(_situations().items(), VALUES):
        line = f"ANSWER({total.points}, {total.soft}, {pair}, {up_card})"
        is_legal = partial(first_legal_move, legal=legal)
        Trial(answer).require(line, is_legal, "a legal move, such as 'stand'", rule)
    rule = "Keep the house edge at 1.5% or less."
    trial = Trial(answer, f"from {simulate.__module__} import simulate", seconds=20)
    line = "round(simulate(2_000_000, strategy=ANSWER, seed=1).edge * 100, 2)"
    edge = trial.run(line, "a house edge", rule)
    if edge > 1.5:
        advice = f"`plots.strategy_chart({trial.name})` draws your strategy."
        trial.fail("at most 1.5", str(edge), rule, advice)
    return f"2,000,000 rounds: the house edge was {edge:.2f}%"


@cache
def _situations() -> dict[tuple[Total, bool], list[str]]:
    """Each total, as a pair or not, with the moves that are always legal on it."""
    hands = [*product(VALUES, repeat=2), *product(VALUES, repeat=3)]
    always: dict[tuple[Total, bool], list[str]] = {}
    for hand, held in product(hands, [1, 2, MOST_HANDS]):
        legal = Rules().legal_moves(hand, held)
        if legal != ["stand"]:
            key = hand_total(hand), "split" in legal
            always[key] = [move for move in always.get(key, legal) if move in legal]
    return dict(sorted(always.items()))


def bust_chance(ranks: list[str]) -> float:
    total = hand_total(ranks).points
    if total > 21:
        return 1
    if total >= 17:
        return 0
    chances = [bust_chance([*ranks, rank]) for rank in RANKS]
    return sum(chances) / 13


@exercise(
    "blackjack.bust_chance",
    solution=bust_chance,
    hint="Over 21 the chance is 1, and from 17 to 21 it is 0. Below that, it is the "
    "average over the 13 ranks of the chance with that rank added.",
)
def check_bust_chance(answer: Any) -> str:
    rule = (
        "The dealer hits up to 16, and stands on any 17. Each of the 13 ranks is "
        "equally likely, and four of them are worth 10. Do not round the result."
    )
    hands = ["K 7", "K 6 6", "K 6 5", "A 9", "A 6", "K 6", "K 5", "10 4", "J 2"]
    hands += ["Q A 2", "A 5", "A A 3", "K", "9", "8"]
    for hand in map(str.split, hands):
        due = _bust_chance(hand_total(hand))
        trial = Trial(answer, f"ranks = {hand}")
        trial.require("ANSWER(ranks)", partial(_is_near, due), f"{due:.6f}", rule)
    return f"{len(hands)} hands, hard and soft, against the exact odds"


@cache
def _bust_chance(total: Total) -> float:
    if total.points >= 17:
        return float(total.points > 21)
    values = [hand_total([rank]).points for rank in RANKS]
    return sum(_bust_chance(total.plus(value)) for value in values) / 13


def _is_near(due: float, chance: Any) -> bool:
    """A float, a Fraction or a Decimal will do."""
    return not isinstance(chance, str) and abs(float(chance) - due) < 1e-6
