"""Marks a class into a folder, and says what the lecturer should look at."""

import os
import re
import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from cardlab._files import fingerprint, text_of, writing_to
from cardlab.projects.markbook import Markbook, Row
from cardlab.projects.project import Project, Score, find_project, imports_of, is_a_test
from cardlab.projects.submissions import Submission, find_submissions, listed
from cardlab.projects.systems import Gradebook, as_cell, read_gradebook
from cardlab.projects.testing import SECONDS, MarkerError, run_tests, usable

BANDS = 5
LONGEST = 600  # Seconds.
LARGEST_ROSTER = 20_000_000  # Bytes.


@dataclass
class Marked:
    work: Submission
    score: Score | None  # None, if the marker itself failed.
    worries: list[str]

    @property
    def remark(self) -> str:
        return " ".join("; ".join(self.worries + self.work.remarks).split())


def mark_class(
    name: str,
    source: Path,
    out: Path,
    roster: Path | None = None,
    column: str | None = None,
    seconds: int = SECONDS,
    show_hidden: bool = False,
) -> list[str]:
    """Add these hand-ins to the marks in `out`, and return the summary's lines."""
    if not 1 <= seconds <= LONGEST:
        raise ValueError(f"the seconds must be from 1 to {LONGEST}, and not {seconds}")
    if out.resolve().is_relative_to(source.resolve()):
        raise ValueError("--out is among the submissions: choose a folder outside them")
    project = find_project(name, source, out)
    title = column or project.name.capitalize()
    gradebook = _roster(roster, title) if roster else None
    works, strays = find_submissions(source, project)
    plan = plan_of(project, seconds)
    with writing_to(out):
        Markbook(out, project.name)  # To refuse now, and not after the long wait.
    pool = ThreadPoolExecutor(_cores())
    try:
        jobs = [pool.submit(mark_one, project, plan, each, seconds) for each in works]
        results = [job.result() for job in tqdm(jobs, unit=" students", ascii=True)]
    finally:
        pool.shutdown(cancel_futures=True)
    book = Markbook(out, project.name)  # A tutor may have saved it meanwhile.
    rows: list[Row] = []
    news = []
    for each in sorted(results, key=lambda each: not each.work.id):
        work = each.work
        row = book.row_for(work.student, work.id, work.system, taken=rows)
        rows.append(row)
        student, was = row.record.student, row.figure("total")
        if was is not None and any(work.order) and work.order < row.record.order:
            news.append(f"{student} keeps the marks of a later upload than this one.")
            continue
        _enter(each, row, project)
        if each.score:
            text = letter(student, project, each.score, work, show_hidden)
            book.letters[row.record.letter] = text
            if was not in (None, row.figure("total")):
                news.append(f"{student} had {was}, and now has {each.score.total:g}.")
    if len({row.figure("out_of") for row in book.rows} - {None}) > 1:
        news.append("The rows differ in out_of: mark the earlier hand-ins again.")
    news += [f"Nobody's, and so not marked: {', '.join(strays)}"] if strays else []
    news += book.save(title, gradebook)
    lines = [*_spread(results, plan), *news, *_worries(results)]
    lines.append(f"The marks are in {out / 'marks.csv'}")
    return [re.sub(r"[\x00-\x1f\x7f]", " ", line) for line in lines]


def _roster(path: Path, title: str) -> Gradebook:
    try:
        if path.stat().st_size > LARGEST_ROSTER:
            raise ValueError(f"it is larger than {LARGEST_ROSTER:,} bytes")
        return read_gradebook(path.read_bytes(), title)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise ValueError(f"the roster {path} cannot be used: {cause}") from None


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def plan_of(project: Project, seconds: float) -> Score:
    """Every test, with its part and marks, from a run on the project's own starter."""
    try:
        score = run_tests(project, {project.file: project.files[project.file]}, seconds)
    except (MarkerError, OSError) as error:
        raise ValueError(f"nothing can be marked on this machine: {error}") from None
    if score.trouble or not score.parts():
        cause = score.trouble or "it has no tests"
        raise ValueError(f"the project in {project.folder} cannot be used: {cause}")
    for part, cases in score.parts().items():
        for case in cases:
            if type(case.marks) not in (int, float) or not 0 <= case.marks < 1e6:
                raise ValueError(
                    f"{case.id} carries no marks: "
                    "put it in a class that has `marks = 10`"
                )
            if case.marks != score.worth(part):
                raise ValueError(f"the two classes of the part {part} differ in marks")
    return score


