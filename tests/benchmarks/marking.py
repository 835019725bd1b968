"""Marks 120 Dealer submissions, of which a tenth never end.

Run as `python -m tests.benchmarks.marking`. The baseline is plain pytest on one answer.
"""

import csv
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cardlab.projects.project import find_project
from tests.projects.answers import FAULTS, answer, with_fault

# One loop is in the shuffle. The other is in `push`, which six of the seven parts meet.
LOOPS = ["left = Stack(26)", "self._top += 1"]


def timed(*arguments, **options):
    started = time.perf_counter()
    command = [sys.executable, "-m", *arguments]
    subprocess.run(command, check=True, capture_output=True, **options)
    return time.perf_counter() - started


def main(home):
    (home / "class").mkdir()
    usual = [answer("dealer"), answer("dealer", "other")]
    usual += [with_fault("dealer", *fault[1:]) for fault in FAULTS["dealer"]]
    for number in range(120):
        source = usual[number % len(usual)]
        if number % 10 == 0:
            source = with_fault("dealer", LOOPS[number // 10 % 2], "while True: pass")
        (home / "class" / f"student{number}_{number}_1_dealer.py").write_text(source)
    seconds = timed("cardlab", "mark", "dealer", "class", "--out", "out", cwd=home)
    with (home / "out" / "marks.csv").open(encoding="utf-8-sig") as file:
        remarks = [row["remark"] for row in csv.DictReader(file)]
    stopped = sum("ran on and on" in remark for remark in remarks)
    print(f"{len(remarks)} submissions, {stopped} of them stopped: {seconds:.0f} s")
    shutil.copytree(find_project("dealer").folder, home / "one")
    (home / "one" / "dealer.py").write_text(answer("dealer"))
    print(
        f"plain pytest on one right answer: {timed('pytest', cwd=home / 'one'):.1f} s"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
