"""Makes the lesson's saved survey again. It takes a few minutes.

python -m tests.benchmarks.canfield_survey
"""

from pathlib import Path

from cardlab.canfield import survey

if __name__ == "__main__":
    lines = [survey.survey(1000, reserve) + "\n" for reserve in (10, 13)]
    Path(survey.__file__).with_name("surveys.txt").write_text(
        "".join(lines), encoding="utf-8"
    )
