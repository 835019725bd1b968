"""A live widget with a still twin, which is what a reader sees until the cell is run."""

from abc import ABC, abstractmethod
from typing import Any

from cardlab.display.views import View

RUN_ME = (
    '<p style="font-size:0.9em">'
    "<i>This is a picture. To use it, run the cells to here.</i></p>"
)


class Panel(ABC):
    """Holds an ipywidgets widget, and shows it wherever there is a kernel to run it."""

    widget: Any

    @abstractmethod
    def twin(self) -> View:
        """A still picture of the widget as it is now."""

    def __repr__(self) -> str:
        return self.twin().text

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        twin = self.twin()
        live = {
            "version_major": 2,
            "version_minor": 0,
            "model_id": self.widget.model_id,
        }
        return {
            "text/plain": twin.text,
            "text/html": twin.html + RUN_ME,
            "application/vnd.jupyter.widget-view+json": live,
        }
