"""Words for a beginner's slips. Each is said only once its cause is established."""

import dis
import inspect
import math
import re
from collections.abc import Iterator
from dataclasses import FrozenInstanceError
from decimal import Decimal
from types import CodeType, FrameType
from typing import Any

from cardlab._blame import users_line, users_steps
from cardlab._budget import OverBudgetError
from cardlab.exercises.replay import Replay
from cardlab.exercises.trial import Fault, Trial

IN_PLACE = re.compile(r"return .*\.(sort|shuffle|reverse|append|extend)\(.*\)$")
USED_AGAIN = re.compile(r"(?s:ANSWER.*ANSWER)|ANSWER.* for ")
BAD_CALL = re.compile(r"(\S+)\(\) (takes|missing|got) ")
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
        remarks += _on_error(fault.error, fault.trial)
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


def _on_error(error: BaseException, trial: Trial) -> Iterator[str]:
    frames = [frame for frame, _ in users_steps(error)]
    line = users_line(error)
    if line:
        yield f"Look at `{line}`."
    if isinstance(error, FrozenInstanceError) and frames:
        if frames[-1].f_code.co_name == "__init__":
            yield "A frozen class writes its own `__init__`: delete yours."
        else:
            yield "A frozen object never changes, even in its own methods."
    if isinstance(error, RecursionError) and _repeats_a_call(frames):
        yield "Your code calls itself without end, with the very same arguments."
    if isinstance(error, AttributeError) and type(error.obj) is trial.answer:
        yield f"`{trial.name}` has no method or attribute `{error.name}`."
    if isinstance(error, TypeError) and str(error).endswith("is not callable"):
        yield from _on_hidden_method(trial, line or trial.lines[-1])
    if isinstance(error, TypeError) and not frames:
        yield from _on_parameters(str(error), trial)


def _repeats_a_call(frames: list[FrameType]) -> bool:
    """Whether deep calls of one function hold only the same plain values."""
    if len(frames) < 20:
        return False
    earlier, later = frames[-12], frames[-10]
    values = later.f_locals.values()
    is_plain = all(type(value) in (int, str) or callable(value) for value in values)
    sets_global = any(s.opname == "STORE_GLOBAL" for s in dis.Bytecode(later.f_code))
    if earlier.f_code is not later.f_code or sets_global or not values or not is_plain:
        return False
    return dict(earlier.f_locals) == dict(later.f_locals)


def _on_hidden_method(trial: Trial, line: str) -> Iterator[str]:
    made = [each for each in trial.names.values() if type(each) is trial.answer]
    for name in re.findall(r"\.(\w+)\(", line) if made else []:
        member = getattr(trial.answer, name, None)
        if inspect.isfunction(member) and name in getattr(made[0], "__dict__", {}):
            yield f"The attribute `{name}` has the same name as this method: rename it."
        if isinstance(member, property):
            yield f"`{name}` is a property here, and this line calls it as a method."


def _on_parameters(message: str, trial: Trial) -> Iterator[str]:
    """For a call that failed before any of the student's code had begun."""
    call = BAD_CALL.match(message)
    answer = trial.answer
    own_names = (trial.name, getattr(answer, "__qualname__", trial.name))
    if not call or not call[1].startswith(own_names):
        return
    if inspect.isclass(answer) and answer.__init__ is object.__init__:
        yield "The class needs an `__init__`, or `@dataclass` and its fields."
        return
    method = getattr(answer, call[1].rpartition(".")[2], None)
    lacks_self = inspect.isfunction(method) and method.__code__.co_varnames[:1] != (
        "self",
    )
    if inspect.isclass(answer) and lacks_self and call[2] == "takes":
        yield "A method's first parameter is `self`."
    else:
        yield "Compare your parameters with the task's."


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
    returns = re.search(r"\b(return|lambda)\b", last.line)
    if returns:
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


def _never_returns_a_value(code: CodeType) -> bool:
    steps = list(dis.get_instructions(code))
    for place, step in enumerate(steps):
        if step.opname.startswith("RETURN_"):
            loaded = steps[place - 1] if step.opname == "RETURN_VALUE" else step
            if "CONST" not in loaded.opname or loaded.argval is not None:
                return False
    return True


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
