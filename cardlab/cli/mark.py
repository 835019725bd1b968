"""`cardlab mark`: runs a project's tests on a whole class's submissions."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardlab._course import full_path
from cardlab._files import replace_all, writing_to
from cardlab._validation import whole_number
from cardlab.cli.options import number

PROJECT = Argument(
    metavar="PROJECT", help="A shipped name, or your own project's folder."
)
SUBMISSIONS = Argument(metavar="SUBMISSIONS", help="A folder or a zip, as downloaded.")
OUT = Option("--out", metavar="FOLDER", help="Where marks.csv and feedback/ go.")
LEDGER = ".cardlab-marks"  # A fingerprint of each file that this command last wrote.


def mark(
    project: Annotated[str, PROJECT],
    submissions: Annotated[str, SUBMISSIONS],
    out: Annotated[str, OUT],
    seconds: Annotated[int, number("The time limit for each test.")] = 4,
) -> None:
    """Mark a class: write a spreadsheet, and a feedback file for each student.

    It runs the students' code, and is no sandbox. Files that you have edited are kept.
    """
    # Late, so that the other commands start at once.
    from tqdm import tqdm

    from cardlab.projects import marking
    from cardlab.projects.project import find_project
    from cardlab.projects.submissions import find_submissions

    whole_number("the seconds", seconds, 1, 600)
    found = find_project(project)
    source = full_path(submissions)
    if full_path(out).resolve().is_relative_to(source.resolve()):
        raise ValueError("--out is among the submissions: choose a folder outside them")
    students = find_submissions(source, found.name)
    plan = marking.plan_of(found, seconds)
    with writing_to(out) as folder:
        _own_files(folder)
    pool = ThreadPoolExecutor(_cores())
    try:
        jobs = [
            pool.submit(marking.mark_one, found, plan, s, seconds) for s in students
        ]
        results = [job.result() for job in tqdm(jobs, unit=" students", ascii=True)]
    finally:
        pool.shutdown(cancel_futures=True)
    with writing_to(out) as folder:
        files = {folder / "marks.csv": marking.spreadsheet(results)}
        for name, text in marking.letters(found, results).items():
            files[folder / "feedback" / name] = text
        _write(folder, files)
    print(
        *marking.summary(results), f"The marks are in {folder / 'marks.csv'}", sep="\n"
    )


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _own_files(folder: Path) -> list[Path]:
    """The results of an earlier run. If any has been edited, nothing may be written."""
    ledger = folder / LEDGER
    known = ledger.read_text(encoding="ascii").split() if ledger.is_file() else []
    there = [*folder.glob("marks.csv"), *folder.glob("feedback/*.txt")]
    for path in there:
        if _fingerprint(path.read_bytes()) not in known:
            raise ValueError(
                f"nothing was written, since {path} is yours or has been edited: "
                "move it, or choose another folder"
            )
    return there


def _write(folder: Path, files: dict[Path, bytes]) -> None:
    outdated = [path for path in _own_files(folder) if path not in files]
    prints = "\n".join(_fingerprint(data) for data in files.values())
    replace_all(files | {folder / LEDGER: prints.encode()})
    for path in outdated:
        path.unlink(missing_ok=True)


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
