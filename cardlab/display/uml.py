"""Draws a UML class diagram from live classes and objects."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from enum import Enum
from functools import cache
from inspect import isabstract, isclass
from itertools import islice
from typing import NamedTuple

from cardlab.display.classes import attributes_of, methods_of, properties_of
from cardlab.display.diagrams import Arrow, Box, arranged, picture
from cardlab.display.references import COLLECTIONS, held_by, is_plain
from cardlab.display.views import View

MOST_CLASSES = 24
MOST_ITEMS = 1000  # So many items of a collection show what it holds.
LONGEST_ROW = 36


class Part(NamedTuple):
    """The owner's attribute holds an object of this kind, or a collection of them."""

    owner: type
    attribute: str
    kind: type
    is_many: bool


def class_diagram(*things: object, members: bool | Collection[str] = True) -> View:
    """A UML class diagram of some classes, or of the classes of some objects.

    An object brings in the classes of what it holds, and a class of your own brings in
    those that it inherits from or has. `members` can name the attributes and methods to
    show, or be False for none.

    >>> from cardlab.dealer import Deck, Stack
    >>> class_diagram(Stack, Deck, members=["push", "deal"])
    UML class diagram.
    Stack: push(card)
    Deck: deal(hand)
    Deck to Stack: inherits from
    Deck to Stack: has 2
    """
    seen, parts = _look_inside([thing for thing in things if not isclass(thing)])
    kinds = _related([thing for thing in things if isclass(thing)], seen)
    if not kinds:
        raise ValueError(
            "give your classes or objects, as in class_diagram(Deck, hand)"
        )
    if len(kinds) > MOST_CLASSES:
        raise ValueError(f"{len(kinds)} classes are too many: {MOST_CLASSES} will fit")
    stated = [part for kind in kinds for part in _stated_parts(kind, kinds)]
    has = _counted(stated, parts, kinds)
    inherits = [(kind, base) for kind in kinds for base in _nearest_bases(kind, kinds)]
    boxes = {kind: _box(kind, seen.get(kind, []), members) for kind in kinds}
    boxes = arranged(boxes, inherits, list(has))

    words = ["UML class diagram."]
    for box in boxes.values():
        rows = ", ".join(row for rows in box.compartments for row in rows)
        words.append(f"{box.title}: {rows}" if rows else box.title)
    arrows = []
    for kind, base in inherits:
        arrows.append(Arrow(boxes[kind], boxes[base], "", "inherits"))
        words.append(f"{kind.__name__} to {base.__name__}: inherits from")
    for (owner, kind), how_many in has.items():
        taken = {(kind, owner)} & {*has, *inherits} or (owner, kind) in inherits
        shift = 18 if taken else 0
        arrows.append(Arrow(boxes[owner], boxes[kind], how_many, "has", shift))
        count = how_many.replace("*", "many")
        words.append(f"{owner.__name__} to {kind.__name__}: has {count}".rstrip())
    return picture(list(boxes.values()), arrows, "\n".join(words))


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("cardlab.")


def _is_yours(kind: type) -> bool:
    """It belongs neither to Python, nor to cardlab, nor to any installed library."""
    module = sys.modules.get(kind.__module__)
    is_installed = "-packages" in str(getattr(module, "__file__", ""))
    is_pythons = kind.__module__.partition(".")[0] in sys.stdlib_module_names
    return not (is_installed or is_pythons or _is_ours(kind))


def _is_drawn(kind: type) -> bool:
    return _is_yours(kind) or (_is_ours(kind) and not issubclass(kind, Enum))


def _look_inside(objects: list[object]) -> tuple[dict[type, list[str]], list[Part]]:
    """The classes that these objects lead to, with the attributes and parts of each."""
    waiting = [thing for thing, _ in _items(objects) if _is_drawn(type(thing))]
    # Inside a student's object, one of cardlab's is drawn, but is not opened.
    opens = _is_drawn if any(_is_ours(type(each)) for each in waiting) else _is_yours
    visited = {id(thing) for thing in waiting}
    seen: dict[type, list[str]] = {}
    parts = []
    declarer: Callable[[type, str], type] = cache(_declarer)
    for thing in waiting:  # The list grows as we go.
        seen.setdefault(type(thing), [])
        if not opens(type(thing)) or isinstance(thing, Enum):
            continue
        held = held_by(thing)
        if isinstance(thing, list | tuple | set):
            held["items"] = list(_contents(thing))
        for name, value in held.items():
            owner = declarer(type(thing), name)
            if name not in seen.setdefault(owner, []):
                seen[owner].append(name)
            for item, is_many in _items(value):
                if _is_drawn(type(item)):
                    parts.append(Part(owner, name, type(item), is_many))
                    if id(item) not in visited:
                        visited.add(id(item))
                        waiting.append(item)
    return seen, list(dict.fromkeys(parts))


