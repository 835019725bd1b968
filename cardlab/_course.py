"""Where things are: the course that came with cardlab, and what a person names."""

import os
from pathlib import Path


def shipped_folder() -> Path:
    """The course is inside the installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def full_path(name: str | Path) -> Path:
    """The place that a person means by this name."""
    return Path(os.path.abspath(os.path.expanduser(name)))
