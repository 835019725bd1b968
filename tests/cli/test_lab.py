import json
import os
import signal
import subprocess
import sys
import urllib.error
import urllib.request

import pytest

from cardlab.cli.lab import DEFAULT_FOLDER, _split
from tests.browser.jupyterlab import PATIENCE, serving
from tests.cli.commands import assert_refused, cardlab
from tests.refresh import LESSONS

LESSON = "02-dealer.ipynb"


def copy(folder, *options):
    result = cardlab("lab", folder, "--copy-only", *options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_course_is_copied_to_a_path_with_spaces_and_accents(tmp_path):
    folder = tmp_path / "mes leçons" / "année 1"
    copy(folder)
    for lesson in LESSONS:
        assert (folder / lesson.name).read_bytes() == lesson.read_bytes()
    assert (folder / "docs" / "teaching.md").is_file()
    assert copy(folder).startswith("Copied 0 files")


@pytest.mark.parametrize(
    "work", [b"", b"\xff not a notebook", b'{"cells": [{"source": "mine"}]}']
)
def test_a_students_work_is_never_overwritten(tmp_path, work):
    (tmp_path / LESSON).write_bytes(work)
    assert f"Kept your {LESSON}" in copy(tmp_path)
    assert not list(tmp_path.glob("*fresh*"))

    assert "02-dealer.fresh.ipynb" in copy(tmp_path, "--fresh")
    assert "02-dealer.fresh.ipynb" in copy(tmp_path, "--fresh")
    (tmp_path / "02-dealer.fresh.ipynb").write_text("more work")
    assert "02-dealer.fresh-2.ipynb" in copy(tmp_path, "--fresh")
    assert (tmp_path / "02-dealer.fresh.ipynb").read_text() == "more work"
    assert (tmp_path / LESSON).read_bytes() == work


def test_a_lesson_that_was_only_run_does_not_differ(tmp_path):
    copy(tmp_path)
    notebook = json.loads((tmp_path / LESSON).read_bytes())
    notebook["cells"][1]["execution_count"] = 99
    (tmp_path / LESSON).write_text(json.dumps(notebook))
    assert "Kept" not in copy(tmp_path)


def test_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").write_text("mine")
    assert_refused(
        cardlab("lab", tmp_path / "file"), "cannot write to", "a file is in the way"
    )
    assert_refused(cardlab("lab", tmp_path / "file" / "below"), "choose another folder")


def test_options_are_told_from_the_folder():
    assert _split(["--port", "9000"]) == (DEFAULT_FOLDER, ["--port", "9000"])
    assert _split(["--port=9000", "work", "--debug"]) == (
        "work",
        ["--port=9000", "--debug"],
    )
    assert_refused(cardlab("lab", "my", "lessons"), "in quotes")


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize("in_terminal", [True, False])
def test_the_server_needs_its_token_and_stops_on_ctrl_c(tmp_path, in_terminal):
    keyboard, terminal = os.openpty()
    options = {
        "stdin": terminal if in_terminal else subprocess.DEVNULL,
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    }
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with serving(tmp_path / "work", tmp_path, **options) as (server, address, token):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            fetch(f"{address}/api/contents")
        kernels = json.load(fetch(f"{address}/api/kernelspecs?token={token}"))
        assert kernels["kernelspecs"]["python3"]["spec"]["argv"][0] == sys.executable
        server.send_signal(signal.SIGINT)
        assert server.wait(PATIENCE) == 0
    os.close(keyboard)
    os.close(terminal)
    assert "Traceback" not in (tmp_path / "server.log").read_text(encoding="utf-8")
