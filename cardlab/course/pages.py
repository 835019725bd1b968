"""Writes a course's lessons, briefs and manual as pages that each stand alone."""

import mimetypes
import os
import posixpath
import re
from base64 import b64encode
from contextlib import suppress
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from pygments.formatters import HtmlFormatter

from cardlab._files import fingerprint, replace_all, writing_to
from cardlab.course.edition import Version
from cardlab.course.notebooks import (
    SETS_EXERCISE,
    name_of,
    read_notebook,
    tags_of,
)
from cardlab.course.rendering import code, markdown, render
from cardlab.display.views import with_code
from cardlab.exercises import hint, new_requirement, solution

INDEX = "index.html"
# A browser holds the page to this, whatever a notebook's own HTML asks for.
POLICY = "default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'"
CHECKS = re.compile(r"""\bcheck\(\s*(?:name\s*=\s*)?["']([^"']+)["']""")
FOR_LECTURERS = {"docs/teaching.md", "docs/contributing.md"}  # The guide has rubrics.
MACHINERY = ["script", "link", "object", "base", "meta"]
WITH_SOLUTIONS = '<body class="with-solutions">'


def write_pages(folder: Path, version: Version) -> list[str]:
    """Write every page and an index, and return what the user should be told."""
    news: list[str] = []
    made = {
        folder / name: _stamped(html) for name, html in _pages(version, news).items()
    }
    with writing_to(folder):
        if others := [p.name for p in made if os.path.lexists(p) and not _ours(p)]:
            raise ValueError(
                f"nothing was written, since {folder} has its own {', '.join(others)}: "
                "move what is in the way, or choose another folder"
            )
        replace_all(made)
        for path in [] if version.solutions else sorted(folder.glob("*.html")):
            if path not in made and WITH_SOLUTIONS in _ours(path):
                path.unlink()
                news.append(f"Removed {path.name}, an earlier page with solutions.")
    return [*news, f"Wrote {len(made)} pages, {version.kind}. Open {folder / INDEX}"]


def _stamped(html: str) -> bytes:
    page = html.replace("\r\n", "\n").encode(errors="replace")
    return page + f"<!-- cardlab export {fingerprint(page)} -->\n".encode()


def _ours(path: Path) -> str:
    """The page, if cardlab wrote it and nobody has edited it since."""
    with suppress(OSError, ValueError):
        page = path.read_text(encoding="utf-8")
        if _stamped(page.rpartition("<!-- cardlab export")[0]) == page.encode():
            return page
    return ""


def _pages(version: Version, news: list[str]) -> dict[str, str]:
    names = _page_names(version)
    made = {}
    entries = dict.fromkeys(["Lessons", "Projects", "More"], "")
    for name, page in names.items():
        body = _body(name, version, names, news)
        heading = body.find("h1")
        title = heading.get_text().strip() if heading else page.removesuffix(".html")
        question = heading.find_next_sibling("p") if heading else None
        made[page] = _page(title, str(body), version.solutions)
        group = "Projects" if name.startswith("projects/") else "More"
        group = "Lessons" if name.endswith(".ipynb") else group
        entries[group] += f'<h3><a href="{quote(page)}">{escape(title)}</a></h3>'
        if question and group != "More":
            entries[group] += f"<p>{escape(question.get_text())}</p>"
    title = "cardlab: a course in program design"
    lists = "".join(f"<h2>{key}</h2>{html}" for key, html in entries.items() if html)
    made[INDEX] = _page(title, f"<h1>{title}</h1>{lists}", version.solutions)
    return made


def _page_names(version: Version) -> dict[str, str]:
    """The page of each file that gets one. A workbench is of no use on paper."""
    names: dict[str, str] = {}
    for name in version.files:
        is_page = name.endswith((".ipynb", ".md")) and "/workbench." not in name
        if is_page and (version.solutions or name not in FOR_LECTURERS):
            stem = name.rpartition(".")[0].removesuffix("/README").replace("/", "-")
            while f"{stem}.html".lower() in [INDEX, *map(str.lower, names.values())]:
                stem += "-notebook"
            names[name] = f"{stem}.html"
    return names


