"""The data of Squadron Scramble. README.md is the brief."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Card:
    """One card. A wild card has None for its alliance and its category."""

    name: str
    tag: int  # Cards that have the same name have different tags.
    alliance: str | None = None  # "Allies" or "Axis"
    category: str | None = None  # "fighter" or "bomber"

    def __repr__(self):
        return f"{self.name} #{self.tag}"


AIRCRAFT = [
    ("Baku Geki KI-99", "Axis", "bomber"),
    ("Bell P-39D", "Allies", "fighter"),
    ("Boeing B-17E", "Allies", "bomber"),
    ("Boulton Paul Defiant", "Allies", "fighter"),
    ("Brewster F2A-3", "Allies", "fighter"),
    ("Bristol Blenheim", "Allies", "bomber"),
    ("Consolidated B-24D", "Allies", "bomber"),
    ("Consolidated PB2Y-3", "Allies", "bomber"),
    ("Curtiss P-40E", "Allies", "fighter"),
    ("Dornier Do 26", "Axis", "bomber"),
    ("Douglas A-20a", "Allies", "bomber"),
    ("Focke Wulf FW 190", "Axis", "fighter"),
    ("Grumman F4f-4", "Allies", "fighter"),
    ("Hawker Hurricane", "Allies", "fighter"),
    ("Heinkel He 111", "Axis", "bomber"),
    ("Lockheed P-38E", "Allies", "fighter"),
    ("Martin B-26C", "Allies", "bomber"),
    ("Messerschmitt ME-109", "Axis", "fighter"),
    ("Messerschmitt ME-110", "Axis", "fighter"),
    ("Mitsubishi 96", "Axis", "fighter"),
    ("Mitsubishi 98", "Axis", "bomber"),
    ("Mitsubishi 99", "Axis", "bomber"),
    ("Nakajima 97", "Axis", "fighter"),
    ("Northrop A-17a", "Allies", "bomber"),
    ("Republic P-47D", "Allies", "fighter"),
    ("I-16", "Allies", "fighter"),
    ("Savoia Marchetti SM82", "Axis", "bomber"),
    ("Sento KI-001", "Axis", "fighter"),
    ("Short Stirling", "Allies", "bomber"),
    ("Supermarine Spitfire", "Allies", "fighter"),
    ("Vickers Wellington", "Allies", "bomber"),
]

# All 100 cards, in the standard order. The first seven are the wild cards.
# A * puts all the items of a generator expression into the tuple.
PACK = (
    Card("Victory", 1),
    *(Card("Keep 'em Flying", tag) for tag in range(1, 7)),
    *(
        Card(name, tag, alliance, category)
        for name, alliance, category in AIRCRAFT
        for tag in (1, 2, 3)
    ),
)


# Stack


def stack_create(card):
    """A stack of just this card."""
    raise NotImplementedError


def stack_depth(stack):
    """How many cards it has."""
    raise NotImplementedError


def stack_push(stack, card):
    """A new stack, with this card on top."""
    raise NotImplementedError


def stack_take(stack, n):
    """A list of the top n cards, top first."""
    raise NotImplementedError


def stack_pop(stack, n):
    """A new stack, without the top n cards."""
    raise NotImplementedError


# Deck


def deck_create():
    """A deck of the cards of PACK, with the first on top."""
    raise NotImplementedError


def deck_shuffle(deck):
    """A new deck, of the same cards in a random order."""
    raise NotImplementedError


def deck_is_empty(deck):
    """Whether it has no cards."""
    raise NotImplementedError


def deck_take(deck):
    """The top card."""
    raise NotImplementedError


def deck_pop(deck):
    """A new deck, without the top card."""
    raise NotImplementedError


def list_to_deck(cards):
    """A deck of these cards, with the first on top."""
    raise NotImplementedError


def deck_to_list(deck):
    """A list of its cards, top first."""
    raise NotImplementedError


# Hand


def hand_create(cards):
    """A hand of the cards in this list."""
    raise NotImplementedError


def hand_to_list(hand):
    """A list of its cards, in any order."""
    raise NotImplementedError


def hand_size(hand):
    """How many cards it has."""
    raise NotImplementedError


def hand_value(hand):
    """10 for each bomber and 5 for each fighter."""
    raise NotImplementedError


def hand_completes(hand):
    """A list of the squadrons that are complete with no wild card."""
    raise NotImplementedError


def hand_wildcards(hand):
    """A list of its wild cards."""
    raise NotImplementedError


def hand_complementable(hand):
    """A list of the squadrons that need more cards: of two cards, then of one."""
    raise NotImplementedError


def hand_plus(hand, cards):
    """A new hand, with the cards in this list too."""
    raise NotImplementedError


def hand_minus(hand, cards):
    """A new hand, without the cards in this list."""
    raise NotImplementedError


# Squadron


def squadron_first_craft(squadron):
    """Its first card that is not wild."""
    raise NotImplementedError


def squadron_alliance(squadron):
    """The alliance of its aircraft."""
    raise NotImplementedError


def squadron_name(squadron):
    """The name of its aircraft."""
    raise NotImplementedError


def squadron_is_complete(squadron):
    """Whether it has three cards."""
    raise NotImplementedError


def squadron_is_incomplete(squadron):
    """Whether it has fewer than three."""
    raise NotImplementedError


def squadron_is_fighter(squadron):
    """Whether its aircraft is a fighter."""
    raise NotImplementedError


def squadron_is_bomber(squadron):
    """Whether its aircraft is a bomber."""
    raise NotImplementedError


def squadron_value(squadron):
    """If it is complete, 15 for fighters and 30 for bombers. Otherwise 0."""
    raise NotImplementedError


if __name__ == "__main__":
    hand = hand_create(deck_to_list(deck_shuffle(deck_create()))[:20])
    print(hand_size(hand), "cards, which would cost", hand_value(hand))
    print("Wild:", hand_wildcards(hand))
    for squadron in hand_completes(hand) + hand_complementable(hand):
        print(len(squadron), "of", squadron_name(squadron))
