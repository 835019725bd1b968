"""Finds an exercise by its name, and checks an answer to it."""

import ast
import dis
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from importlib import import_module
from types import FunctionType
from typing import Any

from cardlab._validation import one_of, quoted
from cardlab.display.listings import Listing, source
from cardlab.display.views import View
from cardlab.exercises.advice import missing_brackets
from cardlab.exercises.report import Report, with_code
from cardlab.exercises.trial import Fault

LESSONS = (
    "start",
    "currency",
    "dealer",
    "blackjack",
    "squadron",
    "canfield",
    "shuffling",
)
METHODS = (FunctionType, property)

Check = Callable[[Any], str]  # Raises a Fault, or says what it tried.


@dataclass(frozen=True)
class Exercise:
    name: str
    check: Check
    hint: str
    solution: str  # Its name in the lesson's module of solutions.

    def worked_answer(self) -> Any:
        lesson = self.name.partition(".")[0]
        return getattr(
            import_module(f"cardlab.exercises.solutions.{lesson}"), self.solution
        )


_EXERCISES: dict[str, Exercise] = {}


def exercise(name: str, *, solution: str, hint: str) -> Callable[[Check], Check]:
    """Enter the function below as the check of an exercise."""

    def enter(function: Check) -> Check:
        _EXERCISES[name] = Exercise(name, function, hint, solution)
        return function

    return enter


def catalogue() -> dict[str, Exercise]:
    for lesson in LESSONS:
        import_module(f"cardlab.exercises.{lesson}")
    return dict(sorted(_EXERCISES.items()))


def find(name: str) -> Exercise:
    exercises = catalogue()
    return exercises[one_of("exercise", name, exercises)]


def check(name: str, answer: Any) -> Report:
    """Try a function or class against an exercise. The report is true only if it passed."""
    found = find(name)
    if not callable(answer):
        slip = (
            f"`check` was given {quoted(answer)}. Give it your function or class itself: "
            "just the name, with no brackets after it."
        )
        return Report(found.name, "failed", slip)
    if _is_blank(answer):
        advice = "Write your code in place of each `...`, then run the cell again."
        return Report(found.name, "not tried yet", advice, None, found.hint)
    try:
        return Report(found.name, "passed", f"Tried {found.check(answer)}.")
    except Fault as fault:
        fault.advice = fault.advice or missing_brackets(answer)
        return Report(
            found.name, "failed", "The shortest case that shows it:", fault, found.hint
        )


def hint(name: str) -> View:
    """A nudge towards the answer."""
    text = find(name).hint
    return View(text, f"<p>{with_code(escape(text))}</p>")


def solution(name: str) -> Listing:
    """A worked answer, with the imports that it needs, ready to paste."""
    answer = find(name).worked_answer()
    code = source(answer).code
    words = set(re.findall(r"\w+", code))
    imports = []
    for line in ast.parse(inspect.getsource(import_module(answer.__module__))).body:
        if isinstance(line, ast.Import | ast.ImportFrom):
            line.names = [
                each for each in line.names if (each.asname or each.name) in words
            ]
            imports += [ast.unparse(line)] if line.names else []
    return Listing("\n\n\n".join(filter(None, ["\n".join(imports), code])))


def _is_blank(answer: Any) -> bool:
    """Whether the function, or every method of the class, still does nothing."""
    if inspect.isclass(answer):
        methods = [part for part in vars(answer).values() if isinstance(part, METHODS)]
        return bool(methods) and all(map(_is_blank, methods))
    if isinstance(answer, property):
        return _is_blank(answer.fget)
    if not inspect.isfunction(answer):
        return False
    steps = [
        step
        for step in dis.get_instructions(answer)
        if step.opname not in ("RESUME", "NOP")
    ]
    # The instructions that load a constant have different names in each version of Python.
    returns_nothing = all(
        re.search("CONST|RETURN_VALUE", step.opname) and step.argval in (None, ...)
        for step in steps
    )
    return returns_nothing or steps[0].argval == "NotImplementedError"
