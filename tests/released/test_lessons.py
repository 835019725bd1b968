"""Students keep their copies, so the code of every released lesson must still run."""

import json
from pathlib import Path

import nbformat
import pytest

from tests.refresh import run

RELEASED = {
    f"{release.stem}/{name}": cells
    for release in sorted(Path(__file__).parent.glob("lessons-*.json"))
    for name, cells in json.loads(release.read_bytes()).items()
}


# The changelog tells readers of 1.0 to delete the plot `guesses`.
RELEASED["lessons-1.0/06-shuffling"] = [
    cell.replace("import guesses, ", "import ")
    for cell in RELEASED["lessons-1.0/06-shuffling"]
    if not cell.startswith("guesses(")
]


@pytest.mark.long
@pytest.mark.parametrize("lesson", RELEASED)
def test_a_released_lesson_still_runs(lesson):
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell(cell) for cell in RELEASED[lesson]]
    run(notebook)
    for cell in notebook.cells:
        assert cell.execution_count
        if "\n    ..." in cell.source and "check(" in cell.source:
            assert "not tried yet" in cell.outputs[-1].data["text/plain"], cell.source
