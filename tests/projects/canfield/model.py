"""Canfield solitaire."""

import random

from ipywidgets import Button, Label, VBox

RANKS = "A23456789TJQK"
PILES = ["pile 1", "pile 2", "pile 3", "pile 4"]
WHOLES = ["whole 1", "whole 2", "whole 3", "whole 4"]


class PokerDeck:
    def __init__(self, jokers=0):
        if jokers not in (0, 1, 2):
            raise ValueError("a deck has 0, 1 or 2 jokers")
        self._jokers = jokers
        self.new_deck()

    def __len__(self):
        return len(self._cards)

    def new_deck(self):
        self._cards = [rank + suit for suit in "HDCS" for rank in RANKS]
        self._cards += ["joker"] * self._jokers

    def get_card_by_index(self, index):
        if not 0 <= index < len(self):
            raise ValueError(f"there is no card {index}")
        return self._cards[index]

    def shuffle_deck(self, kind="full"):
        if kind.lower() == "full":
            random.shuffle(self._cards)
        elif kind.lower() == "fan":
            self._fan()
        else:
            raise ValueError(f"there is no shuffle called {kind}")

    def _fan(self):
        half = len(self) // 2
        mixed = []
        for place in range(half):
            pair = [self._cards[place], self._cards[half + place]]
            if random.random() < 0.5:
                pair.reverse()
            mixed += pair
        self._cards = mixed + self._cards[2 * half :]


def rank_below(card):
    return "KA23456789TJQ"[RANKS.index(card[0])]


def is_red(card):
    return card[1] in "HD"


class Game:
    def __init__(self, base, home, piles, reserve, stock, waste):
        self.base = base
        self.home = tuple(home)
        self.piles = tuple(tuple(pile) for pile in piles)
        self.reserve = tuple(reserve)
        self.stock = tuple(stock)
        self.waste = tuple(waste)

    def turn(self):
        if self.stock:
            stock = self.stock[3:]
            waste = self.stock[:3][::-1] + self.waste
        elif self.waste:
            stock = self.waste[::-1]
            waste = ()
        else:
            raise ValueError("there are no cards to turn")
        return Game(self.base, self.home, self.piles, self.reserve, stock, waste)

    def move(self, source, target, whole=False):
        places = dict(zip(PILES, self.piles, strict=True))
        places |= {"reserve": self.reserve, "waste": self.waste}
        if not places.get(source) or target not in ["home", *PILES]:
            raise ValueError("there is no such move")
        if whole and not (source in PILES and target in PILES):
            raise ValueError("only a pile moves whole, and only to a pile")
        cards = places[source] if whole else places[source][:1]
        places["home"] = self.home
        if not self._may_land(cards[-1], source, target, places[target]):
            raise ValueError(f"{cards[-1]} cannot go there")
        places[source] = places[source][len(cards) :]
        places[target] = cards + places[target]
        if source in PILES and not places[source]:
            places[source] = places["reserve"][:1]
            places["reserve"] = places["reserve"][1:]
        piles = [places[name] for name in PILES]
        rest = places["reserve"], self.stock, places["waste"]
        return Game(self.base, places["home"], piles, *rest)

    def _may_land(self, card, source, target, there):
        if target == "home":
            return card[0] == self.base or rank_below(card) + card[1] in there
        if not there:
            return source == "waste"
        top = there[0]
        if top[0] == self.base:
            return False
        return card[0] == rank_below(top) and is_red(card) != is_red(top)

    def is_won(self):
        return len(self.home) == 52


def deal(cards):
    piles = [[card] for card in cards[1:5]]
    return Game(cards[0][0], cards[:1], piles, cards[5:15], cards[15:], [])


class Play:
    """The positions so far, and what is in the hand. It uses no widgets."""

    def __init__(self, game):
        self._games = [game]
        self._held = None

    @property
    def game(self):
        return self._games[-1]

    def cards_at(self):
        places = dict(zip(PILES, self.game.piles, strict=True))
        places["waste"] = self.game.waste[:1]
        places["reserve"] = self.game.reserve[:1]
        return places

    def choices(self):
        if self._held:
            return ["put back", *filter(self._after_drop, ["home", *PILES])]
        names = [name for name, cards in self.cards_at().items() if cards]
        names += [name.replace("pile", "whole") for name in names]
        if self.game.stock or self.game.waste:
            names.append("stock")
        if len(self._games) > 1:
            names.append("undo")
        return names

    def choose(self, name):
        if name == "stock":
            self._games.append(self.game.turn())
        elif name == "undo":
            self._games.pop()
        elif name == "put back":
            self._held = None
        elif self._held:
            self._games.append(self._after_drop(name))
            self._held = None
        else:
            self._held = name

    def _after_drop(self, target):
        source = self._held.replace("whole", "pile")
        try:
            return self.game.move(source, target, self._held in WHOLES)
        except ValueError:
            return None


class Table(VBox):
    def __init__(self, game):
        self._play = Play(game)
        self._names = {}
        for name in ["stock", "waste", "reserve", "home", *PILES, *WHOLES]:
            self._names[Button()] = name
        self._names |= {Button(): "put back", Button(): "undo"}
        for button in self._names:
            button.on_click(self._click)
        self._label = Label()
        super().__init__([*self._names, self._label])
        self._redraw()

    def _click(self, button):
        self._play.choose(self._names[button])
        self._redraw()

    def _redraw(self):
        cards = self._play.cards_at() | {"home": self._play.game.home}
        choices = self._play.choices()
        for button, name in self._names.items():
            button.description = " ".join([name, *cards.get(name, [])])
            button.disabled = name not in choices
        self._label.value = "You have won." if self._play.game.is_won() else ""


def make_table(game):
    return Table(game)
