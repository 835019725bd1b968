"""The Canfield lesson's pictures. The live table lays its buttons over the first of them."""

from collections.abc import Sequence

from cardlab.canfield.game import PILES, Game
from cardlab.cards import Card, Suit
from cardlab.cards.faces import BACK, BLANK, DEFINITIONS, INK, edge, face
from cardlab.display.diagrams import Arrow, Box, diagram
from cardlab.display.views import FELT, View, svg

__all__ = ["state_diagram"]

CORNERS = {
    "stock": (18, 32),
    "waste": (140, 32),
    "reserve": (18, 172),
    "hand": (140, 172),
}
CORNERS |= {place: (248 + 82 * n, 32) for n, place in enumerate(PILES)}
CORNERS |= {
    s.name.lower(): (600 + n % 2 * 82, 32 + n // 2 * 140) for n, s in enumerate(Suit)
}
# Red suits are hollow and black ones solid, so they differ by more than colour.
HOLLOW = (
    f'fill="#ffe3e3" stroke="{INK["red"]}" stroke-width="2.6" stroke-linejoin="round"'
)
SHAPES = DEFINITIONS.replace('id="H"', f'id="H" {HOLLOW}').replace(
    'id="D"', f'id="D" {HOLLOW}'
)
SLOT = '<rect width="70" height="98" rx="6" fill="#0002" stroke="#8fc4a5"/>'


def draw_game(game: Game, hand: Sequence[Card] = ()) -> View:
    """The table as a player sees it, with nothing given away that lies face down."""
    waste = _column(game.waste[:1])
    for depth, card in enumerate(game.waste[1:3], start=1):
        waste = (
            f'<g transform="translate({-18 * depth})">{edge(card, "left")}</g>{waste}'
        )
    again = _note("↻") if game.waste else ""
    places = {
        "stock": (f"Stock: {len(game.stock)}", BACK if game.stock else SLOT + again),
        "waste": (f"Waste: {len(game.waste)}", waste),
        "reserve": (f"Reserve: {len(game.reserve)}", _column(game.reserve[:1])),
    }
    places |= {"hand": ("In hand", _column(hand, room=88))} if hand else {}
    places |= {place: (place.title(), _column(game.pile(place))) for place in PILES}
    for suit in Suit:
        built = sorted(
            (card for card in game.home if card.suit is suit), key=game.height
        )
        empty = SLOT + _note(f"{game.base}{suit.mark}\ufe0e")
        places[suit.name.lower()] = (
            suit.name.title(),
            face(built[-1]) if built else empty,
        )
    art = f'<defs>{SHAPES}</defs><rect width="770" height="370" rx="12" fill="{FELT}"/>'
    for place, (label, cards) in places.items():
        art += '<g font-weight="bold" transform="translate({} {})">'.format(
            *CORNERS[place]
        )
        art += f'<text x="35" y="-9" font-size="13" fill="#e4f3ea">{label}</text>{cards}</g>'
    score = f"Base {game.base} · {len(game.home)} of 52 home"
    art += f'<text x="676" y="298" font-size="14" font-weight="bold" fill="#ffe08a">{score}</text>'
    return svg(art, 770, 370, repr(game).strip("<>"))


def spread(count: int, room: int = 228) -> int:
    """How far apart the cards of a pile lie, so that even thirteen fit on the table."""
    return min(26, room // max(count - 1, 1))


def _column(cards: Sequence[Card], room: int = 228) -> str:
    art = face(cards[0]) if cards else SLOT
    for card in cards[
        1:
    ]:  # A covered card shows only a strip, so its suit goes beside its rank.
        rank = f'<text x="14" y="16" font-size="16">{card.rank}</text>'
        suit = f'<use href="#{card.suit}" transform="translate(33 10)scale(.62)"/>'
        above = f'<g transform="translate(0 {spread(len(cards), room)})">{art}</g>'
        art = f'{BLANK}<g fill="{INK[card.suit.colour]}">{rank}{suit}</g>{above}'
    return art


def _note(text: str) -> str:
    return f'<text x="35" y="57" font-size="24" fill="#b5dcc5">{text}</text>'


def state_diagram() -> View:
    """The table's two states, and the clicks that lead from one to the other."""
    empty = Box(
        "Hand empty", 100, 70, ["turn the stock", "undo, redo, restart", "hint, finish"]
    )
    holding = Box(
        "Holding", 500, 70, ["one card,", "or a whole pile", "(nothing has moved)"]
    )
    pick_up, drop = (
        Arrow(empty, holding, "pick up", shift=-30),
        Arrow(holding, empty, "drop"),
    )
    return diagram([pick_up, drop, Arrow(holding, empty, "put back", shift=-30)])
