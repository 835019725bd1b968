"""Runs a failing case once more, and notes what each of the student's calls did."""

import dis
import inspect
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from types import CodeType, FrameType

from cardlab._blame import headline, is_users, line_text
from cardlab._budget import OverBudgetError
from cardlab.exercises.sharing import SharedState
from cardlab.exercises.trial import Fault, Trial, shown

VARIABLES = ("LOAD_FAST", "LOAD_DEREF", "STORE_FAST_LOAD_FAST")
TRUTH_TESTS = ("POP_JUMP", "JUMP_IF", "TO_BOOL", "UNARY_NOT", "COPY", "RETURN_VALUE")
IDLE_USES = (*TRUTH_TESTS, "POP_TOP")  # The last is a value that is thrown away.


@dataclass
class Call:
    """A call that has ended, and the line and the instruction at which it did."""

    code: CodeType
    line: str
    offset: int
    gave_none: bool


@dataclass
class Replay:
    calls: list[Call] = field(default_factory=list)  # Of the last line, as they ended.
    uncalled: set[str] = field(default_factory=set)  # Methods named, but not called.
    sharing: str = ""  # Words for shared state that the case changed.
    is_faithful: bool = True  # Whether it ended as it did the first time.
    _examined: set[CodeType] = field(default_factory=set)

    def watch(self, frame: FrameType, event: str, value: object) -> None:
        if event != "return" or not is_users(frame):
            return
        line = line_text(frame, frame.f_lineno)
        self.calls.append(Call(frame.f_code, line, frame.f_lasti, value is None))
        if frame.f_code not in self._examined:
            self._examined.add(frame.f_code)
            self.uncalled.update(_uncalled_methods(frame))


def replay(fault: Fault, shared: SharedState) -> Replay:
    """What the case does from a fresh start."""
    seen = Replay()
    first = fault.trial
    if isinstance(first.error, OverBudgetError):
        return seen
    shared.restore()
    random.seed(0)
    again = Trial(first.answer, seconds=first.seconds)
    profiler = sys.getprofile()
    for line in first.lines:
        seen.calls.clear()
        sys.setprofile(seen.watch)
        try:
            again.error_from(line)
        finally:
            sys.setprofile(profiler)
            seen.sharing = seen.sharing or shared.blame()
    seen.is_faithful = _ending(again) == _ending(first)
    if not seen.is_faithful:
        seen.calls.clear()
    return seen


def _ending(trial: Trial) -> str:
    return headline(trial.error) if trial.error else shown(trial.result)


def _uncalled_methods(frame: FrameType) -> Iterator[str]:
    """`if stack.is_full:` is always true, and `card.face_up` does nothing."""
    steps = dis.get_instructions(frame.f_code)
    for (load, lookup), (_, use) in pairwise(pairwise(steps)):
        is_lookup = load.opname.startswith(VARIABLES) and lookup.opname == "LOAD_ATTR"
        if is_lookup and use.opname.startswith(IDLE_USES):
            variable = load.argval if isinstance(load.argval, str) else load.argval[-1]
            owner = frame.f_locals.get(variable)
            member = inspect.getattr_static(owner, lookup.argval, None)
            is_own_value = lookup.argval in getattr(owner, "__dict__", {})
            if inspect.isfunction(member) and not is_own_value:
                yield lookup.argval
