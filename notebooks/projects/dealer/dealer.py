"""A card dealer. README.md is the brief."""

import sys


class Card:
    """A rank and a suit, which never change."""

    def __init__(self, rank, suit):
        """Make the card, from characters such as "T" and "D"."""
        raise NotImplementedError

    def __str__(self):
        """The card as text, such as 7S or 10D."""
        raise NotImplementedError


class Stack:
    """A pile with room for `size` cards, which is reached only at the top."""

    def __init__(self, size):
        """Start empty."""
        raise NotImplementedError

    def push(self, card):
        """Put the card on top if there is room, and say whether there was."""
        raise NotImplementedError

    def pop(self):
        """Remove the top card if there is one, and say whether there was."""
        raise NotImplementedError

    def top(self):
        """The top card, or None."""
        raise NotImplementedError

    def is_empty(self):
        """Whether it holds no cards."""
        raise NotImplementedError

    def is_full(self):
        """Whether it has no room left."""
        raise NotImplementedError


class Deck(Stack):
    """A stack that starts with all 52 cards."""

    def __init__(self):
        """Start full, with the ace of spades on top."""
        raise NotImplementedError

    def deal(self, hand):
        """Move the top card to the hand, or raise ValueError."""
        raise NotImplementedError

    def shuffle(self):
        """Cut in half, and let a coin choose which half gives each card back."""
        raise NotImplementedError


class Hand(Stack):
    """A stack that can show its cards."""

    def display_unsorted(self):
        """Print the cards on one line, in the order that they came."""
        raise NotImplementedError

    def display_sorted(self):
        """Print a line for each suit."""
        raise NotImplementedError


def main(arguments):
    """Shuffle, deal hands of the sizes in this list of texts, and print them."""
    raise NotImplementedError


if __name__ == "__main__":
    main(sys.argv[1:])
