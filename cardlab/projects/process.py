"""Runs a student's code in a process of its own, and leaves nothing running."""

import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

CHILD = Path(__file__).with_name("child.py")
TAG = "CARDLAB_RUN"  # In the environment, which even an orphan keeps.
SETTINGS = {
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",  # Quicker, and the same on every machine.
    "PYTEST_ADDOPTS": "",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
}


@contextmanager
def running(folder: Path, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    """Start `child.py` in the folder, with no keyboard and no screen."""
    tag = secrets.token_hex(8)
    process = subprocess.Popen(
        [sys.executable, "-P", str(CHILD), *arguments],
        cwd=folder,
        env=os.environ | SETTINGS | {TAG: tag},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    first = psutil.Process(process.pid)
    try:
        yield process
    finally:
        descendants = []
        with suppress(psutil.Error):
            descendants = first.children(recursive=True)
        process.kill()
        process.wait()
        _end(descendants)
        while _end(_tagged(tag)):
            pass  # Any of them may just have started another.


def _tagged(tag: str) -> list[psutil.Process]:
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get(TAG) == tag:
                found.append(process)
    return found


def _end(processes: list[psutil.Process]) -> int:
    ended = 0
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
            ended += 1
    return ended
