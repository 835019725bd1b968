"""Outputs that read well in both themes, and in a notebook that is not yet trusted.

Such a notebook loses `<svg>`, `<style>` and theme variables, but keeps `<img>` and most
inline styles. So pictures are images, and text takes the page's own colour.
"""

import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any, TypeVar

FELT = "#1d6340"  # The green of every card table.

Artist = TypeVar("Artist", bound=Callable[[Any], str])


@dataclass(frozen=True)
class View:
    """One thing shown two ways: as plain text, and as HTML for a notebook."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def draws(*models: type) -> Callable[[Artist], Artist]:
    """Make the function below the way that a notebook draws these classes.

    So a picture knows its model, and the model need not know that it has one.
    """

    def attach(artist: Artist) -> Artist:
        for model in models:
            model._repr_html_ = artist  # type: ignore[attr-defined]
        return artist

    return attach


def as_html(thing: object) -> str:
    """The thing's own picture if it has one, or else its text, which stays text."""
    if hasattr(type(thing), "_repr_html_"):
        return str(thing._repr_html_())  # type: ignore[attr-defined]
    return escape(str(thing))


def with_code(html: str) -> str:
    """Set what stands between backticks as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html)


def on_felt(html: str, width: int) -> str:
    """HTML on a green card table, at most this many pixels wide."""
    style = (
        f"box-sizing:border-box;max-width:{width}px;padding:10px 16px;line-height:1.4;"
        f"border-radius:16px;background-color:{FELT};color:#fff"
    )
    return f'<div style="{style}">{html}</div>'


def image(data: bytes, kind: str, alt: str, width: int) -> View:
    """An image that carries its own data, and shrinks to fit a narrow page."""
    address = f"data:image/{kind};base64,{b64encode(data).decode()}"
    style = "max-width:100%;height:auto;margin:0;vertical-align:top"
    html = f'<img alt="{escape(alt)}" width="{width}" style="{style}" src="{address}">'
    return View(alt, html)


def svg(art: str, width: int, height: int, alt: str, scale: float = 1) -> View:
    """SVG shapes as an image. Their text is centred unless it says otherwise."""
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Arial,Helvetica,sans-serif" '
        f'text-anchor="middle">{art}</svg>'
    )
    return image(document.encode(), "svg+xml", alt, round(width * scale))


def moved(art: str, x: float, y: float = 0) -> str:
    """SVG shapes, shifted right and down."""
    return f'<g transform="translate({x} {y})">{art}</g>'
