"""Copies a course into a student's folder, without overwriting anything."""

import json
from itertools import count
from pathlib import Path

from cardlab._course import files_in, shipped_folder
from cardlab._files import replace_all

MARKER = ".cardlab-edition"
MARKER_TEXT = (
    b"This folder holds a lecturer's edition. Delete this file to undo that.\n"
)
NBVAL_SETUP = Path("conftest.py")


def copy_course(edition: Path, folder: Path, fresh: bool = False) -> list[str]:
    """Copy what is missing, and return what the user should be told."""
    is_shipped = edition == shipped_folder()
    if is_shipped and (folder / MARKER).exists():
        return [f"{folder} holds an edition, so nothing is copied without --from."]
    originals = {name: edition / name for name in files_in(edition, apart_from=folder)}
    originals.setdefault(NBVAL_SETUP, shipped_folder() / NBVAL_SETUP)
    if not is_shipped:
        create(folder / MARKER, MARKER_TEXT)
    news = []
    copied = 0
    for name, original in originals.items():
        if create(folder / name, _read(original)):
            copied += 1
        elif _contents(folder / name) != _contents(original):
            whose = "shipped one" if is_shipped else "edition's"
            news.append(f"Kept your {name.as_posix()}, which differs from the {whose}.")
            if fresh:
                news[-1] += f" A fresh one is {_fresh_copy(original, folder / name)}."
    if news and not fresh:
        news.append("Add --fresh to put a fresh copy beside yours.")
    files = "1 file" if copied == 1 else f"{copied} files"
    return [*news, f"Copied {files}. The lessons are in {folder}"]


def create(path: Path, data: bytes) -> bool:
    if path.exists():
        return False
    replace_all({path: data})
    return True


def _read(original: Path) -> bytes:
    try:
        return original.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read {original}: {error.strerror}") from None


def _contents(path: Path) -> object:
    """What a person would call its contents: running a notebook changes none."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    try:
        return ["".join(cell["source"]) for cell in json.loads(data)["cells"]]
    except (ValueError, LookupError, TypeError):
        return data.replace(b"\r\n", b"\n")


def _fresh_copy(original: Path, kept: Path) -> str:
    """The name of an untouched copy beside the student's, which is made if need be."""
    for number in count(1):
        suffix = "" if number == 1 else f"-{number}"
        path = kept.with_stem(f"{kept.stem}.fresh{suffix}")
        if create(path, _read(original)) or _contents(path) == _contents(original):
            break
    return path.name
