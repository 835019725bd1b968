"""Steps through rounds on a drawn table."""

from html import escape

from cardlab._blame import describe
from cardlab._budget import OverBudgetError, within_budget
from cardlab._validation import checked
from cardlab.blackjack.status import Status
from cardlab.blackjack.table import Table
from cardlab.display.stepper import Stepper
from cardlab.display.views import View, as_html, with_code

__all__ = ["TablePanel"]


class TablePanel(Stepper):
    """Shows a round one play at a time, and deals the next when it is over."""

    is_endless = True

    @checked
    def __init__(self, table: Table) -> None:
        self._table = table
        self._plays: list[Status] = []
        self._trouble = ""
        self._play_a_round()
        super().__init__(max(len(self._plays), 1), 0, "cardlab-blackjack")

    def twin(self) -> View:
        if self._trouble:
            words = f"The round is void. {self._trouble}"
            return View(words, f'<p role="alert">{with_code(escape(words))}</p>')
        play = self._plays[self.slider.value]
        return View(f"{play}\n{play.reason}".rstrip(), as_html(play))

    def _play_a_round(self) -> None:
        self._trouble = ""
        try:
            self._plays = within_budget(self._table.play_round)
        except OverBudgetError as error:
            self._trouble = f"A strategy was stopped, in {error}."
        except (Exception, SystemExit) as error:  # A student's may raise anything.
            self._trouble = describe(error)

    def _on_next(self, button: object) -> None:
        if self.slider.value < self.slider.max:
            super()._on_next(button)
            return
        self._play_a_round()
        if not self._trouble:
            self.slider.value = 0
            self.slider.max = len(self._plays) - 1
        self._redraw()

    def _redraw(self, change: object = None) -> None:
        if change:  # A step back leaves the trouble behind.
            self._trouble = ""
        is_over = self.slider.value == self.slider.max
        self.next.description = "Next round" if is_over else "Next play"
        super()._redraw()
