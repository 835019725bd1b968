"""Runs `cardlab` as a user would, in a process of its own."""

import subprocess
import sys

CARDLAB = [sys.executable, "-m", "cardlab"]


def cardlab(*arguments, **options):
    command = [*CARDLAB, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=300, **options
    )


def assert_refused(result, *phrases):
    assert (result.returncode, result.stdout) == (2, "")
    assert len(result.stderr.splitlines()) == 1, result.stderr
    for phrase in phrases:
        assert phrase in result.stderr
