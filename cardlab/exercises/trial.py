"""Tries an answer by running lines of code, so that a failing case can be pasted."""

import bdb
import decimal
import keyword
import random
import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any, NoReturn, Self

from cardlab._blame import CASE_FILE, headline
from cardlab._budget import OverBudgetError, within_budget
from cardlab.exercises.screen import Screen
from cardlab.exercises.sharing import SharedState

STOPPED = "no result: it ran on and on, or filled the memory, and was stopped"
TOO_BIG = "It is right on small cases, but too {} for this one:"
SEEDING = "import random; random.seed(0)"
SEEDED = random.Random(0).getstate()  # As that line leaves the `random` module.
UNSET: Any = object()


@dataclass
class Fault(Exception):
    """A case that an answer gets wrong, the rule that it breaks, and the evidence."""

    trial: "Trial"
    case: list[str]
    expected: str
    actual: str
    rule: str
    advice: str = ""
    summary: str = ""

    def __post_init__(self) -> None:
        self.printed = self.trial.screen.excerpt()
        self.number = self.trial.number
        self.error = self.trial.error

    def __str__(self) -> str:
        return f"{self.case[-1:]}: expected {self.expected}, but got {self.actual}"


class Series:
    """The trials of one run of a check.

    Given what an answer shares, each trial starts from it afresh. In pairs, each first
    repeats the trial before, if that one left something behind.
    """

    current: ContextVar["Series | None"] = ContextVar("series", default=None)

    def __init__(self, shared: SharedState | None = None, in_pairs: bool = False):
        self.shared = shared
        self.in_pairs = in_pairs
        self.count = 0
        self.latest: Trial | None = None

    def __enter__(self) -> Self:
        self._token = Series.current.set(self)
        return self

    def __exit__(self, *error: object) -> None:
        Series.current.reset(self._token)

    def begin(self, trial: "Trial") -> None:
        self.count += 1
        trial.number = self.count
        earlier, self.latest = self.latest, trial
        if self.shared is None:
            return
        left_something = bool(self.shared.changes())
        self.shared.restore()
        if earlier and left_something and self.in_pairs:
            for line in earlier.lines[earlier.borrowed :]:
                trial.run(line)
            trial.borrowed = len(trial.lines)


