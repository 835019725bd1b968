"""One round at each of many tables at once, with an entry in each array for each table.

A hand is a number, and what the plain rules say about it is written into look-up tables
beforehand. `tables` always lists the tables at which something is to be done.
"""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from cardlab.blackjack.rules import DECK, MOST_HANDS, VALUES, Rules, hand_total, payoff
from cardlab.blackjack.strategies import MOVES, Strategy, decide

Array = Any  # numpy's own types do not survive indexing.
HIT, SPLIT, DOUBLE, STAND, SURRENDER = range(
    len(MOVES)
)  # Those that draw a card come first.
STAKES = np.array([1, 1, 2, 1, 0.5])  # A surrender is a bust with half the bet.


def kind(values: tuple[int, ...]) -> object:
    """From the third card on, hands with the same total are alike."""
    return values if len(values) < 3 else hand_total(values)


EXAMPLES = {
    kind(values): values for size in range(4) for values in product(VALUES, repeat=size)
}
CODES, HANDS = {key: code for code, key in enumerate(EXAMPLES)}, list(EXAMPLES.values())
PLUS = np.array(
    [[CODES.get(kind((*hand, max(v, 2))), 0) for v in range(12)] for hand in HANDS]
)
POINTS = np.array([hand_total(hand).points for hand in HANDS])
PAYOFFS = np.array(
    [[payoff(ours, theirs) for theirs in range(31)] for ours in range(31)]
)


def make_chart(strategy: Strategy, rules: Rules) -> Array:
    """Every decision, made once: the move, by hands held, up-card and hand."""
    chart, strategy = (
        np.full((MOST_HANDS + 1, 12, len(HANDS)), HIT, np.int8),
        cache(strategy),
    )
    for held, (code, hand) in product(range(1, MOST_HANDS + 1), enumerate(HANDS)):
        if len(hand) >= 2:
            total, legal = hand_total(hand), rules.legal_moves(hand, held)
            chart[held, 2:, code] = [
                MOVES.index(decide(strategy, total, u, legal)) for u in VALUES
            ]
    chart[0] = [HIT if rules.dealer_hits(hand_total(hand)) else STAND for hand in HANDS]
    return chart


class Shoes:
    """A full shoe at each table. None is shuffled: we only count the cards that have gone."""

    def __init__(self, tables: int, decks: int, seed: list[int]) -> None:
        counts = [count * decks for count in DECK.values()]
        self.values = np.repeat(VALUES, counts)
        self.copies = np.concatenate(
            [np.arange(count, dtype=np.uint8) for count in counts]
        )
        self.tables, self.gone = np.arange(tables), np.zeros(tables * 12, np.uint8)
        self.bits = np.random.PCG64(seed)

    def draw(self, tables: Array) -> Array:
        """Point at any card of a full shoe. Where that copy has gone already, point again."""
        bits = self.bits.random_raw(len(tables))
        bits >>= 32  # Fractions of 2 ** 32. Working in place saves making new arrays.
        places = bits.view(np.int64)
        places *= len(self.values)
        places >>= 32
        values = self.values[places]
        gone = self.gone[slots := tables * 12 + values]
        present = self.copies[places] >= gone
        self.gone[slots] = gone + present
        if len(again := (~present).nonzero()[0]):
            values[again] = self.draw(tables[again])
        return values


def plus(hands: Array | int, values: Array) -> Array:
    return PLUS.ravel()[hands * 12 + values]


def where(condition: Array, tables: Array) -> Array:
    return tables[condition.nonzero()[0]]  # Much faster than `tables[condition]`.


def play_rounds(shoes: Shoes, chart: Array, rules: Rules) -> Array:
    """The bets gained at each table."""
    first, up_card, second, hole = (shoes.draw(shoes.tables) for _ in range(4))
    hand, dealer = plus(plus(0, first), second), plus(plus(0, up_card), hole)
    ours, theirs = POINTS[hand] == 21, POINTS[dealer] == 21
    net = (ours & ~theirs) * float(rules.natural_pays) - (theirs & ~ours)
    held, last_move, in_play = (
        np.ones_like(hand),
        np.zeros_like(hand, np.int8),
        ours & False,
    )
    row = (12 + up_card) * len(HANDS)  # Where each table's part of the chart begins.

    def play_hand(tables: Array) -> None:
        while len(tables):
            last_move[tables] = moves = chart.ravel()[row[tables] + hand[tables]]
            if len(splitting := where(moves == SPLIT, tables)):
                held[splitting] += 1
                row[splitting] += chart[0].size
                hand[splitting] = plus(0, first[splitting])
            drawing = where(moves <= DOUBLE, tables)
            hand[drawing] = plus(hand[drawing], shoes.draw(drawing))
            tables = where(moves <= SPLIT, tables)

    tables, bets = where(~(ours | theirs), shoes.tables), []
    while len(
        tables
    ):  # Every first hand, then the second hand of every split, and so on.
        play_hand(tables)
        moves = last_move[tables]
        points = np.where(moves == SURRENDER, 22, POINTS[hand[tables]])
        bets.append((tables, points, STAKES.take(moves)))
        in_play[where(points <= 21, tables)] = True
        tables = where(held[tables] > len(bets), tables)
        hand[tables] = plus(0, first[tables])
    tables = where(in_play, shoes.tables)
    while len(tables := where(chart[0, 0][dealer[tables]] == HIT, tables)):
        dealer[tables] = plus(dealer[tables], shoes.draw(tables))
    for tables, points, stakes in bets:
        net[tables] += stakes * PAYOFFS.ravel()[points * 31 + POINTS[dealer[tables]]]
    return net
