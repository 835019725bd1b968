"""Finds tidy places for the boxes of a class diagram."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product
from random import Random

from cardlab.display.diagrams import Box

Cell = tuple[int, int]  # A column and a row.
Link = tuple[type, type]

MARGIN, ACROSS, DOWN = 16, 72, 60  # In pixels.
PAGE = 1100
TRIES = 60  # Shared among the boxes, so that a large diagram takes no longer.


def arranged(
    boxes: dict[type, Box], inherits: Sequence[Link], has: Sequence[Link]
) -> dict[type, Box]:
    """The boxes on a grid, with superclasses above, and lines that seldom cross."""
    usual_width = sum(box.width for box in boxes.values()) // len(boxes)
    columns = min(len(boxes), max(3, PAGE // (usual_width + ACROSS)))
    rows = len(boxes) // columns + 2
    grid = [(column, row) for row, column in product(range(rows), range(columns))]
    luck = Random(0)  # The same classes always give the same picture.
    layouts = []
    for _ in range(max(1, TRIES // len(boxes))):
        start = dict(
            zip(boxes, sorted(grid, key=lambda _: luck.random()), strict=False)
        )
        layouts.append(_improved(start, grid, inherits, has))
    cells = min(layouts, key=lambda layout: _untidiness(layout, inherits, has))
    xs = _centres([(cells[kind][0], box.width) for kind, box in boxes.items()], ACROSS)
    ys = _centres([(cells[kind][1], box.height) for kind, box in boxes.items()], DOWN)
    return {
        kind: replace(box, x=xs[cells[kind][0]], y=ys[cells[kind][1]])
        for kind, box in boxes.items()
    }


def _improved(
    cells: dict[type, Cell],
    grid: list[Cell],
    inherits: Sequence[Link],
    has: Sequence[Link],
) -> dict[type, Cell]:
    """Move or swap one box at a time, for as long as that helps."""
    best = _untidiness(cells, inherits, has)
    while True:
        before = best
        for kind, goal in product(list(cells), grid):
            swapped = {other: cells[kind] for other in cells if cells[other] == goal}
            tried = cells | swapped | {kind: goal}
            untidiness = _untidiness(tried, inherits, has, enough=best)
            if untidiness < best:
                cells = tried
                best = untidiness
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
