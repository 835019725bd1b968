"""Words for a beginner's typical slips."""

import inspect
import re
import traceback
from contextlib import suppress
from typing import Any

from cardlab._budget import is_library

SLIPS = {
    "RecursionError": "Your code calls itself without end. It needs a case that stops.",
    "NotImplementedError": "This part is not written yet.",
    "FrozenInstanceError": "A frozen class writes its own `__init__`: delete yours.",
    "InvalidOperation": "Make each `Decimal` from text, as in `Decimal('0.01')`.",
    "takes no arguments": "The class needs an `__init__`, or `@dataclass` and its fields.",
    "required positional argument": "This call leaves a parameter out. Compare yours with the "
    "task's: one that may be left out needs a default, as in `count=4`.",
    "positional argument": "Compare your parameters with the task's. A method's first one is "
    "`self`, a callback has one, and a dataclass has one for each field that it lists.",
    "object is not callable": "That name holds a value, not a method. Drop the brackets, or, if "
    "an attribute has the same name as this method, rename the attribute.",
}


def explain(error: BaseException, answer: Any) -> str:
    """The student's own line that raised the error, and its usual cause."""
    own = [
        step
        for step in traceback.walk_tb(error.__traceback__)
        if not is_library(step[0])
    ]
    lines = [
        f"Look at `{place.line}`."
        for place in traceback.StackSummary.extract(own)
        if place.line
    ]
    told = f"{type(error).__name__}: {error.args}"
    advice = [words for sign, words in SLIPS.items() if sign in told]
    if isinstance(error, AttributeError) and type(error.obj) is answer:
        advice.append(f"`{answer.__name__}` has no method or attribute `{error.name}`.")
    return " ".join(lines[-1:] + advice[:1])


def missing_brackets(answer: Any) -> str:
    """`if stack.is_full:` raises no error. It is just always true."""
    for part in vars(answer).values() if inspect.isclass(answer) else [answer]:
        with suppress(OSError, TypeError):
            if found := re.search(r"\.(is_\w+)\b(?! *[(=])", inspect.getsource(part)):
                return (
                    f"If `{found[1]}` is a method, it needs brackets: `{found[1]}()`."
                )
    return ""
