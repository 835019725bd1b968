"""The 52 cards, and how they are shuffled and dealt."""

from collections.abc import Collection

from cardlab._validation import checked, quoted, whole_number
from cardlab.cards.card import pack
from cardlab.cards.randomness import Generator, Seed, generator, heads
from cardlab.dealer.hand import Hand
from cardlab.dealer.stack import Stack, move_top

__all__ = ["choose", "cut"]

SEATS = ("West", "North", "East", "South")
MOST_SHUFFLES = 10_000


class Deck(Stack):
    """A stack that starts with all 52 cards.

    >>> deck, hand = Deck(seed=1), Hand(5)
    >>> deck.shuffle()
    >>> deck.deal(hand)
    >>> len(deck), len(hand)
    (51, 1)
    """

    def __init__(self, seed: Seed = None) -> None:
        super().__init__(52)
        self._rng = generator(seed)
        self._left = Stack(26)
        self._right = Stack(26)
        for card in pack(suits="CDHS", ranks="23456789TJQKA"):
            self.push(card)

    def shuffle(self) -> None:
        """Shuffle once. It takes about a dozen of these to mix a deck well."""
        count = len(self)
        cut(self, self._left, self._right)
        for _ in range(count):
            half = choose(self._left, self._right, self._rng)
            move_top(half, self)

    @checked
    def deal(self, hand: Stack) -> None:
        """Move the top card into the hand."""
        move_top(self, hand)


def cut(deck: Stack, left: Stack, right: Stack) -> None:
    """Move the top half to the left, with any odd card, and the rest to the right."""
    half = (len(deck) + 1) // 2
    for _ in range(half):
        move_top(deck, left)
    while not deck.is_empty():
        move_top(deck, right)


def choose(left: Stack, right: Stack, rng: Generator) -> Stack:
    """The half that gives the next card: a coin decides, until one half runs out."""
    # The coin is tossed even when there is no choice, so that seeds keep their deals.
    is_heads = heads(rng)
    if right.is_empty():
        return left
    if left.is_empty():
        return right
    return left if is_heads else right


def deal_hands(
    sizes: Collection[int] = (13, 13, 13, 13), *, seed: Seed = None, shuffles: int = 12
) -> dict[str, Hand]:
    """Shuffle a new deck, then deal round the table until every hand is full."""
    hands = _empty_hands(sizes)
    whole_number("the number of shuffles", shuffles, 0, MOST_SHUFFLES)
    deck = Deck(seed)
    for _ in range(shuffles):
        deck.shuffle()
    for _ in range(max(sizes, default=0)):
        for hand in hands.values():
            if not hand.is_full():
                deck.deal(hand)
    return hands


def _empty_hands(sizes: Collection[int]) -> dict[str, Hand]:
    """A hand of each size, by the name of its seat."""
    if not isinstance(sizes, Collection):
        raise ValueError(f"give a list of sizes, such as [5, 5], not {quoted(sizes)}")
    hands = {}
    for place, size in enumerate(sizes):
        name = SEATS[place] if len(sizes) <= len(SEATS) else f"Hand {place + 1}"
        hands[name] = Hand(whole_number("a hand's size", size, 1, 52))
    if sum(sizes) > 52:
        raise ValueError(
            f"these hands need {sum(sizes)} cards, and the deck has only 52"
        )
    return hands
