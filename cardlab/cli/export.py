"""`cardlab export`: writes the lessons as web pages to hand out."""

import hashlib
import os
import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardlab._course import find_edition, lessons_in
from cardlab.cli.options import EditionOption
from cardlab.cli.writing import replace_all, writing_to

STAMP = re.compile(rb"<!-- cardlab export ([0-9a-f]{64}) -->\n\Z")
FOLDER = Argument(metavar="FOLDER", help="Where the pages go.")
SOLUTIONS = Option("--solutions", help="Include worked solutions and model answers.")


def export(
    folder: Annotated[str, FOLDER],
    edition: EditionOption = None,
    solutions: Annotated[bool, SOLUTIONS] = False,
) -> None:
    """Write each lesson as one HTML page, with an index.

    Only pages that this command wrote, and that nobody has edited since, are replaced.
    """
    course = find_edition(edition)
    from cardlab.cli.handouts import (
        pages,  # Late, so that other commands start at once.
    )

    made = pages(course, solutions)
    with writing_to(folder) as place:
        others = [name for name in made if _is_someone_elses(place / name)]
        if others:
            raise ValueError(
                f"nothing was written, since {place} has its own {', '.join(others)}: "
                "move what is in the way, or choose another folder"
            )
        replace_all({place / name: _stamped(html) for name, html in made.items()})
    kind = "with" if solutions else "without"
    origin = (
        f"the edition in {course}" if edition else "the lessons shipped with cardlab"
    )
    print(f"Wrote {len(made)} pages, {kind} solutions, from {origin}.")
    if edition is None and lessons_in(Path.cwd()):
        print("To export the notebooks in this folder instead, add: --from .")
    print(f"Open {place / 'index.html'}")


def _stamped(html: str) -> bytes:
    page = html.replace("\r\n", "\n").encode(errors="replace")
    return page + b"<!-- cardlab export %b -->\n" % _fingerprint(page)


def _is_someone_elses(path: Path) -> bool:
    if not path.is_file():
        return os.path.lexists(path)
    page = path.read_bytes().replace(b"\r\n", b"\n")
    stamp = STAMP.search(page)
    return stamp is None or stamp[1] != _fingerprint(page[: stamp.start()])


def _fingerprint(page: bytes) -> bytes:
    return hashlib.sha256(page).hexdigest().encode()
