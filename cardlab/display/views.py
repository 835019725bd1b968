"""Outputs that read well in both themes, and in a notebook that is not yet trusted.

Such a notebook loses `<svg>`, `<style>` and theme variables, but keeps `<img>` and most inline
styles. So pictures are images, and text takes the page's own colour.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from numbers import Number

FELT = "#1d6340"  # The green of every card table.


@dataclass(frozen=True)
class View:
    """One thing shown two ways: as plain text, and as HTML for a notebook."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def as_html(thing: object) -> str:
    """The thing's own picture if it has one, or else its text, which stays text."""
    draw = getattr(thing, "_repr_html_", None)
    return str(draw()) if draw else escape(str(thing))


def with_code(html: str) -> str:
    """Set what stands between backticks as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html)


def image(data: bytes, kind: str, alt: str, width: int) -> View:
    address = f"data:image/{kind};base64,{b64encode(data).decode()}"
    style = "max-width:100%;height:auto;margin:0;vertical-align:top"
    return View(
        alt,
        f'<img alt="{escape(alt)}" width="{width}" style="{style}" src="{address}">',
    )


def svg(art: str, width: int, height: int, alt: str, scale: float = 1) -> View:
    """SVG shapes as an image. Their text is centred unless it says otherwise."""
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Arial,Helvetica,sans-serif" '
        f'text-anchor="middle">{art}</svg>'
    )
    return image(document.encode(), "svg+xml", alt, round(width * scale))


def side_by_side(things: Mapping[str, object]) -> View:
    """Things in a row, each under its label."""
    boxes = "".join(
        f'<div style="margin:0 28px 8px 0"><div style="margin-bottom:4px"><b>{escape(label)}</b>'
        f"</div>{as_html(thing)}</div>"
        for label, thing in things.items()
    )
    text = "\n".join(f"{label}: {thing}" for label, thing in things.items())
    return View(text, f'<div style="display:flex;flex-wrap:wrap">{boxes}</div>')


def table(headings: Iterable[object], rows: Iterable[Iterable[object]]) -> View:
    """A table whose cells are text, numbers or anything that draws itself.

    >>> table(["suit", "cards"], [["hearts", 13], ["stars", 0]])
    suit    cards
    hearts     13
    stars       0
    """
    grid = [list(headings), *map(list, rows)]
    if any(len(row) != len(grid[0]) for row in grid):
        raise ValueError(
            f"each row of this table needs {len(grid[0])} cells, one for each heading"
        )
    columns = list(zip(*grid, strict=True))
    sides = [
        "right" if all(map(_is_figure, column[1:])) else "left" for column in columns
    ]
    widths = [max(len(str(cell)) for cell in column) for column in columns]

    def text(row: list[object]) -> str:
        cells = zip(map(str, row), sides, widths, strict=True)
        return "  ".join(
            c.rjust(w) if side == "right" else c.ljust(w) for c, side, w in cells
        )

    def html(row: list[object], tag: str) -> str:
        cells = zip(map(as_html, row), sides, strict=True)
        return "".join(
            f'<{tag} style="text-align:{side}">{c}</{tag}>' for c, side in cells
        )

    body = "".join(f"<tr>{html(row, 'td')}</tr>" for row in grid[1:])
    return View(
        "\n".join(text(row).rstrip() for row in grid),
        f'<table style="margin-left:0;font-size:1em"><thead><tr>{html(grid[0], "th")}</tr></thead>'
        f"<tbody>{body}</tbody></table>",
    )


def _is_figure(cell: object) -> bool:
    return isinstance(cell, Number) or not str(cell).strip("0123456789+-.,% ")
