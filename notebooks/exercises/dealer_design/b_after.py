"""Design B: a pile has a list, and keeps its own rule."""


class Pile:
    """Invariant: `_cards` lists the cards, top first."""

    def __init__(self, cards):
        self._cards = list(cards)

    def is_empty(self):
        return len(self._cards) == 0

    def top_first(self):
        return list(self._cards)

    def accepts(self, card):
        return True

    def take_from(self, source):
        """Move one card here, or change nothing."""
        if source.is_empty():
            return False
        if not self.accepts(source._cards[0]):
            return False
        self._cards.insert(0, source._cards.pop(0))
        return True


class Pocket(Pile):
    def accepts(self, card):
        return len(self._cards) < 2


class MatchingPile(Pile):
    def accepts(self, card):
        if self.is_empty():
            return True
        top = self._cards[0]
        return card[:-1] == top[:-1] or card[-1] == top[-1]


class Game:
    def __init__(self, draw, pocket, discard):
        self._draw = draw
        self._pocket = pocket
        self._discard = discard

    def keep(self):
        return self._pocket.take_from(self._draw)

    def flip(self):
        return self._discard.take_from(self._draw)

    def drop(self):
        return self._discard.take_from(self._pocket)

    def take(self):
        return self._pocket.take_from(self._discard)

    def refill(self):
        if not self._draw.is_empty():
            return False
        if self._discard.is_empty():
            return False
        while not self._discard.is_empty():
            self._draw.take_from(self._discard)
        return True


def play(cards, moves, version="basic"):
    draw = Pile(cards)
    pocket = Pocket([])
    discard = Pile([])
    if version == "matching":
        discard = MatchingPile([])
    game = Game(draw, pocket, discard)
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
        "draw": draw.top_first(),
        "pocket": pocket.top_first(),
        "discard": discard.top_first(),
        "refused": refused,
    }
