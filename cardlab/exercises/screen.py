"""Keeps what an answer prints or displays, so that a report can show some of it."""

import builtins
import io
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardlab._blame import is_debugger

MOST_KEPT, MOST_SHOWN, MOST_LINES = 5_000, 600, 12


class Screen(io.TextIOBase):
    """Stands in for the screen and the keyboard. A debugger gets the real ones."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.text = ""

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._real_screen = sys.stdout
        self._real_input = builtins.input
        stand_ins = [
            (sys, "stdout", self),
            (sys, "stderr", self),
            (builtins, "input", self._input),
        ]
        shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
        if shell:
            stand_ins.append((shell.display_pub, "publish", self._display))
            stand_ins.append((shell.display_pub, "clear_output", _ignore))
            stand_ins.append((shell, "showtraceback", _ignore))
        widgets = sys.modules.get("ipywidgets")
        if widgets:
            stand_ins.append((widgets.CallbackDispatcher, "__call__", _call_back))
        real = [(owner, name, getattr(owner, name)) for owner, name, _ in stand_ins]
        try:
            for swap in stand_ins:
                setattr(*swap)
            yield
        finally:
            for swap in real:
                setattr(*swap)

    def write(self, text: str) -> int:
        if _debugger_is_calling():
            return self._real_screen.write(text)
        if len(self.text) < MOST_KEPT:
            self.text += text[:MOST_KEPT]
        return len(text)

    def excerpt(self) -> str:
        """The start of what was printed."""
        whole = self.text.strip()
        start = "\n".join(whole[:MOST_SHOWN].splitlines()[:MOST_LINES])
        return start if start == whole else f"{start}\n... and more"

    def _input(self, prompt: object = "") -> str:
        if _debugger_is_calling():
            return self._real_input(prompt)
        raise EOFError("nobody types during a check: use the function's arguments")

    def _display(self, data: dict[str, Any], *more: object, **options: object) -> None:
        self.write(f"{data.get('text/plain', '')}\n")


def _call_back(dispatcher: Any, *arguments: object, **options: object) -> None:
    """A widget swallows the error of a callback, but a check must see it."""
    for callback in dispatcher.callbacks:
        callback(*arguments, **options)


def _ignore(*arguments: object, **options: object) -> None:
    """The report is all that a check shows, and it wipes nothing."""


def _debugger_is_calling() -> bool:
    if "pdb" not in sys.modules:
        return False
    return any(is_debugger(frame) for frame, _ in traceback.walk_stack(sys._getframe()))
