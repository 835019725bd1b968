"""`cardlab export`: writes the lessons as web pages to hand out."""

import hashlib
import os
import re
from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.folders import writing_to

STAMP = re.compile(rb"<!-- cardlab export ([0-9a-f]{64}) -->\n\Z")


def export(
    folder: Annotated[
        str, typer.Argument(metavar="FOLDER", help="Where the pages go.")
    ],
    solutions: Annotated[
        bool,
        typer.Option("--solutions", help="Include worked solutions and model answers."),
    ] = False,
) -> None:
    """Write each lesson as one HTML page, with an index.

    Only pages that this command wrote, and that nobody has edited since, are replaced.
    """
    from cardlab.cli.handouts import (
        pages,
    )  # Late, so that the other commands start at once.

    with writing_to(folder) as place:
        made = {place / name: html.encode() for name, html in pages(solutions).items()}
        if others := [
            path.name for path in made if os.path.lexists(path) and not _is_ours(path)
        ]:
            raise ValueError(
                f"nothing was written, since {place} has its own {', '.join(others)}: "
                "move what is in the way, or choose another folder"
            )
        for path, page in made.items():
            path.write_bytes(
                page + b"<!-- cardlab export %b -->\n" % _fingerprint(page)
            )
    kind = "with" if solutions else "without"
    print(f"Wrote {len(made)} pages, {kind} solutions. Open {place / 'index.html'}")


def _is_ours(path: Path) -> bool:
    page = path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else b""
    stamp = STAMP.search(page)
    return stamp is not None and stamp[1] == _fingerprint(page[: stamp.start()])


def _fingerprint(page: bytes) -> bytes:
    return hashlib.sha256(page).hexdigest().encode()
