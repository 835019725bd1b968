"""`cardlab export`: writes the lessons as web pages to hand out."""

import hashlib
import os
import re
from collections.abc import Container
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardlab._course import find_edition, lessons_in
from cardlab._files import replace_all, writing_to
from cardlab.cli.options import EditionOption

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
    # Late, so that other commands start at once.
    from cardlab.cli.handouts import pages

    made = pages(course, solutions)
    with writing_to(folder) as place:
        others = [name for name in made if _is_someone_elses(place / name)]
        if others:
            raise ValueError(
                f"nothing was written, since {place} has its own {', '.join(others)}: "
                "move what is in the way, or choose another folder"
            )
        replace_all({place / name: _stamped(html) for name, html in made.items()})
        left = _left_over(place, made)
    if edition is None:
        print("Used the lessons shipped with cardlab.")
    else:
        print(f"Used the edition in {course}")
    if edition is None and lessons_in(Path.cwd()):
        print("To export the notebooks in this folder instead, add: --from .")
    if left:
        print(f"Left from an earlier export, perhaps with solutions: {', '.join(left)}")
    kind = "with" if solutions else "without"
    print(f"Wrote {len(made)} pages, {kind} solutions. Open {place / 'index.html'}")


def _left_over(place: Path, made: Container[str]) -> list[str]:
    """Our pages of lessons that have since been removed or renamed."""
    others = [path for path in sorted(place.glob("*.html")) if path.name not in made]
    return [path.name for path in others if not _is_someone_elses(path)]


def _stamped(html: str) -> bytes:
    page = html.replace("\r\n", "\n").encode(errors="replace")
    return page + b"<!-- cardlab export %b -->\n" % _fingerprint(page)


def _is_someone_elses(path: Path) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return os.path.lexists(path)
    page = path.read_bytes().replace(b"\r\n", b"\n")
    stamp = STAMP.search(page)
    return stamp is None or stamp[1] != _fingerprint(page[: stamp.start()])


def _fingerprint(page: bytes) -> bytes:
    return hashlib.sha256(page).hexdigest().encode()
