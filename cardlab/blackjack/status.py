"""The status of the game after one play: what an onlooker sees, as text or as a picture."""

from dataclasses import dataclass
from html import escape

from cardlab.cards import draw_hand
from cardlab.cards.card import AnyCard
from cardlab.display.views import FELT

TABLE = f"max-width:860px;padding:10px 16px;border-radius:16px;background-color:{FELT};color:#fff"
ROW = '<div style="display:flex;flex-wrap:wrap;justify-content:space-evenly;text-align:center">'


@dataclass(frozen=True)
class Row:
    """One hand as it lies. None is a face-down card."""

    name: str
    cards: tuple[AnyCard | None, ...]
    note: str
    moved: bool

    def __str__(self) -> str:
        cards = " ".join(str(card or "??") for card in self.cards)
        return f"  {'>' if self.moved else ' '} {self.name:9} {cards:18} {self.note}"

    def _repr_html_(self) -> str:
        border = (
            f"border:2px solid {'#ffd54a' if self.moved else FELT};border-radius:10px"
        )
        return (
            f'<div style="padding:6px;{border}">{draw_hand(self.cards, scale=0.8).html}'
            f"<div><b>{escape(self.name)}</b>: {self.note}</div></div>"
        )


@dataclass(frozen=True)
class Status:
    """What has just happened, every hand (the dealer's first) and, at the end, the accounts."""

    message: str
    rows: tuple[Row, ...]
    accounts: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n".join([self.message, *map(str, self.rows), *self.accounts])

    def _repr_html_(self) -> str:
        dealer, *players = (row._repr_html_() for row in self.rows)
        accounts = "".join(
            f'<div style="margin:4px">{escape(a)}</div>' for a in self.accounts
        )
        rows = "".join(
            f"{ROW}{row}</div>" for row in (dealer, "".join(players), accounts)
        )
        return (
            f'<div style="{TABLE}"><div><b>{escape(self.message)}</b></div>{rows}</div>'
        )
