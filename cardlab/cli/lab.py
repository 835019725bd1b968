"""`cardlab lab`: opens the course in JupyterLab."""

import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.course import copy_course
from cardlab.cli.folders import writing_to
from cardlab.cli.jupyter_settings import settings

DEFAULT_FOLDER = "~/cardlab-lessons"


def lab(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FOLDER]", help=f"Where you work. Default: {DEFAULT_FOLDER}."
        ),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the link.")
    ] = False,
    copy_only: Annotated[
        bool, typer.Option("--copy-only", help="Copy, then stop.")
    ] = False,
    fresh: Annotated[
        bool,
        typer.Option(
            "--fresh", help="Put a fresh copy beside each lesson that differs."
        ),
    ] = False,
) -> None:
    """Copy the lessons to a folder, and open JupyterLab there.

    No file is ever overwritten. Further options, such as --port=9000, go to JupyterLab.
    """
    name, options = _split(arguments or [])
    with writing_to(name) as folder:
        tempfile.TemporaryFile(
            dir=folder
        ).close()  # Work done here must be able to be saved.
        for line in copy_course(folder, fresh):
            print(line, flush=True)
    if not copy_only:
        print("Starting JupyterLab. Press Ctrl-C here to stop it.", flush=True)
        _serve(folder, options + ["--no-browser"] * no_browser)


def _split(arguments: list[str]) -> tuple[str, list[str]]:
    """The folder, and JupyterLab's options. In `--port 9000`, 9000 is no folder."""
    folders: list[str] = []
    options = [""]
    for argument in arguments:
        is_value = options[-1].startswith("-") and "=" not in options[-1]
        (options if argument.startswith("-") or is_value else folders).append(argument)
    if len(folders) > 1:
        raise ValueError(
            f"give one folder, in quotes if it has spaces, not {' and '.join(folders)}"
        )
    return (folders[0] if folders else DEFAULT_FOLDER), options[1:]


def _serve(folder: Path, options: list[str]) -> None:
    with (
        tempfile.TemporaryDirectory(prefix="cardlab-") as home,
        suppress(KeyboardInterrupt),
    ):
        for name, contents in settings(folder).items():
            path = Path(home, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(contents), encoding="utf-8")
        for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
            os.environ[variable] = os.pathsep.join(
                filter(None, [home, os.getenv(variable)])
            )
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance(argv=options)  # type: ignore[no-untyped-call,unused-ignore]
