"""What a design task shows on request: the new requirement, and two model designs.

A task's folder holds designs A and B, each before and after the change, and three
pages of Markdown. What the change cost is worked out from that code.
"""

import ast
from dataclasses import dataclass
from difflib import unified_diff
from html import escape
from pathlib import Path

from cardlab.display.listings import Listing

SHADES = {"+": "rgba(46,160,67,0.25)", "-": "rgba(248,81,73,0.25)"}
HEADINGS = """| Design | Lines added | Lines removed | Edited | New |
|---|--:|--:|---|---|"""


@dataclass(frozen=True, repr=False)
class Page(Listing):
    """Markdown for a notebook, with a plain version for anywhere else."""

    markdown: str

    def _repr_markdown_(self) -> str:
        return self.markdown


def requirement(folder: Path) -> Page:
    words = _read(folder, "change.md")
    return Page(words, words)


def model_designs(folder: Path) -> Page:
    """Both designs as they were before the change, side by side."""
    words = _read(folder, "designs.md")
    codes = [_read(folder, f"{design}_before.py") for design in "ab"]
    columns = [f"```python\n{code}```" for code in codes]
    return Page("\n\n".join([words, *codes]), f"{words}\n{_side_by_side(columns)}")


def model_changes(folder: Path) -> Page:
    """What the change cost in each design: as a table, in words, and line by line."""
    table = HEADINGS
    differences = []
    for design in "ab":
        before = _read(folder, f"{design}_before.py")
        after = _read(folder, f"{design}_after.py")
        lines = _difference(before, after)
        differences.append(lines)
        table += f"\n| {design.upper()} | {_count('+', lines)} | {_count('-', lines)} "
        table += "| {} | {} |".format(*_touched(before, after))
    words = (
        f"{table}\n\n{_read(folder, 'comparison.md')}\n"
        "Below, a line with `+` was added, and a line with `-` was removed.\n"
    )
    plain = "\n\n".join([words, *("\n".join(lines) for lines in differences)])
    columns = [_shaded(lines) for lines in differences]
    return Page(plain, f"{words}\n{_side_by_side(columns)}")


def _read(folder: Path, name: str) -> str:
    return (folder / name).read_text(encoding="utf-8")


def _difference(before: str, after: str) -> list[str]:
    lines = list(unified_diff(before.splitlines(), after.splitlines(), lineterm=""))
    return [" ..." if line.startswith("@@") else line for line in lines[2:]]


def _count(sign: str, lines: list[str]) -> int:
    return sum(1 for line in lines if line[0] == sign and line[1:].strip())


def _touched(before: str, after: str) -> tuple[str, str]:
    """The classes and functions that were edited, and those that are new."""
    old = _definitions(before)
    new = _definitions(after)
    edited = [f"`{name}`" for name in old if old[name] != new.get(name)]
    added = [f"`{name}`" for name in new if name not in old]
    return ", ".join(edited) or "none", ", ".join(added) or "none"


def _definitions(code: str) -> dict[str, str]:
    kinds = (ast.ClassDef, ast.FunctionDef)
    statements = ast.parse(code).body
    return {each.name: ast.dump(each) for each in statements if isinstance(each, kinds)}


def _shaded(lines: list[str]) -> str:
    html = ""
    for line in lines:
        shade = SHADES.get(line[0], "transparent")
        html += f'<span style="background-color:{shade}">{escape(line)}</span>\n'
    return f'<pre style="margin:0">{html}</pre>'


def _side_by_side(columns: list[str]) -> str:
    html = '<div style="display:flex;flex-wrap:wrap">\n'
    for letter, column in zip("AB", columns, strict=True):
        html += f'<div style="flex:1 1 440px">\n\n**Design {letter}**\n\n'
        html += f"{column}\n\n</div>\n"
    return f"{html}</div>"
