"""Steps through rounds on a drawn table."""

from html import escape

from ipywidgets import HTML, Button, HBox, VBox

from cardlab.blackjack.table import Table
from cardlab.display.panels import Panel
from cardlab.display.views import View, as_html

__all__ = ["TablePanel"]


class TablePanel(Panel):
    """Shows a round one play at a time, and deals the next when it is over."""

    def __init__(self, table: Table) -> None:
        self._table, self._plays, self._picture = table, table.play_round(), HTML()
        self._back, self._next = (
            Button(description="Back"),
            Button(button_style="primary"),
        )
        self._back.on_click(lambda _: self._show(max(self._place - 1, 0)))
        self._next.on_click(lambda _: self._show(self._place + 1))
        self.widget = VBox([HBox([self._back, self._next]), self._picture])
        self.widget.add_class("cardlab-blackjack")
        self._show(0)

    def _show(self, place: int) -> None:
        if place == len(self._plays):
            try:
                self._plays, place = self._table.play_round(), 0
            except Exception as error:  # A student's strategy may raise anything.
                self._picture.value = f"<b>The round is void:</b> {escape(str(error))}"
                return
        self._place, self._back.disabled = place, place == 0
        self._next.description = (
            "Next round" if place + 1 == len(self._plays) else "Next play"
        )
        self._picture.value = self.twin().html

    def twin(self) -> View:
        return View(str(self._plays[self._place]), as_html(self._plays[self._place]))