class Trial:
    """One case. In its lines, `ANSWER` stands for the student's function or class.

    The `setup` lines run at once. The variables named in `keep` must never change.
    Each line has `seconds` to run. A `large` case tests speed or depth: put it last.

    >>> trial = Trial(max, "cards = [1, 2]", keep=["cards"])
    >>> trial.expect("ANSWER(cards)", 2, "The highest card wins.")
    >>> trial.case
    ['cards = [1, 2]', 'max(cards)']
    """

    def __init__(
        self,
        answer: Any,
        *setup: str,
        keep: Iterable[str] = (),
        seconds: float = 2,
        large: bool = False,
    ) -> None:
        self.answer = answer
        self.name = _name_of(answer)
        self.seconds = seconds
        self.large = large
        self.lines: list[str] = []
        self.number = self.borrowed = 0
        self.screen = Screen()
        self.names: dict[str, Any] = {"ANSWER": answer}
        self.result = self.due = UNSET
        self.error: BaseException | None = None
        self._kept: dict[str, Any] = {}
        self._context = copy_context()
        self._context.run(_use_own_decimal_settings)
        series = Series.current.get()
        if series:
            random.seed(0)
            series.begin(self)
        for line in setup:
            self.run(line)
        kept = [keep] if isinstance(keep, str) else keep
        self._kept = {name: _copied(self.names[name]) for name in kept}

    @property
    def case(self) -> list[str]:
        """The lines so far, as the student would type them."""
        return [re.sub(r"\bANSWER\b", self.name, line) for line in self.lines]

    def run(self, line: str, expected: str = "no error", rule: str = "") -> Any:
        """Run a statement, or give an expression's value. An error fails the case."""
        error = self.error_from(line)
        if error:
            self.fail(expected, error, rule)
        self._require_kept()
        return self.result

    def error_from(self, line: str) -> BaseException | None:
        """Run a line that may fail, and give its error, or None if it raised none."""
        code = _compiled(line)
        self.lines.append(line)
        self.result = self.due = UNSET
        self.error = None
        try:
            self.result = self.attempt(lambda: eval(code, self.names))
        except (KeyboardInterrupt, bdb.BdbQuit):
            raise
        except BaseException as error:
            self.error = error
        return self.error

    def expect(self, line: str, expected: object, rule: str = "") -> None:
        """Require an expression to equal the expected value."""
        actual = self.run(line, shown(expected), rule)
        if not self._safely(lambda: expected == actual):
            self.due = expected
            self.fail(shown(expected), shown(actual), rule)

    def require(
        self, line: str, test: Callable[[Any], object], expected: str, rule: str = ""
    ) -> Any:
        """Require `test` to accept an expression's value. `expected` words it."""
        actual = self.run(line, expected, rule)
        if not self._safely(lambda: test(actual)):
            self.fail(expected, shown(actual), rule)
        return actual

    def fail(
        self,
        expected: str,
        actual: str | BaseException,
        rule: str = "",
        advice: str = "",
    ) -> NoReturn:
        """End the check, and report the lines so far as the case."""
        if isinstance(actual, BaseException):
            stopped = isinstance(actual, OverBudgetError)
            actual = STOPPED if stopped else headline(actual)
        fault = Fault(self, self.case, expected, actual, rule, advice)
        follows_small_cases = self.large and self.number != 1
        if follows_small_cases and isinstance(self.error, OverBudgetError):
            fault.summary = TOO_BIG.format("slow")
        if follows_small_cases and isinstance(self.error, RecursionError):
            fault.summary = TOO_BIG.format("deep")
        if Series.current.get() and random.getstate() != SEEDED:
            fault.case.insert(0, SEEDING)
        raise fault from None

    def attempt(self, action: Callable[[], Any]) -> Any:
        """The result of an action that may run the student's code."""
        with self.screen.in_use():
            return self._context.run(within_budget, action, self.seconds)

    def _safely(self, question: Callable[[], object]) -> bool:
        """Even `==` may be the student's code. A value that breaks it is not right."""
        try:
            return bool(self.attempt(lambda: bool(question())))
        except NameError:
            raise  # No value can cause this: it is the check's own mistake.
        except Exception:
            return False

    def _require_kept(self) -> None:
        for name, old in self._kept.items():
            if not self._safely(lambda: self.names[name] == old):  # noqa: B023
                self.lines.append(name)
                self.result = self.names[name]
                self.fail(
                    shown(old),
                    shown(self.names[name]),
                    f"Leave `{name}` as it was.",
                    "Your code changed its argument. Work on a copy.",
                )


def shown(value: object) -> str:
    """The value in a short form that is the same on every run."""
    try:
        if type(value) in (bool, str, type(None)):
            text = repr(value)
        else:
            with Screen().in_use():
                text = within_budget(lambda: repr(value), seconds=1)
    except Exception:
        text = f"<a {type(value).__name__} that cannot be shown>"
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
    return text if len(text) <= 300 else f"{text[:297]}..."


def _name_of(answer: Any) -> str:
    name = str(getattr(answer, "__name__", ""))
    return name if name.isidentifier() and not keyword.iskeyword(name) else "answer"


def _use_own_decimal_settings() -> None:
    """So that one attempt's precision can spoil neither the kernel nor a later one."""
    settings = decimal.getcontext().copy()
    settings.prec = max(settings.prec, decimal.DefaultContext.prec)
    decimal.setcontext(settings)


def _copied(value: Any) -> Any:
    if type(value) is list:
        return [_copied(each) for each in value]
    if type(value) is dict:
        return {key: _copied(each) for key, each in value.items()}
    return value.copy() if type(value) is set else value


@lru_cache(maxsize=4096)
def _compiled(line: str) -> CodeType:
    try:
        return compile(line, CASE_FILE, "eval")
    except SyntaxError:
        return compile(line, CASE_FILE, "exec")
