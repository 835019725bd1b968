import subprocess
import sys

import pytest

from cardlab.cli import main


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs `cardlab` in this process, which saves importing Jupyter each time."""
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["cardlab", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        status = stop.value.code or 0
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run
