"""A live widget with a still twin, which a reader sees until the cell is run."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import HTML, Widget

from cardlab.display.views import View

RUN_ME = (
    '<p style="font-size:0.9em">'
    "<i>This is a picture. To use it, run the cells to here.</i></p>"
)
STYLE = """
.cardlab-panel { max-width: 100%; }
.cardlab-panel .widget-html-content { min-width: 0; line-height: 1.45; }
"""
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# For each cell, which run of it was the latest, and the panels that this run made.
_made_by_cell: dict[str, tuple[str, list["Panel"]]] = {}


class Panel(ABC):
    """Holds an ipywidgets widget, and shows it wherever there is a kernel to run it."""

    widget: Any

    @abstractmethod
    def twin(self) -> View:
        """A still picture of the widget as it is now."""

    def close(self) -> None:
        """Free its widgets. From now on it shows only its twin."""
        for part in list(_parts(self.widget)):
            part.close()

    def _hold(self, widget: Any, css_class: str, style: str = "") -> None:
        """Take this widget, in place of any that the last run of this cell made."""
        self.widget = dressed(widget, css_class, style)
        cell, run = _running_cell()
        if not cell:
            return
        last_run, panels = _made_by_cell.get(cell, (run, []))
        if last_run != run:
            while panels:
                panels.pop().close()
        _made_by_cell[cell] = run, [*panels, self]

    def _on_screen(self) -> Any:
        return self.widget

    def __repr__(self) -> str:
        return self.twin().text

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        twin = self.twin()
        bundle: dict[str, object] = {
            "text/plain": twin.text,
            "text/html": twin.html + RUN_ME,
        }
        live = self._on_screen()
        if live.comm is not None:
            version = {"version_major": 2, "version_minor": 0}
            bundle[WIDGET_VIEW] = {**version, "model_id": live.model_id}
        return bundle


def dressed(box: Any, css_class: str, style: str = "") -> Any:
    """The box with its style sheet, whose loading also starts `panels.js`.

    Enter in a text box then clicks the button that has the CSS class `on-enter`.
    """
    script = files("cardlab.display").joinpath("panels.js").read_text(encoding="utf-8")
    trim = HTML(f'<style onload="{escape(script)}">{STYLE}{style}</style>')
    trim.layout.display = "none"
    box.children = [*box.children, trim]
    return box.add_class("cardlab-panel").add_class(css_class)


def _running_cell() -> tuple[str, str]:
    """Names for the cell that is running and for this run of it, or "" if none is."""
    shell = get_ipython()  # type: ignore[no-untyped-call,unused-ignore]
    request = getattr(shell, "parent_header", None) or {}
    code = request.get("content", {}).get("code", "")
    cell = request.get("metadata", {}).get("cellId") or code
    return cell, request.get("header", {}).get("msg_id", "")


def _parts(widget: Any) -> Iterator[Any]:
    yield widget
    inner = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*inner, *getattr(widget, "children", ())]:
        if isinstance(part, Widget):
            yield from _parts(part)
