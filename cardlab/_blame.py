"""Tells a user's code from a library's, so that an error can point at their line."""

import ast
import linecache
import os
import re
import traceback
from collections import Counter
from types import CodeType, FrameType

from cardlab._course import shipped_folder

CARDLAB = os.path.join(os.path.dirname(__file__), "")
CASE_FILE = "<case>"  # What a check calls the lines that it runs.
LIBRARY_PLACES = (
    CARDLAB,
    CASE_FILE,
    os.path.join(shipped_folder(), "exercises", ""),
    os.path.join(os.path.dirname(os.__file__), ""),  # The standard library.
    "<frozen",
)
PACKAGE_FOLDER = re.compile(r"[/\\](site|dist)-packages[/\\]")
DEBUGGER = re.compile(r"\b_?([bp]db\b|pydevd)", re.IGNORECASE)

Step = tuple[str, int]  # A file or a cell, and a line's number in it.


def is_users(where: FrameType | CodeType) -> bool:
    """Whether this code is from a cell or a file of the user's own."""
    code = where.f_code if isinstance(where, FrameType) else where
    if code.co_qualname.startswith("__create_fn__"):
        return False  # A method that `@dataclass` wrote.
    file = code.co_filename
    return not file.startswith(LIBRARY_PLACES) and not PACKAGE_FOLDER.search(file)


def line_text(file: str, number: int) -> str:
    """The text of a line, or "" if the code has no source."""
    return linecache.getline(file, number or 0).strip()


def syntax_of(file: str) -> list[ast.AST]:
    """Every statement and expression in a file or a cell, if it has its source."""
    try:
        return list(ast.walk(ast.parse("".join(linecache.getlines(file)))))
    except SyntaxError:
        return []


def users_line(error: BaseException) -> str:
    """The user's line at which the error arose, or "" if there is none."""
    steps = traceback.walk_tb(error.__traceback__)
    lines = [line_text(f.f_code.co_filename, n) for f, n in steps if is_users(f)]
    if lines and isinstance(error, RecursionError):
        # The last line is only where the room happened to run out.
        return Counter(lines).most_common(1)[0][0]
    return getattr(error, "users_loop", "") or (lines[-1] if lines else "")


def loop_around(samples: list[list[Step]]) -> str:
    """The head of a loop that the code was inside at every sample, or ""."""
    loops = []
    for file in sorted({file for file, _ in samples[-1]}):
        for node in syntax_of(file):
            if isinstance(node, ast.While | ast.For):
                end = node.end_lineno or node.lineno
                body = {(file, number) for number in range(node.lineno, end + 1)}
                if all(body.intersection(sample) for sample in samples):
                    loops.append((isinstance(node, ast.While), node.lineno, file))
    if not loops:
        return ""
    _, number, file = max(loops)  # A `while` is likelier, and then the innermost.
    return line_text(file, number)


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
