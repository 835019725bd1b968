"""Follows names to the objects that they lead to, for `references` to draw."""

import inspect
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from itertools import islice
from numbers import Number
from typing import Any

MOST_BOXES = 24
MOST_ROWS = 8
LONGEST_TEXT = 22
PLAIN = (str, bytes, Number, Enum, range, type(None))
COLLECTIONS = (list, tuple, deque, set, frozenset)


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
    """A frozen value with short words of its own, such as a card, shows just those."""
    settings = getattr(value, "__dataclass_params__", None)
    if settings and settings.frozen and _has_words(value):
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
