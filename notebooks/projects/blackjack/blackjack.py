"""A game of blackjack. README.md is the brief."""

import sys


class Generator:
    """Park and Miller's pseudo-random generator. The seed is a whole number from 1."""

    def __init__(self, seed):
        self._state = seed

    def random(self):
        """The next number, which is more than 0 and less than 1."""
        self._state = self._state * 16807 % 2147483647
        return self._state / 2147483647


class Card:
    """A suit and a value, which never change, and a status, which does."""

    def __init__(self, suit, value, status):
        """Make the card, as in Card("D", "10", "down")."""
        raise NotImplementedError

    def face_up(self):
        """Make its status "up"."""
        raise NotImplementedError

    def face_down(self):
        """Make its status "down"."""
        raise NotImplementedError

    def __str__(self):
        """Text such as 10D, or ?? while it is face down."""
        raise NotImplementedError


class PileOfCards:
    """Any number of cards, reached only at the top."""

    def __init__(self):
        """Start empty."""
        raise NotImplementedError

    def __len__(self):
        """How many cards it holds. `len(pile)` calls this."""
        raise NotImplementedError

    def add_card_to_pile(self, card):
        """Put the card on top."""
        raise NotImplementedError

    def take_top_card(self):
        """Remove the top card and return it, or raise ValueError."""
        raise NotImplementedError

    def make_deck(self, game):
        """Become a new deck for "blackjack" or "euchre", face down."""
        raise NotImplementedError

    def shuffle(self, generator=None):
        """Put the cards in a random order, by the generator if there is one."""
        raise NotImplementedError


def hand_total(cards):
    """The points of a list of cards."""
    raise NotImplementedError


def play_round(shoe, discards):
    """Play and report one round. Return a list of the three players' gains."""
    raise NotImplementedError


def play_high_card(deck):
    """Play the second game. Return the two piles of cards that the players won."""
    raise NotImplementedError


def main(arguments):
    """Make a deck, shuffle it, and play a round. The list may hold a seed, as text."""
    raise NotImplementedError


if __name__ == "__main__":
    main(sys.argv[1:])
