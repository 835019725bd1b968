"""Cards that lie face up or face down, and piles of them that grow as they need to."""

from collections.abc import Iterator
from enum import Enum

from cardlab._validation import one_of, quoted, whole_number
from cardlab.cards.card import AnyCard, Card, Joker, Rank, Suit
from cardlab.cards.pictures import draw_hand, draw_pile
from cardlab.cards.randomness import Seed
from cardlab.cards.shuffles import uniform

STANDARD: list[AnyCard] = [Card(rank, suit) for suit in Suit for rank in Rank]
EUCHRE: list[AnyCard] = [Card(rank, suit) for suit in Suit for rank in "9TJQKA"]
DECK_TYPES: dict[str, list[AnyCard]] = {
    "blackjack": STANDARD,
    "standard": STANDARD,
    "jokers": [*STANDARD, *Joker],
    "euchre": EUCHRE,
    "pinochle": EUCHRE * 2,
}


class Facing(Enum):
    UP = "face up"
    DOWN = "face down"


class TableCard:
    """One piece of pasteboard. It can be turned over, but what is printed on it never changes."""

    def __init__(self, card: AnyCard | str, status: Facing = Facing.DOWN) -> None:
        self._card = card if isinstance(card, Card | Joker) else Card.parse(card)
        self._status = Facing(status)
        self._in_a_pile = False

    def face_up(self) -> None:
        self._status = Facing.UP

    def face_down(self) -> None:
        self._status = Facing.DOWN

    @property
    def card(self) -> AnyCard:
        return self._card

    @property
    def status(self) -> Facing:
        return self._status

    @property
    def value(self) -> Rank | None:
        return self._card.rank if isinstance(self._card, Card) else None

    @property
    def suit(self) -> Suit | None:
        return self._card.suit if isinstance(self._card, Card) else None

    @property
    def seen(self) -> AnyCard | None:
        """What an onlooker sees: the card, or None while it is face down."""
        return self._card if self._status is Facing.UP else None

    def __repr__(self) -> str:
        return f"<{self._card}, {self._status.value}>"

    def _repr_html_(self) -> str:
        return draw_hand([self.seen]).html


class PileOfCards:
    """Any number of cards, listed top first. Invariant: no card is in two piles, or one twice."""

    def __init__(self) -> None:
        self._cards: list[
            TableCard
        ] = []  # The top is at the end, where a list grows cheaply.

    def make_deck(self, deck_type: str = "blackjack", decks: int | None = None) -> None:
        """Become new cards, face down: one deck unless told otherwise, or six for blackjack."""
        name = one_of("deck type", deck_type, DECK_TYPES)
        usual = 6 if name == "blackjack" else 1
        copies = whole_number(
            "the number of decks", usual if decks is None else decks, 1, 100
        )
        while self._cards:
            self.take_top_card()
        for card in reversed(DECK_TYPES[name] * copies):
            self.add_card_to_pile(TableCard(card))

    def take_top_card(self) -> TableCard:
        """Pre: the pile is not empty. Post: its top card is returned, and is in no pile."""
        if not self._cards:
            raise ValueError(
                "the pile is empty: add a card or call make_deck before taking one"
            )
        card = self._cards.pop()
        card._in_a_pile = False
        return card

    def add_card_to_pile(self, card: TableCard) -> None:
        """Pre: the card is in no pile. Post: that very card is on top, facing as it was."""
        if not isinstance(card, TableCard):
            raise ValueError(
                f"a pile holds cards such as TableCard('AS'), not {quoted(card)}"
            )
        if card._in_a_pile:
            raise ValueError(
                f"{card.card} is already in a pile: take it from there first"
            )
        card._in_a_pile = True
        self._cards.append(card)

    def shuffle(self, seed: Seed = None) -> None:
        self._cards = uniform(list(self), seed)[::-1]

    def bring_to_top(self, cards: list[Card]) -> None:
        """Find these cards in the pile and put them on top, in the order given."""
        chosen, rest = [], list(self)
        for wanted in cards:
            faces = [each.card for each in rest]
            if wanted not in faces:
                raise ValueError(
                    f"there are too few of {wanted}: use other cards or more decks"
                )
            chosen.append(rest.pop(faces.index(wanted)))
        self._cards = [*chosen, *rest][::-1]

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[TableCard]:
        return reversed(self._cards)

    def __repr__(self) -> str:
        return f"<PileOfCards: {draw_pile(card.seen for card in self)}>"

    def _repr_html_(self) -> str:
        return draw_pile(card.seen for card in self).html
