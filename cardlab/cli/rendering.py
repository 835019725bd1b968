"""Has nbconvert turn a notebook into HTML that needs no script, font or network."""

import copy
import mimetypes
import os
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote
from xml.etree.ElementTree import tostring

from bs4 import BeautifulSoup
from jinja2 import pass_context
from latex2mathml.converter import convert_to_element
from mistune import HTMLRenderer
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from cardlab._course import full_path
from cardlab.display.panels import RUN_ME

STILL_KINDS = ["text/html", "text/markdown", "text/plain"]
STILL_KINDS += ["image/svg+xml", "image/png", "image/jpeg"]
OTHER_PICTURES = ["image/gif", "image/webp"]  # nbconvert has no template for these.
# latex2mathml lacks these environments, and has others that look the same.
STAND_INS = dict.fromkeys(["aligned", "eqnarray", "eqnarray*"], "split")
STAND_INS |= dict.fromkeys(["gathered", "gather", "gather*", "multline"], "matrix")
LIVE = "<p><i>In the notebook, this is live.</i></p>"
MACHINERY = "script, link, object, base, meta, iframe:not([src^='http'])"
FETCHING = "[src]:not([src^='data:'])"


class _Renderer(IPythonRenderer):
    """Writes formulas as MathML, which a browser draws with no help."""

    # nbconvert's own way to embed pictures breaks the HTML around them.
    image = HTMLRenderer.image

    def inline_math(self, body: str) -> str:
        return _formula(body, "inline")

    def block_math(self, body: str) -> str:
        return _formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _formula(f"\\begin{{{name}}}{body}\\end{{{name}}}", "block")


class _Exporter(HTMLExporter):
    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        renderer = _Renderer(escape=False, exclude_anchor_links=True)
        html = MarkdownWithMath(renderer=renderer).render(source)
        cell = BeautifulSoup(html, "html.parser")
        _embed_attachments(cell, context.get("cell", {}).get("attachments", {}))
        return str(cell)


@cache  # Compiling its templates takes longer than a lesson does.
def _exporter() -> _Exporter:
    exporter = _Exporter(  # type: ignore[no-untyped-call]
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    exporter.log.disabled = True  # It remarks on every picture that has no alt text.
    return exporter


def render(notebook: Any, folder: Path, pages: Mapping[str, str]) -> BeautifulSoup:
    """The body of a page. `pages` names the page of each notebook that has one."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data = _still(output.data)
    notebook.metadata.pop("widgets", None)
    html, _ = _exporter().from_notebook_node(notebook)
    body = BeautifulSoup(html, "html.parser")
    _embed_files(body, folder)
    _keep_to_itself(body)
    _mend_links(body, pages)
    for heading in body.select("h1, h2, h3, h4, h5, h6"):
        # Jupyter names them so, and a notebook's own links rely on it.
        heading.attrs.setdefault("id", heading.get_text().replace(" ", "-"))
    for folded in body.select("details:not([open])"):
        in_print = copy.copy(folded)
        in_print.name = "div"
        in_print["class"] = "in-print"
        folded.insert_after(in_print)
    return body


def _still(data: Any) -> dict[str, str]:
    still = {kind: data[kind] for kind in STILL_KINDS if kind in data}
    if "text/latex" in data:
        still.setdefault("text/markdown", data["text/latex"])
    for kind in OTHER_PICTURES:
        if kind in data:
            address = escape(f"data:{kind};base64,{data[kind]}")
            still.setdefault("text/html", f'<img src="{address}">')
    if "text/html" in still:
        still["text/html"] = still["text/html"].replace(RUN_ME, LIVE)
    return still or {"text/html": LIVE}


def _formula(tex: str, display: str) -> str:
    for environment, drawn_as in STAND_INS.items():
        for edge in ("begin", "end"):
            tex = tex.replace(f"{edge}{{{environment}}}", f"{edge}{{{drawn_as}}}")
    try:
        formula = convert_to_element(tex, display=display)
    except Exception:  # It has many kinds of error for what it cannot read.
        return f"<code>{escape(tex)}</code>"
    # Its symbols are character references already. All other text stays escaped.
    return tostring(formula, encoding="unicode").replace("&amp;#", "&#")


def _embed_attachments(cell: BeautifulSoup, attachments: Any) -> None:
    for picture in cell.select("img[src^='attachment:']"):
        name = str(picture["src"]).removeprefix("attachment:")
        forms = attachments.get(name) or attachments.get(unquote(name), {})
        for kind, encoded in forms.items():
            picture["src"] = f"data:{kind};base64,{encoded}"


def _embed_files(body: BeautifulSoup, folder: Path) -> None:
    for picture in body.select("img[src]:not([src^='data:'])"):
        path = full_path(str(folder / unquote(str(picture["src"]))))
        kind, _ = mimetypes.guess_type(path)
        if kind and path.is_relative_to(folder) and os.path.isfile(path):
            encoded = b64encode(path.read_bytes()).decode()
            picture["src"] = f"data:{kind};base64,{encoded}"


def _keep_to_itself(body: BeautifulSoup) -> None:
    for tag in body.select(MACHINERY):
        tag.extract()
    for tag in body.select(FETCHING):
        words = tag.get("alt") or "In the notebook"
        tag.replace_with(f"[{words}: {tag['src']}]")


def _mend_links(body: BeautifulSoup, pages: Mapping[str, str]) -> None:
    for link in body.select("a[href]"):
        address = str(link["href"])
        file, hash_sign, anchor = address.partition("#")
        notebook = unquote(file).removeprefix("./")
        if notebook in pages:
            link["href"] = quote(pages[notebook]) + hash_sign + anchor
        elif file and not address.startswith(("http:", "https:", "mailto:")):
            link.unwrap()  # What it leads to is not handed out.
