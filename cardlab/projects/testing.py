"""Runs a project's tests on a student's files, and outlasts whatever those files do."""

from __future__ import annotations

import builtins
import io
import json
import os
import random
import secrets
import site
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import pytest

from cardlab._budget import OverBudgetError, within_budget
from cardlab.projects import child
from cardlab.projects.project import Case, Files, Project, Result, Score, imports_of

SECONDS = 4  # For one test. A model answer's slowest takes about a tenth of this.
START_UP = 10  # Seconds more, for Python, pytest and the student's imports.
SLOWDOWN = 3  # The kernel's guard traces the code, which takes this much longer.
TICK = 0.1
PATIENCE = 50  # A process that gets no turn is given up at this many times its limit.
TAG = "CARDLAB_RUN"  # In the environment, which even an orphan keeps.
HOMES = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP")
SETTINGS = {
    "CI": "1",  # Hypothesis then draws the same examples, and sets no deadline.
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTEST_ADDOPTS": "",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",  # Quicker, and the same on every machine.
    "PYTEST_PLUGINS": "",
    "PYTHONHASHSEED": "0",
    "PYTHONOPTIMIZE": "",
    "PYTHONUSERBASE": site.getuserbase() or "",  # There is none in a browser.
    "PYTHONUTF8": "1",
    "PYTHONWARNINGS": "",
}
ABRUPT = "it ended Python abruptly"

Event = dict[str, Any]


class MarkerError(RuntimeError):
    """The tests could not be run, through no fault of the student's."""


def run_tests(
    project: Project, files: Files, seconds: float = SECONDS, plan: Score | None = None
) -> Score:
    """The tests' results. A test that has to be stopped ends its part, and no other.

    `plan` is the starter's score. It fixes which tests count, whatever the files do.
    """
    score = Score(list(plan.plan) if plan else [])
    if "cardlab" in imports_of(files[project.file]):  # A helper's fails when reached.
        score.trouble = child.COPIED
    while not score.trouble:
        done = list(score.results)
        events = _events(project, files, project.tests, done, seconds)
        if _follow(events, score, seconds):
            break
    return score


def run_program(project: Project, files: Files) -> str:
    """What `python NAME.py` prints, and any error that it ends with."""
    facts = {
        k: v for e in _events(project, files, [], [], SECONDS) for k, v in e.items()
    }
    if "cut" in facts:
        return "It was stopped, since " + (facts["cut"] or "it ran on and on.")
    return f"{facts['finished']}\n{facts.get('broken', '')}".strip("\n")


def can_start_processes() -> bool:
    """In a browser there are none, and no psutil."""
    try:
        import psutil  # noqa: F401
    except ImportError:
        return False
    return sys.platform != "emscripten"


def usable(project: Project, files: Files) -> Files:
    """A student's files must not stand in for the lecturer's, or for Python's own."""
    taken = {name.casefold() for name in project.files if name != project.file}
    kept = {}
    for name, data in files.items():
        module = name.removesuffix(".py").removesuffix("/__init__")
        is_special = module == "__init__" or name.lower().endswith("conftest.py")
        is_pythons = name.endswith(".py") and module in sys.stdlib_module_names
        if name == project.file or not (
            name.casefold() in taken or is_special or is_pythons
        ):
            kept[name] = data
    return kept


def _follow(events: list[Event], score: Score, seconds: float) -> bool:
    """Note one run's results, and say whether it got to the end."""
    current = None
    known = len(score.results)
    for event in events:
        if "fault" in event or "ready" not in events[0]:
            raise MarkerError(event.get("fault", "Python or pytest did not start"))
        if "plan" in event:
            score.plan = score.plan or [Case(*each) for each in event["plan"]]
        elif "broken" in event:
            lost = [case for case in score.plan if case.file == event.get("file")]
            score.results |= {c.id: Result("failed", event["broken"]) for c in lost}
            if not lost:
                score.trouble = f"it cannot be imported: {event['broken']}"
                break
        elif "started" in event:
            current = event["started"]
        elif "ended" in event:
            score.results[event["ended"]] = Result(*event["result"])
            current = None
        elif "finished" in event and not current:
            break
        elif "cut" in event or "finished" in event:
            reason = event.get("cut", "it stopped the tests")
            if current:
                _note_a_stop(score, current, reason, seconds)
            elif len(score.results) == known:
                score.trouble = (
                    f"it cannot be imported: {reason or 'it runs on and on'}"
                )
            return False
    return True


def _note_a_stop(score: Score, test: str, reason: str, seconds: float) -> None:
    endless = f"it was still running after {seconds:g} s: look for an endless loop"
    score.results[test] = Result("stopped", reason or endless)
    parts = [case.part for case in score.plan if case.id == test]
    words = "This was not run, since an earlier test of its part was stopped."
    for case in score.plan:
        if case.part in parts:
            score.results.setdefault(case.id, Result("not run", words))


