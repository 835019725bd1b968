"""Writes whole files or none, so that a failure or a kill never leaves half of one."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from cardlab._course import full_path


@contextmanager
def writing_to(name: str) -> Iterator[Path]:
    """Make the folder, and turn any failure to write there into a plain message."""
    folder = full_path(name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield folder
    except FileExistsError:
        raise _refusal(folder, "a file is in the way") from None
    except OSError as error:
        raise _refusal(folder, str(error.strerror)) from None


def create(path: Path, data: bytes) -> bool:
    """Write a file only if nothing has its name, and say whether it was written."""
    if os.path.lexists(path):
        return False
    with _drafts({path: data}) as drafts:
        try:
            os.link(drafts[path], path)  # Unlike a rename, this never replaces a file.
        except OSError:  # Either it has just appeared, or this disk has no links.
            if os.path.lexists(path):
                return False
            drafts[path].rename(path)
    return True


def replace_all(files: Mapping[Path, bytes]) -> None:
    """Write these files. None is touched until all are safely on the disk."""
    with _drafts(files) as drafts:
        for path, draft in drafts.items():
            draft.replace(path)


@contextmanager
def _drafts(files: Mapping[Path, bytes]) -> Iterator[dict[Path, Path]]:
    drafts = {}
    try:
        for number, (path, data) in enumerate(files.items()):
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.with_name(f".cardlab-{os.getpid()}-{number}.part")
            drafts[path].write_bytes(data)
        yield drafts
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _refusal(folder: Path, cause: str) -> ValueError:
    return ValueError(f"cannot write to {folder} ({cause}): choose another folder")
