"""The standard rules on whole numbers, for a solver that tries many positions.

A card is bit number `4 * height + suit`, so one number holds any set of cards. A pile
always runs downwards, so a set is enough for it too. Three idioms recur, written out
in place because a call would cost more than they do:

    cards & -cards                  the lowest card: of a pile, its top
    1 << cards.bit_length() >> 1    the highest card: of a pile, its bottom
    card - 1                        every card lower than this one

The *talon* is the waste and the stock together, in the order that they are turned.

>>> bits(Game.deal(86), [Card("3", "H"), Card("4", "H")])  # The base is 3.
(1, 16)
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from cardlab.canfield.game import Game
from cardlab.cards import Card

Bits = tuple[int, ...]
# The cards at home, the piles in sorted order, and the reserve.
Board = tuple[int, Bits, Bits]
# A board, the talon, and those of its cards that are within reach.
Position = tuple[Board, Bits, int]
# A card (with any on top of it), the pile that it joins, and cards lent to help it.
Step = tuple[int, int, int]

EVERY_CARD = (1 << 52) - 1
GAP = 0
HOME = -1
RED = 0b0011  # Of the four bits of one height.
BLACK = 0b1100
SUITS = [sum(1 << bit for bit in range(suit, 52, 4)) for suit in range(4)]


def _fits(bit: int) -> int:
    """The two cards that may go on this one: one lower, and of the other colour."""
    height, suit = divmod(bit, 4)
    if height == 0:
        return 0
    other_colour = BLACK if (1 << suit) & RED else RED
    return other_colour << 4 * (height - 1)


FITS = {1 << bit: _fits(bit) for bit in range(52)}
LOWER = {card: card - 1 for card in FITS}


def bits(game: Game, cards: Iterable[Card]) -> Bits:
    """Each card as a number with one bit set."""
    return tuple(1 << (4 * game.height(card) + card.suit.index - 1) for card in cards)


def encode(game: Game) -> Position:
    """The whole position as numbers."""
    home = sum(bits(game, game.home))
    piles = sorted(sum(bits(game, pile)) for pile in game.tableau)
    board = home, tuple(piles), bits(game, game.reserve)
    talon = bits(game, game.waste[::-1] + game.stock)
    return board, talon, within_reach(talon, len(game.waste))


def within_reach(talon: Bits, turned: int) -> int:
    """What turning can show: every third card, now or after a redeal, and the last."""
    if not talon:
        return 0
    this_pass = sum(talon[turned - 1 :: 3]) if turned else 0
    later_passes = sum(talon[2::3])
    return this_pass | later_passes | talon[-1]


@cache
def wanted_at_home(home: int) -> tuple[int, int]:
    """The next card of each suit, and those that are safe: no pile will need them."""
    built = [(home & suit).bit_count() for suit in SUITS]
    wanted = 0
    safe = 0
    for suit, height in enumerate(built):
        card = 1 << (4 * height + suit)
        wanted |= card
        # Flipping a suit's lowest bit keeps its colour, and the next bit changes it.
        partner = built[suit ^ 1]
        rivals = min(built[suit ^ 2], built[suit ^ 3])
        nothing_can_go_on_it = rivals >= height
        those_can_go_home = rivals >= height - 1 and partner >= height - 2
        if nothing_can_go_on_it or those_can_go_home:
            safe |= card
    return wanted, safe


def steps(
    position: Position, wanted: int, safe: int, fits: dict[int, int]
) -> list[Step]:
    """The steps worth trying. To turn until a card shows and play it is one step."""
    (_, piles, reserve), _, reach = position
    tops = reserve[0] if reserve else 0
    bottoms = 0
    for pile in piles:
        tops |= pile & -pile
        bottoms |= 1 << pile.bit_length() >> 1
    forced = safe & tops  # Never from the talon: that changes what later turns show.
    if forced:
        return [(forced & -forced, HOME, 0)]
    found = []
    loose = tops | bottoms | (reach & ~safe)
    for target in (HOME, *piles):
        if target == HOME:
            cards = wanted & (tops | reach)
        elif target == GAP:
            cards = reach
        else:
            cards = fits[target & -target] & loose
        while cards:
            card = cards & -cards
            found.append((card, target, 0))
            cards ^= card
    return found


def after(position: Position, step: Step) -> Position:
    """The position that a step leads to."""
    (home, old_piles, reserve), talon, reach = position
    cards, target, loan = step
    piles = list(old_piles)
    if cards & reach:
        turned = talon.index(cards)
        talon = talon[:turned] + talon[turned + 1 :]
        reach = within_reach(talon, turned)
    elif reserve and cards == reserve[0]:
        reserve = reserve[1:]
    else:
        source = 0
        while not piles[source] & cards:
            source += 1
        cards = piles[source] & (2 * cards - 1)  # That card, and all on top of it.
        piles[source] ^= cards
        if reserve and piles[source] == GAP:
            piles[source] = reserve[0]
            reserve = reserve[1:]
    if target == HOME:
        home |= cards | loan
    else:
        piles[piles.index(target)] |= cards | loan
    piles.sort()
    return (home, tuple(piles), reserve), talon, reach


def real_steps(position: Position) -> list[Step]:
    """The steps of the real game."""
    home = position[0][0]
    wanted, safe = wanted_at_home(home)
    return steps(position, wanted, safe, FITS)


def easier_steps(position: Position, talon: int, keep: bool) -> Iterator[Step]:
    """The steps of an easier game, where the talon lends any cards that would help.

    With `keep`, a loan stays where it is put. Without, it goes back: easier still.
    """
    home, piles, _ = position[0]
    spare = talon & ~home & ~sum(piles)
    wanted = 0
    for suit in SUITS:
        not_to_be_had = suit & ~home & ~spare
        wanted |= not_to_be_had & -not_to_be_had
    for card, target, _ in steps(position, wanted, 0, LOWER):
        if target == HOME:
            suit = SUITS[(card.bit_length() - 1) % 4]
            loans = [suit & (card - 1)]
        else:
            top = target & -target
            between = top - card
            loans = bridges(top, card, spare & between)
        if keep:
            for loan in loans:
                yield card, target, loan
        elif loans:
            yield card, target, 0


@lru_cache(maxsize=10_000)
def bridges(top: int, card: int, spare: int) -> list[int]:
    """Each run of spare cards that could go on `top`, and have `card` go on it."""
    if FITS[top] & card:
        return [0]
    runs = []
    for link in FITS:
        if link & FITS[top] & spare:
            runs += [link | rest for rest in bridges(link, card, spare & (link - 1))]
    return runs
