"""Lays cards out as pictures for a notebook."""

from collections.abc import Iterable

from cardlab.cards.card import AnyCard, Card
from cardlab.cards.faces import DEFINITIONS, HEIGHT, WIDTH, edge, face
from cardlab.display.views import View, svg

GAP, STRIP = 6, 20  # The space between two cards, and what shows of a covered one.
MOST_IN_A_ROW, MOST_DRAWN = 26, 104
EMPTY = (
    '<rect x="1" y="1" width="68" height="96" rx="6" fill="none" stroke="#888" '
    'stroke-dasharray="5 4"/><text x="35" y="53" font-size="13" fill="#888">empty</text>'
)


class Cards(list[AnyCard]):
    """An ordinary list, but for printing as `AS 10D` and drawing itself in a notebook."""

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def _repr_html_(self) -> str:
        return draw_hand(self).html


def draw_hand(cards: Iterable[AnyCard | None], *, scale: float = 1) -> View:
    """Cards from left to right, overlapping if there are many. None is a face-down card."""
    hand = list(cards)
    return _draw(hand, STRIP if len(hand) > 6 else WIDTH + GAP, scale, top_first=False)


def draw_pile(cards: Iterable[AnyCard | None], *, scale: float = 1) -> View:
    """A pile spread to the right: its top card comes first, and lies on the others."""
    return _draw(list(cards), STRIP, scale, top_first=True)


def _draw(
    cards: list[AnyCard | None], step: int, scale: float, top_first: bool
) -> View:
    drawn = cards[:MOST_DRAWN]
    rows = [
        drawn[start : start + MOST_IN_A_ROW]
        for start in range(0, len(drawn), MOST_IN_A_ROW)
    ]
    art = "".join(
        _row(row, y * (HEIGHT + GAP), step, top_first) for y, row in enumerate(rows)
    )
    more = f" and {len(cards) - MOST_DRAWN:,} more" if len(cards) > MOST_DRAWN else ""
    names = ", ".join(map(_name, drawn)) + more if cards else "no cards"
    picture = svg(
        f'<defs>{DEFINITIONS}</defs><g font-weight="bold">{art}</g>'
        if cards
        else EMPTY,
        width=WIDTH + step * (len(rows[0]) - 1 if cards else 0),
        height=max(len(rows), 1) * (HEIGHT + GAP) - GAP,
        alt=f"top first: {names}" if top_first and cards else names,
        scale=scale,
    )
    text = " ".join("??" if card is None else str(card) for card in drawn) + more
    return View(text or "no cards", picture.html + more)


def _row(cards: list[AnyCard | None], y: int, step: int, top_first: bool) -> str:
    uppermost, side = (0, "right") if top_first else (len(cards) - 1, "left")
    layers = []
    for place, card in enumerate(cards):
        art = face(card) if place == uppermost or step > WIDTH else edge(card, side)
        layers.append(f'<g transform="translate({place * step} {y})">{art}</g>')
    return "".join(reversed(layers) if top_first else layers)


def _name(card: AnyCard | None) -> str:
    if card is None:
        return "a face-down card"
    return card.name if isinstance(card, Card) else f"{card.value} joker"
