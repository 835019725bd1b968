"""The change request is made. A state lists the states that it leads to, by name."""

import random
import sys
from contextlib import suppress
from dataclasses import dataclass, replace

import ipywidgets as widgets
from other import PACK, Game, deal

PILES = [f"pile {n}" for n in range(1, 5)]
WHOLES = [f"whole {n}" for n in range(1, 5)]


@dataclass(frozen=True)
class State:
    game: Game
    before: "State | None" = None
    held: tuple = ()

    def cards(self):
        cards = {"waste": self.game.waste[:1], "reserve": self.game.reserve[:1]}
        return cards | dict(zip(PILES, self.game.piles, strict=True))

    def choices(self):
        return self._puts() if self.held else self._picks()

    def _picks(self):
        found = {"undo": self.before} if self.before else {}
        with suppress(ValueError):
            found["stock"] = State(self.game.turn(), self)
        for name, cards in self.cards().items():
            if cards:
                found[name] = replace(self, held=(name, False))
            if cards and name in PILES:
                found[f"whole {name[-1]}"] = replace(self, held=(name, True))
        return found

    def _puts(self):
        source, whole = self.held
        resting = replace(self, held=())
        found = {"put back": resting}
        for target in ["home", *PILES]:
            with suppress(ValueError):
                found[target] = State(self.game.move(source, target, whole), resting)
        return found


def make_table(game):
    box = widgets.VBox()

    def draw(state):
        cards = state.cards() | {"home": sorted(state.game.home)}
        choices = state.choices()
        buttons = []
        for name in ["undo", "put back", *WHOLES, "stock", *cards]:
            text = f"{name.title()}: {' '.join(cards.get(name, []))}"
            button = widgets.Button(description=text, disabled=name not in choices)
            button.on_click(lambda _, name=name: draw(choices[name]))
            buttons.append(button)
        label = widgets.Label("Won!" if state.game.is_won() else "Your move")
        box.children = [label, widgets.GridBox(buttons)]

    draw(State(game))
    return box


def play_in_a_terminal(state):
    while not state.game.is_won():
        print(state.game.home, state.cards(), *state.choices())
        name = input()
        if name == "quit":
            break
        state = state.choices().get(name, state)


if __name__ == "__main__" and sys.argv[1:] == ["play"]:
    play_in_a_terminal(State(deal(random.sample(PACK, 52))))
