"""The lesson's pictures: cards, one step of a battle, and the two designs."""

from collections.abc import Iterable
from html import escape

from cardlab.display.diagrams import Arrow, Box, diagram
from cardlab.display.views import View, draws, on_felt
from cardlab.squadron.administrator import Event
from cardlab.squadron.cards import Card, Cards
from cardlab.squadron.faces import face
from cardlab.squadron.piles import Deck
from cardlab.squadron.table import Seat

GOLD = "#ffd54a"
SMALL = 0.72  # The scale of the cards in a battle.
WRAPPING = "display:flex;flex-wrap:wrap;align-items:flex-end"


@draws(Card)
def _one_card(card: Card) -> str:
    return face(card)


@draws(Cards)
def _in_a_row(cards: Cards) -> str:
    faces = "".join(face(card) for card in cards)
    return f"<div>{faces or 'no cards'}</div>"


@draws(Deck)
def _top_of_deck(deck: Deck) -> str:
    more = f" and {len(deck) - 9} more" if len(deck) > 9 else ""
    return _in_a_row(Cards(deck[:9])) + more


def draw_event(event: Event) -> View:
    """What was just done, and every card face up. Those that moved have a gold edge."""
    table = event.table
    moved = {card for move in event.moves for card in move.cards}
    steps = [_group(move.verb, move.cards, moved) for move in event.moves]
    html = f"<div><b>{escape(event.text)}</b></div>"
    label = f"Stack, top first ({len(table.deck)} in the deck)"
    html += _band([*steps, _group(label, table.stack, moved)], is_lit=False)
    for seat in sorted(table.seats, key=lambda seat: seat.name):
        html += _band(_groups_of(seat, moved), is_lit=seat.name == event.player)
    return View(event.text, on_felt(html, 1100))


def _groups_of(seat: Seat, moved: set[Card]) -> list[str]:
    held = f"hand of {seat.hand.size} ({-seat.hand.value})"
    groups = [_group(f"{seat.name}: {seat.score} points. A {held}", seat.hand, moved)]
    for squadron in seat.laid:
        groups.append(_group(f"laid down ({squadron.value})", squadron, moved))
    for squadron in seat.captured:
        groups.append(_group(f"captured ({squadron.value})", squadron, moved))
    return groups


def _band(groups: list[str], is_lit: bool) -> str:
    bar = GOLD if is_lit else "transparent"
    style = f"{WRAPPING};margin-top:4px;padding-left:8px;border-left:5px solid {bar}"
    return f'<div style="{style}">{"".join(groups)}</div>'


def _group(label: str, cards: Iterable[Card], moved: set[Card]) -> str:
    faces = ""
    for card in cards:
        edge = GOLD if card in moved else "transparent"
        style = f"line-height:0;border-radius:7px;background-color:{edge};padding:2px"
        faces += f'<div style="{style}">{face(card, SMALL)}</div>'
    return (
        f'<div style="margin-right:16px"><div>{escape(label)}</div>'
        f'<div style="{WRAPPING};min-height:85px">{faces}</div></div>'
    )


def who_calls_whom() -> View:
    """The calls in each of the two designs."""
    turn = Box("Turn", 110, 50, ["guards the rules"])
    player = Box("Player, design 1", 560, 50, ["makes calls"], width=190)
    adapter = Box("Adapter", 110, 190, ["makes the calls"])
    strategy = Box("Player, design 2", 560, 190, ["only answers"], width=190)
    return diagram(
        [
            Arrow(player, turn, "draw, lay down, attack, return"),
            Arrow(adapter, turn, "the same"),
            Arrow(adapter, strategy, "view", shift=-13),
            Arrow(strategy, adapter, "decision", shift=-13),
        ]
    )
