"""Words for an error in an answer. Each is said only once its cause is established."""

import dis
import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import FrozenInstanceError, fields, is_dataclass
from decimal import InvalidOperation
from operator import attrgetter
from types import FrameType

from cardlab._blame import users_line, users_steps
from cardlab.exercises.trial import Trial

BAD_CALL = re.compile(r"(\S+)\(\) (takes|missing|got) ")
CALLED_ATTRIBUTE = re.compile(r"(?<![\w.])(\w+)\.([\w.]+)\(\)")
FLOAT_FOR_DIGITS = re.compile(r"quantize\(\s*Decimal\((0?\.0*1)\)")


def on_error(error: BaseException, trial: Trial) -> Iterator[str]:
    """The student's line, and whatever is certain about why it failed."""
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
        yield from _on_called_value(str(error), line, frames)
    digits = FLOAT_FOR_DIGITS.search(line)
    if isinstance(error, InvalidOperation) and digits:
        yield f'The float {digits[1]} is not exact: write `Decimal("{digits[1]}")`.'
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


def _on_called_value(message: str, line: str, frames: list[FrameType]) -> Iterator[str]:
    """For a field or property of a library object, as in `view.stack.depth()`."""
    for name, path in CALLED_ATTRIBUTE.findall(line):
        owner = frames[-1].f_locals.get(name)
        if type(owner).__module__.startswith("cardlab."):
            with suppress(AttributeError):
                kind = type(attrgetter(path)(owner))
                if message.startswith(repr(kind.__name__)):
                    yield f"`{name}.{path}` is a value, so it takes no brackets."


def _on_parameters(message: str, trial: Trial) -> Iterator[str]:
    """For a call that failed before any of the student's code had begun."""
    call = BAD_CALL.match(message)
    answer = trial.answer
    own_names = (trial.name, getattr(answer, "__qualname__", trial.name))
    if not call or not call[1].startswith(own_names):
        return
    if inspect.isclass(answer) and answer.__init__ is object.__init__:
        if inspect.get_annotations(answer):
            yield "Its fields take effect only with `@dataclass` above the class."
        else:
            yield "The class needs an `__init__`, or `@dataclass` and its fields."
        return
    if is_dataclass(answer) and not fields(answer) and call[1].endswith(".__init__"):
        yield "The class has no fields. Write each with a colon, as in `name: str`."
        return
    method = getattr(answer, call[1].rpartition(".")[2], None)
    lacks_self = inspect.isfunction(method) and method.__code__.co_varnames[:1] != (
        "self",
    )
    if inspect.isclass(answer) and lacks_self and call[2] == "takes":
        yield "A method's first parameter is `self`."
    else:
        yield "Compare your parameters with the task's."
