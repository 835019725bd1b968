"""Reads notebooks, and makes the students' version of one, or of a module."""

import json
import posixpath
import re
from collections.abc import Container, Iterable
from typing import Any

from cardlab._files import fingerprint, text_of
from cardlab.course.answer_key import (
    STUB,
    AnswerKey,
    Script,
    code_of,
    names_defined,
    names_used,
)
from cardlab.course.folders import why_private

BLOCKS = "a solution block"
SOLVES = "an exercise's solution, and what only that needs"
CODE_STUB = f"# {STUB}\nraise NotImplementedError"
TEXT_STUB = "YOUR ANSWER HERE"
RUN_CHECKS = (
    'from runpy import run_path\n\n_ = run_path("{}", globals())  # An exercise.'
)
PRIVATE_TAG = re.compile(r"solution|hidden|private")
SETS_EXERCISE = "sets-exercise"
# nbgrader's marks, as in "### BEGIN SOLUTION", and Otter's, which have one #.
BEGIN = r"^([ \t]*)(?:#+|=+|<!--) *BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)\b"
BLOCK = re.compile(rf"(?ims){BEGIN}.*?^[^\n\w]*END \2\b[^\n]*")


class Part(dict[str, Any]):
    """A part of a notebook. nbformat has the like, but takes seconds to import."""

    __getattr__ = dict.__getitem__
    __setattr__ = dict.__setitem__


def read_notebook(name: str, data: bytes) -> Any:
    """A notebook in today's format, each of whose cells has an id of its own."""
    try:
        notebook = json.loads(text_of(data), object_hook=Part)
        if notebook.nbformat < 4:
            from nbformat import reads

            notebook = reads(text_of(data), 4)  # type: ignore[no-untyped-call]
        notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
        notebook.setdefault("metadata", Part())
        ids = set()
        for cell in notebook.cells:
            cell.source = "".join(cell.source)
            cell.metadata.pop("trusted", None)
            cell.setdefault("id", fingerprint(cell.source.encode())[:8])
            while cell.id in ids:
                cell.id = fingerprint(cell.id.encode())[:8]
            ids.add(cell.id)
            if cell.cell_type == "code":
                cell.setdefault("outputs", [])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)[:80]
        raise ValueError(f"cannot read the notebook {name}: {cause}") from None
    return notebook


def saved(notebook: Any) -> bytes:
    """The notebook's file, as Jupyter would write it."""
    cells = [cell | {"source": cell.source.splitlines(True)} for cell in notebook.cells]
    whole = notebook | {"cells": cells}
    text = json.dumps(whole, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def name_of(cell: Any, number: int) -> str:
    """Words by which a person can find this cell."""
    start = cell.source.strip().partition("\n")[0][:40]
    return f"cell {number} ({cell.cell_type}: {start})"


def numbered(numbers: list[int]) -> str:
    """These cells, briefly.

    >>> numbered([1, 2, 3, 7])
    'cells 1-3, 7'
    """
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    runs = [f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True)]
    return ("cells " if len(numbers) > 1 else "cell ") + ", ".join(runs)


def tags_of(cell: Any) -> set[str]:
    return {tag.strip().lower() for tag in cell.metadata.get("tags", [])}


def without_blocks(name: str, text: str, stub: str) -> str:
    """The text, with a stub in place of each solution block, and no hidden tests."""

    def stand_in(block: re.Match[str]) -> str:
        lines = stub.split("\n") if block[2].upper() == "SOLUTION" else []
        return "\n".join(block[1] + line for line in lines)

    text = BLOCK.sub(stand_in, text)
    if unended := re.search(f"(?im){BEGIN}", text):
        raise ValueError(f"{name} has BEGIN {unended[2]} with no END: add that line")
    return text


def blank_and_fold(name: str, notebook: Any) -> dict[int, str]:
    """Blank the solution blocks, and say which cells had one. Fold the predictions."""
    notebook.metadata.pop("widgets", None)  # It holds whatever a widget last showed.
    reasons = {}
    for number, cell in enumerate(notebook.cells):
        stub = CODE_STUB if cell.cell_type == "code" else TEXT_STUB
        source = without_blocks(name, cell.source, stub)
        is_answer = cell.metadata.get("nbgrader", {}).get("solution")
        if is_answer and not re.search("YOUR (CODE|ANSWER) HERE", source):
            source = stub
        if source != cell.source:
            cell.source = source
            _clear(cell)
            reasons[number] = BLOCKS
        if "predict" in tags_of(cell) and cell.cell_type == "code":
            cell.metadata.collapsed = True
            cell.metadata.setdefault("jupyter", {})["outputs_hidden"] = True
        if "answer" in tags_of(cell):
            cell.source = re.sub(r"<details\s+open[^\s>]*", "<details", cell.source)
    return reasons