def _events(
    project: Project, files: Files, tests: list[str], done: list[str], seconds: float
) -> list[Event]:
    """What one run reports, in a new folder and with a new home."""
    files = usable(project, files)
    with tempfile.TemporaryDirectory("-cardlab", ignore_cleanup_errors=True) as name:
        top = Path(name).resolve()
        for path, data in (project.files | files).items():
            (top / "work" / path).parent.mkdir(parents=True, exist_ok=True)
            (top / "work" / path).write_bytes(data)
        (top / "home").mkdir()
        homes = [*HOMES, *(key for key in os.environ if key.startswith("XDG_"))]
        settings = SETTINGS | dict.fromkeys(homes, str(top / "home"))
        job = {"folder": str(top / "work"), "module": project.name, "tests": tests}
        job |= {"students": list(files), "done": done}
        if can_start_processes():
            return _in_a_process(job, settings, seconds, top)
        return _in_the_kernel(job, settings, seconds)


def _in_a_process(job: Any, settings: Any, seconds: float, top: Path) -> list[Event]:
    report = top / "report"
    report.touch()
    (top / "job").write_text(json.dumps(job), encoding="utf-8")
    tag = secrets.token_hex(8)
    process = subprocess.Popen(
        [sys.executable, "-P", child.__file__, top / "job", report],
        cwd=job["folder"],
        env=os.environ | settings | {TAG: tag},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        last = _wait(process, report, seconds)
    finally:
        _end(process, tag)
    return [*map(json.loads, report.read_bytes().split(b"\n")[:-1]), last]


def _wait(process: subprocess.Popen[bytes], report: Path, seconds: float) -> Event:
    """Time counts while the code works or sleeps, and not while it waits its turn."""
    size = -1
    worked = 0.0
    while True:
        with suppress(subprocess.TimeoutExpired):
            if process.wait(TICK) in (-9, -15):
                return {"fault": "another program ended the tests"}
            return {"cut": ABRUPT}
        if size != report.stat().st_size:
            said = report.read_bytes()
            size = len(said)
            is_a_test = said[:-1].rpartition(b"\n")[2].startswith(b'{"started"')
            left = seconds if is_a_test else seconds + START_UP
            patience = left * PATIENCE
        before = worked
        is_asleep = True
        with suppress(Exception):  # psutil can raise anything about a dying process.
            family = _family(process)
            worked = sum(sum(each.cpu_times()[:4]) for each in family)
            is_asleep = all(each.status() in ("sleeping", "zombie") for each in family)
        left -= min(max(worked - before, TICK if is_asleep else 0), 2 * TICK)
        patience -= TICK
        if left < 0:
            return {"cut": ""}
        if patience < 0:
            return {"fault": "the machine gave the tests no time"}


def _family(process: subprocess.Popen[bytes]) -> list[Any]:
    import psutil

    first = psutil.Process(process.pid)
    return [first, *first.children(recursive=True)]


def _end(process: subprocess.Popen[bytes], tag: str) -> None:
    """Leave nothing running. No error of psutil's here may cost a mark."""
    import psutil

    family = []
    with suppress(Exception):
        family = _family(process) if process.poll() is None else []
    process.kill()
    process.wait()
    for _ in range(10):  # Any of them may just have started another.
        has_found = False
        with suppress(Exception):
            for each in psutil.process_iter():
                with suppress(Exception):
                    if each in family or each.environ().get(TAG) == tag:
                        each.kill()
                        has_found = True
        if not has_found:
            break


def _in_the_kernel(job: Any, settings: Any, seconds: float) -> list[Event]:
    """The same run under the loop guard, after which the kernel is as it was."""
    events: list[Event] = []

    def cut(reason: str) -> NoReturn:
        events.append({"cut": reason})
        pytest.exit(reason)

    def guard(action: Callable[[], object]) -> object:
        try:
            return within_budget(action, seconds=seconds * SLOWDOWN)
        except OverBudgetError:
            cut("")

    def no_keyboard(prompt: object = "") -> str:
        print(prompt, end="")
        if line := sys.stdin.readline():  # A test may have put something there.
            return line.removesuffix("\n")
        raise EOFError

    folder = Path(job["folder"])
    ours = {
        "__main__",
        "cardlab",
        "conftest",
        *(each.stem for each in folder.iterdir()),
    }
    ours -= sys.stdlib_module_names - {job["module"]}
    state = random.getstate()
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in sys.modules if name.partition(".")[0] in ours]:
            patch.delitem(sys.modules, name)
        for key, value in settings.items():
            patch.setenv(key, value)
        patch.chdir(folder)
        patch.setattr(sys, "stdin", io.StringIO())
        patch.setattr(builtins, "input", no_keyboard)
        patch.setattr(os, "_exit", lambda status: cut(ABRUPT))
        patch.setattr(tempfile, "tempdir", None)
        try:
            child.Run(job, lambda **event: events.append(event), guard).start(patch)
        finally:
            forget_modules_in(folder)
            random.setstate(state)
    return events


def forget_modules_in(folder: Path) -> None:
    """The next import then reads the file again."""
    for name, module in list(sys.modules.items()):
        facts = getattr(module, "__dict__", {})
        with suppress(KeyError, TypeError):  # A package's parent may have just gone.
            place = facts.get("__file__") or next(iter(facts["__path__"]), "")
            if Path(place).is_relative_to(folder) and "site-packages" not in place:
                del sys.modules[name]
