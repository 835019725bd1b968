"""HTML that looks like a simple form, and does nothing."""

from html import escape
from typing import Any

from ipywidgets import HTML, Box, Button, GridBox, RadioButtons, Text, VBox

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


def still(widget: Any) -> str:
    """The widget, and any that it holds."""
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