def mark_one(project: Project, plan: Score, work: Submission, seconds: float) -> Marked:
    """One student's marks, whatever they handed in."""
    score = Score(plan.plan, trouble=work.trouble)
    if not work.trouble:
        try:
            score = run_tests(project, work.files, seconds, plan)
        except Exception as error:  # It must neither stop the run nor become a 0.
            words = f"not marked, by the marker's own fault ({error}): run it again"
            return Marked(work, None, [words])
    off = plan.having("off")
    score.results = {case.id: plan.result(case) for case in off} | score.results
    worries = [*filter(None, [score.trouble]), *dict.fromkeys(work.doubts)]
    skipped = [*score.having("skipped"), *({*off} ^ {*score.having("off")})]
    unrun = [] if score.trouble or score.having("stopped") else score.having("not run")
    for words, cases in [
        ("ran on and on, or crashed, in", score.having("stopped")),
        ("a test was skipped for this hand-in and not for all, in", skipped + unrun),
    ]:
        parts = [part for part in plan.parts() if any(c.part == part for c in cases)]
        worries += [f"{words}: {', '.join(parts)}"] if parts else []
    kept = usable(project, work.files)
    unused = [
        name
        for name, data in work.files.items()
        if name not in kept and name.endswith(".py") and not is_a_test(name)
        if data.split() != project.files.get(name, b"").split()
    ]
    if unused and score.total < score.out_of:
        worries.append(f"not used, since the name is taken: {listed(unused)}")
    if score.is_untouched:
        worries.append("nothing is written")
    if score.total == 0 and not worries:
        worries.append("no test passes")
    return Marked(work, score, worries)


def _enter(each: Marked, row: Row, project: Project) -> None:
    """Put a result in its row. The tutors' cells stay as they are."""
    work, score, record = each.work, each.score, row.record
    is_by_id = bool(work.id and record.id)
    record.id = work.id or record.id
    record.system = work.system or record.system
    if score:
        code = text_of(work.files.get(project.file, b""))
        earned = {as_cell(part): f"{score.earned(part):.2f}" for part in score.parts()}
        was = row.figure("total")
        parts = [row.figure(part) or 0 for part in record.parts or earned]
        if was is not None and was != sum(parts):
            record.history = f"replaces a total of {was} that was typed in: use by_hand"
        elif code != record.code:
            is_sure = is_by_id or was is None or not record.parts
            words = f"replaces a hand-in of this name, which had {was}"
            record.history = "" if is_sure else words
        each.worries += filter(None, [record.history])
        row.cells |= dict.fromkeys(record.parts, "") | earned
        row.cells |= {"total": f"{score.total:.2f}", "out_of": f"{score.out_of:.2f}"}
        record.parts = list(earned)
        record.code = code
        record.order = max(work.order, record.order)
        record.work = "" if score.is_untouched else _fingerprint(work, project)
        for upload in [work.main] if work.main else work.uploads[:1]:
            name = upload.origin.returned_as(upload.name)
            record.returned_as = name or record.returned_as
    row.cells["remark"] = as_cell(each.remark)


def _fingerprint(work: Submission, project: Project) -> str:
    """Of the answer and the modules that it imports, however their lines end."""
    source = work.files.get(project.file, b"")
    if source.split() in ([], project.files[project.file].split()):
        return ""
    used = imports_of(source)
    helpers = [n for n in sorted(work.files) if re.split(r"[./]", n)[0] in used]
    texts = [text_of(work.files[name]).strip() for name in [project.file, *helpers]]
    return fingerprint("\n".join(texts).encode())


def letter(
    student: str, project: Project, score: Score, work: Submission, show_hidden: bool
) -> str:
    """A feedback file. It names no other student, and of hidden tests only the part."""
    paragraphs = [f"{student}: {project.name}", score.headline()]
    if score.trouble:
        return "\n\n".join([*paragraphs, f"0 of {score.out_of:g} marks.\n"])
    if work.remarks:
        paragraphs.append(f"Remark: {'; '.join(work.remarks)}")
    secret = [c for c in score.plan if project.is_hidden(c.file) and not show_hidden]
    rows = []
    for part, marks, state in map(score.row, score.parts()):
        has_secrets = any(case.part == part for case in secret)
        rows.append(
            f"{part:17} {marks:13} {'has hidden tests' if has_secrets else state}"
        )
    paragraphs.append("\n".join(rows))
    lost = score.having("failed", "skipped", "stopped", "not run")
    paragraphs += [score.finding(case) for case in lost if case not in secret]
    return "\n\n".join(paragraphs) + "\n"


def _spread(results: list[Marked], plan: Score) -> list[str]:
    """The spread of this run's marks, and the tests most often failed."""
    scores = [each.score for each in results if each.score]
    totals = [score.total for score in scores]
    if not totals:
        return []
    lines = [
        f"Marked {len(totals)}, out of {plan.out_of:g}: lowest {min(totals):g}, "
        f"median {statistics.median(totals):g}, highest {max(totals):g}."
    ]
    bands = Counter(min(int(BANDS * t / (plan.out_of or 1)), BANDS - 1) for t in totals)
    for band in reversed(range(BANDS)):
        bar = "#" * round(40 * bands[band] / len(totals))
        start = plan.out_of * band / BANDS
        lines.append(f"  from {start:>4g}: {bands[band]:>4} {bar}".rstrip())
    failures = Counter(c for score in scores for c in score.having("failed", "stopped"))
    lines += ["Most often failed:"] if failures else []
    for case, count in failures.most_common(5):
        lines.append(f"  {count:>4}  {case.part}: {case.title}")
    return lines


def _worries(results: list[Marked]) -> list[str]:
    lines = [
        f"  {each.work.student}: {each.remark}"[:300]
        for each in results
        if each.worries
    ]
    return ["These need a look:", *lines] if lines else []
