"""The 52 cards, and how they are shuffled and dealt."""

from collections.abc import Collection

from cardlab._validation import quoted, whole_number
from cardlab.cards import Card
from cardlab.cards.randomness import Generator, Seed, generator, heads
from cardlab.dealer.hand import Hand
from cardlab.dealer.stack import Stack, move_top

__all__ = ["choose", "cut"]

SEATS = ("West", "North", "East", "South")
MOST_SHUFFLES = 10_000


class Deck(Stack):
    """A stack that starts with all 52 cards, the ace of spades on top."""

    def __init__(self, seed: Seed = None) -> None:
        super().__init__(52)
        self._rng = generator(seed)
        self._left, self._right = Stack(26), Stack(26)
        for suit in "CDHS":
            for rank in "23456789TJQKA":
                self.push(Card(rank, suit))

    def shuffle(self) -> None:
        """Shuffle once. It takes about a dozen of these to mix a deck well."""
        cut(self, self._left, self._right)
        for _ in range(len(self._left) + len(self._right)):
            move_top(choose(self._left, self._right, self._rng), self)

    def deal(self, hand: Hand) -> None:
        """Move the top card into the hand."""
        move_top(self, hand)


def cut(deck: Stack, left: Stack, right: Stack) -> None:
    """Move the top half to the left, with any odd card, and the rest to the right."""
    for _ in range((len(deck) + 1) // 2):
        move_top(deck, left)
    while not deck.is_empty():
        move_top(deck, right)


def choose(left: Stack, right: Stack, rng: Generator) -> Stack:
    """The half that gives the next card: a coin decides, until one half runs out."""
    return left if (heads(rng) and not left.is_empty()) or right.is_empty() else right


def deal_hands(
    sizes: Collection[int] = (13, 13, 13, 13), *, seed: Seed = None, shuffles: int = 12
) -> dict[str, Hand]:
    """Shuffle a new deck, then deal round the table until every hand is full."""
    if not isinstance(sizes, Collection):
        raise ValueError(f"give a list of sizes, such as [5, 5], not {quoted(sizes)}")
    hands = [Hand(whole_number("a hand's size", size, 1, 52)) for size in sizes]
    if sum(sizes) > 52:
        raise ValueError(
            f"these hands need {sum(sizes)} cards, and the deck has only 52"
        )
    deck = Deck(seed)
    for _ in range(whole_number("the number of shuffles", shuffles, 0, MOST_SHUFFLES)):
        deck.shuffle()
    while not all(hand.is_full() for hand in hands):
        for hand in hands:
            if not hand.is_full():
                deck.deal(hand)
    names = (
        SEATS
        if len(hands) <= len(SEATS)
        else [f"Hand {n + 1}" for n in range(len(hands))]
    )
    return dict(zip(names, hands, strict=False))
