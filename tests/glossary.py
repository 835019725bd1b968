"""Gathers the lessons' glossaries into one page: `python -m tests.glossary`."""

import re

import nbformat

from tests.refresh import LESSONS, NOTEBOOKS

PAGE = NOTEBOOKS / "docs" / "glossary.md"
OPENING = """# Glossary

[Start here](../00-start-here.ipynb) · [Teaching](teaching.md)

Each term is defined once, at the end of the lesson that teaches it.

"""


def prose(path):
    cells = nbformat.read(path, as_version=4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def terms(path):
    """Each term in the lesson's glossary, with its definition on one line."""
    section = prose(path).partition("## Glossary")[2].partition("\n## ")[0]
    entries = re.findall(r"^- \*\*(.+?)\*\*: (.+(?:\n  .+)*)", section, re.M)
    return [(term, " ".join(words.split())) for term, words in entries]


def page():
    lines = {}
    for path in LESSONS:
        title = re.match(r"# ([^:\n]+)", prose(path))[1]
        for term, words in terms(path):
            line = f"- **{term}**: {words} ([{title}](../{path.name}))\n"
            lines[term.strip("`_*@").lower(), path] = line
    return OPENING + "".join(lines[key] for key in sorted(lines))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
