"""Canfield solitaire."""

import random

RANKS = "A23456789TJQK"
PILES = ["pile 1", "pile 2", "pile 3", "pile 4"]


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
    return RANKS[RANKS.index(card[0]) - 1]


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
