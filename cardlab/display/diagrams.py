"""Boxes and arrows, of which every diagram is made, and tidy places for the boxes.

>>> shut = Box("Shut", 100, 40)
>>> diagram([Arrow(shut, Box("Open", 400, 40), "push")])
Diagram. Shut to Open: push
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from itertools import combinations, product
from random import Random

from cardlab.display.views import View, svg

LINE = 19  # The height of a line of text, in pixels.
INK, PAPER, BLUE = "#1b1b24", "#f4f6fa", "#27508f"
MARKER = (
    '<marker id="{}" markerWidth="22" markerHeight="16" refX="{}" refY="8" '
    'orient="auto" markerUnits="userSpaceOnUse">'
    f'<path d="{{}}" fill="{{}}" stroke="{INK}"/></marker>'
)
MARKERS = (
    MARKER.format("open", 13, "M3 3L13 8 3 13", "none")
    + MARKER.format("triangle", 16, "M1 1L16 8 1 15z", "#fff")
    + MARKER.format("diamond", 1, "M1 8L11 2 21 8 11 14z", "#fff")
)
# How UML draws each kind of arrow.
KINDS = {
    "inherits": 'marker-end="url(#triangle)"',
    "has": 'marker-start="url(#diamond)" marker-end="url(#open)"',
    "uses": 'marker-end="url(#open)" stroke-dasharray="5 4"',
    "leads": 'marker-end="url(#open)"',
}

Cell = tuple[int, int]  # A column and a row.
Link = tuple[type, type]

MARGIN, ACROSS, DOWN = 16, 72, 60  # In pixels.
PAGE = 1100
TRIES = 60  # Shared among the boxes, so that a large diagram takes no longer.


@dataclass(frozen=True)
class Box:
    """A title over some lines of text and UML's compartments, centred on (x, y)."""

    title: str
    x: int
    y: int
    lines: Sequence[str] = ()
    width: int = 160
    compartments: Sequence[Sequence[str]] = ()

    @property
    def height(self) -> int:
        below = sum(LINE * len(rows) + 10 for rows in self.compartments)
        return LINE * (len(self.lines) + 1) + 14 + below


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
    words = [f"{each.start.title} to {each.end.title}: {each.label}" for each in arrows]
    return picture(list(boxes.values()), arrows, f"Diagram. {'; '.join(words)}")


