"""Lays cards out as pictures for a notebook."""

from collections.abc import Iterable

from cardlab.cards.card import AnyCard, Card, Joker
from cardlab.cards.faces import DEFINITIONS, HEIGHT, WIDTH, edge, face
from cardlab.cards.lists import Cards, as_card, as_items
from cardlab.cards.piles import PileOfCards, TableCard
from cardlab.cards.poker_deck import PokerDeck
from cardlab.display.views import View, draws, moved, svg

Drawable = str | Iterable[AnyCard | TableCard | str | None]

GAP = 6  # The space between two cards.
STRIP = 20  # What shows of a covered card.
MOST_IN_A_ROW = 26
MOST_DRAWN = 104
EMPTY = (
    '<rect x="1" y="1" width="68" height="96" rx="6" fill="none" stroke="#888" '
    'stroke-dasharray="5 4"/>'
    '<text x="35" y="53" font-size="13" fill="#888">empty</text>'
)


def draw_hand(cards: Drawable, *, scale: float = 1) -> View:
    """Cards from left to right, overlapping if there are many. None is face down.

    >>> draw_hand("AS KD")
    AS KD
    """
    hand = _as_seen(cards)
    step = STRIP if len(hand) > 6 else WIDTH + GAP
    return _draw(hand, step, scale, top_first=False)


def draw_pile(cards: Drawable, *, scale: float = 1) -> View:
    """A pile spread to the right: its top card comes first, and lies on the others."""
    return _draw(_as_seen(cards), STRIP, scale, top_first=True)


@draws(Card, Joker, TableCard)
def _one_card(card: AnyCard | TableCard) -> str:
    return draw_hand([card]).html


@draws(Cards)
def _in_a_row(cards: Cards) -> str:
    return draw_hand(cards).html


@draws(PileOfCards, PokerDeck)
def _in_a_pile(cards: PileOfCards | PokerDeck) -> str:
    return draw_pile(cards).html


def _as_seen(cards: Drawable) -> list[AnyCard | None]:
    seen = []
    for item in as_items(cards):
        if isinstance(item, TableCard):
            seen.append(item.seen)
        else:
            seen.append(None if item is None else as_card(item))
    return seen


def _draw(
    cards: list[AnyCard | None], step: int, scale: float, top_first: bool
) -> View:
    if not cards:
        return svg(EMPTY, WIDTH, HEIGHT, "no cards", scale)
    drawn = cards[:MOST_DRAWN]
    starts = range(0, len(drawn), MOST_IN_A_ROW)
    rows = [drawn[start : start + MOST_IN_A_ROW] for start in starts]
    art = ""
    for number, row in enumerate(rows):
        art += _row(row, number * (HEIGHT + GAP), step, top_first)
    more = f" and {len(cards) - len(drawn):,} more" if len(cards) > len(drawn) else ""
    names = ", ".join(_name(card) for card in drawn) + more
    picture = svg(
        f'<defs>{DEFINITIONS}</defs><g font-weight="bold">{art}</g>',
        width=WIDTH + step * (len(rows[0]) - 1),
        height=len(rows) * (HEIGHT + GAP) - GAP,
        alt=f"top first: {names}" if top_first else names,
        scale=scale,
    )
    text = " ".join(str(card or "??") for card in drawn)
    return View(text + more, picture.html + more)


def _row(cards: list[AnyCard | None], y: int, step: int, top_first: bool) -> str:
    uppermost = 0 if top_first else len(cards) - 1
    side = "right" if top_first else "left"
    layers = []
    for place, card in enumerate(cards):
        is_covered = place != uppermost and step < WIDTH
        art = edge(card, side) if is_covered else face(card)
        layers.append(moved(art, place * step, y))
    if top_first:
        layers.reverse()  # What is drawn last lies on top.
    return "".join(layers)


def _name(card: AnyCard | None) -> str:
    if card is None:
        return "a face-down card"
    if isinstance(card, Joker):
        return f"{card.value} joker"
    return card.name
