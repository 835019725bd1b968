"""Design A: a pile is a list, and Game has the rules."""


class Pile(list):
    """The top card is the last item."""

    def is_empty(self):
        return len(self) == 0

    def top_first(self):
        return self[::-1]


class Game:
    def __init__(self, cards, version):
        self.draw = Pile(cards[::-1])
        self.pocket = Pile()
        self.discard = Pile()
        self.version = version

    def can_discard(self, card):
        if self.version == "basic":
            return True
        if self.discard.is_empty():
            return True
        top = self.discard[-1]
        return card[:-1] == top[:-1] or card[-1] == top[-1]

    def keep(self):
        if self.draw.is_empty() or len(self.pocket) == 2:
            return False
        self.pocket.append(self.draw.pop())
        return True

    def flip(self):
        if self.draw.is_empty():
            return False
        if not self.can_discard(self.draw[-1]):
            return False
        self.discard.append(self.draw.pop())
        return True

    def drop(self):
        if self.pocket.is_empty():
            return False
        if not self.can_discard(self.pocket[-1]):
            return False
        self.discard.append(self.pocket.pop())
        return True

    def take(self):
        if self.discard.is_empty() or len(self.pocket) == 2:
            return False
        self.pocket.append(self.discard.pop())
        return True

    def refill(self):
        if len(self.draw) > 0 or self.discard.is_empty():
            return False
        while not self.discard.is_empty():
            self.draw.append(self.discard.pop())
        return True


def play(cards, moves, version="basic"):
    game = Game(cards, version)
    methods = {
        "keep": game.keep,
        "flip": game.flip,
        "drop": game.drop,
        "take": game.take,
        "refill": game.refill,
    }
    refused = 0
    for move in moves:
        if not methods[move]():
            refused += 1
    return {
        "draw": game.draw.top_first(),
        "pocket": game.pocket.top_first(),
        "discard": game.discard.top_first(),
        "refused": refused,
    }
