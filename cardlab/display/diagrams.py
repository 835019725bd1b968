"""Boxes and arrows, for class diagrams and state machines."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from cardlab.display.views import View, svg

LINE, INK = 19, "#1b1b24"
HEADS = "".join(
    f'<marker id="{name}" markerWidth="14" markerHeight="14" refX="13" refY="7" orient="auto" '
    f'markerUnits="userSpaceOnUse"><path d="{shape}" fill="{fill}" stroke="{INK}"/></marker>'
    for name, shape, fill in [
        ("open", "M3 2L13 7 3 12", "none"),
        ("hollow", "M1 1L13 7 1 13z", "#fff"),
    ]
)
ARROWS = {
    "inherits": 'marker-end="url(#hollow)"',
    "uses": 'marker-end="url(#open)" stroke-dasharray="5 4"',
    "leads": 'marker-end="url(#open)"',
}


@dataclass(frozen=True)
class Box:
    """A title over some lines of text, centred on (x, y)."""

    title: str
    x: int
    y: int
    lines: Sequence[str] = ()
    width: int = 160

    @property
    def height(self) -> int:
        return LINE * (len(self.lines) + 1) + 14


@dataclass(frozen=True)
class Arrow:
    """An arrow between two boxes. A shift moves it sideways, to make room for a reply."""

    start: Box
    end: Box
    label: str
    kind: str = "leads"
    shift: int = 0


def diagram(arrows: Sequence[Arrow]) -> View:
    """The arrows and the boxes that they join, on a pale card that suits either theme."""
    boxes = {
        box.title: box for arrow in arrows for box in (arrow.start, arrow.end)
    }.values()
    width = max(box.x + box.width // 2 for box in boxes) + 16
    height = max(box.y + box.height // 2 for box in boxes) + 16
    art = (
        f'<defs>{HEADS}</defs><rect width="100%" height="100%" rx="8" fill="#f4f6fa"/>'
    )
    art += "".join([*map(_box, boxes), *map(_arrow, arrows)])
    alt = "; ".join(
        f"{arrow.start.title} to {arrow.end.title}: {arrow.label}" for arrow in arrows
    )
    return svg(
        f'<g font-size="14" fill="{INK}">{art}</g>', width, height, f"Diagram. {alt}"
    )


def _box(box: Box) -> str:
    top = box.y - box.height // 2
    art = (
        f'<rect x="{box.x - box.width // 2}" y="{top}" width="{box.width}" height="{box.height}" '
        f'rx="5" fill="#fff" stroke="#27508f" stroke-width="1.5"/><text x="{box.x}" '
        f'y="{top + 21}" font-weight="bold" font-size="16">{escape(box.title)}</text>'
    )
    for row, line in enumerate(box.lines, start=1):
        art += f'<text x="{box.x}" y="{top + 22 + LINE * row}">{escape(line)}</text>'
    return art


def _arrow(arrow: Arrow) -> str:
    start, end = (
        complex(arrow.start.x, arrow.start.y),
        complex(arrow.end.x, arrow.end.y),
    )
    along = (end - start) / abs(end - start)
    aside = along * 1j * arrow.shift
    tail = start + along * _reach(arrow.start, along) + aside
    head = end - along * _reach(arrow.end, along) + aside
    middle = (tail + head) / 2
    label = f'x="{middle.real:.0f}" y="{middle.imag + 4:.0f}" font-style="italic"'
    return (
        f'<path d="M{tail.real:.0f} {tail.imag:.0f}L{head.real:.0f} {head.imag:.0f}" '
        f'stroke="{INK}" stroke-width="1.3" {ARROWS[arrow.kind]}/>'
        f'<text {label} stroke="#f4f6fa" stroke-width="9" stroke-linejoin="round" '
        f'paint-order="stroke">{escape(arrow.label)}</text>'
    )


def _reach(box: Box, direction: complex) -> float:
    """How far it is from the box's centre to its border."""
    return 1 / max(
        abs(direction.real) * 2 / box.width, abs(direction.imag) * 2 / box.height
    )
