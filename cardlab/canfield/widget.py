"""The table to play on: a picture of the game, with a clear button over each place."""

from functools import partial
from html import escape
from importlib.resources import files

from ipywidgets import HTML, Box, Button, Text, VBox

from cardlab._validation import typed_number
from cardlab.canfield.game import PILES, SOURCES, Game, source_of
from cardlab.canfield.pictures import CORNERS, draw_game, spread
from cardlab.canfield.session import Session
from cardlab.display.panels import Panel
from cardlab.display.views import View

__all__ = ["Table"]

COMMANDS = ("Undo", "Redo", "Put back", "Hint", "Finish", "Restart")
DEALS = {"Deal": 0, "Next": 1}  # What each adds to the number in the box.
SPOTS = ["stock", "waste", "reserve"]
SPOTS += [spot for pile in PILES for spot in (f"all of {pile}", pile)]
SPOTS += ["hearts", "diamonds", "clubs", "spades"]


class Table(Panel):
    """Canfield to play, from a deal's number or from any position."""

    def __init__(self, deal: int | Game = 1, reserve: int = 10) -> None:
        self._session = Session(
            deal if isinstance(deal, Game) else Game.deal(deal, reserve)
        )
        self._reserve = 13 if reserve == 13 or len(self.game.reserve) > 10 else 10
        self._buttons = {
            name: self._button(name) for name in (*SPOTS, *COMMANDS, *DEALS)
        }
        number = str(deal) if isinstance(deal, int) else ""
        self._number = Text(number, description="Number", continuous_update=False)
        self._picture, self._status = HTML(), HTML()
        felt = Box([self._picture, *map(self._buttons.get, SPOTS)]).add_class("felt")
        bar = Box(
            [
                *map(self._buttons.get, COMMANDS),
                self._number,
                *map(self._buttons.get, DEALS),
            ]
        )
        trim = HTML(
            files("cardlab.canfield").joinpath("table.html").read_text(encoding="utf-8")
        )
        self.widget = VBox([self._status, felt, bar.add_class("bar"), trim])
        self.widget.add_class("cardlab-canfield")
        self._refresh()

    @property
    def game(self) -> Game:
        """The position on the table now."""
        return self._session.game

    def twin(self) -> View:
        return draw_game(self.game, self._session.held())

    def _button(self, name: str) -> Button:
        button = Button(description=name)
        button.on_click(lambda _: self._click(name))
        return button

    def _click(self, name: str) -> None:
        if (
            name in self._choices
        ):  # A quick second click can arrive after its button is disabled.
            self._choices[name]()
            self._refresh()
            if (
                name not in self._choices
            ):  # A disabled button would drop the keyboard's focus.
                harmless = (
                    ["Hint"] if name in COMMANDS else []
                )  # In case Space is pressed again.
                heir = next(
                    each
                    for each in [*harmless, *self._buttons]
                    if each in self._choices
                )
                self._buttons[heir].focus()

    def _deal(self, ahead: int) -> None:
        try:
            number = typed_number(self._number.value) + ahead
        except ValueError as error:
            self._session.advice = f"Type a deal's number: {error}."
        else:
            self._session = Session(Game.deal(number, self._reserve))
            self._number.value = str(number)

    def _refresh(self) -> None:
        session = self._session
        self._choices = session.choices() | {
            key: partial(self._deal, DEALS[key]) for key in DEALS
        }
        styles = {"Finish": "success"} if "Finish" in self._choices else {}
        if session.hand:
            styles = {spot: "success" for spot in SPOTS if spot in self._choices}
            styles[source_of(session.hand)] = "info"
        elif session.hinted:
            styles[source_of(session.hinted)] = "warning"
        for name, button in self._buttons.items():
            button.disabled, button.button_style = (
                name not in self._choices,
                styles.get(name, ""),
            )
        for spot in SPOTS:
            self._lay(spot)
        self._picture.value = self.twin().html
        self._status.value = f'<p role="status">{escape(session.status())}</p>'

    def _lay(self, spot: str) -> None:
        """Put a button over its cards, and name them for a screen reader."""
        place, button = spot.removeprefix("all of "), self._buttons[spot]
        cards = self.game.pile(place) if place in SOURCES else ()
        covered = (
            (len(cards) - 1) * spread(len(cards)) if cards and place in PILES else 0
        )
        (x, y), whole = CORNERS[place], spot != place
        button.layout.left, button.layout.top = (
            f"{x}px",
            f"{y if whole else y + covered}px",
        )
        held = (
            button.button_style == "info"
        )  # A whole pile in hand is shaded from end to end.
        button.layout.height = f"{covered + 98 * held if whole else 98}px"
        button.description = (
            f"{spot}: {cards[-1 if whole else 0].name}" if cards else spot
        )
