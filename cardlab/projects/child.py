"""What runs in a student's process: their tests or their program, within limits.

It is started by its path, and imports nothing from cardlab, so that nor can they. Each
thing that happens is a line of JSON in the file that it is told to report to.
"""

import io
import json
import os
import runpy
import sys
import traceback
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

MOST_MEMORY = 2_000_000_000  # Bytes.
LARGEST_FILE = 50_000_000
MOST_PRINTED = 20_000
MOST_SAID = 1_500  # Characters.


class Screen(io.BytesIO):
    """Keeps only the start of what is printed."""

    def write(self, data: Any) -> int:
        super().write(data[: max(0, MOST_PRINTED - self.tell())])
        return len(data)

    def close(self) -> None:
        """A program that replaces `sys.stdout` would close it by the way."""

    def take(self) -> str:
        with suppress(Exception):
            sys.stdout.flush()
        text = self.getvalue().decode(errors="replace")
        self.seek(0)
        self.truncate()
        return text


class Reporter:
    """A pytest plugin that runs the tests that are left, and reports as it goes."""

    def __init__(self, report: str, done: list[str]) -> None:
        self.file = open(report, "a", encoding="utf-8")  # noqa: SIM115
        self.folder = Path.cwd()
        self.done = done
        self.screen = Screen()

    def say(self, **event: object) -> None:
        print(json.dumps(event), file=self.file, flush=True)

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        self.say(plan=[_planned(item) for item in items])
        items[:] = [item for item in items if item.nodeid not in self.done]

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        if report.when == "collect":
            error = call.excinfo.value
            self.say(broken=self.explain(error.__cause__ or error))

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.screen.take()
        self.say(started=nodeid)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: Any, call: Any
    ) -> Generator[None, Any, Any]:
        if call.excinfo:
            error = call.excinfo.value
            is_blank = isinstance(error, NotImplementedError | pytest.skip.Exception)
            self.say(
                ended=item.nodeid,
                outcome="not written" if is_blank else "failed",
                words="" if is_blank else self.explain(error),
                printed=self.screen.take()[:MOST_SAID],
            )
        elif call.when == "call":
            self.say(ended=item.nodeid, outcome="passed")
        return (yield)

    def explain(self, error: BaseException) -> str:
        """A test's own words, or else the error and the student's line."""
        steps = traceback.extract_tb(error.__traceback__)
        own = [step for step in steps if self._is_students(step.filename)]
        if isinstance(error, AssertionError | pytest.fail.Exception) and not own:
            return str(error).partition("\nassert ")[0][:MOST_SAID]
        words = f"{type(error).__name__}: {error}"[:MOST_SAID]
        if isinstance(error, EOFError):
            words = "input() was called, and there is nobody to type"
        if isinstance(error, SystemExit):
            words = "sys.exit() was called"
        if isinstance(error, SyntaxError):
            return f"{words}: {(error.text or '').strip()[:200]}".rstrip(": ")
        if own:
            last = own[-1]
            words += (
                f", at line {last.lineno} of {Path(last.filename).name}: {last.line}"
            )
        return words.replace(f"{self.folder}{os.sep}", "")

    def _is_students(self, file: str) -> bool:
        path = Path(file)
        is_test = path.name.startswith(("test_", "conftest"))
        return path.parent == self.folder and not is_test


def _planned(item: Any) -> dict[str, object]:
    """A class is a part. Names are titles: `TestBadAmounts` is "Bad amounts"."""
    part = item.cls.__name__.removeprefix("Test") if item.cls else ""
    words = "".join(f" {each.lower()}" if each.isupper() else each for each in part)
    return {
        "id": item.nodeid,
        "title": item.name.removeprefix("test_").replace("_", " "),
        "part": words.replace("_", " ").strip().capitalize(),
        "marks": getattr(item.cls, "marks", None),
    }


def _set_limits() -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_AS: MOST_MEMORY, resource.RLIMIT_FSIZE: LARGEST_FILE}
        for kind, most in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def main(job: str, module: str, report: str, done_file: str) -> None:
    _set_limits()
    reporter = Reporter(report, json.loads(Path(done_file).read_bytes()))
    sys.modules["cardlab"] = None  # type: ignore[assignment]  # An import now fails.
    sys.path.insert(0, os.getcwd())
    sys.argv = [f"{module}.py"]
    sys.stdout = sys.stderr = io.TextIOWrapper(
        reporter.screen, "utf-8", "backslashreplace", newline="\n", write_through=True
    )
    try:
        if job == "program":
            runpy.run_path(os.path.abspath(f"{module}.py"), run_name="__main__")
        else:
            __import__(module)
    except BaseException as error:
        is_blank = isinstance(error, NotImplementedError)
        if job == "tests" or not (isinstance(error, SystemExit) or is_blank):
            reporter.say(broken=reporter.explain(error))
    else:
        if job == "tests":
            reporter.say(imported=module)
            options = ["-s", "-c", os.devnull, "--rootdir=.", "-p", "no:cacheprovider"]
            pytest.main([*options, "--tb=no", "--confcutdir=.", "."], [reporter])
    reporter.say(finished=job, printed=reporter.screen.take())
    os._exit(0)  # A student's thread must not keep the process alive.


if __name__ == "__main__":
    main(*sys.argv[1:])
