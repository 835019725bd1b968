"""What an answer keeps from one call to the next, and so from one case to the next.

That is its default arguments, its class's attributes and the variables around it.
"""

import inspect
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any

from cardlab._blame import is_users_code

CONTAINERS = (list, set, dict, deque)
MOST_PLACES = 2_000
ABSENT = object()


@dataclass
class Place:
    """Something that can change, what it held at first, and words for who shares it."""

    words: str
    read: Callable[[], list[Any]]
    write: Callable[[list[Any]], object]

    def __post_init__(self) -> None:
        self.first = self.read()

    def has_changed(self) -> bool:
        now = self.read()
        return len(now) != len(self.first) or not all(map(_same, now, self.first))


class SharedState:
    """A record of all that an answer shares, as it was before any case was tried."""

    def __init__(self, answer: Any) -> None:
        self._places: list[Place] = []
        self._seen: set[int] = set()
        for part in parts_of(answer):
            if inspect.isclass(part):
                self._note_class(part)
            elif isinstance(part, FunctionType):
                self._note_function(part)
            else:
                self._note_cache(part)

    def changes(self) -> list[Place]:
        return [place for place in self._places if place.has_changed()]

    def blame(self) -> str:
        """Words for the first thing that has changed, or "" if nothing has."""
        changed = self.changes()
        return changed[0].words if changed else ""

    def restore(self) -> None:
        for place in self.changes():
            place.write(place.first)

    def _note_class(self, owner: type) -> None:
        words = (
            "`{}` belongs to the class, so every object of it shares the one value. "
            "Set it on `self`, in `__init__`."
        )
        for name, value in _attributes(owner).items():
            self._note_value(words.format(f"{owner.__name__}.{name}"), value)
        self._note_names(
            f"Your code sets an attribute on the class `{owner.__name__}`, which every "
            "object of it shares. Set it on `self`.",
            owner,
        )

    def _note_function(self, function: FunctionType) -> None:
        for name, parameter in inspect.signature(function).parameters.items():
            words = (
                f"The default for `{name}` is made once, at the `def`, and every call "
                "shares it. Make a new one inside the function."
            )
            self._note_value(words, parameter.default)
        words = "`{}` is made outside the function, so every call shares it."
        for name, read, write in _outer_variables(function):
            self._note_value(words.format(name), read())
            self._note_variable(words.format(name), read, write)
        self._note_names(words.format(f"{function.__name__}'s attribute"), function)

    def _note_cache(self, cached: Any) -> None:
        words = f"`{cached.__name__}` is cached, so equal calls share the one result."
        cached.cache_clear()

        def read() -> list[Any]:
            return [cached.cache_info().currsize]

        self._places.append(Place(words, read, lambda _: cached.cache_clear()))

    def _note_variable(
        self, words: str, read: Callable[[], Any], write: Callable[[Any], None]
    ) -> None:
        self._places.append(Place(words, lambda: [read()], lambda old: write(*old)))

    def _note_names(self, words: str, owner: Any) -> None:
        """The attributes of a class or an object, which may come, change and go."""

        def write(old: list[Any]) -> None:
            for name in _attributes(owner):
                delattr(owner, name)
            for name, value in _paired(old):
                setattr(owner, name, value)

        self._places.append(Place(words, lambda: _flat(_attributes(owner)), write))

    def _note_value(self, words: str, value: Any) -> None:
        if id(value) in self._seen or len(self._places) > MOST_PLACES:
            return
        self._seen.add(id(value))
        if isinstance(value, Random):
            self._note_variable(words, value.getstate, value.setstate)
        elif isinstance(value, CONTAINERS):
            refill = partial(_refill, value)
            self._places.append(Place(words, partial(_flat, value), refill))
        if isinstance(value, (*CONTAINERS, tuple)):
            for item in _flat(value):
                self._note_value(words, item)
        elif _is_plain_object(value):
            self._note_value(words, vars(value))


def parts_of(answer: Any) -> list[Any]:
    """The user's own functions, classes and caches that an answer is made of."""
    parts: dict[int, Any] = {}
    waiting = [answer]
    while waiting:
        part = waiting.pop()
        if id(part) in parts:
            continue
        if isinstance(part, FunctionType) and is_users_code(part.__code__):
            parts[id(part)] = part
            waiting += [read() for _, read, _ in _outer_variables(part)]
        elif inspect.isclass(part) and _is_users_class(part):
            parts[id(part)] = part
            waiting += [*part.__bases__, *vars(part).values()]
        elif hasattr(type(part), "cache_clear"):
            waiting.append(part.__wrapped__)
            if is_users_code(getattr(part.__wrapped__, "__code__", None)):
                parts[id(part)] = part
        elif isinstance(part, property):
            waiting.append(part.fget)
    return list(parts.values())


def _is_plain_object(value: Any) -> bool:
    """One of the user's or of the course's, whose attributes are all its state."""
    kind = type(value)
    is_ours = kind.__module__.partition(".")[0] in ("__main__", "cardlab")
    is_known = is_ours or kind is SimpleNamespace or _is_users_class(kind)
    return is_known and hasattr(value, "__dict__")


def _is_users_class(owner: type) -> bool:
    members = [member for each in owner.__mro__ for member in vars(each).values()]
    return any(
        isinstance(member, FunctionType) and is_users_code(member.__code__)
        for member in members
    )


def _outer_variables(
    function: FunctionType,
) -> Iterator[tuple[str, Callable[[], Any], Callable[[Any], None]]]:
    """Each global or enclosing variable that it names, with how to read and set it."""
    space = function.__globals__
    for name in sorted(_names_in(function.__code__) & space.keys()):
        yield name, partial(space.get, name, ABSENT), partial(space.__setitem__, name)
    cells = function.__closure__ or ()
    for name, cell in zip(function.__code__.co_freevars, cells, strict=True):
        yield name, partial(_contents, cell), partial(setattr, cell, "cell_contents")


def _names_in(code: CodeType) -> set[str]:
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return set(code.co_names).union(*map(_names_in, inner))


def _contents(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return ABSENT


def _attributes(owner: Any) -> dict[str, Any]:
    """Its data, apart from Python's own and from methods."""
    return {
        name: value
        for name, value in vars(owner).items()
        if not name.startswith(("__", "_abc")) and not hasattr(value, "__get__")
    }


def _flat(container: Any) -> list[Any]:
    if isinstance(container, dict):
        return [each for pair in container.items() for each in pair]
    return list(container)


def _paired(flat: list[Any]) -> list[tuple[Any, Any]]:
    return list(zip(flat[::2], flat[1::2], strict=True))


def _refill(container: Any, items: list[Any]) -> None:
    container.clear()
    if isinstance(container, dict):
        for key, value in _paired(items):
            container[key] = value
    elif isinstance(container, set):
        container.update(items)
    else:
        container.extend(items)


def _same(one: Any, other: Any) -> bool:
    """The very same object, or equal plain data. A user's `==` is never called."""
    if type(one) is tuple and type(other) is tuple and len(one) == len(other):
        return all(map(_same, one, other))
    return one is other or (type(one) is type(other) is int and one == other)
