"""The Blackjack lesson's pictures: the table after a play, and the classes."""

from html import escape

from cardlab.blackjack.status import Row, Status
from cardlab.cards import draw_hand
from cardlab.display.diagrams import Arrow, Box, diagram
from cardlab.display.views import FELT, View, draws, on_felt

__all__ = ["class_diagram"]

ACROSS = "display:flex;flex-wrap:wrap;justify-content:space-evenly;text-align:center"


@draws(Status)
def _table(status: Status) -> str:
    dealer, *players = [_hand(row) for row in status.rows]
    accounts = [
        f'<div style="margin:4px">{escape(line)}</div>' for line in status.accounts
    ]
    html = f"<div><b>{escape(status.message)}</b> {status.reason}</div>"
    for row in [dealer], players, accounts:
        html += f'<div style="{ACROSS}">{"".join(row)}</div>'
    return on_felt(html, 890)


def _hand(row: Row) -> str:
    colour = "#ffd54a" if row.moved else FELT
    cards = draw_hand(row.cards, scale=0.8).html
    return (
        f'<div style="padding:6px;border:2px solid {colour};border-radius:10px">'
        f"{cards}<div><b>{escape(row.name)}</b>: {row.note}</div></div>"
    )


def class_diagram() -> View:
    """Blackjack's classes, above the ones that any game can use."""
    table = Box("Table", 110, 45, ["play_round"])
    hand = Box("Hand", 400, 45, ["total, bet"])
    operations = ["make_deck", "take_top_card", "add_card_to_pile"]
    pile = Box("PileOfCards", 110, 200, operations)
    piece = Box("TableCard", 400, 200, ["face_up, face_down", "status, value, suit"])
    card = Box("Card", 690, 200)
    return diagram(
        [
            Arrow(table, hand, "has", "uses"),
            Arrow(table, pile, "has", "uses"),
            Arrow(pile, piece, "has", "uses"),
            Arrow(piece, card, "has", "uses"),
            Arrow(hand, pile, "inherits from", "inherits"),
        ]
    )
