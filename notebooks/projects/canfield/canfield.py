"""Canfield solitaire. README.md is the brief."""


class PokerDeck:
    """52 cards and up to two jokers, top first."""

    def __init__(self, jokers=0):
        """Start in order."""
        raise NotImplementedError

    def __len__(self):
        """How many cards it has. `len(deck)` calls this."""
        raise NotImplementedError

    def new_deck(self):
        """Put the cards back in order."""
        raise NotImplementedError

    def get_card_by_index(self, index):
        """The card at this depth, where the top card is 0."""
        raise NotImplementedError

    def shuffle_deck(self, kind="full"):
        """Shuffle once: "full" or "fan"."""
        raise NotImplementedError


class Game:
    """Where every card lies. A position never changes."""

    def __init__(self, base, home, piles, reserve, stock, waste):
        """Keep each of the six as an attribute of the same name."""
        raise NotImplementedError

    def turn(self):
        """The position after one click on the stock."""
        raise NotImplementedError

    def move(self, source, target, whole=False):
        """The position after moving the source's top card, or all of a pile."""
        raise NotImplementedError

    def is_won(self):
        """Whether every card is home."""
        raise NotImplementedError


def deal(cards):
    """A new game, from a list of 52 cards."""
    raise NotImplementedError


def make_table(game):
    """A box of widgets, with which a person plays on from this position."""
    raise NotImplementedError


def new_game():
    """A game that is dealt from a shuffled deck."""
    deck = PokerDeck()
    deck.shuffle_deck()
    return deal([deck.get_card_by_index(index) for index in range(52)])


def show():
    """The workbench displays what this returns."""
    return make_table(new_game())


if __name__ == "__main__":
    game = new_game().turn()
    print("base:", game.base)
    print("home:", game.home)
    print("piles:", game.piles)
    print("reserve:", game.reserve)
    print("stock:", game.stock)
    print("waste:", game.waste)
