"""The face of a card. The alliance is written on it as well as shown by its colour."""

from html import escape
from re import sub
from textwrap import wrap

from cardlab.display.views import svg

INK = {"Allies": "#1f4e96", "Axis": "#9c2f1c", "Wild": "#7a5c00"}
RIGHT_HALVES = {
    "fighter": "M0-15l2.4 4v5l16 4v3l-16 3-1 8 6 2v2H0zM0-14h6v1H0z",
    "bomber": "M0-17l3 4v7h5v-5h4v6h4v-4h4v5l12 2v4L3 3l-1 9 10 2v3H0z",
    "any aircraft": "M0-17L4.5-5H17L7 3l4 13L0 8z",
}


def face(name: str, tag: int, alliance: str, role: str, alt: str) -> str:
    lines = wrap(sub(r" (?=\d)", "\N{NO-BREAK SPACE}", name), 13)
    half = f'<path d="{RIGHT_HALVES[role]}"/>'
    art = (
        f'<g fill="{INK[alliance]}" font-size="11"><rect x="2" y="2" width="84" height="108" '
        'rx="7"/><rect x="4" y="20" width="80" height="88" rx="5" fill="#fffdf5"/>'
        f'<g fill="#fff" font-weight="bold"><text x="29" y="15">{alliance.upper()}</text>'
        f'<text x="75" y="15">{tag}</text></g><text x="44" y="71" font-style="italic">{role}</text>'
        f'<g transform="translate(44 42)">{half}<g transform="scale(-1 1)">{half}</g></g></g>'
    )
    for row, line in enumerate(lines):
        y = 100 - 6 * len(lines) + 12 * row
        art += (
            f'<text x="44" y="{y}" font-size="11" fill="#1b1b24">{escape(line)}</text>'
        )
    return svg(art, 88, 112, alt).html
