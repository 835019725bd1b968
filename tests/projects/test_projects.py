"""Each project's tests give right answers every mark, and wrong ones the right loss."""

import re
import shutil
import subprocess
import sys

import pytest

from cardlab.projects.project import SHIPPED, find_project
from cardlab.projects.testing import run_tests
from tests.projects.answers import FAULTS, OUT_OF, answer, starter, with_fault

each_project = pytest.mark.parametrize("name", SHIPPED)


def score_of(name, source):
    return run_tests(find_project(name), {f"{name}.py": source.encode()}, seconds=60)


@each_project
@pytest.mark.parametrize("which", ["model", "other"])
def test_a_right_answer_earns_full_marks(name, which):
    score = score_of(name, answer(name, which))
    failures = [score.result(case) for case in score.having("failed", "not written")]
    assert (score.trouble, failures) == ("", [])
    assert score.total == score.out_of == OUT_OF[name]


@each_project
def test_the_starter_earns_none_and_the_brief_gives_each_parts_marks(name):
    score = score_of(name, starter(name))
    assert score.is_untouched
    assert score.total == 0
    brief = (find_project(name).folder / "README.md").read_text(encoding="utf-8")
    milestones = re.findall(r"^### \d\. (.+): (\d+) marks", brief, re.MULTILINE)
    assert milestones == [(part, f"{score.worth(part):g}") for part in score.parts()]


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "part", "old", "new"),
    [(name, *fault) for name in SHIPPED for fault in FAULTS[name]],
)
def test_a_planted_fault_loses_marks_in_its_part(name, part, old, new):
    score = score_of(name, with_fault(name, old, new))
    assert score.earned(part) < score.worth(part)
    assert score.total > 0
    assert all(score.result(case).words for case in score.having("failed"))


@pytest.mark.parametrize(
    "cheat",
    [
        "from cardlab.dealer import *\nfrom cardlab import Card\n",
        "import importlib\nlibrary = importlib.import_module('cardlab.dealer')\n",
        "def later():\n    import os, cardlab.dealer\n",
    ],
)
def test_an_answer_that_imports_cardlab_earns_nothing(cheat):
    assert "imports cardlab" in score_of("dealer", cheat + answer("dealer")).trouble


def test_an_answer_may_mention_cardlab():
    score = score_of(
        "dealer", answer("dealer") + 'NOTE = "cardlab"  # import cardlab\n'
    )
    assert score.total == 150


@pytest.mark.parametrize(
    ("source", "summary"),
    [
        (starter("dealer"), r"\n30 skipped in"),
        (answer("dealer"), r"\n30 passed in"),
        ("import cardlab\n" + answer("dealer"), r"(?s)earns nothing.*\n30 failed in"),
    ],
    ids=["starter", "model", "copied"],
)
def test_plain_pytest_works_in_a_projects_folder(tmp_path, source, summary):
    shutil.copytree(find_project("dealer").folder, tmp_path, dirs_exist_ok=True)
    (tmp_path / "dealer.py").write_text(source, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert re.search(summary, done.stdout), done.stdout
