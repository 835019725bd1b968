"""Marks a class, and sets the results out as a spreadsheet, letters and a summary."""

import csv
import io
import re
import statistics
from collections import Counter
from dataclasses import dataclass

from cardlab.projects.feedback import letter
from cardlab.projects.project import Project
from cardlab.projects.scores import Case, Score
from cardlab.projects.submissions import Submission
from cardlab.projects.testing import run_tests

FORMULA_STARTS = ("=", "+", "-", "@")
BANDS = 5


@dataclass
class Marked:
    student: str
    score: Score
    remark: str
    needs_a_look: bool


def plan_of(project: Project, seconds: float) -> list[Case]:
    """Every test, with its part and marks, from a run on the project's own starter."""
    starter = (project.folder / project.file).read_bytes()
    score = run_tests(project, {project.file: starter}, seconds)
    if score.trouble or not score.plan:
        cause = score.trouble or "it has no tests"
        raise ValueError(f"the project in {project.folder} cannot be used: {cause}")
    for part, cases in score.parts().items():
        for case in cases:
            if type(case.marks) not in (int, float) or case.marks < 0:
                raise ValueError(
                    f"{case.id} carries no marks: "
                    "put it in a class that has `marks = 10`"
                )
            if case.marks != score.worth(part):
                raise ValueError(f"the two classes of the part {part} differ in marks")
    return score.plan


def mark_one(
    project: Project, plan: list[Case], submission: Submission, seconds: float
) -> Marked:
    """One student's marks, whatever they handed in."""
    score = Score(trouble=submission.trouble)
    if not submission.trouble:
        try:
            score = run_tests(project, submission.files, seconds)
        except Exception as error:  # One student's files must never stop the run.
            score = Score(trouble=f"it upset the marker ({type(error).__name__})")
    score.plan = plan
    worries = [words for words in (score.trouble, submission.doubt) if words]
    stopped = [case.part for case in score.having("stopped")]
    if stopped:
        worries.append(f"ran on and on, or crashed, in: {', '.join(stopped)}")
    if score.is_untouched:
        worries.append("nothing is written")
    if score.total == 0 and not worries:
        worries.append("no test passes")
    remark = " ".join("; ".join(worries + submission.remarks).split())
    return Marked(submission.student, score, remark, needs_a_look=bool(worries))


def spreadsheet(results: list[Marked]) -> bytes:
    """The mark at its start tells Excel that it is UTF-8."""
    parts = list(results[0].score.parts())
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", "total", "out_of", *map(_as_text, parts), "remark"])
    for each in results:
        marks = [each.score.total, each.score.out_of, *map(each.score.earned, parts)]
        figures = [f"{mark:g}" for mark in marks]
        writer.writerow([_as_text(each.student), *figures, _as_text(each.remark)])
    return text.getvalue().encode("utf-8-sig", errors="replace")


def letters(project: Project, results: list[Marked]) -> dict[str, bytes]:
    """Each student's feedback, under a name that any system allows."""
    files: dict[str, bytes] = {}
    taken: Counter[str] = Counter()
    for each in results:
        stem = re.sub(r"[^\w ()',-]", "_", each.student).strip()[:60]
        taken[stem.casefold()] += 1
        if taken[stem.casefold()] > 1:
            stem += f".{taken[stem.casefold()]}"
        text = letter(each.student, project.name, each.score, each.remark)
        files[f"{stem}.txt"] = text.encode("utf-8-sig", errors="replace")
    return files


def summary(results: list[Marked]) -> list[str]:
    """The spread of marks, the tests most often failed, and whom to look at."""
    totals = [each.score.total for each in results]
    out_of = results[0].score.out_of
    lines = [
        f"Marked {len(results)}, out of {out_of:g}: lowest {min(totals):g}, "
        f"median {statistics.median(totals):g}, highest {max(totals):g}."
    ]
    bands = Counter(min(int(BANDS * t / (out_of or 1)), BANDS - 1) for t in totals)
    for band in reversed(range(BANDS)):
        bar = "#" * round(40 * bands[band] / len(totals))
        lines.append(
            f"  from {out_of * band / BANDS:>4g}: {bands[band]:>4} {bar}".rstrip()
        )
    failures = Counter(
        case for each in results for case in each.score.having("failed", "stopped")
    )
    if failures:
        lines.append("Most often failed:")
    for case, count in failures.most_common(5):
        lines.append(f"  {count:>4}  {case.part}: {case.title}")
    worrying = [each for each in results if each.needs_a_look]
    if worrying:
        lines.append("These need a look:")
    for each in worrying:
        lines.append(_printable(f"  {each.student}: {each.remark}"[:200]))
    return lines


def _as_text(words: str) -> str:
    """A spreadsheet would run a name such as =1+1 as a formula."""
    words = _printable(words)
    return f"'{words}" if words.lstrip().startswith(FORMULA_STARTS) else words


def _printable(words: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f]", " ", words)
