"""A panel that steps back and forth through some pictures."""

from ipywidgets import HTML, Button, HBox, IntSlider, VBox

from cardlab.display.panels import Panel

STYLE = """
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
        self._hold(box, css_class, STYLE)
        self._redraw()

    def _on_back(self, button: object) -> None:
        self.slider.value -= 1  # A slider never goes past its ends.

    def _on_next(self, button: object) -> None:
        self.slider.value += 1

    def _redraw(self, change: object = None) -> None:
        self.back.disabled = self.slider.value == 0
        self.next.disabled = self.slider.value == self.slider.max
        self.picture.value = self.twin().html
