"""The lesson's pictures: a battle with every hand face up, and the two designs."""

from html import escape

import ipywidgets

from cardlab._validation import whole_number
from cardlab.display.diagrams import Arrow, Box, diagram
from cardlab.display.panels import Panel
from cardlab.display.views import FELT, View, as_html
from cardlab.squadron.administrator import War

__all__ = ["BattleViewer", "who_calls_whom"]

TABLE = f"background-color:{FELT};color:#fff;border-radius:12px;padding:8px 14px;line-height:1.4"


class BattleViewer(Panel):
    def __init__(self, war: War, battle: int = 1, step: int = 0) -> None:
        whole_number("the battle", battle, 1, war.events[-1].battle)
        self._events = [event for event in war.events if event.battle == battle]
        self.slider = ipywidgets.IntSlider(
            max=len(self._events) - 1, description="Step"
        )
        self.slider.value = whole_number("the step", step, 0, self.slider.max)
        self.back, self.next = (
            ipywidgets.Button(description=word) for word in ("Back", "Next")
        )
        self.back.on_click(
            lambda _: setattr(self.slider, "value", self.slider.value - 1)
        )
        self.next.on_click(
            lambda _: setattr(self.slider, "value", self.slider.value + 1)
        )
        self.picture = ipywidgets.HTML(self.twin().html)
        self.slider.observe(
            lambda _: setattr(self.picture, "value", self.twin().html), "value"
        )
        controls = ipywidgets.HBox([self.back, self.next, self.slider])
        self.widget = ipywidgets.VBox([controls, self.picture]).add_class(
            "cardlab-battle"
        )

    def twin(self) -> View:
        event = self._events[self.slider.value]
        table = event.table
        rows = _row(
            f"Stack, top first ({len(table.deck)} in the deck)", as_html(table.stack)
        )
        for seat in sorted(table.seats, key=lambda seat: seat.name):
            down = [f"{each.name} ({each.value})" for each in seat.laid]
            down += [f"captured {each.name} ({each.value})" for each in seat.captured]
            label = " + ".join(
                [f"hand of {seat.hand.size} ({-seat.hand.value})", *down]
            )
            rows += _row(
                f"{seat.name}: {seat.score} points = {label}", as_html(seat.hand)
            )
        news = f'<div style="min-height:2.8em"><b>{escape(event.text)}</b></div>'
        return View(event.text, f'<div style="{TABLE}">{news}{rows}</div>')


def _row(label: str, cards: str) -> str:
    style = "min-height:116px;white-space:nowrap;overflow-x:auto"
    return f'<div>{escape(label)}</div><div style="{style}">{cards}</div>'


def who_calls_whom() -> View:
    turn = Box("Turn", 110, 50, ["guards the rules"])
    player = Box("Player, design 1", 560, 50, ["makes calls"], width=190)
    adapter = Box("Adapter", 110, 190, ["makes the calls"])
    other = Box("Player, design 2", 560, 190, ["only answers"], width=190)
    calls = [
        Arrow(player, turn, "draw, lay down, attack, return"),
        Arrow(adapter, turn, "the same"),
    ]
    asks = [
        Arrow(adapter, other, "view", shift=-13),
        Arrow(other, adapter, "decision", shift=-13),
    ]
    return diagram(calls + asks)
