"""Where a course's files are: those that came with cardlab, or a lecturer's edition."""

import os
import re
from pathlib import Path

MOST_FILES = 2_000
# A folder, or a file of tests by either of pytest's patterns.
HIDDEN = re.compile(r"hidden|test_.*hidden.*\.py|.*hidden.*_test\.py", re.IGNORECASE)


def shipped_folder() -> Path:
    """The course is inside the installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def full_path(name: str | Path) -> Path:
    """The place that a person means by this name."""
    return Path(os.path.abspath(os.path.expanduser(name)))


def find_edition(name: str | None) -> Path:
    """The folder that `--from` names, or else the shipped one."""
    if name is None:
        return shipped_folder()
    folder = full_path(name)
    if not folder.is_dir():
        raise ValueError(f"the edition {folder} is no folder")
    if not lessons_in(folder):
        raise ValueError(
            f"{folder} is no edition, since it has no notebook to hand out"
        )
    return folder


def lessons_in(folder: Path) -> list[Path]:
    """The notebooks at the top of a folder, in order."""
    return [
        path for path in sorted(folder.glob("*.ipynb")) if _is_for_students(path.name)
    ]


def files_in(edition: Path, apart_from: Path) -> list[Path]:
    """Every file to hand out, relative to the edition."""
    found = []
    for folder, subfolders, names in os.walk(edition):
        subfolders[:] = [
            name
            for name in subfolders
            if _is_for_students(name) and Path(folder, name) != apart_from
        ]
        paths = [Path(folder, name) for name in names if _is_for_students(name)]
        found += [path.relative_to(edition) for path in paths if path.is_file()]
        if len(found) > MOST_FILES:
            raise ValueError(f"{edition} has more than {MOST_FILES:,} files to copy")
    return sorted(found)


def _is_for_students(name: str) -> bool:
    is_litter = name.startswith((".", "__pycache__", "__MACOSX")) or ".fresh" in name
    return not is_litter and not HIDDEN.fullmatch(name)
