"""Words for a beginner's slips. Each is said only once its cause is established."""

import dis
import inspect
import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from types import CodeType
from typing import Any

from cardlab._budget import OverBudgetError
from cardlab.exercises.error_advice import on_error
from cardlab.exercises.replay import Call, Replay
from cardlab.exercises.trial import Fault

IN_PLACE = re.compile(r"return .*\.(sort|shuffle|reverse|append|extend)\(.*\)$")
USED_AGAIN = re.compile(r"(?s:ANSWER.*ANSWER)|ANSWER.* for ")
SPELLS_NONE = re.compile(r"\b(return|lambda)\b(\s*(#|$)|.*\bNone\b)")
KINDS = {float: "a float", int: "an int", str: "text", Decimal: "a `Decimal`"}
KINDS |= {list: "a list", tuple: "a tuple"}


def advice_for(fault: Fault, seen: Replay) -> str:
    """All that can be said for certain about why a case failed."""
    if isinstance(fault.error, OverBudgetError):
        if fault.trial.large:
            return fault.advice
        return "On a case this small, look for a loop that never ends."
    remarks = [fault.advice]
    if fault.error:
        remarks += on_error(fault.error, fault.trial)
    remarks += _on_none(fault, seen)
    remarks += _on_kind(fault.trial.result, fault.trial.due)
    for name in sorted(seen.uncalled):
        remarks.append(f"`{name}` is a method, so it needs brackets: `{name}()`.")
    if USED_AGAIN.search("\n".join(fault.trial.lines)):
        remarks.append(seen.sharing)
    return " ".join(filter(None, remarks))


def is_blank(answer: Any) -> bool:
    """Whether the function, or every method of the class, still does nothing."""
    if inspect.isclass(answer):
        members = vars(answer).values()
        methods = [m for m in members if inspect.isfunction(m) or type(m) is property]
        return bool(methods) and all(map(is_blank, methods))
    if isinstance(answer, property):
        return is_blank(answer.fget)
    return inspect.isfunction(answer) and _does_nothing(answer.__code__)


def _does_nothing(code: CodeType) -> bool:
    steps = [s for s in dis.get_instructions(code) if s.opname not in ("RESUME", "NOP")]
    if steps[0].argval == "NotImplementedError":
        return True
    # The instructions that load a constant are named differently in each Python.
    return all(
        re.search("CONST|RETURN_VALUE", step.opname) and step.argval in (None, ...)
        for step in steps
    )


def _on_none(fault: Fault, seen: Replay) -> Iterator[str]:
    if not re.search(r"\bNone(Type)?\b", fault.actual):
        return
    blanks = [call.code for call in seen.calls if _does_nothing(call.code)]
    if blanks:
        yield f"`{blanks[0].co_name}` is still blank, so it gives None."
        return
    if fault.trial.result is not None or not seen.calls or not seen.calls[-1].gave_none:
        return
    last = seen.calls[-1]
    if _met_a_return(last):
        yield f"The None comes from `{last.line}`."
    elif last.line or _never_returns_a_value(last.code):
        yield f"Nothing came back: `{last.code.co_name}` ended with no value returned."
    in_place = IN_PLACE.search(last.line)
    if in_place:
        yield f"`{in_place[1]}` works in place on a list, and gives None."
    if fault.printed == str(fault.trial.due):
        yield "Your code prints its result. Use `return`, so that the caller gets it."
    elif fault.printed and (_never_returns_a_value(last.code) or "print(" in last.line):
        yield "Your code prints, but only `return` hands a result to the caller."


def _met_a_return(call: Call) -> bool:
    """A last line such as `if low: return "hit"` may have been passed by."""
    if not re.search(r"\b(return|lambda)\b", call.line):
        return False
    is_a_plain_none = _exits(call.code).get(call.offset)
    return not is_a_plain_none or bool(SPELLS_NONE.search(call.line))


def _never_returns_a_value(code: CodeType) -> bool:
    return all(_exits(code).values())


def _exits(code: CodeType) -> dict[int, bool]:
    """Where the code can return, and whether it gives a plain None there."""
    exits = {}
    for before, step in pairwise(dis.get_instructions(code)):
        if step.opname.startswith("RETURN_"):
            loaded = before if step.opname == "RETURN_VALUE" else step
            exits[step.offset] = "CONST" in loaded.opname and loaded.argval is None
    return exits


def _on_kind(actual: Any, due: Any) -> Iterator[str]:
    """For two values that look alike, and are of different kinds."""
    ours, theirs = type(due), type(actual)
    if ours is theirs or ours not in KINDS or theirs not in KINDS:
        return
    if {ours, theirs} == {float, Decimal}:
        if math.isclose(actual, due):
            yield f"Yours is {KINDS[theirs]}, where {KINDS[ours]} is due."
            yield "A float holds most decimal fractions only nearly."
    elif {ours, theirs} == {list, tuple} or str in (ours, theirs):
        yield f"Yours is {KINDS[theirs]}, where {KINDS[ours]} is due."
