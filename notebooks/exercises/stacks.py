"""Stacks for a student's test to judge: two right ones, and some with a fault each."""

from collections.abc import Callable
from typing import Any


class RightStack:
    """A right stack, which holds anything and keeps its top at the end of a list."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._items: list[Any] = []

    def push(self, card: Any) -> bool:
        if len(self._items) == self.size:
            return False
        self._items.append(card)
        return True

    def pop(self) -> bool:
        if not self._items:
            return False
        del self._items[-1]
        return True

    def top(self) -> Any:
        return self._items[-1] if self._items else None

    def is_empty(self) -> bool:
        return not self._items

    def is_full(self) -> bool:
        return len(self._items) == self.size

    def __len__(self) -> int:
        return len(self._items)


class AnotherRightStack:
    """A right stack that is built in another way, with its top first in a tuple."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._pile: tuple[Any, ...] = ()

    def push(self, card: Any) -> bool:
        if self.is_full():
            return False
        self._pile = (card, *self._pile)
        return True

    def pop(self) -> bool:
        had_a_card = not self.is_empty()
        self._pile = self._pile[1:]
        return had_a_card

    def top(self) -> Any:
        return self._pile[0] if self._pile else None

    def is_empty(self) -> bool:
        return len(self) == 0

    def is_full(self) -> bool:
        return len(self) == self.size

    def __len__(self) -> int:
        return len(self._pile)


class AlwaysEmpty(RightStack):
    """`is_empty` says True even when there are cards."""

    def is_empty(self) -> bool:
        return True


class NeverFull(RightStack):
    """`is_full` says False even when there is no room."""

    def is_full(self) -> bool:
        return False


class PopsWhenEmpty(RightStack):
    """`pop` returns True even when there is no card."""

    def pop(self) -> bool:
        super().pop()
        return True


class PushesWhenFull(RightStack):
    """`push` returns True even when there is no room."""

    def push(self, card: Any) -> bool:
        super().push(card)
        return True


class ShowsTheBottom(RightStack):
    """`top` gives the oldest card, not the newest."""

    def top(self) -> Any:
        return self._items[0] if self._items else None


class PopsTheBottom(RightStack):
    """`pop` removes the oldest card, not the newest."""

    def pop(self) -> bool:
        had_a_card = bool(self._items)
        del self._items[:1]
        return had_a_card


class OverwritesWhenFull(RightStack):
    """When it is full, `push` returns False but replaces the top card."""

    def push(self, card: Any) -> bool:
        had_room = super().push(card)
        self._items[-1:] = [card]
        return had_room


class RemembersItsTop(RightStack):
    """Once the last card has been popped, `top` still gives it in place of None."""

    _last = None

    def pop(self) -> bool:
        self._last = self.top()
        return super().pop()

    def top(self) -> Any:
        return self._items[-1] if self._items else self._last


def recording(kind: type, calls: list[str]) -> Callable[[int], Any]:
    """Makes stacks of this kind, which note each call and its result in `calls`."""

    class Recorder:
        def __init__(self, size: int) -> None:
            self.stack = kind(size)
            calls.append(f"`make_stack({size!r})` gave an empty stack")

        def __len__(self) -> int:
            calls.append(f"`len(stack)` gave {len(self.stack)}")
            return len(self.stack)

        def __getattr__(self, name: str) -> Any:
            member = getattr(self.stack, name)

            def call(*cards: Any, **named: Any) -> Any:
                result = member(*cards, **named)
                given = ", ".join(repr(card) for card in [*cards, *named.values()])
                calls.append(f"`{name}({given})` gave {result!r}")
                return result

            return call if callable(member) else member

    return Recorder


RIGHT = [RightStack, AnotherRightStack]
BROKEN = [
    AlwaysEmpty,
    NeverFull,
    PopsWhenEmpty,
    PushesWhenFull,
    ShowsTheBottom,
    PopsTheBottom,
    OverwritesWhenFull,
    RemembersItsTop,
]