def picture(boxes: Sequence[Box], arrows: Sequence[Arrow], alt: str) -> View:
    margin = 40 if any(arrow.start is arrow.end for arrow in arrows) else 16
    width = max(box.x + box.width // 2 for box in boxes)
    height = max(box.y + box.height // 2 for box in boxes)
    art = "".join(_box(box) for box in boxes)
    art += "".join(_arrow(arrow) for arrow in arrows)
    return on_paper(art, width + margin, height + margin, alt)


def on_paper(art: str, width: int, height: int, alt: str) -> View:
    """Shapes on a pale card, which suits either theme."""
    paper = f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>'
    art = f'<defs>{MARKERS}</defs>{paper}<g font-size="14" fill="{INK}">{art}</g>'
    return svg(art, width, height, alt)


def stroke(path: str, kind: str = "leads") -> str:
    """An arrow along an SVG path."""
    look = f'fill="none" stroke="{INK}" stroke-width="1.3"'
    return f'<path d="{path}" {look} {KINDS[kind]}/>'


def _box(box: Box) -> str:
    left = box.x - box.width // 2
    top = box.y - box.height // 2
    art = (
        f'<rect x="{left}" y="{top}" width="{box.width}" height="{box.height}" '
        f'rx="3" fill="#fff" stroke="{BLUE}" stroke-width="1.5"/>'
        f'<text x="{box.x}" y="{top + 22}" font-weight="bold" font-size="16">'
        f"{escape(box.title)}</text>"
    )
    y = top + 22
    for line in box.lines:
        y += LINE
        art += f'<text x="{box.x}" y="{y}">{escape(line)}</text>'
    for rows in box.compartments:
        y += 10
        art += f'<path d="M{left} {y}h{box.width}" stroke="{BLUE}"/>'
        for row in rows:
            y += LINE
            place = f'x="{left + 8}" y="{y}" text-anchor="start"'
            art += f"<text {place}>{escape(row)}</text>"
    return art


def _arrow(arrow: Arrow) -> str:
    # A complex number is a point that can be added, scaled and (by 1j) turned.
    start = complex(arrow.start.x, arrow.start.y)
    end = complex(arrow.end.x, arrow.end.y)
    if start == end:
        corner = start + complex(arrow.start.width, arrow.start.height) / 2
        loop = f"M{corner.real} {corner.imag - 14}h32v44h-56v-30"
        return stroke(loop, arrow.kind) + _count(arrow.label, corner - 38 + 16j)
    along = (end - start) / abs(end - start)
    aside = along * 1j * arrow.shift
    tail = start + along * _reach(arrow.start, along) + aside
    head = end - along * _reach(arrow.end, along) + aside
    path = f"M{tail.real:.0f} {tail.imag:.0f}L{head.real:.0f} {head.imag:.0f}"
    if arrow.kind == "has":
        return stroke(path, "has") + _count(arrow.label, head - along * (24 - 12j))
    return stroke(path, arrow.kind) + _label(arrow.label, (tail + head) / 2)


def _count(text: str, at: complex) -> str:
    """How many parts the owner has, which UML writes beside the arrow's head."""
    place = f'x="{at.real:.0f}" y="{at.imag + (12 if text == "*" else 6):.0f}"'
    size = 24 if text == "*" else 16
    return f'<text {place} font-size="{size}">{escape(text)}</text>'


def _label(text: str, at: complex) -> str:
    return (
        f'<text x="{at.real:.0f}" y="{at.imag + 4:.0f}" '
        f'font-style="italic" stroke="{PAPER}" stroke-width="9" '
        f'stroke-linejoin="round" paint-order="stroke">{escape(text)}</text>'
    )


def _reach(box: Box, direction: complex) -> float:
    """How far it is from the box's centre to its border."""
    across = abs(direction.real) * 2 / box.width
    down = abs(direction.imag) * 2 / box.height
    return 1 / max(across, down)


def arranged(
    boxes: dict[type, Box], inherits: Sequence[Link], has: Sequence[Link]
) -> dict[type, Box]:
    """The boxes on a grid, with superclasses above, and lines that seldom cross."""
    usual_width = sum(box.width for box in boxes.values()) // len(boxes)
    columns = min(len(boxes), max(3, PAGE // (usual_width + ACROSS)))
    rows = len(boxes) // columns + 2
    grid = [(column, row) for row, column in product(range(rows), range(columns))]
    luck = Random(0)  # The same classes always give the same picture.
    untidiness = partial(_untidiness, inherits=inherits, has=has)
    layouts = []
    for _ in range(max(1, TRIES // len(boxes))):
        shuffled = sorted(grid, key=lambda _: luck.random())
        start = dict(zip(boxes, shuffled, strict=False))
        layouts.append(_improved(start, grid, untidiness))
    cells = min(layouts, key=untidiness)
    xs = _centres([(cells[kind][0], box.width) for kind, box in boxes.items()], ACROSS)
    ys = _centres([(cells[kind][1], box.height) for kind, box in boxes.items()], DOWN)
    return {
        kind: replace(box, x=xs[cells[kind][0]], y=ys[cells[kind][1]])
        for kind, box in boxes.items()
    }


def _improved(
    cells: dict[type, Cell], grid: list[Cell], untidiness: Callable[..., int]
) -> dict[type, Cell]:
    """Move or swap one box at a time, for as long as that helps."""
    best = untidiness(cells)
    while True:
        before = best
        for kind, goal in product(list(cells), grid):
            swapped = {other: cells[kind] for other in cells if cells[other] == goal}
            tried = cells | swapped | {kind: goal}
            points = untidiness(tried, enough=best)
            if points < best:
                cells = tried
                best = points
        if best == before:
            return cells


def _untidiness(
    cells: dict[type, Cell],
    inherits: Sequence[Link],
    has: Sequence[Link],
    enough: float = float("inf"),
) -> int:
    """Penalty points. Counting stops early once there are `enough` to reject it."""
    lines = [(cells[start], cells[end]) for start, end in [*inherits, *has]]
    points = 3 * len({row for _, row in cells.values()})
    points += sum(row for _, row in cells.values())
    points += sum(2 * (a[0] - b[0]) ** 2 + 2 * (a[1] - b[1]) ** 2 for a, b in lines)
    points += sum(40 for kind, base in inherits if cells[base][1] >= cells[kind][1])
    points += sum(1 for owner, part in has if cells[owner] > cells[part])
    if points < enough:
        points += sum(
            80 for line in lines for cell in cells.values() if _hits(line, cell)
        )
    if points < enough:
        points += sum(12 for one, other in combinations(lines, 2) if _cross(one, other))
    return points


def _side(line: tuple[Cell, Cell], cell: Cell) -> int:
    """Positive on one side of the line, negative on the other, and 0 on it."""
    (x0, y0), (x1, y1) = line
    return (x1 - x0) * (cell[1] - y0) - (y1 - y0) * (cell[0] - x0)


def _hits(line: tuple[Cell, Cell], cell: Cell) -> bool:
    (x0, y0), (x1, y1) = line
    x, y = cell
    if cell in line or (x - x0) * (x - x1) > 0 or (y - y0) * (y - y1) > 0:
        return False
    return 2 * abs(_side(line, cell)) < abs(x1 - x0) + abs(y1 - y0)


def _cross(one: tuple[Cell, Cell], other: tuple[Cell, Cell]) -> bool:
    return (
        _side(one, other[0]) * _side(one, other[1]) < 0
        and _side(other, one[0]) * _side(other, one[1]) < 0
    )


def _centres(sizes: list[tuple[int, int]], gap: int) -> dict[int, int]:
    """The middle of each row or column, which is as large as its largest box."""
    centres = {}
    edge = MARGIN
    for place, size in dict(sorted(sizes)).items():
        centres[place] = edge + size // 2
        edge += size + gap
    return centres
