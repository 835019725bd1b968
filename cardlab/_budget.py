"""Stops a user's code that runs on and on, or fills the memory.

The code runs at full speed, and a watchman thread looks at it a hundred times a second.
This guards against mistakes. It is no sandbox: code that wants to get round it can.
"""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, TypeVar

from cardlab._blame import is_debugger, is_users
from cardlab._gauges import memory_in_use, work_clock

T = TypeVar("T")
TICK = 0.01  # Seconds between looks.
MOST_GROWTH = 120_000_000  # Bytes.


class OverBudgetError(TimeoutError):
    """The code took so much time or memory that it was stopped."""


class _Stop(BaseException):
    """Unwinds the code. It is no `Exception`, so `except Exception` lets it through."""

    def __init__(self) -> None:
        # A bare `except:` does catch it, so from now on the user's next line raises it
        # again. Python drops a tracer that raises, and a profiler can put it back.
        sys.setprofile(_put_tracer_back)


def _put_tracer_back(frame: FrameType, event: str, argument: object) -> None:
    sys.settrace(_stop_at_next_line)
    if is_users(frame):
        frame.f_trace = _stop_at_next_line


def _stop_at_next_line(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise _Stop
    return _stop_at_next_line if is_users(frame) else None


class _Watch:
    """The budget of one call."""

    def __init__(self, seconds: float, caller: FrameType) -> None:
        self.seconds_left = seconds
        self.is_spent = False
        self.has_ended = False
        self.stopping = threading.Lock()
        self.caller = id(caller)  # The frame itself would keep its locals alive.
        self.thread = threading.get_ident()
        self.work_clock = work_clock()
        self.work_done = self.work_clock()
        self.last_moved = time.monotonic()
        self.first_memory = 0

    def look(self) -> None:
        seconds = self._seconds_used()
        memory = memory_in_use()
        frames = self._frames()
        if not frames or any(map(_is_excused, frames)):
            self.first_memory = memory
            return
        self.first_memory = self.first_memory or memory
        self.seconds_left -= seconds
        growth = memory - self.first_memory
        if self.is_spent or self.seconds_left < 0 or growth > MOST_GROWTH:
            with self.stopping:
                if not self.has_ended:
                    self._stop(frames)

    def _seconds_used(self) -> float:
        """Work since the last look. Waiting counts half, up to a second a wait."""
        work = self.work_clock() - self.work_done
        if work == 0:
            return 0
        waited = time.monotonic() - self.last_moved
        self.work_done += work
        self.last_moved += waited
        return max(work, min(waited, 1) / 2)

    def _frames(self) -> list[FrameType]:
        """The calls that are now in progress under this budget."""
        frames = []
        frame = sys._current_frames().get(self.thread)
        while frame is not None and id(frame) != self.caller:
            frames.append(frame)
            frame = frame.f_back
        return frames if frame else []

    def _stop(self, frames: list[FrameType]) -> None:
        self.is_spent = True
        for frame in filter(is_users, frames):
            frame.f_trace = _stop_at_next_line
        sys.setrecursionlimit(sys.getrecursionlimit() + 50)  # Stopping takes room too.
        thread = ctypes.c_ulong(self.thread)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Stop))


def _is_excused(frame: FrameType) -> bool:
    """An import or a stop must run to its end, and a debugger's pause is no fault."""
    is_import = frame.f_code.co_filename.startswith("<frozen importlib")
    is_stop = frame.f_code.co_name in ("_put_tracer_back", "_stop_at_next_line")
    return is_import or is_stop or is_debugger(frame)


_watches: set[_Watch] = set()
_on_duty = threading.Event()
_watchman = threading.Thread()


def _keep_watch() -> None:
    while _on_duty.wait():
        time.sleep(TICK)
        _on_duty.clear()
        for watch in _watches.copy():
            _on_duty.set()
            with suppress(OSError):  # Its thread has just ended.
                watch.look()


def _wake_watchman() -> None:
    global _watchman
    if not _watchman.is_alive():
        _watchman = threading.Thread(target=_keep_watch, name="watchman", daemon=True)
        _watchman.start()
    _on_duty.set()


def _let_a_late_stop_land() -> None:
    """Python raises another thread's exception as a call begins: so here, not later."""


def within_budget(action: Callable[[], T], seconds: float = 2) -> T:
    """The result of `action()`, or an OverBudgetError if it had to be stopped."""
    watch = _Watch(seconds, sys._getframe())
    profiler = sys.getprofile()
    tracer = sys.gettrace()
    depth = sys.getrecursionlimit()
    # A stop or an overflow can land in a clean-up, such as closing a generator, and
    # Python would print it. `id` ignores it, and needs no room on the stack.
    reporter = sys.unraisablehook
    sys.unraisablehook = id
    _watches.add(watch)
    try:
        _wake_watchman()
        try:
            result = action()
        finally:
            watch.has_ended = True
            with watch.stopping:
                _let_a_late_stop_land()
    except BaseException:
        if not watch.is_spent:
            raise
    finally:
        _watches.discard(watch)
        if watch.is_spent:
            sys.setprofile(profiler)
            sys.settrace(tracer)
        sys.setrecursionlimit(depth)
        sys.unraisablehook = reporter
    if watch.is_spent:
        raise OverBudgetError("a loop that never seems to end")
    return result
