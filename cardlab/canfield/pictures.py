"""The Canfield lesson's pictures. The live table lays its buttons over the first.

>>> draw_game(Game.deal(86)).text[:20]
'Game, base 3, 1 home'
"""

from collections.abc import Sequence

from cardlab.canfield.game import PILES, Game
from cardlab.cards import Card, Suit
from cardlab.cards.pictures import BACK, BLANK, DEFINITIONS, INK, edge, face
from cardlab.display.diagrams import Arrow, Box, diagram
from cardlab.display.views import FELT, View, draws, moved, svg

__all__ = ["state_diagram"]

WIDTH, HEIGHT = 770, 370
CORNERS = {
    "stock": (18, 32),
    "waste": (140, 32),
    "reserve": (18, 172),
    "hand": (166, 172),
    "pile 1": (248, 32),
    "pile 2": (330, 32),
    "pile 3": (412, 32),
    "pile 4": (494, 32),
    "hearts": (600, 32),
    "diamonds": (682, 32),
    "clubs": (600, 172),
    "spades": (682, 172),
}
# Red suits are hollow and black ones solid, so they differ by more than colour.
HOLLOW = (
    f'fill="#ffe3e3" stroke="{INK["red"]}" stroke-width="2.6" stroke-linejoin="round"'
)
SHAPES = DEFINITIONS.replace('id="H"', f'id="H" {HOLLOW}')
SHAPES = SHAPES.replace('id="D"', f'id="D" {HOLLOW}')
SLOT = '<rect width="70" height="98" rx="6" fill="#0002" stroke="#8fc4a5"/>'
CHIP = '<rect width="54" height="21" rx="5" fill="#fff" stroke="#7d828c"/>'


@draws(Game)
def draw_game(game: Game, hand: Sequence[Card] = ()) -> View:
    """The table as a player sees it, with nothing given away that lies face down."""
    art = f"<defs>{SHAPES}</defs>"
    art += f'<rect width="{WIDTH}" height="{HEIGHT}" rx="12" fill="{FELT}"/>'
    for place, (label, cards) in _places(game, hand).items():
        heading = f'<text x="35" y="-9" font-size="15" fill="#e4f3ea">{label}</text>'
        art += moved(heading + cards, *CORNERS[place])
    score = f"Base {game.base} · {len(game.home)} of 52 home"
    art += f'<text x="676" y="298" font-size="14" fill="#ffe08a">{score}</text>'
    alt = Game.__repr__(game).strip("<>")  # A variant's own might show hidden cards.
    return svg(f'<g font-weight="bold">{art}</g>', WIDTH, HEIGHT, alt)


def spread(count: int, room: int = 228) -> int:
    """How far apart the cards of a pile lie, so that even thirteen fit on the table."""
    return min(26, room // max(count - 1, 1))


def _places(game: Game, hand: Sequence[Card]) -> dict[str, tuple[str, str]]:
    """The label and the art of each place."""
    places = {
        "stock": (f"Stock: {len(game.stock)}", _stock(game)),
        "waste": (f"Waste: {len(game.waste)}", _waste(game.waste)),
        "reserve": (f"Reserve: {len(game.reserve)}", _column(game.reserve[:1])),
    }
    if hand:
        places["hand"] = "In hand", _hand(hand)
    for place in PILES:
        places[place] = place.title(), _column(game.pile(place))
    for suit in Suit:
        places[suit.name.lower()] = suit.name.title(), _foundation(game, suit)
    return places


def _stock(game: Game) -> str:
    if game.stock:
        return BACK
    return SLOT + _note("↻") if game.waste else SLOT


def _waste(waste: Sequence[Card]) -> str:
    art = _column(waste[:1])
    for depth, card in enumerate(waste[1:3], start=1):
        art = moved(edge(card, "left"), -18 * depth) + art
    return art


def _foundation(game: Game, suit: Suit) -> str:
    built = [card for card in game.home if card.suit is suit]
    if not built:
        return SLOT + _note(f"{game.base}{suit.mark}\ufe0e")
    return face(max(built, key=game.height))


def _hand(cards: Sequence[Card]) -> str:
    """There is room for five cards. Any more are listed beside them, bottom first."""
    art = _column(cards[:5], room=88)
    for row, card in enumerate(reversed(cards[5:])):
        art += moved(CHIP + _strip(card), -62, 23 * row)
    return art


def _column(cards: Sequence[Card], room: int = 228) -> str:
    if not cards:
        return SLOT
    art = face(cards[0])
    for card in cards[1:]:
        art = BLANK + _strip(card) + moved(art, 0, spread(len(cards), room))
    return art


def _strip(card: Card) -> str:
    """A covered card shows only its top, so its suit goes beside its rank."""
    rank = f'<text x="14" y="16" font-size="16">{card.rank}</text>'
    suit = f'<use href="#{card.suit}" transform="translate(33 10)scale(.62)"/>'
    return f'<g fill="{INK[card.suit.colour]}">{rank}{suit}</g>'


def _note(text: str) -> str:
    return f'<text x="35" y="57" font-size="24" fill="#b5dcc5">{text}</text>'


def state_diagram() -> View:
    """The table's two states, and the clicks that lead from one to the other."""
    commands = ["turn the stock", "undo, redo, restart", "hint, finish"]
    empty = Box("Hand empty", 100, 70, commands)
    held = ["one card,", "or a whole pile", "(nothing has moved)"]
    holding = Box("Holding", 500, 70, held)
    return diagram(
        [
            Arrow(empty, holding, "pick up", shift=-30),
            Arrow(holding, empty, "drop"),
            Arrow(holding, empty, "put back", shift=-30),
        ]
    )
