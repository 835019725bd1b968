"""Runs an exercise's check on an answer, and finds the case that best shows a fault."""

import random
from typing import Any

from cardlab._blame import describe
from cardlab._validation import quoted
from cardlab.exercises.advice import advice_for, is_blank
from cardlab.exercises.catalogue import Exercise, find
from cardlab.exercises.replay import replay
from cardlab.exercises.report import Report
from cardlab.exercises.sharing import SharedState, parts_of
from cardlab.exercises.trial import Fault, Series

SHORTEST = "The shortest case that shows it:"


def check(name: str, answer: Any) -> Report:
    """Try a function or class against an exercise. Only a pass is true."""
    found = find(name)
    if not callable(answer):
        slip = (
            f"`check` was given {quoted(answer)}. Give it your function or class "
            "itself: just the name, with no brackets after it."
        )
        return Report(found.name, "failed", slip)
    if is_blank(answer):
        advice = "Write your code in place of each `...`, then run the cell again."
        return Report(found.name, "not tried yet", advice, None, found.hint)
    users_randomness = random.getstate()
    try:
        return _judge(found, answer)
    finally:
        random.setstate(users_randomness)


def _judge(found: Exercise, answer: Any) -> Report:
    shared = SharedState(answer)
    try:
        with Series():
            tried = found.check(answer)
    except Fault as raised:
        fault = raised
    except Exception as error:
        _require_a_sound_check(found)
        if not _is_the_answers(error, answer):
            raise
        return Report(found.name, "failed", describe(error), None, found.hint)
    else:
        _require_a_check_that_can_fail(found)
        return Report(found.name, "passed", f"Tried {tried}." if tried else "")
    _require_a_sound_check(found)
    summary = SHORTEST
    left_something = bool(shared.changes())
    seen = replay(fault, shared)
    if left_something or not seen.is_faithful:
        fresh = _fault_from_a_fresh_start(found, answer, shared, fault)
        if fresh:
            fault = fresh
            seen = replay(fault, shared)
        else:
            summary = f"This case does not fail every time. {shared.blame()}"
    shared.restore()
    fault.advice = advice_for(fault, seen)
    return Report(found.name, "failed", fault.summary or summary, fault, found.hint)


def _fault_from_a_fresh_start(
    found: Exercise, answer: Any, shared: SharedState, first: Fault
) -> Fault | None:
    """Earlier cases may have left something behind. Find one that stands alone."""
    faults = []
    for in_pairs in (False, True):
        shared.restore()
        try:
            with Series(shared, in_pairs):
                found.check(answer)
        except Fault as fault:
            faults.append(fault)
            if fault.number <= first.number:
                break
    return min(faults, key=lambda fault: fault.number, default=None)


def _is_the_answers(error: Exception, answer: Any) -> bool:
    """For a check that calls the answer itself, or uses `assert`, with no `Trial`."""
    codes = {getattr(part, "__code__", None) for part in parts_of(answer)}
    step = error.__traceback__
    while step and step.tb_frame.f_code not in codes:
        step = step.tb_next
    return step is not None or isinstance(error, AssertionError)


def _require_a_sound_check(found: Exercise) -> None:
    """A lecturer's check that fails its own solution must not blame a student."""
    if found.is_shipped or found.solution is None:
        return
    try:
        with Series():
            found.check(found.solution)
    except Fault as fault:
        report = Report(found.name, "failed", "", fault)
        raise ValueError(
            f"the exercise {found.name} has a mistake, since its own solution does "
            f"not pass. Its author should look at this case:\n{report}"
        ) from fault.error


def _require_a_check_that_can_fail(found: Exercise) -> None:
    """A lecturer's check that compares nothing must not pass a student."""
    if found.is_shipped:
        return

    def nonsense(*given: object, **named: object) -> object:
        return object()

    try:
        with Series():
            found.check(nonsense)
    except Exception:
        return
    raise ValueError(
        f"the exercise {found.name} has a mistake, since it passes an answer that "
        "returns nonsense. Its author should test each result, as in "
        '`Trial(answer).expect("ANSWER(2)", 4)`'
    )
