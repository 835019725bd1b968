"""Boxes and arrows, for class diagrams and state machines."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from cardlab.display.views import View, svg

LINE = 19  # The height of a line of text, in pixels.
INK, PAPER = "#1b1b24", "#f4f6fa"
HEAD = (
    '<marker id="{}" markerWidth="14" markerHeight="14" refX="13" refY="7" '
    'orient="auto" markerUnits="userSpaceOnUse">'
    f'<path d="{{}}" fill="{{}}" stroke="{INK}"/></marker>'
)
HEADS = HEAD.format("open", "M3 2L13 7 3 12", "none")
HEADS += HEAD.format("hollow", "M1 1L13 7 1 13z", "#fff")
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
    """An arrow between two boxes. A shift moves it aside, to make room for a reply."""

    start: Box
    end: Box
    label: str
    kind: str = "leads"
    shift: int = 0


def diagram(arrows: Sequence[Arrow]) -> View:
    """The arrows, and the boxes that they join."""
    boxes = {box.title: box for arrow in arrows for box in (arrow.start, arrow.end)}
    width = max(box.x + box.width // 2 for box in boxes.values())
    height = max(box.y + box.height // 2 for box in boxes.values())
    art = f"<defs>{HEADS}</defs>"
    art += "".join(_box(box) for box in boxes.values())
    art += "".join(_arrow(arrow) for arrow in arrows)
    words = [f"{each.start.title} to {each.end.title}: {each.label}" for each in arrows]
    return on_paper(art, width + 16, height + 16, f"Diagram. {'; '.join(words)}")


def on_paper(art: str, width: int, height: int, alt: str) -> View:
    """Shapes on a pale card, which suits either theme."""
    paper = f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>'
    return svg(f'{paper}<g font-size="14" fill="{INK}">{art}</g>', width, height, alt)


def _box(box: Box) -> str:
    left = box.x - box.width // 2
    top = box.y - box.height // 2
    art = (
        f'<rect x="{left}" y="{top}" width="{box.width}" height="{box.height}" '
        'rx="5" fill="#fff" stroke="#27508f" stroke-width="1.5"/>'
        f'<text x="{box.x}" y="{top + 21}" font-weight="bold" font-size="16">'
        f"{escape(box.title)}</text>"
    )
    for row, line in enumerate(box.lines, start=1):
        art += f'<text x="{box.x}" y="{top + 22 + LINE * row}">{escape(line)}</text>'
    return art


def _arrow(arrow: Arrow) -> str:
    # A complex number is a point that can be added, scaled and (by 1j) turned.
    start = complex(arrow.start.x, arrow.start.y)
    end = complex(arrow.end.x, arrow.end.y)
    along = (end - start) / abs(end - start)
    aside = along * 1j * arrow.shift
    tail = start + along * _reach(arrow.start, along) + aside
    head = end - along * _reach(arrow.end, along) + aside
    middle = (tail + head) / 2
    return (
        f'<path d="M{tail.real:.0f} {tail.imag:.0f}L{head.real:.0f} {head.imag:.0f}" '
        f'stroke="{INK}" stroke-width="1.3" {ARROWS[arrow.kind]}/>'
        f'<text x="{middle.real:.0f}" y="{middle.imag + 4:.0f}" font-style="italic" '
        f'stroke="{PAPER}" stroke-width="9" stroke-linejoin="round" '
        f'paint-order="stroke">{escape(arrow.label)}</text>'
    )


def _reach(box: Box, direction: complex) -> float:
    """How far it is from the box's centre to its border."""
    across = abs(direction.real) * 2 / box.width
    down = abs(direction.imag) * 2 / box.height
    return 1 / max(across, down)
