"""A project: a folder with a starter, and tests in parts that carry marks."""

from dataclasses import dataclass
from pathlib import Path

from cardlab._course import full_path, shipped_folder
from cardlab._validation import one_of

SHIPPED = ("currency", "dealer", "blackjack", "squadron", "canfield")


@dataclass(frozen=True)
class Project:
    name: str
    folder: Path

    @property
    def file(self) -> str:
        """The name of the file that a student writes."""
        return f"{self.name}.py"


def find_project(name: str) -> Project:
    """A shipped project by its name, or else the one in the folder with this path."""
    is_bare_name = name.strip().lower() in SHIPPED
    if is_bare_name or not (full_path(name).is_dir() or Path(name).parent.name):
        name = one_of("project", name, SHIPPED)
        return Project(name, shipped_folder() / "projects" / name)
    return project_in(full_path(name))


def project_in(folder: Path) -> Project:
    """The project whose files are NAME.py and test_NAME.py."""
    for tests in sorted(folder.glob("test_*.py")):
        name = tests.stem.removeprefix("test_")
        if (folder / f"{name}.py").is_file():
            return Project(name, folder)
    raise ValueError(
        f"{folder} is no project: it needs a pair such as dealer.py and test_dealer.py"
    )
