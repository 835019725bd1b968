"""Things in rows and columns."""

from collections.abc import Iterable, Mapping
from html import escape
from numbers import Number

from cardlab._validation import quoted
from cardlab.display.views import View, as_html


def side_by_side(things: Mapping[str, object]) -> View:
    """Things in a row, each under its label."""
    if not isinstance(things, Mapping):
        raise ValueError(f"give labels, as in {{'hand': hand}}, not {quoted(things)}")
    lines = []
    boxes = ""
    for label, thing in things.items():
        lines.append(f"{label}: {thing}")
        heading = f'<div style="margin-bottom:4px"><b>{escape(str(label))}</b></div>'
        boxes += f'<div style="margin:0 28px 8px 0">{heading}{as_html(thing)}</div>'
    html = f'<div style="display:flex;flex-wrap:wrap">{boxes}</div>'
    return View("\n".join(lines), html)


def table(headings: Iterable[object], rows: Iterable[Iterable[object]]) -> View:
    """A table whose cells are text, numbers or anything that draws itself.

    >>> table(["suit", "cards"], [["hearts", 13], ["stars", 0]])
    suit    cards
    hearts     13
    stars       0
    """
    head = list(headings)
    body = [list(row) for row in rows]
    if any(len(row) != len(head) for row in body):
        raise ValueError(f"each row needs {len(head)} cells, one for each heading")
    columns = list(zip(head, *body, strict=True))
    sides = [_side(column[1:]) for column in columns]
    widths = [max(len(str(cell)) for cell in column) for column in columns]
    lines = [_text_row(row, sides, widths) for row in [head, *body]]
    html = (
        '<table style="margin-left:0;font-size:1em">'
        f"<thead>{_html_row(head, sides, 'th')}</thead>"
        f"<tbody>{''.join(_html_row(row, sides, 'td') for row in body)}</tbody></table>"
    )
    return View("\n".join(lines), html)


def _side(cells: Iterable[object]) -> str:
    """Figures line up on the right, and all else on the left."""
    for cell in cells:
        if not isinstance(cell, Number) and str(cell).strip("0123456789+-.,% "):
            return "left"
    return "right"


def _text_row(row: list[object], sides: list[str], widths: list[int]) -> str:
    texts = []
    for cell, side, width in zip(row, sides, widths, strict=True):
        pad = str.rjust if side == "right" else str.ljust
        texts.append(pad(str(cell), width))
    return "  ".join(texts).rstrip()


def _html_row(row: list[object], sides: list[str], tag: str) -> str:
    html = ""
    for cell, side in zip(row, sides, strict=True):
        html += f'<{tag} style="text-align:{side}">{as_html(cell)}</{tag}>'
    return f"<tr>{html}</tr>"
