"""Tries an answer by running lines of code, so that a failing case can be pasted as it is."""

import io
import keyword
import random
import re
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any, NoReturn

from cardlab._budget import OverBudgetError, within_budget
from cardlab.exercises.advice import explain

NOTHING = (
    "Nothing came back. Does every path end in `return`? Methods that work in place, such as "
    "`sort` and `shuffle`, return None."
)


@dataclass
class Fault(Exception):
    """A case that an answer gets wrong, and the rule that it breaks."""

    case: list[str]
    expected: str
    actual: str
    rule: str
    advice: str = ""


class Trial:
    """One case. In its lines, `ANSWER` stands for the student's function or class.

    >>> trial = Trial(max, "cards = [1, 2]")
    >>> trial.expect("ANSWER(cards)", 2, "The highest card wins.")
    >>> trial.case
    ['cards = [1, 2]', 'max(cards)']
    """

    def __init__(self, answer: Any, *setup: str, lines: int = 300_000) -> None:
        name = str(getattr(answer, "__name__", ""))
        self.name = (
            name if name.isidentifier() and not keyword.iskeyword(name) else "answer"
        )
        self.answer, self.lines = answer, lines
        self.case: list[str] = []
        self.printed = ""
        self._names: dict[str, Any] = {"ANSWER": answer, "__name__": __name__}
        for line in setup:
            self.run(line)

    def run(
        self,
        line: str,
        expected: str = "no error",
        rule: str = "",
        *,
        may_change: bool = False,
    ) -> Any:
        """Run a statement, or return an expression's value. Any slip in it is a Fault."""
        self.case.append(line.replace("ANSWER", self.name))
        before = {} if may_change else self._arguments()
        global_state = (
            random.getstate() if re.search(r"\b(rng|Random)\b", line) else None
        )
        screen = io.StringIO()
        try:
            with redirect_stdout(screen):
                value = within_budget(
                    lambda: eval(_compiled(line), self._names), self.lines
                )
        except OverBudgetError:
            advice = "Check that something in the loop changes each time round, towards its end."
            self.fail(expected, "a loop that never ends", rule, advice)
        except (Exception, SystemExit) as error:
            actual = f"{type(error).__name__}: {shown(error, str)}"
            self.fail(expected, actual, rule, explain(error, self.answer))
        self.printed = screen.getvalue()
        for name, old in before.items():
            if self._names[name] != old and not line.startswith(f"{name} ="):
                self.case.append(name)
                advice = "Your code changed its argument. Build a new value, or work on a copy."
                self.fail(
                    shown(old),
                    shown(self._names[name]),
                    f"Leave `{name}` as it was.",
                    advice,
                )
        if global_state and global_state != random.getstate():
            advice = "Use the generator that is passed in, as in `rng.random()`."
            self.fail(
                expected,
                "a draw from the `random` module",
                "A seed fixes the result.",
                advice,
            )
        return value

    def value(
        self, line: str, expected: str, rule: str, *, may_change: bool = False
    ) -> Any:
        """The value of an expression that has to give something other than None."""
        value = self.run(line, expected, rule, may_change=may_change)
        if value is None and self.printed:
            advice = "Your code prints its result. Use `return`, so that the caller receives it."
            self.fail(
                expected,
                f"None, after printing {shown(self.printed.strip())}",
                rule,
                advice,
            )
        if value is None:
            self.fail(expected, "None", rule, NOTHING)
        return value

    def expect(
        self, line: str, expected: object, rule: str, *, may_change: bool = False
    ) -> None:
        """Require an expression to have the expected value."""
        evaluate = self.run if expected is None else self.value
        actual = evaluate(line, shown(expected), rule, may_change=may_change)
        if not _safely(lambda: bool(actual == expected), False):
            self.fail(shown(expected), shown(actual), rule)

    def peek(self, name: str) -> Any:
        """The value of one of the case's variables."""
        return self._names[name]

    def fail(self, expected: str, actual: str, rule: str, advice: str = "") -> NoReturn:
        raise Fault(self.case, expected, actual, rule, advice) from None

    def _arguments(self) -> dict[str, Any]:
        """Copies of the lists and dictionaries that the case has made."""
        made = {
            name: each for name, each in self._names.items() if name != "__builtins__"
        }
        return {
            name: _copied(each)
            for name, each in made.items()
            if type(each) in (list, dict, set)
        }


def shown(value: object, write: Callable[[object], str] = repr) -> str:
    """The value in a short form that is the same on every run."""
    text = _safely(
        lambda: write(value), f"<a {type(value).__name__} that cannot be shown>"
    )
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
    return text if len(text) <= 300 else f"{text[:297]}..."


def _safely(action: Callable[[], Any], otherwise: object) -> Any:
    """Even `==` and `repr` may be the student's code."""
    try:
        return within_budget(action, 100_000)
    except Exception:
        return otherwise


def _copied(value: Any) -> Any:
    if type(value) is list:
        return [_copied(each) for each in value]
    return value.copy() if type(value) in (dict, set) else value


@lru_cache(maxsize=4096)
def _compiled(line: str) -> CodeType:
    try:
        return compile(line, "<case>", "eval")
    except SyntaxError:
        return compile(line, "<case>", "exec")
