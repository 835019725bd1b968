"""`cardlab lab --from`, its options, and checking the folder that it makes."""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.browser.jupyterlab import PATIENCE, private_home
from tests.cli.commands import assert_refused
from tests.cli.editions import (
    code,
    files_of,
    shown,
    text,
    write_files,
    write_notebook,
)

EDITION = Path("edition")
MINE = Path("mine")
OURS = {".cardlab-edition", "conftest.py"}


@pytest.fixture
def copy(run):
    """Copies to MINE, with a lesson ready in EDITION, and gives what was said."""
    write_notebook(EDITION / "week 1.ipynb", text("# One"))

    def copy(*options):
        result = run("lab", MINE, "--copy-only", *options)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return copy


def test_projects_and_modules_are_handed_out(copy):
    names = ["week1.py", "data/é.csv"]
    names += ["projects/war/war.py", "projects/war/test_war.py"]
    write_files(EDITION, dict.fromkeys(names, "words"))
    copy("--from", EDITION)
    copied = files_of(MINE)
    assert set(copied) == {"week 1.ipynb", *names, *OURS}
    assert files_of(EDITION).items() <= copied.items()


def test_hidden_tests_and_litter_are_kept_back(copy):
    names = ["projects/war/test_war_hidden.py", "projects/war/hidden/test_war.py"]
    names += ["projects/war/hidden_test.py"]
    names += [".git/config", "__pycache__/week1.pyc", "week 1.fresh.ipynb"]
    write_files(EDITION, dict.fromkeys(names, "words"))
    copy("--from", EDITION)
    assert set(files_of(MINE)) == {"week 1.ipynb", *OURS}


def test_an_edition_that_is_opened_as_its_own_keeps_its_gaps(run):
    run("lab", MINE, "--copy-only")
    (MINE / "02-dealer.ipynb").unlink()
    assert run("lab", MINE, "--from", MINE, "--copy-only").returncode == 0
    assert run("lab", MINE, "--copy-only").returncode == 0
    assert not (MINE / "02-dealer.ipynb").exists()


def test_a_week_at_a_time_overwrites_nothing(copy):
    write_files(EDITION, {"week1.py": "first"})
    copy("--from", EDITION)
    write_notebook(MINE / "week 1.ipynb", text("My work"))
    before = files_of(MINE)
    write_notebook(EDITION / "week 2.ipynb", text("# Two"))
    write_files(EDITION, {"week1.py": "second"})

    said = copy("--from", EDITION)
    assert "Kept your week 1.ipynb, which differs from the edition's." in said
    assert "Copied 1 file." in said
    added = {"week 2.ipynb": (EDITION / "week 2.ipynb").read_bytes()}
    assert files_of(MINE) == before | added
    copy("--from", EDITION, "--fresh")
    assert (MINE / "week1.fresh.py").read_text() == "second"


@pytest.mark.parametrize("options", [[], ["--fresh"]])
def test_an_edition_is_not_topped_up_with_shipped_lessons(copy, options):
    copy("--from", EDITION)
    before = files_of(MINE)
    assert "nothing is copied without --from" in copy(*options)
    assert files_of(MINE) == before


def test_a_folder_inside_the_edition_is_not_copied_into_itself(run):
    write_notebook(Path("week 1.ipynb"), text("# One"))
    for _ in range(2):
        run("lab", MINE, "--copy-only", "--from", ".")
    assert set(files_of(MINE)) == {"week 1.ipynb", *OURS}


@pytest.mark.parametrize(
    ("option", "words"),
    [("--frsh", "Did you mean --fresh?"), ("--port", "takes a number, not 'mine'")],
)
def test_a_misused_option_copies_nothing(run, option, words):
    assert_refused(run("lab", "--copy-only", option, MINE), words)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("options", [["--debug"], ["-y"], ["--port", "9000"]])
def test_jupyters_options_do_not_swallow_the_folder(run, options):
    assert run("lab", "--copy-only", *options, MINE).returncode == 0
    assert (MINE / "00-start-here.ipynb").is_file()
    assert not Path("home/cardlab-lessons").exists()


def test_the_version(run):
    result = run("--version")
    assert (result.returncode, result.stdout) == (0, f"cardlab {version('cardlab')}\n")


def test_nbval_forgives_other_pixels_but_not_another_number(copy, tmp_path):
    def plot(pixels, mean):
        return f'<img src="data:image/png;base64,{pixels}" alt="The mean is {mean}">'

    def cell(now, saved):
        source = f"display({{'text/html': {now!r}}}, raw=True)"
        return code(source, shown({"text/html": saved}))

    write_notebook(
        EDITION / "week 1.ipynb",
        cell(now=plot("AAAA", 7), saved=plot("Bb+/9w==", 7)),
        cell(now=plot("AAAA", 7), saved=plot("AAAA", 8)),
        code("display(6 * 7)", shown({"text/plain": "42"})),
        code("display(6 * 7)", shown({"text/plain": "43"})),
        code("display(object())", shown({"text/plain": "<object at 0x7f00>"})),
    )
    write_files(EDITION, {"projects/war/test_war.py": "def test_stub(): assert 0"})
    copy("--from", EDITION)
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--verbose"],
        cwd=MINE,
        env=private_home(tmp_path),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    lines = [line for line in result.stdout.splitlines() if line.endswith("%]")]
    passes = ["PASSED" in line for line in lines]
    assert passes == [True, False, True, False, True], result
