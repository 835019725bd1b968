"""The face of a card. Its alliance is written on it, as well as shown by its colour."""

import re
from html import escape
from textwrap import wrap

from cardlab.display.views import svg
from cardlab.squadron.cards import Aircraft, Card

INK = {"Allies": "#1f4e96", "Axis": "#9c2f1c", "Wild": "#7a5c00"}
RIGHT_HALVES = {
    "fighter": "M0-15l2.4 4v5l16 4v3l-16 3-1 8 6 2v2H0zM0-14h6v1H0z",
    "bomber": "M0-17l3 4v7h5v-5h4v6h4v-4h4v5l12 2v4L3 3l-1 9 10 2v3H0z",
    "any aircraft": "M0-17L4.5-5H17L7 3l4 13L0 8z",
}
FRAME = (
    '<rect x="2" y="2" width="84" height="108" rx="7"/>'
    '<rect x="4" y="20" width="80" height="88" rx="5" fill="#fffdf5"/>'
)


def face(card: Card, scale: float = 1) -> str:
    """The card as an image, in HTML."""
    if isinstance(card, Aircraft):
        alliance = card.alliance
        role = card.category
        alt = f"{card}, {alliance} {role}"
    else:
        alliance = "Wild"
        role = "any aircraft"
        alt = f"{card}, a wild card"
    half = f'<path d="{RIGHT_HALVES[role]}"/>'
    mirrored = f'<g transform="scale(-1 1)">{half}</g>'
    art = (
        f'<g fill="{INK[alliance]}" font-size="11">{FRAME}'
        '<g fill="#fff" font-weight="bold">'
        f'<text x="29" y="15">{alliance.upper()}</text>'
        f'<text x="75" y="15">{card.tag}</text></g>'
        f'<text x="44" y="71" font-style="italic">{role}</text>'
        f'<g transform="translate(44 42)">{half}{mirrored}</g></g>'
    )
    return svg(art + _name(card), 88, 112, alt, scale).html


def _name(card: Card) -> str:
    number_held_on = re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", card.name)
    lines = wrap(number_held_on, 13)
    art = ""
    for row, line in enumerate(lines):
        y = 100 - 6 * len(lines) + 12 * row
        art += f'<text x="44" y="{y}">{escape(line)}</text>'
    return f'<g font-size="11" fill="#1b1b24">{art}</g>'
