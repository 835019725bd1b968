"""Turns a course's notebooks into pages, with or without their solutions."""

import json
import re
import warnings
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from bs4 import BeautifulSoup
from pygments.formatters import HtmlFormatter

from cardlab._course import lessons_in
from cardlab.cli.answer_key import AnswerKey
from cardlab.cli.rendering import render
from cardlab.display.views import with_code

INDEX = "index.html"
# A browser holds the page to this, whatever a notebook's own HTML asks for.
POLICY = "default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'"
CHECKS = re.compile(r"""\bcheck\(\s*["']([^"']+)["']""")
ASKS_FOR_SOLUTION = re.compile(r"""^[^#\n]*\bsolution\(\s*["']""", re.MULTILINE)


def pages(course: Path, solutions: bool) -> dict[str, str]:
    """Every page's HTML, by its file name."""
    notebooks = {path: _read(path) for path in lessons_in(course)}
    key = AnswerKey(course, list(notebooks.values()))
    names = {path.name: _page_name(path) for path in notebooks}
    made = {}
    entries = ""
    for path, notebook in notebooks.items():
        cells = [_for_handout(cell, key, solutions) for cell in notebook.cells]
        notebook.cells = [cell for group in cells for cell in group]
        body = render(notebook, path.parent, names)
        title, question = _title_and_question(body, path)
        name = names[path.name]
        made[name] = _page(title, str(body), solutions)
        entries += f'<h3><a href="{quote(name)}">{escape(title)}</a></h3>'
        entries += f"<p>{escape(question)}</p>"
    title = "cardlab: a course in program design"
    made[INDEX] = _page(title, f"<h1>{title}</h1>{entries}", solutions)
    return made


def _read(path: Path) -> Any:
    try:
        text = path.read_text(encoding="utf-8-sig")
        if "nbformat" not in json.loads(text):  # Or its cells would come out blank.
            raise ValueError("it does not name its format")
        with warnings.catch_warnings(action="ignore"):  # Of cell ids, which it mends.
            notebook = nbformat.reads(text, 4)  # type: ignore[no-untyped-call]
            nbformat.validate(notebook, relax_add_props=True)
    except Exception as error:  # nbformat raises many kinds.
        cause = str(error).partition("\n")[0][:80]
        raise ValueError(f"cannot read the notebook {path}: {cause}") from None
    return notebook


def _page_name(path: Path) -> str:
    name = f"{path.stem}.html"
    return "index-notebook.html" if name.lower() == INDEX else name


def _for_handout(cell: Any, key: AnswerKey, solutions: bool) -> list[Any]:
    """The cells that take this one's place."""
    tags = cell.metadata.get("tags", [])
    if "solution" in tags or key.gives_away(cell):
        cell.source = cell.source.replace(
            "<details>", '<details open class="solution">'
        )
        return [cell] if solutions else []
    if cell.cell_type == "raw":
        return [_markdown(f"<pre>{escape(cell.source)}</pre>")]
    if cell.cell_type != "code":
        if "answer" in tags:
            cell.source = cell.source.replace("<details>", "<details open>")
        return [cell]
    untried = [each for each in cell.outputs if ": not tried yet" in _text_of(each)]
    if not solutions and ASKS_FOR_SOLUTION.search(cell.source):
        cell.outputs = []
    if "exercise" not in tags and not untried:
        return [cell]
    cell.outputs = []
    helps = []
    for name in CHECKS.findall(cell.source):
        hint, worked = key.look_up(name)
        if hint:
            words = with_code(escape(hint))
            helps.append(f"<details><summary>Hint</summary><p>{words}</p></details>")
        if worked and solutions:
            helps.append(
                '<details open class="solution"><summary>Worked solution</summary>'
                f"\n\n```python\n{worked}\n```\n\n</details>"
            )
    return [cell, _markdown("\n\n".join(helps))]


def _markdown(source: str) -> Any:
    return nbformat.v4.new_markdown_cell(source)  # type: ignore[no-untyped-call]


def _text_of(output: Any) -> str:
    return str(output.get("data", {}).get("text/plain", ""))


def _title_and_question(body: BeautifulSoup, path: Path) -> tuple[str, str]:
    heading = body.find("h1")
    if heading is None:
        return path.stem, ""
    question = heading.find_next_sibling("p")
    return heading.get_text().strip(), question.get_text() if question else ""


def _page(title: str, body: str, solutions: bool) -> str:
    edition = "With solutions" if solutions else "Student handout"
    if solutions:
        title += ", with solutions"
    style = files("cardlab.cli").joinpath("handout.css").read_text(encoding="utf-8")
    style += "".join(HtmlFormatter().get_token_style_defs(".highlight"))
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        '<meta name="viewport" content="width=device-width">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>'
        f"<style>{style}</style></head>\n"
        f'<body class="{"with-solutions" if solutions else "handout"}">'
        f'<nav><a href="{INDEX}">All lessons</a><span class="edition">{edition}</span>'
        f"</nav>{body}</body></html>\n"
    )
