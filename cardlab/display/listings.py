"""Shows the source that is really installed, so that a lesson cannot drift from the library."""

import inspect
import textwrap
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Listing:
    """Python code. It is sent as Markdown, so the notebook colours it to suit its theme."""

    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}\n```"


def source(*things: Any) -> Listing:
    """The source of some functions, classes, methods or properties."""
    return Listing("\n\n".join(map(_code, things)))


def _code(thing: Any) -> str:
    if isinstance(thing, property):
        thing = thing.fget
    try:
        return textwrap.dedent(inspect.getsource(thing)).rstrip()
    except (OSError, TypeError):
        raise ValueError(
            f"no source for {thing!r}: give a library's function or class"
        ) from None
