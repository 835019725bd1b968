"""Shows a student their marks so far, their next failure, and their program running."""

import linecache
import os
import sys
from html import escape
from pathlib import Path
from types import ModuleType
from typing import Any

from cardlab._blame import describe
from cardlab._budget import within_budget
from cardlab.display import table
from cardlab.display.views import View
from cardlab.projects.feedback import finding, headline, part_rows
from cardlab.projects.project import Project, project_in
from cardlab.projects.scores import Score
from cardlab.projects.testing import run_program, run_tests

BLOCK = (
    "margin:6px 0 12px;padding:4px 12px;border-left:4px solid {};white-space:pre-wrap"
)


def try_project(folder: str | os.PathLike[str] = ".") -> None:
    """Test the project in this folder as it is now saved, and then run it."""
    from IPython.display import display  # Late, since `cardlab mark` has no need of it.

    project = project_in(Path(folder).resolve())
    files = {path.name: path.read_bytes() for path in project.folder.glob("*.py")}
    own = {name: files[name] for name in files if not name.startswith("test_")}
    score = run_tests(project, own)
    display(_marks(score))  # type: ignore[no-untyped-call,unused-ignore]
    if not score.trouble and not score.is_untouched:
        for thing in _running(project, own):
            display(thing)  # type: ignore[no-untyped-call,unused-ignore]


def _marks(score: Score) -> View:
    if score.trouble:
        return _section("Your file could not be tested", headline(score), "#e05252")
    rows = table(["part", "marks", ""], part_rows(score))
    text = f"{headline(score)}\n{rows.text}"
    html = f"<p><b>{escape(headline(score))}</b></p>{rows.html}"
    failures = score.having("failed", "stopped")
    blanks = score.having("not written")
    if failures:
        step = _section(
            "The next thing to mend", finding(score, failures[0]), "#e05252"
        )
    elif blanks:
        words = f"{blanks[0].part}: {blanks[0].title}"
        step = _section("The next thing to write", words, "#8a8f99")
    else:
        step = _section(
            "Every test passes", "Read the brief's last section.", "#2e9e5b"
        )
    return View(f"{text}\n{step.text}", html + step.html)


def _running(project: Project, files: dict[str, bytes]) -> list[Any]:
    """A program with a `show` function has a widget. Any other prints."""
    title = "Your program"
    if b"def show(" not in files[project.file]:
        printed = run_program(project, files) or "It prints nothing yet."
        return [_section(f"{title}: python {project.file}", printed, "#27508f")]
    try:
        widget = within_budget(lambda: _fresh_module(project).show(), seconds=4)
    except NotImplementedError:
        return [_section(title, "There is nothing to show yet.", "#8a8f99")]
    except (Exception, SystemExit) as error:
        return [_section(title, describe(error), "#e05252")]
    return [View(title, f"<b>{title}</b>"), widget]


def _fresh_module(project: Project) -> ModuleType:
    """An `import` would keep giving the file as it first was."""
    for helper in project.folder.glob("*.py"):
        if getattr(sys.modules.get(helper.stem), "__file__", "") == str(helper):
            del sys.modules[helper.stem]
    path = project.folder / project.file
    module = sys.modules[project.name] = ModuleType(project.name)
    module.__file__ = str(path)
    linecache.checkcache(str(path))
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _section(title: str, words: str, colour: str) -> View:
    block = f'<pre style="{BLOCK.format(colour)}">{escape(words)}</pre>'
    return View(f"{title}\n{words}", f"<div><b>{escape(title)}</b></div>{block}")
