"""The folder that a command writes to."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def writing_to(name: str) -> Iterator[Path]:
    """Make the folder, and turn any failure to write there into a plain message."""
    folder = Path(os.path.abspath(os.path.expanduser(name)))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield folder
    except OSError as error:
        cause = (
            "a file is in the way"
            if isinstance(error, FileExistsError)
            else error.strerror
        )
        raise ValueError(
            f"cannot write to {folder} ({cause}): choose another folder"
        ) from None
