"""A score, in words for the student."""

import textwrap

from cardlab.projects.scores import Case, Score


def part_rows(score: Score) -> list[list[str]]:
    """For each part: its name, its marks, and how its tests went."""
    rows = []
    for part, cases in score.parts().items():
        outcomes = [score.result(case).outcome for case in cases]
        if set(outcomes) == {"not written"}:
            state = "not written yet"
        else:
            state = f"{outcomes.count('passed')} of {len(cases)} tests pass"
        rows.append([part, f"{score.earned(part):g} of {score.worth(part):g}", state])
    return rows


def headline(score: Score) -> str:
    """The total, or why there is none."""
    if score.trouble:
        return f"No test was run, because {score.trouble}"
    if score.is_untouched:
        return f"Nothing is written yet. There are {score.out_of:g} marks to earn."
    return f"{score.total:g} of {score.out_of:g} marks."


def finding(score: Score, case: Case) -> str:
    """What went wrong in one test."""
    result = score.result(case)
    words = {
        "not written": "Something that this needs is not written yet.",
        "not run": "This was not run, since an earlier test of its part was stopped.",
    }
    lines = [f"{case.part}: {case.title}"]
    lines.append(textwrap.indent(words.get(result.outcome, result.words), "    "))
    if result.printed.strip():
        lines.append("    It printed:")
        lines += [f"        {line}" for line in result.printed.splitlines()[:12]]
    return "\n".join(lines)


def letter(student: str, project: str, score: Score, remark: str) -> str:
    """The text of a feedback file."""
    paragraphs = [f"{student}: {project}", headline(score)]
    if score.trouble:
        paragraphs.append(f"0 of {score.out_of:g} marks.")
        return "\n\n".join(paragraphs) + "\n"
    if remark:
        paragraphs.append(f"Remark: {remark}")
    rows = [f"{part:18}{marks:14}{state}" for part, marks, state in part_rows(score)]
    paragraphs.append("\n".join(rows))
    for case in score.having("failed", "stopped", "not run"):
        paragraphs.append(finding(score, case))
    return "\n\n".join(paragraphs) + "\n"
