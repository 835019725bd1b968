"""Where the cards lie at the start: dealt from a seed, or written out by hand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from cardlab._validation import quoted
from cardlab.cards import Card
from cardlab.cards.card import pack, suited_cards
from cardlab.cards.randomness import Seed
from cardlab.cards.shuffles import uniform

Pile = tuple[Card, ...]
PARTS = ("foundation", "tableau", "reserve", "stock")
PACK = pack()


def shuffled_layout(seed: Seed, reserve: int) -> dict[str, Any]:
    """A shuffled pack, cut into the four parts."""
    if not isinstance(reserve, int) or reserve not in (10, 13):
        raise ValueError(f"the reserve holds 10 or 13 cards, not {quoted(reserve)}")
    deck = uniform(PACK, seed)
    return {
        "foundation": deck[:1],
        "tableau": deck[1:5],
        "reserve": deck[5 : 5 + reserve],
        "stock": deck[5 + reserve :],
    }


def read_layout(layout: Mapping[str, Any]) -> list[Pile]:
    """The cards of each part, if together they are exactly one pack."""
    if not isinstance(layout, Mapping) or set(PARTS) - set(layout):
        raise ValueError(
            f"a layout is a dict with the keys {PARTS}, not {quoted(layout)}"
        )
    parts = [_cards(layout[part]) for part in PARTS]
    counts = Counter(card for part in parts for card in part)
    faults = []
    for card in PACK:
        if counts[card] != 1:
            faults.append(f"{card} is {'repeated' if counts[card] else 'missing'}")
    if faults:
        raise ValueError(f"a layout holds each card once, but {', '.join(faults)}")
    sizes = [len(part) for part in parts[:3]]
    if sizes not in ([1, 4, 10], [1, 4, 13]):
        raise ValueError(f"{PARTS[:3]} need 1, 4 and 10 or 13 cards, not {sizes}")
    return parts


def _cards(part: Any) -> Pile:
    """Text, a card, a list of cards, or a list of piles that have one card each."""
    if isinstance(part, str):
        return tuple(suited_cards(part))
    cards = []
    for item in part if isinstance(part, Iterable) else [part]:
        is_a_pile = type(item) in (list, tuple) and len(item) == 1
        cards.append(item[0] if is_a_pile else item)
    return tuple(suited_cards(cards))
