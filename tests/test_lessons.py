"""The lessons fit a timetable, stand alone, and use only what has been taught."""

import ast
import re
from collections import Counter

import pytest

from cardlab.exercises import hint, new_requirement, solution
from tests import glossary
from tests.refresh import LESSONS
from tests.test_notebooks import code_cells, read

COURSE = LESSONS[1:]  # Start here is no lecture.
each_lesson = pytest.mark.parametrize("path", COURSE, ids=lambda path: path.stem)

FIELD_WORDS = """attribute, instance, constructor, subclass, override, encapsulation,
polymorphism, abstraction, coupling, cohesion, responsibility, refactor, UML, __eq__"""

# Python beyond functions and lists: how to spot it, and words that introduce it.
SYNTAX = {
    ast.Assert: "assert",
    ast.Dict: "dict",
    ast.DictComp: "dict(ionary)? comprehension",
    ast.GeneratorExp: "generator expression",
    ast.IfExp: "conditional expression",
    ast.JoinedStr: "f-string",
    ast.Lambda: "lambda",
    ast.ListComp: "list comprehension",
    ast.Match: "match",
    ast.NamedExpr: ":=",
    ast.Nonlocal: "nonlocal",
    ast.Raise: "raise",
    ast.Set: r"\bsets?\b",
    ast.SetComp: "set comprehension",
    ast.Slice: "slice",
    ast.Starred: r"\*",
    ast.Try: "try",
    ast.With: r"`with`",
    ast.Yield: "yield",
    ast.YieldFrom: "yield from",
}
NAMES = re.compile(
    "Counter|Enum|NamedTuple|Protocol|abstractmethod|all|any|cache|cached_property|"
    "classmethod|dataclass|defaultdict|deque|divmod|enumerate|filter|frozenset|getattr|"
    "hasattr|isinstance|iter|map|next|partial|property|replace|reversed|staticmethod|"
    "super|zip"
)


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def parts(path):
    found = []
    for cell in read(path).cells:
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            found.append([])
        if found:
            found[-1].append(cell)
    return [cells for cells in found if cells[0].source.startswith("## Part ")]


def python_in(path):
    """The code of its cells, of the listings that they show and of its solutions."""
    for cell in code_cells(read(path)):
        yield cell.source
        for output in cell.outputs:
            listing = output.get("data", {}).get("text/markdown", "")
            yield from re.findall(r"```python\n(.*?)```", listing, re.S)
        for name in re.findall(r'check\("([\w.]+)"', cell.source):
            worked = solution(name)._repr_markdown_()
            yield from re.findall(r"```python\n(.*?)```", worked, re.S)


@each_lesson
def test_each_part_is_one_lecture_with_an_aim_and_a_closing_question(path):
    assert "**You need:**" in read(path).cells[0].source
    assert parts(path)
    for number, cells in enumerate(parts(path), start=1):
        assert cells[0].source.startswith(f"## Part {number}: ")
        assert "**Aim:**" in cells[0].source
        assert any("**Closing question:**" in cell.source for cell in cells[-3:])
        assert [slide_type(cell) for cell in cells].count("slide") <= 20


@each_lesson
def test_every_slide_has_a_heading(path):
    slides = [cell for cell in read(path).cells if slide_type(cell) == "slide"]
    assert [cell.id for cell in slides if not re.match("#+ ", cell.source)] == []


@each_lesson
def test_it_stands_alone(path):
    lesson = glossary.prose(path).partition("## Requirements")[0]
    assert (
        re.findall(r"(?i)the assignment\b(?! `| statement)|the write-up", lesson) == []
    )
    assert re.findall("^## (Recap|Glossary)", lesson, re.M) == ["Recap", "Glossary"]


@each_lesson
def test_it_uses_only_python_that_has_been_introduced(path):
    so_far = "\n\n".join(map(glossary.prose, LESSONS[: LESSONS.index(path) + 1]))
    taught = re.findall(r"\*\*New Python.*?(?:\n\n|$)", so_far, re.S)
    taught = "\n".join(taught + re.findall(r"\*\*.+?\*\*|^#+ .*", so_far, re.M))
    untaught = {}
    for code in python_in(path):
        for node in ast.walk(ast.parse(code)):
            if type(node) in SYNTAX and not re.search(SYNTAX[type(node)], taught, re.I):
                untaught[type(node).__name__] = ast.unparse(node)
            is_name = isinstance(node, ast.Name) and NAMES.fullmatch(node.id)
            if is_name and not re.search(rf"`@?(\w+\.)?{node.id}\b", so_far):
                untaught[node.id] = code
        assert not re.search(r"@checked|whole_number\(|__setattr__", code), code
    assert untaught == {}


@pytest.mark.parametrize("path", LESSONS[2:7], ids=lambda path: path.stem)
def test_its_design_task_draws_the_design_and_keeps_the_change_back(path):
    game = path.stem.split("-")[1]
    code = "\n".join(cell.source for cell in code_cells(read(path)))
    for call in ["class_diagram(", f'check("{game}.design"', f'check("{game}.change"']:
        assert call in code
    in_sight = path.read_text(encoding="utf-8") + str(hint(f"{game}.change"))
    change = str(new_requirement(f"{game}.change"))
    assert change[:50] not in in_sight
    assert f'new_requirement("{game}.change")' in code


def test_the_glossary_defines_each_term_once_and_is_up_to_date():
    defined = Counter(term.lower() for p in LESSONS for term, _ in glossary.terms(p))
    assert [term for term, times in defined.items() if times > 1] == []
    assert glossary.PAGE.read_text(encoding="utf-8") == glossary.page()
    for word in re.split(r",\s", FIELD_WORDS):
        assert any(word.lower() in term for term in defined), word
