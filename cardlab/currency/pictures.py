"""The Currency lesson's pictures: its diagram, and still twins of simple forms."""

from html import escape
from typing import Any

import ipywidgets as widgets

from cardlab.display.diagrams import Arrow, Box, diagram
from cardlab.display.panels import Panel
from cardlab.display.views import View

__all__ = ["Shown", "model_and_view"]

ROW = "height:34px;line-height:34px;white-space:nowrap"
CONTROL = (
    "box-sizing:border-box;height:28px;line-height:26px;margin:3px 2px;padding:0 8px"
)
COPIED = ("width", "grid_template_columns", "grid_area", "grid_gap")


def model_and_view() -> View:
    user = Box("User", 62, 62, ["types", "clicks"], width=90)
    view = Box("View", 290, 62, ["radio buttons", "text boxes", "Submit"], width=140)
    model = Box(
        "Model", 560, 62, ["parse_amount", "convert", "format_amount"], width=140
    )
    return diagram(
        [
            Arrow(user, view, "events", shift=-16),
            Arrow(view, user, "results", shift=-16),
            Arrow(view, model, "uses", "uses"),
        ]
    )


class Shown(Panel):
    """Shows a small form of your own, with a picture for readers who have not run the cell."""

    def __init__(self, widget: Any) -> None:
        self.widget = widget

    def twin(self) -> View:
        return View("A small form. Run the cell to use it.", still(self.widget))


def still(widget: Any) -> str:
    """HTML that looks like the widget and does nothing."""
    if widget.layout.display == "none":
        return ""
    if isinstance(widget, widgets.Box):
        flow = "column" if isinstance(widget, widgets.VBox) else "row;flex-wrap:wrap"
        kind = (
            "grid"
            if isinstance(widget, widgets.GridBox)
            else f"flex;flex-direction:{flow}"
        )
        look, inner = f"display:{kind}", "".join(map(still, widget.children))
    elif isinstance(widget, widgets.RadioButtons):
        labels = [each if isinstance(each, str) else each[0] for each in widget.options]
        marks = ["◉" if place == widget.index else "○" for place in range(len(labels))]
        rows = zip(marks, map(escape, labels), strict=True)
        look, inner = (
            "",
            "".join(f'<div style="{ROW}">{mark} {label}</div>' for mark, label in rows),
        )
    elif isinstance(widget, widgets.Button):
        look = f"{CONTROL};width:148px;text-align:center;color:#fff;background-color:#1976d2"
        inner = escape(widget.description)
    elif isinstance(widget, widgets.Text):
        look = f"{CONTROL};width:300px;text-align:right;border:1px solid #999"
        inner = escape(widget.value)
    elif isinstance(widget, widgets.HTML):
        look, inner = "line-height:1.5", widget.value
    else:
        look, inner = f"{ROW};margin:0 2px", escape(str(getattr(widget, "value", "")))
    own = [(name.replace("_", "-"), getattr(widget.layout, name)) for name in COPIED]
    style = ";".join(
        [look, *(f"{name.replace('grid-gap', 'gap')}:{to}" for name, to in own if to)]
    )
    return f'<div style="{escape(style.lstrip(";"))}">{inner}</div>'
