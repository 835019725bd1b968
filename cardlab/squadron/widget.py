"""Steps through a battle, with every hand face up."""

from cardlab._validation import checked, whole_number
from cardlab.display.stepper import Stepper
from cardlab.display.views import View
from cardlab.squadron.administrator import War
from cardlab.squadron.pictures import draw_event, who_calls_whom

__all__ = ["BattleViewer", "who_calls_whom"]


class BattleViewer(Stepper):
    """One battle of a war that has been played, opened at the given step."""

    @checked
    def __init__(self, war: War, battle: int = 1, step: int = 0) -> None:
        whole_number("the battle", battle, 1, war.events[-1].battle)
        self._events = [event for event in war.events if event.battle == battle]
        whole_number("the step", step, 0, len(self._events) - 1)
        super().__init__(len(self._events), step, "cardlab-battle")

    def twin(self) -> View:
        return draw_event(self._events[self.slider.value])