def _body(
    name: str, version: Version, pages: dict[str, str], news: list[str]
) -> BeautifulSoup:
    body = BeautifulSoup("", "html.parser")
    for cell in read_notebook(name, version.files[name]).cells:
        place = name
        if cell.id:
            place += f", {name_of(cell, version.cell_ids[name].index(cell.id) + 1)}"
        try:
            part = BeautifulSoup(_for_paper(cell, version), "html.parser")
        except (KeyError, AttributeError, TypeError):
            raise ValueError(f"cannot read {place}: it is damaged") from None
        _keep_to_itself(part, posixpath.dirname(name), version, pages)
        lacking = part.find_all(True, attrs={"data-lacks": True})
        for lack in dict.fromkeys(tag["data-lacks"] for tag in lacking):
            news.append(f"A page cannot show {lack}: {place}")
        body.append(part)
    for heading in body.find_all(["h1", "h2", "h3", "h4", "h5", "h6"]):
        # Links name a heading as JupyterLab does.
        heading.attrs.setdefault("id", heading.get_text().strip().replace(" ", "-"))
    return body


def _for_paper(cell: Any, version: Version) -> str:
    """A cell with its answers open, and with hints in place of an empty report."""
    tags = tags_of(cell)
    if SETS_EXERCISE in tags:
        return ""
    if tags & {"answer", "solution"}:
        kind = ' class="solution"' if "solution" in tags else ""
        cell.source = cell.source.replace("<details>", f"<details open{kind}>")
    helps = ""
    for name in CHECKS.findall(cell.source) if cell.cell_type == "code" else []:
        if "exercise" in tags or not cell.outputs or ": not tried" in str(cell.outputs):
            cell.outputs = []
            helps += _helps(name, version)
    return render(cell) + helps


def _helps(name: str, version: Version) -> str:
    nudge, source = version.helps.get(name, ("", ""))
    worked = source and code(source, "python")
    if name not in version.helps:
        with suppress(ValueError):
            nudge = hint(name).text
            shown = [solution(name)] if version.solutions else []
            if shown and name.endswith(".change"):
                shown.insert(0, new_requirement(name))
            worked = "".join(markdown(each._repr_markdown_()) for each in shown)
    html = ""
    if nudge:
        words = with_code(escape(nudge))
        html += f"<details><summary>Hint</summary><p>{words}</p></details>"
    if worked and version.solutions:
        html += '<details open class="solution"><summary>Worked solution</summary>'
        html += f"{worked}</details>"
    return html


def _keep_to_itself(
    part: BeautifulSoup, folder: str, version: Version, pages: dict[str, str]
) -> None:
    """Take pictures in, point links at pages, and drop all else that leads away."""

    def file_at(address: object) -> str:
        return posixpath.normpath(posixpath.join(folder, unquote(str(address))))

    for tag in part.find_all(MACHINERY) + part.find_all("iframe", src=False):
        lack = {"data-lacks": f"a <{tag.name}>"}
        tag.replace_with(part.new_tag("span", attrs=lack))
    for tag in part.find_all(src=re.compile("^(?!data:)")):
        name = file_at(tag["src"])
        kind, _ = mimetypes.guess_type(name)
        if kind and name in version.files:
            tag["src"] = f"data:{kind};base64,{b64encode(version.files[name]).decode()}"
        else:
            words = part.new_tag("span", attrs={"data-lacks": str(tag["src"])})
            words.string = f"[{tag.get('alt') or 'In the notebook'}: {tag['src']}]"
            tag.replace_with(words)
    for link in part.find_all("a", href=True):
        file, hash_sign, anchor = str(link["href"]).partition("#")
        page = pages.get(file_at(file)) or pages.get(f"{file_at(file)}/README.md")
        if file and page:
            link["href"] = quote(page) + hash_sign + anchor
        elif file and not file.startswith(("http:", "https:", "mailto:")):
            link.unwrap()  # What it leads to has no page.


def _page(title: str, body: str, solutions: bool) -> str:
    edition = "With solutions" if solutions else "Student handout"
    if solutions:
        title += ", with solutions"
    style = files(__package__).joinpath("handout.css").read_text(encoding="utf-8")
    style += "".join(HtmlFormatter().get_token_style_defs(".highlight"))
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        '<meta name="viewport" content="width=device-width">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>'
        f"<style>{style}</style></head>\n{WITH_SOLUTIONS if solutions else '<body>'}"
        f'<nav><a href="{INDEX}">All lessons</a><span class="edition">{edition}</span>'
        f"</nav>{body}</body></html>\n"
    )
