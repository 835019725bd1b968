"""Follows names to live objects, and draws those as boxes with arrows between them."""

import inspect
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from html import escape
from itertools import islice
from numbers import Number
from typing import Any, NamedTuple

from cardlab._validation import whole_number
from cardlab.display.diagrams import BLUE, on_paper, stroke
from cardlab.display.views import View, moved

MOST_BOXES = 24
MOST_ROWS = 8
LONGEST_TEXT = 22
PLAIN = (str, bytes, Number, Enum, range, type(None))
COLLECTIONS = (list, tuple, deque, set, frozenset)

ROW, LETTER, MARGIN = 24, 8.6, 14  # In pixels.
ACROSS, DOWN = 70, 16  # The gaps between boxes.
SHARED = "#b34700"


@dataclass(eq=False)
class Node:
    """One object. Each row has a label, and either some text or another node."""

    title: str
    column: int
    rows: list[tuple[str, "str | Node"]] = field(default_factory=list)
    arrivals: list[str] = field(default_factory=list)  # The ways to reach it, as code.


def follow(names: Mapping[str, object], depth: int) -> list[Node]:
    """A node for the names, then one for each object within `depth` arrows of them."""
    start = Node("names", 0)
    nodes: dict[int, Node] = {id(start): start}
    waiting = deque([(start, [(name, name, names[name]) for name in names])])
    while waiting:
        node, parts = waiting.popleft()
        for label, path, value in parts:
            is_new = id(value) not in nodes
            if is_plain(value) or (is_new and len(nodes) > MOST_BOXES):
                node.rows.append((label, _brief(value)))
                continue
            if is_new:
                found = nodes[id(value)] = Node(type(value).__name__, node.column + 1)
                if found.column < depth and _opens(value):
                    waiting.append((found, _parts(value, path)))
                else:
                    found.rows.append(("", _summary(value)))
            nodes[id(value)].arrivals.append(path)
            node.rows.append((label, nodes[id(value)]))
    return list(nodes.values())


def is_plain(value: object) -> bool:
    """Nobody can change these, so it never matters who shares them."""
    is_code = inspect.isroutine(value) or inspect.isclass(value)
    return isinstance(value, PLAIN) or is_code or inspect.ismodule(value)


def _opens(value: object) -> bool:
    """A fixed value with short words of its own, such as a card, shows just those."""
    is_fixed = type(value).__hash__ not in (None, object.__hash__)  # By its contents.
    if is_fixed and _has_words(value):
        return False
    return isinstance(value, (*COLLECTIONS, Mapping)) or bool(held_by(value))


def _parts(value: Any, path: str) -> list[tuple[str, str, object]]:
    """Its first few parts: a label, the code that reaches it, and the part."""
    parts: list[tuple[str, str, object]]
    if isinstance(value, Mapping):
        pairs = islice(value.items(), MOST_ROWS)
        parts = [(_brief(key), f"{path}[{_brief(key)}]", part) for key, part in pairs]
    elif isinstance(value, set | frozenset):
        items = sorted(islice(value, 1000), key=_brief)[:MOST_ROWS]
        parts = [("", f"an item of {path}", item) for item in items]
    elif isinstance(value, COLLECTIONS):
        numbered = enumerate(islice(value, MOST_ROWS))
        parts = [(str(place), f"{path}[{place}]", item) for place, item in numbered]
    else:
        value = held_by(value)
        pairs = islice(value.items(), MOST_ROWS)
        parts = [(name, f"{path}.{name}", part) for name, part in pairs]
    if len(value) > MOST_ROWS:
        parts.append(("", "", _Words(f"{len(value) - MOST_ROWS:,} more")))
    return parts or [("", "", _Words("empty"))]


class _Words(str):
    """Text that is shown with no quotes."""

    def __repr__(self) -> str:
        return str(self)


def held_by(value: object) -> dict[str, object]:
    """What is stored in the object's attributes. No property is run."""
    held = {}
    for kind in reversed(type(value).__mro__):
        for name, slot in vars(kind).items():
            if inspect.ismemberdescriptor(slot) and not name.endswith("__"):
                with suppress(AttributeError):  # The slot is still empty.
                    held[name] = slot.__get__(value)
    with suppress(AttributeError):  # It has only slots.
        held |= object.__getattribute__(value, "__dict__")
    return held


def _summary(value: Any) -> str:
    if isinstance(value, (*COLLECTIONS, Mapping)):
        return f"{len(value):,} item{'' if len(value) == 1 else 's'}"
    return _brief(_Words(value)) if _has_words(value) else "..."


def _has_words(value: object) -> bool:
    return any("__str__" in vars(kind) for kind in type(value).__mro__[:-1])


def _brief(value: object) -> str:
    if isinstance(value, Enum):
        text = value.name
    elif isinstance(value, PLAIN):
        text = repr(value)
    else:
        text = getattr(value, "__name__", f"a {type(value).__name__}")
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 3]}..."


class Place(NamedTuple):
    x: int
    y: int
    width: int


