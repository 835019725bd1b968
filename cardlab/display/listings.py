"""Shows the source that is really installed, so that a lesson cannot drift from it."""

import ast
import inspect
import linecache
import re
import textwrap
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cardlab._validation import quoted


@dataclass(frozen=True)
class Listing:
    """Python code. It is sent as Markdown, so the notebook colours it."""

    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}\n```"


def source(*things: Any, only: Collection[str] | None = None) -> Listing:
    """The source of some functions, classes, methods or properties.

    With `only`, a class shows its fields and just the methods that are named there.
    """
    codes = [_locate(thing)[0] for thing in things]
    if only is not None:
        codes = [_with_only(code, only) for code in codes]
    return Listing("\n\n".join(codes))


def _with_only(code: str, methods: Collection[str]) -> str:
    lines = code.splitlines()
    members = getattr(ast.parse(code).body[0], "body", [])
    for member in reversed(members):
        if isinstance(member, ast.FunctionDef) and member.name not in methods:
            blank_line_above = _first_line(member) - 2
            del lines[blank_line_above : member.end_lineno]
    return "\n".join(lines)


def ready_to_paste(thing: Any) -> Listing:
    """Its source, after the imports and helpers that it takes from its file or cell."""
    code, file = _locate(thing)
    statements = _statements(file)
    own_name = getattr(thing, "__name__", "")
    used = _words(code)
    helpers: dict[int, str] = {}
    for _ in statements:  # A helper may need helpers.
        for statement in statements:
            if _defines(statement) & used - {own_name}:
                helpers[statement.lineno] = _text(statement, file)
                used |= _words(helpers[statement.lineno])
    imports = []
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            statement.names = [each for each in statement.names if _bound(each) in used]
            if statement.names:
                imports.append(ast.unparse(statement))
    parts = ["\n".join(imports), *(helpers[line] for line in sorted(helpers)), code]
    return Listing("\n\n\n".join(part for part in parts if part))


def _locate(thing: Any) -> tuple[str, str]:
    """Its source, and the name of the file or cell that holds it."""
    if isinstance(thing, property):
        thing = thing.fget
    with suppress(OSError, TypeError):
        code = textwrap.dedent(inspect.getsource(thing)).rstrip()
        return code, inspect.getfile(inspect.unwrap(thing))
    if inspect.isclass(thing) and thing.__module__ == "__main__":
        # Python finds a function in a cell, but not a class. Search, newest first.
        cells = [
            name for name, entry in linecache.cache.items() if entry[1:2] == (None,)
        ]
        for cell in reversed(cells):
            for statement in reversed(_statements(cell)):
                if getattr(statement, "name", None) == thing.__name__:
                    return _text(statement, cell), cell
    raise ValueError(f"no source for {quoted(thing)}: give a function or a class")


def _statements(file: str) -> list[ast.stmt]:
    try:
        return ast.parse("".join(linecache.getlines(file))).body
    except SyntaxError:
        return []


def _first_line(statement: ast.stmt) -> int:
    decorators = getattr(statement, "decorator_list", [])
    return min(each.lineno for each in [statement, *decorators])


def _text(statement: ast.stmt, file: str) -> str:
    lines = linecache.getlines(file)
    return "".join(lines[_first_line(statement) - 1 : statement.end_lineno]).rstrip()


def _defines(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Assign):
        return {each.id for each in statement.targets if isinstance(each, ast.Name)}
    return set()


def _bound(imported: ast.alias) -> str:
    return imported.asname or imported.name.partition(".")[0]


def _words(code: str) -> set[str]:
    """The names in some code, leaving out its comments and text where it can."""
    try:
        return {n.id for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Name)}
    except SyntaxError:
        return set(re.findall(r"\w+", code))
