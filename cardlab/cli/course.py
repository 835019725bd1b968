"""Finds the lessons that came with cardlab, and copies them without overwriting anything."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path


def shipped_folder() -> Path:
    """The lessons are inside the package when it is installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def shipped_lessons() -> list[Path]:
    return sorted(shipped_folder().glob("[0-9][0-9]-*.ipynb"))


def shipped_manual() -> list[Path]:
    docs = shipped_folder() / "docs"
    return sorted([*docs.glob("*.md"), *docs.glob("images/*.png")])


def copy_course(folder: Path, fresh: bool = False) -> Iterator[str]:
    """Copy what is missing, and yield a line about each file that the user should know of."""
    copied, differing = 0, 0
    for original in shipped_lessons() + shipped_manual():
        name = original.relative_to(shipped_folder())
        if _create(folder / name, original.read_bytes()):
            copied += 1
        elif _contents(folder / name) != _contents(original):
            differing += 1
            beside = (
                f" A fresh one is {_fresh_copy(original, folder / name).name}."
                if fresh
                else ""
            )
            yield f"Kept your {name.as_posix()}, which differs from the shipped one.{beside}"
    if differing and not fresh:
        yield "Add --fresh to put a fresh copy beside yours."
    yield f"Copied {copied} file{'s' * (copied != 1)}. The lessons are in {folder}"


def _create(path: Path, data: bytes) -> bool:
    """Write a file only if nothing has its name, and say whether it was written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(data)
    except BaseException:
        path.unlink()  # Half a lesson would be kept for ever as the student's own.
        raise
    return True


def _contents(path: Path) -> object:
    """What a person would call the file's contents: running a notebook does not change them."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    try:
        return ["".join(cell["source"]) for cell in json.loads(data)["cells"]]
    except (ValueError, LookupError, TypeError):
        return data.replace(b"\r\n", b"\n")


def _fresh_copy(original: Path, kept: Path) -> Path:
    names = (kept.with_stem(f"{kept.stem}.fresh{f'-{n}' * (n > 1)}") for n in count(1))
    data, contents = original.read_bytes(), _contents(original)
    return next(
        path for path in names if _create(path, data) or _contents(path) == contents
    )
