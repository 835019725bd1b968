"""Exercises that check themselves.

A student calls `check`, `hint` and `solution`. A lecturer adds exercises of their own
with `exercise` and `Trial`.
"""

from cardlab.exercises.catalogue import (
    COURSE,
    exercise,
    hint,
    new_requirement,
    solution,
)
from cardlab.exercises.checking import Report, check
from cardlab.exercises.trial import Trial

__all__ = [
    "Report",
    "Trial",
    "check",
    "exercise",
    "hint",
    "new_requirement",
    "solution",
]

# The course's modules load under this package's name, so that no file of a student's
# can be taken for one: notebooks/exercises/dealer.py is `cardlab.exercises.dealer`.
__path__.append(COURSE)