def clear_if_drawn_from(private: Iterable[str], notebook: Any) -> dict[int, str]:
    """Once code has read a private file, such as the marks, any result may show it."""
    openings = [quote + name.rstrip("/") for name in private for quote in "'\""]
    reads = re.compile(
        "|".join(f"{re.escape(each)}['\"/]" for each in openings) or "$."
    )
    reasons = {}
    has_read = False
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            has_read = has_read or bool(reads.search(cell.source))
            if has_read and cell.outputs:
                _clear(cell)
                reasons[number] = "a result that may come from a private file"
    return reasons


def cut_notebook(
    notebook: Any, script: Script, key: AnswerKey
) -> tuple[dict[str, bytes], dict[int, str]]:
    """Take out what is private. Give its checks' modules, and why each cell was cut."""
    dropped = {}
    for number, cell in enumerate(notebook.cells):
        if any(map(PRIVATE_TAG.search, tags_of(cell))):
            dropped[number] = "tagged as a solution"
        elif any(map(why_private, re.findall(r"^# %load (.*)", cell.source))):
            dropped[number] = "loaded from a private file"
        elif number not in script.private and _has_passed(cell, key.helps):
            dropped[number] = "saved with an answer that passes its check"
    reasons = dict.fromkeys(script.private, SOLVES) | dropped
    script.private |= dropped.keys()
    wanted = names_used(script.public()) - script.public_names()
    given: set[str] = set()
    modules = {}
    for number, cell in enumerate(notebook.cells):
        if number in reasons:
            kept = [] if number in dropped else key.wanted(script, number, wanted)
            cell.source = code_of(kept)
            given |= names_defined(kept)
            if checks := key.checks(script, number):
                folder, file = posixpath.split(script.name.removesuffix(".ipynb"))
                label = re.sub(r"[^\w-]", "-", f"{file}-{cell.id}")
                path = f"checks/{label}.py"
                modules[posixpath.join(folder, path)] = f"{code_of(checks)}\n".encode()
                cell.source = f"{cell.source}\n{RUN_CHECKS.format(path)}".strip()
                cell.metadata = {"tags": [SETS_EXERCISE]}
        if number in reasons or _may_show(cell, key.solutions):
            _clear(cell)
    if lost := ", ".join(sorted(wanted & names_defined(script.statements) - given)):
        key.warnings.append(f"{script.name} uses {lost}, which students will lack.")
    cells = enumerate(notebook.cells)
    notebook.cells = [cell for n, cell in cells if cell.source or n not in reasons]
    return modules, reasons


def cut_module(script: Script, key: AnswerKey, others: list[Script]) -> bytes:
    """What the checks and these other files need of a module that has solutions."""
    module = script.name.removesuffix(".py").removesuffix("/__init__").split("/")[-1]
    wanted = {name for other in others for name in other.takes_from(module)}
    kept = key.checks(script, 0) + key.wanted(script, 0, wanted)
    gone = script.solutions.difference(*(each.defines() for each in kept))
    blanks = [f"{name} = None  # A solution, which is kept back." for name in gone]
    return "\n".join([code_of(kept), *sorted(blanks), ""]).encode()


def _has_passed(cell: Any, own: Container[str]) -> bool:
    """Whether this is an exercise that was worked in class, and saved so."""
    passed = re.findall(r"'([^':]{1,100}): passed", str(cell.get("outputs")))
    return any(name in own or "exercise" in tags_of(cell) for name in passed)


def _may_show(cell: Any, solutions: set[str]) -> bool:
    """Whether its saved result may have come from a solution, or a private file."""
    asks = re.search(
        r"(?m)^[^#\n]*\b(solution|new_requirement|try_project)\s*\(", cell.source
    )
    magics = re.findall(r"(?m)^[%!].*", cell.source)
    asks_shell = any(map(why_private, magics))
    names = set(re.findall(r"\w+", cell.source))
    return cell.cell_type == "code" and bool(asks or asks_shell or names & solutions)


def _clear(cell: Any) -> None:
    cell.pop("attachments", None)
    if cell.cell_type == "code":
        cell.outputs = []
        cell.execution_count = None