def sharing(depth: int = 4, /, **names: object) -> View:
    """A picture of what these names lead to, as far as `depth` arrows away.

    An object that is reached in more than one way is drawn once, and marked.

    >>> pile = ["7S"]
    >>> sharing(pile=pile, tableau=[pile, ["7S"]])
    Boxes and arrows. pile and tableau[0] are one list.
    """
    whole_number("the depth (give variables by name, as in deck=deck)", depth, 1, 9)
    if not names:
        raise ValueError("name some variables, as in sharing(deck=deck, hand=hand)")
    nodes = follow(names, depth)
    places = _lay_out(nodes)
    art = ""
    for node in nodes:
        art += moved(_box(node, places[node].width), *places[node][:2])
    for node in nodes:
        art += _arrows(node, places)
    width = max(place.x + place.width for place in places.values())
    height = max(places[node].y + _height(node) for node in nodes)
    if any(_leads_back(node, part) for node in nodes for _, part in node.rows):
        width += ACROSS // 2
    return on_paper(art, width + MARGIN, height + MARGIN, _words(nodes))


def _words(nodes: list[Node]) -> str:
    facts = []
    for node in nodes:
        *others, last = node.arrivals or [""]
        if others:
            facts.append(f"{', '.join(others)} and {last} are one {node.title}.")
    return f"Boxes and arrows. {' '.join(facts) or 'Nothing drawn is shared.'}"


def _height(node: Node) -> int:
    return ROW * (len(node.rows) + 1)


def _width(node: Node) -> int:
    letters = [len(node.title) + (9 if len(node.arrivals) > 1 else 0)]
    for label, part in node.rows:
        letters.append(len(label) + 2 + (len(part) if isinstance(part, str) else 1))
    return round(max(letters) * LETTER) + 20


def _lay_out(nodes: list[Node]) -> dict[Node, Place]:
    """Each object goes just right of the last box that points forward at it."""
    for node in nodes:  # An arrow between neighbours would have nowhere to go.
        for _, part in node.rows:
            if isinstance(part, Node) and not _reaches(part, node):
                _push_right(part, node.column + 1, set())
    places: dict[Node, Place] = {}
    x = MARGIN
    for column in sorted({node.column for node in nodes}):
        boxes = [node for node in nodes if node.column == column]
        width = max(map(_width, boxes))
        y = _below_arrows_that_pass(column, places)
        for node in boxes:
            places[node] = Place(x, y, width)
            y += _height(node) + DOWN
        x += width + ACROSS
    return places


def _below_arrows_that_pass(column: int, places: dict[Node, Place]) -> int:
    """A long arrow runs along the top, so the boxes that it passes start lower."""
    for node in places:
        for _, part in node.rows:
            if isinstance(part, Node) and part.column > column:
                return MARGIN + ROW + DOWN
    return MARGIN


def _reaches(start: Node, goal: Node) -> bool:
    seen = {start}
    waiting = [start]
    while waiting:
        onward = {part for _, part in waiting.pop().rows if isinstance(part, Node)}
        waiting += onward - seen
        seen |= onward
    return goal in seen


def _push_right(node: Node, column: int, pushed: set[Node]) -> None:
    if node.column < column and node not in pushed:
        node.column = column
        for _, part in node.rows:
            if isinstance(part, Node):
                _push_right(part, column + 1, pushed | {node})


def _leads_back(node: Node, part: Node | str) -> bool:
    return isinstance(part, Node) and part.column <= node.column


def _box(node: Node, width: int) -> str:
    is_shared = len(node.arrivals) > 1
    colour = SHARED if is_shared else BLUE
    title = escape(node.title) + (" (shared)" if is_shared else "")
    art = (
        f'<text x="{width / 2}" y="17" font-weight="bold" fill="{colour}">'
        f"{title}</text>"
    )
    if node.column > 0:
        art = (
            f'<rect width="{width}" height="{_height(node)}" rx="5" fill="#fff" '
            f'stroke="{colour}" stroke-width="{3 if is_shared else 1.5}"/>{art}'
        )
    for row, (label, part) in enumerate(node.rows, start=1):
        text = f'y="{row * ROW + 17}" font-family="monospace"'
        art += f'<path d="M0 {row * ROW}h{width}" stroke="#ccd3df"/>'
        art += f'<text x="8" {text} text-anchor="start">{escape(label)}</text>'
        if isinstance(part, str):
            x, anchor = (width - 8, "end") if label else (width / 2, "middle")
            art += f'<text x="{x}" {text} text-anchor="{anchor}">{escape(part)}</text>'
    return art


def _arrows(node: Node, places: dict[Node, Place]) -> str:
    art = ""
    start = places[node]
    for row, (_, part) in enumerate(node.rows, start=1):
        if isinstance(part, str):
            continue
        end = places[part]
        x = start.x + start.width - 12
        y = start.y + row * ROW + ROW // 2
        head = end.y + ROW // 2
        if _leads_back(node, part):
            bend = x + ACROSS * 0.7
            path = f"C{bend} {y} {bend} {head} {end.x + end.width} {head}"
        elif part.column > node.column + 1:
            path = _over_the_top(x, y, end.x, head)
        else:
            path = _curve(x, y, end.x - 12, head) + "h12"
        art += f'<circle cx="{x}" cy="{y}" r="3.5"/>' + stroke(f"M{x} {y}{path}")
    return art


def _over_the_top(x: int, y: int, end_x: int, end_y: int) -> str:
    top = MARGIN + ROW // 2
    rise = _curve(x, y, x + ACROSS, top)
    fall = _curve(end_x - ACROSS, top, end_x - 12, end_y)
    return f"{rise}H{end_x - ACROSS}{fall}h12"


def _curve(x: float, y: float, end_x: float, end_y: float) -> str:
    middle = (x + end_x) / 2
    return f"C{middle} {y} {middle} {end_y} {end_x} {end_y}"
