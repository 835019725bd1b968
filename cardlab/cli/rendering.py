"""Has nbconvert turn a notebook into HTML that needs no script, font or network."""

import copy
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from jinja2 import pass_context
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from cardlab.display.panels import RUN_ME

STILL_KINDS = ["text/html", "text/markdown", "text/plain"]
STILL_KINDS += ["image/svg+xml", "image/png", "image/jpeg"]
FETCHING = "script, link, iframe, object, embed, base, meta"


class _Renderer(IPythonRenderer):
    """Writes formulas as MathML, which a browser draws with no help."""

    def inline_math(self, body: str) -> str:
        return _formula(body, "inline")

    def block_math(self, body: str) -> str:
        return _formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _formula(f"\\begin{{{name}}}{body}\\end{{{name}}}", "block")


class _Exporter(HTMLExporter):
    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        renderer = _Renderer(
            escape=False,
            attachments=context.get("cell", {}).get("attachments", {}),
            embed_images=True,
            path=context["resources"]["metadata"]["path"],
            exclude_anchor_links=True,
        )
        return MarkdownWithMath(renderer=renderer).render(source)


def render(notebook: Any, folder: Path, pages: Mapping[str, str]) -> BeautifulSoup:
    """The body of a page. `pages` names the page of each notebook that has one."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data = _still(output.data)
    notebook.metadata.pop("widgets", None)
    exporter = _Exporter(  # type: ignore[no-untyped-call]
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    exporter.log.disabled = True  # It remarks on every picture that has no alt text.
    html, _ = exporter.from_notebook_node(notebook, {"metadata": {"path": str(folder)}})
    body = BeautifulSoup(html, "html.parser")
    _keep_to_itself(body)
    _mend_links(body, pages)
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
    if "text/html" in still:
        live = "<p><i>In the notebook, this is live.</i></p>"
        still["text/html"] = still["text/html"].replace(RUN_ME, live)
    return still


def _formula(tex: str, display: str) -> str:
    try:
        return convert(tex, display=display)
    except Exception:  # It has many kinds of error for what it cannot read.
        return f"<code>{escape(tex)}</code>"


def _keep_to_itself(body: BeautifulSoup) -> None:
    for tag in body.select(FETCHING):
        tag.decompose()
    for picture in body.select("img:not([src^='data:'])"):
        words = picture.get("alt") or "a picture"
        picture.replace_with(f"[{words}: {picture.get('src', '')}]")


def _mend_links(body: BeautifulSoup, pages: Mapping[str, str]) -> None:
    for link in body.select("a[href]"):
        address = str(link["href"])
        file, hash_sign, anchor = address.partition("#")
        notebook = unquote(file).removeprefix("./")
        if notebook in pages:
            link["href"] = quote(pages[notebook]) + hash_sign + anchor
        elif file and not address.startswith(("http:", "https:", "mailto:")):
            link.unwrap()  # What it leads to is not handed out.
