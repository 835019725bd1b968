"""Tiny editions, as a lecturer might make them."""

import nbformat
from nbformat import v4

from tests.refresh import METADATA

text = v4.new_markdown_cell


def code(source, *outputs):
    return v4.new_code_cell(source, outputs=list(outputs), execution_count=1)


def shown(data):
    return v4.new_output("display_data", data)


def write_notebook(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(v4.new_notebook(cells=list(cells), metadata=METADATA), path)


def write_files(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(contents, encoding="utf-8")


def files_of(folder):
    """The bytes of every file, hidden or not, by its name."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
