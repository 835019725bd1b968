"""A handout's hints and solutions. An edition's own code is read, and never run."""

import ast
from pathlib import Path
from typing import Any

from cardlab.exercises import hint, solution
from cardlab.exercises.catalogue import catalogue


class AnswerKey:
    """The shipped exercises, and those set in an edition's cells and modules."""

    def __init__(self, course: Path, notebooks: list[Any]) -> None:
        cells = [cell for notebook in notebooks for cell in notebook.cells]
        sources = [cell.source for cell in cells if cell.cell_type == "code"]
        for module in sorted(course.glob("*.py")):
            sources.append(module.read_text(encoding="utf-8-sig", errors="replace"))
        self._own: dict[str, tuple[str, str]] = {}
        self._revealing: set[str] = set()
        for place, source in enumerate(sources):
            for call in _calls_to_exercise(source):
                self._note(call, [source, *reversed(sources[:place]), *sources[place:]])

    def look_up(self, name: str) -> tuple[str, str]:
        """The hint and the worked solution. Either is blank if it cannot be found."""
        if name in catalogue():
            return hint(name).text, solution(name).code
        return self._own.get(name, ("", ""))

    def gives_away(self, cell: Any) -> bool:
        """Whether this cell sets an exercise, or holds its solution."""
        return cell.source in self._revealing

    def _note(self, call: ast.Call, nearest_first: list[str]) -> None:
        self._revealing.add(nearest_first[0])
        given = {each.arg: each.value for each in call.keywords}
        named = ast.unparse(given["solution"]) if "solution" in given else ""
        worked = named if named.startswith("lambda") else ""
        for source in nearest_first:
            definition = _definition(named.rpartition(".")[2], source)
            if definition:
                worked = definition
                self._revealing.add(source)
                break
        name = _text(call.args[0], nearest_first)
        self._own[name] = _text(given.get("hint"), nearest_first), worked


def _parsed(source: str) -> ast.Module:
    lines = ["" if line.startswith(("%", "!")) else line for line in source.split("\n")]
    try:
        return ast.parse("\n".join(lines))
    except (SyntaxError, ValueError):
        return ast.parse("")


def _calls_to_exercise(source: str) -> list[ast.Call]:
    calls = [node for node in ast.walk(_parsed(source)) if isinstance(node, ast.Call)]
    return [
        call
        for call in calls
        if call.args and ast.unparse(call.func).rpartition(".")[2] == "exercise"
    ]


def _text(node: ast.expr | None, nearest_first: list[str]) -> str:
    """The text that is written here, or that a variable of this name was given."""
    if isinstance(node, ast.Name):
        node = _assigned(node.id, nearest_first)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    return ""


def _assigned(name: str, nearest_first: list[str]) -> ast.expr | None:
    for source in nearest_first:
        for node in _parsed(source).body:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
                return node.value
    return None


def _definition(name: str, source: str) -> str:
    for node in _parsed(source).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
            first = min(each.lineno for each in [node, *node.decorator_list])
            return "\n".join(source.split("\n")[first - 1 : node.end_lineno])
    return ""
