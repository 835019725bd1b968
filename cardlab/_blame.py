"""Tells a user's code from a library's, so that an error can point at their line."""

import linecache
import os
import re
import sysconfig
import traceback
from collections import Counter
from types import CodeType, FrameType

from cardlab._course import shipped_folder

LIBRARY_PLACES = (
    os.path.join(shipped_folder(), "exercises", ""),
    os.path.join(sysconfig.get_path("stdlib"), ""),
    os.path.join(os.path.dirname(__file__), ""),
    "<frozen",
)
PACKAGE_FOLDER = re.compile(r"[/\\](site|dist)-packages[/\\]")
CASE_FILE = "<case>"  # What a check calls the lines that it runs.
DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydevd_bundle", "_pydevd_sys_monitoring")


def is_users_code(code: CodeType | None) -> bool:
    """Whether this code is from a cell or a file of the user's own."""
    if code is None or code.co_filename == CASE_FILE:
        return False
    if code.co_qualname.startswith("__create_fn__"):
        return False  # A method that `@dataclass` wrote.
    file = code.co_filename
    return not file.startswith(LIBRARY_PLACES) and not PACKAGE_FOLDER.search(file)


def is_users(frame: FrameType) -> bool:
    return is_users_code(frame.f_code)


def is_debugger(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] in DEBUGGERS


def users_steps(error: BaseException) -> list[tuple[FrameType, int]]:
    """Each frame of the user's that the error left, outermost first, with its line."""
    steps = traceback.walk_tb(error.__traceback__)
    return [(frame, line) for frame, line in steps if is_users(frame)]


def line_text(frame: FrameType, number: int) -> str:
    """The text of a line, or "" if the code has no source."""
    return linecache.getline(frame.f_code.co_filename, number or 0).strip()


def users_line(error: BaseException) -> str:
    """The user's line at which the error arose, or "" if there is none."""
    lines = [line_text(frame, number) for frame, number in users_steps(error)]
    if not lines:
        return ""
    if isinstance(error, RecursionError):
        # The last line is only where the room happened to run out.
        [(commonest, _)] = Counter(lines).most_common(1)
        return commonest
    return lines[-1]


def headline(error: BaseException) -> str:
    """The error's type and message, in the same words on every run."""
    if isinstance(error, RecursionError):
        return "RecursionError: maximum recursion depth exceeded"
    try:
        message = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:  # Even that may be the user's code.
        message = "<a message that cannot be shown>"
    message = " ".join(message.split())
    message = re.sub(r" at 0x[0-9a-fA-F]+", "", message)[:300]
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def describe(error: BaseException) -> str:
    """The error's type and message, and the user's line if there is one."""
    line = users_line(error)
    return f"{headline(error)}, at `{line}`" if line else headline(error)
