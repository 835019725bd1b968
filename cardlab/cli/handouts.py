"""Turns the saved lessons into pages that need nothing else: no script, no font, no network."""

import json
import re
from collections.abc import Iterator
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from cardlab.cli.course import shipped_lessons
from cardlab.display.panels import RUN_ME
from cardlab.exercises import hint, solution

STYLE = """
body { font: 16px/1.55 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em;
  color: #1b1b24; background: #fff; print-color-adjust: exact; }
h1, h2, h3 { line-height: 1.25; margin-top: 1.6em; break-after: avoid; }
h2 { border-bottom: 1px solid #ccd; }
pre, code { font-family: ui-monospace, Consolas, monospace; font-size: 0.88rem; }
pre { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
:not(pre) > code, .highlight { background: #f4f6fa; border-radius: 4px; padding: 0 3px; }
.highlight { padding: 8px 12px; margin: 10px 0; }
.output { margin: 10px 0 16px 12px; overflow-x: auto; }
.output .highlight { background: none; border-left: 3px solid #ccd; }
.highlight, .output, tr { break-inside: avoid; }
table { border-collapse: collapse; margin: 10px 0; }
th, td { border-bottom: 1px solid #ccd; padding: 4px 10px; text-align: left; }
blockquote, details[open] { border-left: 3px solid #27508f; margin-left: 0; padding-left: 1em; }
@page { margin: 14mm; }
@media print { body { margin: 0; max-width: none; zoom: 0.75; } nav { display: none; } }
"""


def pages(solutions: bool) -> dict[str, str]:
    """Every page's HTML, by its file name."""
    made, entries = {}, []
    for path in shipped_lessons():
        cells = json.loads(path.read_bytes())["cells"]
        heading, question = "".join(cells[0]["source"]).split("\n\n")[:2]
        title, name = heading.lstrip("# "), f"{path.stem}.html"
        body = "\n".join(part for cell in cells for part in _cell(cell, solutions))
        made[name] = _page(
            title, f'<nav><a href="index.html">All lessons</a></nav>{body}'
        )
        entries.append(f"### [{title}]({name})\n\n{question.strip('*')}")
    title = "cardlab: a course in program design" + ", with solutions" * solutions
    return made | {
        "index.html": _page(title, _markdown("\n\n".join([f"# {title}", *entries])))
    }


def _cell(cell: dict[str, Any], solutions: bool) -> Iterator[str]:
    text, tags = "".join(cell["source"]), cell["metadata"].get("tags", [])
    if cell["cell_type"] == "markdown":
        if solutions or "solution" not in tags:
            yield _markdown(text.replace("<details>", "<details open>"))
        return
    yield _python(text)
    if "exercise" not in tags:
        yield from (
            f'<div class="output">{_output(output)}</div>' for output in cell["outputs"]
        )
        return
    for name in re.findall(r'check\("([\w.]+)"', text):
        yield f"<details><summary>Hint</summary>{hint(name).html}</details>"
        if solutions:
            answer = _python(solution(name).code)
            yield f"<details open><summary>Worked solution</summary>{answer}</details>"


def _output(output: dict[str, Any]) -> str:
    data = {kind: "".join(lines) for kind, lines in output.get("data", {}).items()}
    if "text/html" in data:
        return data["text/html"].replace(
            RUN_ME, "<p><i>In the notebook, this is live.</i></p>"
        )
    if "text/markdown" in data:
        return _markdown(data["text/markdown"])
    return f"<pre>{escape(data.get('text/plain') or ''.join(output['text']))}</pre>"


def _python(code: str) -> str:
    return _markdown(f"```python\n{code}\n```")


def _markdown(text: str) -> str:
    text = re.sub(r"\]\(([\w-]+)\.ipynb", r"](\1.html", text)
    text = re.sub(
        r"\[([^]]+)\]\(docs/[^)]*\)", r"\1", text
    )  # The manual is not handed out.
    return str(
        MarkdownIt("commonmark", {"highlight": _coloured}).enable("table").render(text)
    )


def _coloured(code: str, language: str, _: str) -> str:
    spans = highlight(
        code, get_lexer_by_name(language or "text"), HtmlFormatter(nowrap=True)
    )
    return f'<pre class="highlight">{spans}</pre>'


def _page(title: str, body: str) -> str:
    colours = HtmlFormatter().get_token_style_defs(".highlight")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title><style>{STYLE}{''.join(colours)}</style></head>\n"
        f"<body>{body}</body></html>\n"
    )
