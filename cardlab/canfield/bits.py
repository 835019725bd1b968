"""The same rules on whole numbers, for a solver that must try a great many positions.

A card is bit number `4 * height + suit`, so one number holds any set of cards, and `cards & -cards`
is the lowest of them. A pile always runs downwards, so a set is enough for it too.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from cardlab.canfield.game import Game
from cardlab.cards import Card

Bits = tuple[int, ...]
Board = tuple[
    int, Bits, Bits
]  # The cards at home, the piles in sorted order, and the reserve.
Position = tuple[
    Board, Bits, int
]  # Then the talon (waste and stock), and its cards within reach.
Step = tuple[
    int, int, int
]  # A card (with any on top of it), the pile that it joins, and a loan.

EVERY_CARD, GAP, HOME = (1 << 52) - 1, 0, -1
SUITS = [sum(1 << bit for bit in range(suit, 52, 4)) for suit in range(4)]
# The two cards that may go on each card: one lower, and of the other colour.
FITS = {1 << n: (0b0011 if n & 2 else 0b1100) << (n // 4 * 4) >> 4 for n in range(52)}
LOWER = {card: card - 1 for card in FITS}


def bits(game: Game, cards: Iterable[Card]) -> Bits:
    return tuple(1 << (4 * game.height(card) + card.suit.index - 1) for card in cards)


def encode(game: Game) -> Position:
    piles = tuple(sorted(sum(bits(game, pile)) for pile in game.tableau))
    board = sum(bits(game, game.home)), piles, bits(game, game.reserve)
    talon = bits(game, game.waste[::-1] + game.stock)
    return board, talon, within_reach(talon, len(game.waste))


def within_reach(talon: Bits, turned: int) -> int:
    """What turning can show: every third card from here, or after a redeal, and the last card."""
    this_pass = sum(talon[turned - 1 :: 3]) if turned else 0
    return this_pass | sum(talon[2::3]) | (talon[-1] if talon else 0)


@cache
def wanted_at_home(home: int) -> tuple[int, int]:
    """The next card of each suit, and those of them that are safe: no pile will need them."""
    built = [(home & suit).bit_count() for suit in SUITS]
    wanted = safe = 0
    for suit, height in enumerate(built):
        partner, rivals = built[suit ^ 1], min(built[suit ^ 2], built[suit ^ 3])
        wanted |= (card := 1 << (4 * height + suit))
        if rivals >= height or (rivals >= height - 1 and partner >= height - 2):
            safe |= card
    return wanted, safe


def steps(
    position: Position, wanted: int, safe: int, fits: dict[int, int]
) -> list[Step]:
    """The steps worth trying. To turn until a card shows, and then play it, is one step."""
    (_, piles, reserve), _, reach = position
    tops, bottoms = reserve[0] if reserve else 0, 0
    for pile in piles:
        tops, bottoms = tops | (pile & -pile), bottoms | (1 << pile.bit_length() >> 1)
    if (
        forced := safe & tops
    ):  # Never from the talon, which would change what later turns show.
        return [(forced & -forced, HOME, 0)]
    found, loose = [], tops | bottoms | (reach & ~safe)
    for target in (HOME, *piles):
        if target == HOME:
            cards = wanted & (tops | reach)
        else:
            cards = reach if target == GAP else fits[target & -target] & loose
        while cards:
            found.append((cards & -cards, target, 0))
            cards &= cards - 1
    return found


def after(position: Position, step: Step) -> Position:
    (home, old_piles, reserve), talon, reach = position
    (cards, target, loan), piles = step, list(old_piles)
    if cards & reach:
        turned = talon.index(cards)
        talon = talon[:turned] + talon[turned + 1 :]
        reach = within_reach(talon, turned)
    elif reserve and cards == reserve[0]:
        reserve = reserve[1:]
    else:
        source = [pile & cards for pile in piles].index(cards)
        cards = piles[source] & (2 * cards - 1)
        piles[source] ^= cards
        if reserve and piles[source] == GAP:
            piles[source], reserve = reserve[0], reserve[1:]
    if target == HOME:
        home |= cards | loan
    else:
        piles[piles.index(target)] |= cards | loan
    piles.sort()
    return (home, tuple(piles), reserve), talon, reach


def real_steps(position: Position) -> list[Step]:
    wanted, safe = wanted_at_home(position[0][0])
    return steps(position, wanted, safe, FITS)


def easier_steps(position: Position, talon: int, keep: bool) -> Iterator[Step]:
    """The steps of an easier game, where the talon lends any cards that help another to move.

    With `keep`, a loan stays where it is put. Without, it goes straight back: easier still.
    """
    home, piles, _ = position[0]
    spare = talon & ~home & ~sum(piles)
    wanted = sum(cards & -cards for cards in [suit & ~home & ~spare for suit in SUITS])
    for card, target, _ in steps(position, wanted, 0, LOWER):
        if target == HOME:
            loans = [SUITS[(card.bit_length() - 1) % 4] & (card - 1)]
        else:
            top = target & -target
            loans = bridges(top, card, spare & (top - card))
        yield from [
            (card, target, loan * keep) for loan in (loans if keep else loans[:1])
        ]


@lru_cache(maxsize=10_000)
def bridges(top: int, card: int, spare: int) -> list[int]:
    """Each run of spare cards that could go on `top`, and have `card` go on it."""
    if FITS[top] & card:
        return [0]
    links = [link for link in FITS if link & FITS[top] & spare]
    return [
        link | rest
        for link in links
        for rest in bridges(link, card, spare & (link - 1))
    ]
