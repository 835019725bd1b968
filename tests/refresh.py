"""Re-runs the lessons and saves them clean: `python -m tests.refresh [NOTEBOOK...]`."""

import sys
import time
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
WORKBENCHES = sorted(NOTEBOOKS.glob("projects/*/workbench.ipynb"))
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def run(notebook, folder=NOTEBOOKS):
    """Run every cell on this Python, and raise an error if one fails."""
    only_this_python = KernelSpecManager(kernel_dirs=[])
    manager = AsyncKernelManager(
        kernel_name="python3", kernel_spec_manager=only_this_python
    )
    client = NotebookClient(
        notebook, manager, record_timing=False, coalesce_streams=True
    )
    client.execute(cwd=str(folder), cleanup_kc=True)


def clean(notebook):
    """Drop whatever belongs to one run or one machine, and fold results away."""
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if "predict" in cell.metadata.get("tags", []):
            cell.metadata.collapsed = True  # Running the cell unfolds its result.
            cell.metadata.jupyter = {"outputs_hidden": True}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    run(notebook, path.parent)
    clean(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for lesson in map(Path, sys.argv[1:] or LESSONS + WORKBENCHES):
        started = time.perf_counter()
        refresh(lesson)
        print(f"{lesson.name}: {time.perf_counter() - started:.1f} s")
