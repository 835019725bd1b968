"""The reusable deck of the Canfield write-up."""

from collections.abc import Iterator

from cardlab._validation import one_of, whole_number
from cardlab.cards.card import AnyCard, Joker, pack
from cardlab.cards.randomness import Seed, generator
from cardlab.cards.shuffles import fan, uniform


class PokerDeck:
    """52 cards and up to two jokers, listed top first.

    >>> PokerDeck().get_card_by_index(13)
    Card('A', 'D')
    """

    def __init__(self, jokers: int = 0, seed: Seed = None) -> None:
        whole_number("the number of jokers", jokers, 0, 2)
        self._jokers = list(Joker)[:jokers]
        self._rng = generator(seed)
        self.new_deck()

    def new_deck(self) -> None:
        """Sort the cards by suit, and each suit by rank. Any jokers come last."""
        self._cards: list[AnyCard] = [*pack(), *self._jokers]

    def shuffle_deck(self, kind: str = "full") -> None:
        """Shuffle once, in the way that `kind` names: "full" or "fan"."""
        kind = one_of("shuffle", kind, ["full", "fan"])
        if kind == "full":
            self._cards = uniform(self._cards, self._rng)
        else:
            self._cards = fan(self._cards, self._rng)

    def get_card_by_index(self, index: int) -> AnyCard:
        """The card at this depth, counting the top card as 0."""
        whole_number("the index", index, 0, len(self) - 1)
        return self._cards[index]

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[AnyCard]:
        return iter(self._cards)

    def __repr__(self) -> str:
        return f"<PokerDeck: {' '.join(map(str, self))}>"
