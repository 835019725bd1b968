import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardlab.exercises import check, hint, solution
from cardlab.exercises.catalogue import COURSE, catalogue
from tests.exercises.helpers import assert_fails, assert_passes

# A design task's models have tests of their own.
WORKED = [name for name in catalogue() if not name.endswith((".design", ".change"))]


@pytest.mark.parametrize("name", WORKED)
def test_the_worked_solution_passes_when_pasted(name):
    pasted = {"__name__": "__main__"}
    exec(solution(name).code, pasted)
    assert_passes(name, pasted[catalogue()[name].solution.__name__])
    assert hint(name).text.endswith((".", "?"))


@pytest.mark.parametrize("name", catalogue())
def test_nonsense_fails_and_never_raises(name):
    for nonsense in (
        lambda *_: 7,
        lambda *_: "text",
        lambda *_: [[]],
        lambda *_: object(),
        dict,
    ):
        assert check(name, nonsense).status == "failed"


def test_a_students_own_files_are_never_taken_for_the_courses(tmp_path):
    (tmp_path / "exercises").mkdir()
    for name in ("dealer.py", "stacks.py", "exercises/dealer.py"):
        (tmp_path / name).write_text("raise SystemExit(1)")
    script = """
import sys
sys.modules["psutil"] = None
from cardlab.exercises import check
print(check("dealer.test_stack", lambda make_stack: 1).status)
from cardlab.exercises.stacks import AlwaysEmpty  # As that report's case does.
print(sys.modules.keys() & {"matplotlib", "cardlab.canfield"})
"""
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "failed\nset()\n", done.stderr


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(ValueError, match=r"Did you mean 'dealer\.stack'"):
        check("dealer.stak", list)


@pytest.mark.parametrize(
    "body", ["...", "pass", '"""Words."""', "raise NotImplementedError()"]
)
def test_a_blank_stub_is_not_tried_yet(body):
    stubs = {}
    exec(
        f"def function(rank, suit): {body}\nclass Class:\n  def push(self): {body}",
        stubs,
    )
    for report in (
        check("dealer.card_text", stubs["function"]),
        check("dealer.stack", stubs["Class"]),
    ):
        assert (report.status, bool(report)) == ("not tried yet", False)


def test_a_result_in_place_of_a_function():
    assert_fails("dealer.card_text", "7S", "given '7S'", "no brackets")


def test_the_course_uses_only_what_a_lecturer_can():
    private = re.compile(r"^(from|import) cardlab\.(_|exercises\.)", re.MULTILINE)
    modules = list(Path(COURSE).rglob("*.py"))
    assert len(modules) > 7
    assert [m.name for m in modules if private.search(m.read_text("utf-8"))] == []
