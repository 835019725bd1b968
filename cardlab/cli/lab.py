"""`cardlab lab`: opens the course in JupyterLab."""

import tempfile
from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from cardlab._course import find_edition
from cardlab._files import writing_to
from cardlab._validation import quoted
from cardlab.cli.copying import copy_course
from cardlab.cli.options import EditionOption

DEFAULT_FOLDER = "~/cardlab-lessons"
FOLDER = Argument(
    metavar="[FOLDER]", help=f"Where you work. Default: {DEFAULT_FOLDER}."
)
NO_BROWSER = Option("--no-browser", help="Only print the link.")
COPY_ONLY = Option("--copy-only", help="Copy, then stop.")
FRESH = Option("--fresh", help="Put a fresh copy beside each file that differs.")


def lab(
    arguments: Annotated[list[str] | None, FOLDER] = None,
    edition: EditionOption = None,
    no_browser: Annotated[bool, NO_BROWSER] = False,
    copy_only: Annotated[bool, COPY_ONLY] = False,
    fresh: Annotated[bool, FRESH] = False,
) -> None:
    """Copy the lessons and projects to a folder, and open JupyterLab there.

    No file is ever overwritten. Further options, such as --port=9000, go to JupyterLab.
    """
    name, options = _split(arguments or [])
    course = find_edition(edition)
    with writing_to(name) as folder:
        # Work must be able to be saved here.
        tempfile.TemporaryFile(dir=folder).close()
        news = copy_course(course, folder, fresh)
    with suppress(BrokenPipeError):  # The copy is whole, even if nobody is reading.
        print("\n".join(news), flush=True)
    if copy_only:
        return
    from cardlab.cli.server import serve  # Late, since Jupyter is slow to import.

    if no_browser:
        options.append("--no-browser")
    serve(folder, options)


def _split(arguments: list[str]) -> tuple[str, list[str]]:
    """The folder, and JupyterLab's options. In `--port 9000`, 9000 is no folder."""
    folders = []
    options = []
    value_is_next = False
    for argument in arguments:
        if argument.startswith("-"):
            from cardlab.cli.server import takes_a_value

            value_is_next = takes_a_value(argument)
            options.append(argument)
        elif value_is_next:
            if options[-1] == "--port" and not argument.isdecimal():
                raise ValueError(f"--port takes a number, not {quoted(argument)}")
            value_is_next = False
            options.append(argument)
        else:
            folders.append(argument)
    if len(folders) > 1:
        raise ValueError(
            f"give one folder, in quotes if it has spaces, not {' and '.join(folders)}"
        )
    return (folders[0] if folders else DEFAULT_FOLDER), options
