"""Stops a student's endless loop by counting the lines that it runs.

This guards against mistakes. It is no sandbox: code that wants to get round it can.
"""

import dis
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")
LIBRARIES = sys.stdlib_module_names | {"cardlab", "numpy", "ipywidgets", "traitlets"}
STEPS = ("line", "opcode")
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class OverBudgetError(Exception):
    """The code ran for so long that it would probably never have ended."""


class _Stop(BaseException):
    """Unwinds the loop. It is no `Exception`, so `except Exception` lets it through."""

    def __init__(self, when_dropped: Callable[[FrameType | None], None]) -> None:
        self.when_dropped = when_dropped

    def __del__(self) -> None:
        # Python ends tracing when a tracer raises, so a bare `except:` would loop on unwatched.
        self.when_dropped(sys._getframe().f_back)


def is_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] in LIBRARIES


def within_budget(
    action: Callable[[], T], lines: int = 1_000_000, seconds: float = 4
) -> T:
    """The result of `action()`, unless it runs too many lines or, line by slow line, too long."""
    started, worked = time.monotonic(), time.process_time()
    previous, running = sys.gettrace(), True

    def too_slow() -> bool:
        # A busy machine is not the student's fault, so only a far longer wait counts without work.
        waited = time.monotonic() - started
        return waited > seconds and (
            time.process_time() - worked > seconds or waited > 5 * seconds
        )

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal lines
        lines -= 1
        if event == "call":
            if is_library(frame):
                return None
            if sys.version_info < (3, 12) and JUMP_TO_ITSELF in frame.f_code.co_code:
                frame.f_trace_opcodes = (
                    True  # There, `while True: pass` never starts a new line.
                )
        elif running and event in STEPS and (lines < 0 or too_slow()):
            raise _Stop(resume)
        return count

    def resume(frame: FrameType | None) -> None:
        if running and frame:
            sys.settrace(count)
            frame.f_trace = count

    sys.settrace(count)
    try:
        return action()
    except _Stop:
        raise OverBudgetError("a loop that never seems to end") from None
    finally:
        running = False
        sys.settrace(previous)
