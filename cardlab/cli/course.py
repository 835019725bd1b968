"""`cardlab lab` and `cardlab export`, which hand a course out.

They import their work late, so that the other commands start at once.
"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardlab._course import full_path
from cardlab._validation import quoted

DEFAULT_FOLDER = "~/cardlab-lessons"
FOLDER = Argument(
    metavar="[FOLDER]", help=f"Where you work. Default: {DEFAULT_FOLDER}."
)
NO_BROWSER = Option("--no-browser", help="Only print the link.")
COPY_ONLY = Option("--copy-only", help="Copy, then stop.")
FRESH = Option("--fresh", help="Put a fresh copy beside each file that differs.")
TARGET = Argument(metavar="FOLDER|NAME.zip", help="For pages, or a file to post.")
SOLUTIONS = Option("--solutions", help="Include worked solutions and model answers.")
LIVE = Option("--live", help="Write a site on which the course runs in the browser.")
PYODIDE = Option(
    "--pyodide",
    metavar="FOLDER",
    help="With --live: a copy of Pyodide for the site to carry.",
    parser=full_path,
)
EDITION = Option(
    "--from",
    metavar="EDITION",
    help="A lecturer's own course: a folder or a zip.",
    parser=full_path,
)


def lab(
    arguments: Annotated[list[str] | None, FOLDER] = None,
    edition: Annotated[Path | None, EDITION] = None,
    no_browser: Annotated[bool, NO_BROWSER] = False,
    copy_only: Annotated[bool, COPY_ONLY] = False,
    fresh: Annotated[bool, FRESH] = False,
) -> None:
    """Copy the course to a folder, or bring that up to date, and open JupyterLab.

    Your work is always kept. Further options, such as --port=9000, go to JupyterLab.
    """
    from cardlab.course.updates import hand_out

    name, options = _split(arguments or [])
    folder = full_path(name)
    news = hand_out(edition, folder, fresh)
    with suppress(BrokenPipeError):  # The copy is whole, even if nobody is reading.
        print("\n".join(news), flush=True)
    if copy_only:
        return
    from cardlab.course.server import serve

    if no_browser:
        options.append("--no-browser")
    serve(folder, options)


def export(
    target: Annotated[str, TARGET],
    edition: Annotated[Path | None, EDITION] = None,
    solutions: Annotated[bool, SOLUTIONS] = False,
    live: Annotated[bool, LIVE] = False,
    pyodide: Annotated[Path | None, PYODIDE] = None,
) -> None:
    """Write the students' version: pages to read, a zip for `cardlab lab`, or a site.

    It says what it left out, and replaces only what it wrote itself.
    """
    from cardlab.course.edition import students_version, write_zip
    from cardlab.course.folders import lessons_in

    place = full_path(target)
    is_zip = place.suffix.lower() == ".zip"
    if live and is_zip:
        raise ValueError(f"--live writes a folder, not {place.name}")
    if pyodide and not live:
        raise ValueError("--pyodide is for a site, so add --live")
    version = students_version(edition, solutions)
    if live:
        from cardlab.course.live import write_site

        news = write_site(place, version, pyodide)
    elif is_zip:
        news = write_zip(place, version)
    else:
        from cardlab.course.pages import write_pages

        news = write_pages(place, version)
    if edition is None:
        print("Used the lessons shipped with cardlab.")
    else:
        print(f"Used the edition in {edition}")
    if edition is None and lessons_in(Path.cwd()):
        print("To export the notebooks in this folder instead, add: --from .")
    print(*version.remarks(), *news, sep="\n")


def _split(arguments: list[str]) -> tuple[str, list[str]]:
    """The folder, and JupyterLab's options. In `--port 9000`, 9000 is no folder."""
    folders = []
    options = []
    value_is_next = False
    for argument in arguments:
        if argument.startswith("-"):
            from cardlab.course.server import takes_a_value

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
