"""Lists that are copied and then changed, a set for home, and heights by number."""

from copy import deepcopy
from random import getrandbits, randrange

PACK = [rank + suit for suit in "HDCS" for rank in "A23456789TJQK"]


class PokerDeck(list):
    def __init__(self, jokers=0):
        self.whole = PACK + ["joker"] * [0, 1, 2].index(jokers)
        self.new_deck()

    def new_deck(self):
        self[:] = self.whole

    def get_card_by_index(self, index):
        return self[range(len(self)).index(index)]

    def shuffle_deck(self, kind="full"):
        old, half = self[:], len(self) // 2
        if ["fan", "full"].index(kind.casefold()):
            self[:] = [old.pop(randrange(len(old))) for _ in self]
            return
        for n in range(half):
            coin = getrandbits(1)
            self[2 * n + coin], self[2 * n + 1 - coin] = old[n], old[half + n]


def insist(condition):
    if not condition:
        raise ValueError("against the rules")


class Game:
    def __init__(self, base, home, *lists):
        self.base, self.home = base, set(home)
        self.piles, self.reserve, self.stock, self.waste = deepcopy(lists)

    def height(self, card):
        return (PACK.index(card) - PACK.index(self.base + "H")) % 13

    def turn(self):
        insist(self.stock + self.waste)
        new = deepcopy(self)
        giver, taker = (new.stock, new.waste) if new.stock else (new.waste, new.stock)
        for _ in self.stock[:3] or self.waste:
            taker.insert(0, giver.pop(0))
        return new

    def move(self, source, target, whole=False):
        new = deepcopy(self)
        piles = {f"pile {n}": pile for n, pile in enumerate(new.piles, 1)}
        giver = {"reserve": new.reserve, "waste": new.waste, **piles}.get(source)
        insist(giver and (not whole or {source, target} <= set(piles)))
        cards = [giver.pop(0) for _ in giver[: 13 if whole else 1]]
        height, suit = self.height(cards[-1]), cards[-1][1]
        if target == "home":
            insist(height == sum(card[1] == suit for card in new.home))
            new.home.update(cards)
        else:
            insist(target in piles and target != source)
            for top in piles[target][:1]:
                insist(self.height(top) == height + 1)
                insist((top[1] in "CS") ^ (suit in "CS"))
            insist(piles[target] or source == "waste")
            piles[target][:0] = cards
        if source in piles and new.reserve and not giver:
            giver.append(new.reserve.pop(0))
        return new

    def is_won(self):
        return self.home == set(PACK)


def deal(cards):
    first, *rest = cards
    return Game(
        first[0], [first], list(map(list, zip(rest[:4]))), rest[4:14], rest[14:], []
    )