def _items(value: object) -> Iterator[tuple[object, bool]]:
    """The value itself, or all that is in it, through any depth of collections."""
    waiting = [(value, False)]
    visited = set()
    for thing, is_inside in waiting:
        if _is_drawn(type(thing)) or not isinstance(thing, (*COLLECTIONS, Mapping)):
            yield thing, is_inside
        elif id(thing) not in visited:
            visited.add(id(thing))
            waiting += [(item, True) for item in _contents(thing)]


def _contents(collection: Iterable[object]) -> Iterator[object]:
    items = list(islice(collection, MOST_ITEMS))
    if isinstance(collection, Mapping):
        items += islice(collection.values(), MOST_ITEMS)
    if isinstance(collection, set | frozenset):  # Its order differs from run to run.
        items.sort(key=lambda item: type(item).__name__)
    return (item for item in items if isinstance(item, Enum) or not is_plain(item))


def _declarer(kind: type, attribute: str) -> type:
    """An inherited attribute is drawn in the superclass that sets it up."""
    for base in reversed(kind.__mro__):
        if _is_drawn(base) and attribute in attributes_of(base):
            return base
    return kind


def _related(given: list[type], seen: Collection[type]) -> list[type]:
    kinds = list(dict.fromkeys([*given, *seen]))
    for kind in kinds:  # The list grows as we go.
        related = []
        if _is_yours(kind) or kind in seen:
            for base in kind.__bases__:
                if _is_drawn(base) or base in (list, dict, set):
                    related.append(base)
        if _is_yours(kind):
            parts = _stated_parts(kind, kinds)
            related += [part.kind for part in parts if _is_drawn(part.kind)]
        kinds += [each for each in dict.fromkeys(related) if each not in kinds]
    return kinds


def _stated_parts(owner: type, kinds: list[type]) -> Iterator[Part]:
    """The parts that the class's annotations and constructor calls tell of."""
    known = dict(getattr(sys.modules.get(owner.__module__), "__dict__", {}))
    known |= {kind.__name__: kind for kind in kinds if _is_drawn(kind)}
    for attribute, text in attributes_of(owner).items():
        if "Callable[" in text or "type[" in text:
            continue  # It holds a function or a class, and not an instance.
        text = text.replace("Optional[", "")
        for word in re.finditer(r"\w+", text):
            kind = known.get(word[0])
            is_in_brackets = "[" in text[: word.start()].rpartition("]")[2]
            if isclass(kind):
                yield Part(owner, attribute, kind, is_in_brackets)


def _counted(
    stated: list[Part], found: list[Part], kinds: list[type]
) -> dict[tuple[type, type], str]:
    """For each owner and kind of part, how many: "*", a number, or "" for one."""
    stated = [part for part in stated if part.kind in kinds]
    attributes: dict[tuple[type, type], dict[str, bool]] = defaultdict(dict)
    for part in dict.fromkeys(stated + found):
        # Where the annotation names a superclass, one line to that says it all.
        named = [each.kind for each in stated if each[:2] == part[:2]]
        if part.kind in named or not issubclass(part.kind, tuple(named)):
            holders = attributes[part.owner, part.kind]
            holders[part.attribute] = part.is_many or holders.get(part.attribute, False)
    counts = {}
    for pair, holders in attributes.items():
        number = "" if len(holders) == 1 else str(len(holders))
        counts[pair] = "*" if any(holders.values()) else number
    return counts


def _nearest_bases(kind: type, kinds: list[type]) -> list[type]:
    above = [base for base in kind.__mro__[1:] if base in kinds]
    further = {base for each in above for base in each.__mro__[1:]}
    return [base for base in above if base not in further]


def _box(kind: type, seen: list[str], members: bool | Collection[str]) -> Box:
    title = _stereotype(kind) + kind.__name__
    compartments = []
    if members and kind.__module__ != "builtins":
        types = attributes_of(kind) | properties_of(kind)
        names = dict.fromkeys([*types, *seen])
        attributes = [f"{n}: {types[n]}" if types.get(n) else n for n in names]
        for rows in (attributes, methods_of(kind)):
            compartments.append([_cut(row) for row in rows if _is_wanted(row, members)])
    widths = [len(row) * 7.2 for rows in compartments for row in rows]
    width = max(80, len(title) * 9.6, *widths) + 24
    return Box(title, 0, 0, width=2 * round(width / 2), compartments=compartments)


def _stereotype(kind: type) -> str:
    if issubclass(kind, Enum):
        return "«enumeration» "
    if vars(kind).get("_is_protocol"):
        return "«interface» "
    return "«abstract» " if isabstract(kind) else ""


def _is_wanted(row: str, members: bool | Collection[str]) -> bool:
    return members if isinstance(members, bool) else re.split("[:(]", row)[0] in members


def _cut(row: str) -> str:
    if len(row) <= LONGEST_ROW:
        return row
    return re.sub(r"\(.*", "(…)", row).partition(":")[0]
