"""Runs a project's tests on some files, and outlasts whatever those files do."""

import ast
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from cardlab.projects.process import running
from cardlab.projects.project import Project
from cardlab.projects.scores import Case, Result, Score

SECONDS = 4  # For one test. A model answer's slowest takes about a tenth of this.
START_UP = 10  # Seconds more, for Python, pytest and the student's imports.
NOT_FOR_TESTS = shutil.ignore_patterns(
    ".*", "__pycache__", "*.ipynb", "*.zip", "hidden"
)
COPIED = "it imports cardlab, which holds the answers, so it earns nothing"

Files = Mapping[str, bytes]  # A student's Python files, by name.


def run_tests(project: Project, files: Files, seconds: float = SECONDS) -> Score:
    """The tests' results. A test that has to be stopped ends its part, and no other."""
    if any(imports_cardlab(source) for source in files.values()):
        return Score(trouble=COPIED)
    score = Score()
    while not score.trouble:
        with _laid_out(project, files) as folder:
            done = list(score.results)
            with closing(_events(folder, "tests", project, done, seconds)) as events:
                if _follow(events, score, seconds):
                    break
    return score


def run_program(project: Project, files: Files) -> str:
    """What `python NAME.py` prints, and any error that it ends with."""
    lines = ["It ran on and on, and was stopped."]
    with _laid_out(project, files) as folder:
        for event in _events(folder, "program", project, [], SECONDS):
            if "broken" in event:
                lines.append(event["broken"])
            if "finished" in event:
                lines[0] = event["printed"]
    return "\n".join(lines).strip("\n")


def imports_cardlab(source: bytes) -> bool:
    """Whether the code names cardlab in an import, even one that never runs."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False  # The run will report that.
    names: list[object] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names.append(node.module)
        elif isinstance(node, ast.Call) and "import" in _called(node):
            names += [getattr(argument, "value", "") for argument in node.args]
    return any(str(name).partition(".")[0] == "cardlab" for name in names)


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "id", getattr(call.func, "attr", "")))


@contextmanager
def _laid_out(project: Project, files: Files) -> Iterator[Path]:
    """A new folder of the project's files, with the student's for the starter."""
    with tempfile.TemporaryDirectory("-cardlab", ignore_cleanup_errors=True) as home:
        folder = Path(home, "work").resolve()
        shutil.copytree(
            project.folder, folder, ignore=NOT_FOR_TESTS, copy_function=shutil.copyfile
        )
        folder.chmod(0o700)
        for name, source in files.items():
            is_helper = not (folder / name).exists() and _may_be_a_helper(name)
            if name == project.file or is_helper:
                (folder / name).write_bytes(source)
        yield folder


def _may_be_a_helper(name: str) -> bool:
    """A student's own tests and settings must not change the lecturer's."""
    module = name.removesuffix(".py").lower()
    is_a_test = module.startswith(("test", "conftest", "__")) or module.endswith(
        "_test"
    )
    return not is_a_test and module not in sys.stdlib_module_names


def _events(
    folder: Path, job: str, project: Project, done: list[str], seconds: float
) -> Generator[dict[str, Any], None, None]:
    """What the process reports. If it falls silent or dies, the last event says so."""
    report = folder.with_name("report")
    report.touch()
    skipped = folder.with_name("done")
    skipped.write_text(json.dumps(done), encoding="utf-8")
    arguments = [job, project.name, str(report), str(skipped)]
    with running(folder, *arguments) as process, report.open("rb") as file:
        deadline = time.monotonic() + seconds + START_UP
        line = b""
        while time.monotonic() < deadline:
            has_died = process.poll() is not None
            line += file.readline()
            if line.endswith(b"\n"):
                event = json.loads(line)
                line = b""
                yield event
                extra = 0 if "started" in event else START_UP
                deadline = time.monotonic() + seconds + extra
            elif has_died:
                yield {"cut short": "it ended Python abruptly"}
                return
            else:
                time.sleep(0.02)
        yield {"cut short": ""}


def _follow(events: Iterator[dict[str, Any]], score: Score, seconds: float) -> bool:
    """Note one process's results, and say whether it got to the end."""
    current = None
    for event in events:
        if "plan" in event:
            score.plan = [Case(**each) for each in event["plan"]]
        elif "broken" in event:
            score.trouble = f"it cannot be imported: {event['broken']}"
            score.plan = []
            return True
        elif "started" in event:
            current = next(case for case in score.plan if case.id == event["started"])
        elif "ended" in event:
            result = Result(
                event["outcome"], event.get("words", ""), event.get("printed", "")
            )
            score.results[event["ended"]] = result
        elif "finished" in event and len(score.results) >= len(score.plan):
            return True
        elif "cut short" in event or "finished" in event:
            _note_a_stop(
                score, current, event.get("cut short", "it stopped the tests"), seconds
            )
            break
    return False


def _note_a_stop(score: Score, case: Case | None, reason: str, seconds: float) -> None:
    if case is None:
        score.trouble = f"it cannot be imported: {reason or 'it runs on and on'}"
        return
    endless = f"it was still running after {seconds:g} s: look for an endless loop"
    score.results[case.id] = Result("stopped", reason or endless)
    for other in score.parts()[case.part]:
        score.results.setdefault(other.id, Result("not run"))
