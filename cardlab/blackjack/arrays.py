"""One round at each of many tables at once, with an entry in each array for each table.

A hand is a number, its *code*, and what the plain rules say about it is written into
look-up tables beforehand. `tables` always lists the tables where there is work to do.
"""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from cardlab.blackjack.rules import (
    DECK,
    MOST_HANDS,
    MOVES,
    VALUES,
    Rules,
    hand_total,
    payoff,
)
from cardlab.blackjack.strategies import Strategy, decide

Array = Any  # numpy's own types do not survive indexing.

# The moves that draw a card come first, so that one comparison finds them all.
HIT, SPLIT, DOUBLE, STAND, SURRENDER = range(len(MOVES))
STAKES = np.array([1, 1, 2, 1, 0.5])  # A surrender is a bust with half the bet.
SLOTS = 12  # Room for the values 2 to 11, with no subtraction.
TOTALS = 31
NO_CARDS = 0  # The code of an empty hand.
DEALER = 0  # The dealer's page of a chart. A player's is the number of hands held.


def kind(values: tuple[int, ...]) -> object:
    """From the third card on, hands with the same total are alike."""
    return values if len(values) < 3 else hand_total(values)


def _code_after(hand: tuple[int, ...], value: int) -> int:
    if value not in VALUES:
        return NO_CARDS  # Such a slot is never read.
    return CODES.get(kind((*hand, value)), NO_CARDS)


SMALL_HANDS = [hand for size in range(4) for hand in product(VALUES, repeat=size)]
EXAMPLES = {kind(hand): hand for hand in SMALL_HANDS}
CODES = {key: code for code, key in enumerate(EXAMPLES)}
HANDS = list(EXAMPLES.values())
PLUS = np.array([_code_after(hand, value) for hand in HANDS for value in range(SLOTS)])
POINTS = np.array([hand_total(hand).points for hand in HANDS])
PAYOFFS = np.array([payoff(*totals) for totals in product(range(TOTALS), repeat=2)])


def make_chart(strategy: Strategy, rules: Rules) -> Array:
    """Every decision, made once: the move, by hands held, up-card and hand."""
    strategy = cache(strategy)
    chart = np.full((MOST_HANDS + 1, SLOTS, len(HANDS)), HIT, np.int8)
    for code, hand in enumerate(HANDS):
        total = hand_total(hand)
        chart[DEALER, :, code] = HIT if rules.dealer_hits(total) else STAND
        if len(hand) < 2:
            continue
        for held in range(1, MOST_HANDS + 1):
            legal = rules.legal_moves(hand, held)
            moves = [decide(strategy, total, up_card, legal) for up_card in VALUES]
            chart[held, 2:, code] = [MOVES.index(move) for move in moves]
    return chart


class Shoes:
    """A full shoe at each table. None is shuffled: we only count what has gone."""

    def __init__(self, tables: int, decks: int, seed: list[int]) -> None:
        counts = [count * decks for count in DECK.values()]
        self.values = np.repeat(VALUES, counts)
        # Which copy of its value each card of a full shoe is.
        self.copies = np.concatenate([np.arange(n, dtype=np.uint8) for n in counts])
        self.tables = np.arange(tables)
        self.gone = np.zeros(tables * SLOTS, np.uint8)
        self.bits = np.random.PCG64(seed)

    def draw(self, tables: Array) -> Array:
        """Point at any card of a full shoe. Where that copy has gone, point again."""
        bits = self.bits.random_raw(len(tables))
        bits >>= 32  # Fractions of 2 ** 32. Working in place saves making new arrays.
        places = bits.view(np.int64)
        places *= len(self.values)
        places >>= 32
        values = self.values[places]
        slots = tables * SLOTS + values
        gone = self.gone[slots]
        present = self.copies[places] >= gone
        self.gone[slots] = gone + present
        again = (~present).nonzero()[0]
        if len(again):
            values[again] = self.draw(tables[again])
        return values


def plus(hands: Array | int, values: Array) -> Array:
    """The code of each hand after one more card."""
    return PLUS[hands * SLOTS + values]


def where(condition: Array, tables: Array) -> Array:
    """The same as `tables[condition]`, and much faster."""
    return tables[condition.nonzero()[0]]


def play_rounds(shoes: Shoes, chart: Array, rules: Rules) -> Array:
    """The bets gained at each table."""
    first = shoes.draw(shoes.tables)
    up_card = shoes.draw(shoes.tables)
    hand = plus(plus(NO_CARDS, first), shoes.draw(shoes.tables))
    dealer = plus(plus(NO_CARDS, up_card), shoes.draw(shoes.tables))

    our_natural = POINTS[hand] == 21
    their_natural = POINTS[dealer] == 21
    net = (our_natural & ~their_natural) * float(rules.natural_pays)
    net -= their_natural & ~our_natural

    held = np.ones_like(hand)
    last_move = np.zeros_like(hand, np.int8)
    needs_dealer = np.zeros_like(our_natural)
    row = (SLOTS + up_card) * len(HANDS)  # Where each table's line of the chart begins.

    def play_hand(tables: Array) -> None:
        while len(tables):
            moves = chart.ravel()[row[tables] + hand[tables]]
            last_move[tables] = moves
            splitting = where(moves == SPLIT, tables)
            if len(splitting):
                held[splitting] += 1
                row[splitting] += chart[0].size  # On to the page for one more hand.
                hand[splitting] = plus(NO_CARDS, first[splitting])
            drawing = where(moves <= DOUBLE, tables)
            hand[drawing] = plus(hand[drawing], shoes.draw(drawing))
            tables = where(moves <= SPLIT, tables)

    # Every first hand, then the second hand of every split, and so on.
    bets = []
    tables = where(~(our_natural | their_natural), shoes.tables)
    while len(tables):
        play_hand(tables)
        moves = last_move[tables]
        points = np.where(moves == SURRENDER, 22, POINTS[hand[tables]])
        bets.append((tables, points, STAKES.take(moves)))
        needs_dealer[where(points <= 21, tables)] = True
        tables = where(held[tables] > len(bets), tables)
        hand[tables] = plus(NO_CARDS, first[tables])

    _play_dealers(dealer, where(needs_dealer, shoes.tables), shoes, chart[DEALER, 0])
    for tables, points, stakes in bets:
        net[tables] += stakes * PAYOFFS[points * TOTALS + POINTS[dealer[tables]]]
    return net


def _play_dealers(dealer: Array, tables: Array, shoes: Shoes, moves: Array) -> None:
    tables = where(moves[dealer[tables]] == HIT, tables)
    while len(tables):
        dealer[tables] = plus(dealer[tables], shoes.draw(tables))
        tables = where(moves[dealer[tables]] == HIT, tables)
