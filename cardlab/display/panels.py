"""A live widget with a still twin, which a reader sees until the cell is run."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import (
    HTML,
    Box,
    Button,
    GridBox,
    HBox,
    IntSlider,
    RadioButtons,
    Text,
    VBox,
    Widget,
)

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

STEPPER_STYLE = """
.cardlab-stepper {
  --jp-widgets-font-size: var(--jp-content-font-size1);
  --jp-widgets-inline-height: 2em;
  --jp-widgets-inline-label-width: 4em;
  font-size: var(--jp-content-font-size1);
}
.cardlab-stepper .widget-button { width: auto; min-width: 7em; }
.cardlab-stepper .widget-slider { width: 20em; }
.cardlab-stepper .widget-dropdown { width: 9em; }
"""

# The look of a still form.
ROW = "height:34px;line-height:34px;white-space:nowrap"
CONTROL = (
    "box-sizing:border-box;height:28px;line-height:26px;margin:3px 2px;padding:0 8px"
)
BUTTON = f"{CONTROL};width:148px;text-align:center;color:#fff;background-color:#1976d2"
TEXT_BOX = f"{CONTROL};width:300px;text-align:right;border:1px solid #999"
# The parts of a widget's layout to keep, and their names in CSS.
KEPT = {
    "width": "width",
    "grid_template_columns": "grid-template-columns",
    "grid_area": "grid-area",
    "grid_gap": "gap",
}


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

    def __repr__(self) -> str:
        return self.twin().text

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        twin = self.twin()
        bundle: dict[str, object] = {
            "text/plain": twin.text,
            "text/html": twin.html + RUN_ME,
        }
        if self.widget.comm is not None:
            version = {"version_major": 2, "version_minor": 0}
            bundle[WIDGET_VIEW] = {**version, "model_id": self.widget.model_id}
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


class Stepper(Panel):
    """Back, Next and a slider, above the `twin` of the step that they have chosen."""

    def __init__(self, steps: int, step: int, css_class: str, *extras: object) -> None:
        self.back = Button(description="Back")
        self.next = Button(description="Next", button_style="primary")
        self.slider = IntSlider(value=step, max=steps - 1, description="Step")
        self.picture = HTML()
        self.back.on_click(self._on_back)
        self.next.on_click(self._on_next)
        self.slider.observe(self._redraw, "value")
        controls = HBox([self.back, self.next, self.slider, *extras])
        controls.layout.flex_flow = "row wrap"
        box = VBox([controls, self.picture]).add_class("cardlab-stepper")
        self._hold(box, css_class, STEPPER_STYLE)
        self._redraw()

    def _on_back(self, button: object) -> None:
        self.slider.value -= 1  # A slider never goes past its ends.

    def _on_next(self, button: object) -> None:
        self.slider.value += 1

    def _redraw(self, change: object = None) -> None:
        self.back.disabled = self.slider.value == 0
        self.next.disabled = self.slider.value == self.slider.max
        self.picture.value = self.twin().html


def still(widget: Any) -> str:
    """HTML that looks like a simple form, and does nothing."""
    if widget.layout.display == "none":
        return ""
    look, inner = _look_and_contents(widget)
    styles = [look, "max-width:100%"]
    for name, css_name in KEPT.items():
        if getattr(widget.layout, name):
            styles.append(f"{css_name}:{getattr(widget.layout, name)}")
    return f'<div style="{escape(";".join(styles))}">{inner}</div>'


def _look_and_contents(widget: Any) -> tuple[str, str]:
    if isinstance(widget, Box):
        return _arrangement(widget), "".join(still(each) for each in widget.children)
    if isinstance(widget, RadioButtons):
        return "margin:0", _radio_rows(widget)
    if isinstance(widget, Button):
        return BUTTON, escape(widget.description)
    if isinstance(widget, Text):
        return TEXT_BOX, escape(widget.value)
    if isinstance(widget, HTML):
        return "line-height:1.5", widget.value
    return f"{ROW};margin:0 2px", escape(str(getattr(widget, "value", "")))


def _arrangement(box: Box) -> str:
    if isinstance(box, GridBox):
        return "display:grid"
    if isinstance(box, VBox):
        return "display:flex;flex-direction:column"
    return "display:flex;flex-wrap:wrap"


def _radio_rows(radios: RadioButtons) -> str:
    html = ""
    for place, option in enumerate(radios.options):
        label = option[0] if isinstance(option, tuple | list) else option
        mark = "◉" if place == radios.index else "○"
        html += f'<div style="{ROW}">{mark} {escape(str(label))}</div>'
    return html
