"""Where the cards lie at the start: dealt from a seed, or written out by hand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from cardlab._validation import quoted
from cardlab.cards import Card, PokerDeck
from cardlab.cards.notation import suited_cards
from cardlab.cards.randomness import Seed
from cardlab.cards.shuffles import uniform

Pile = tuple[Card, ...]
PARTS = ("foundation", "tableau", "reserve", "stock")
PACK = suited_cards(PokerDeck())


def shuffled_layout(seed: Seed, reserve: int) -> dict[str, Any]:
    if not isinstance(reserve, int) or reserve not in (10, 13):
        raise ValueError(f"the reserve holds 10 or 13 cards, not {quoted(reserve)}")
    deck, cut = uniform(PACK, seed), 5 + reserve
    return dict(zip(PARTS, [deck[:1], deck[1:5], deck[5:cut], deck[cut:]], strict=True))


def read_layout(layout: Mapping[str, Any]) -> list[Pile]:
    """The cards of each part, if together they are exactly one pack."""
    if not isinstance(layout, Mapping) or set(PARTS) - set(layout):
        raise ValueError(
            f"a layout is a dict with the keys {PARTS}, not {quoted(layout)}"
        )
    parts = [_cards(layout[part]) for part in PARTS]
    counts = Counter(card for part in parts for card in part)
    faults = [
        f"{c} is {'repeated' if counts[c] else 'missing'}"
        for c in PACK
        if counts[c] != 1
    ]
    if faults:
        raise ValueError(f"a layout holds each card once, but {', '.join(faults)}")
    if (sizes := [len(part) for part in parts[:3]]) not in ([1, 4, 10], [1, 4, 13]):
        raise ValueError(f"{PARTS[:3]} need 1, 4 and 10 or 13 cards, not {sizes}")
    return parts


def _cards(part: Any) -> Pile:
    """Text, a card, a list of cards, or a list of piles that have one card each."""
    if isinstance(part, str):
        return tuple(suited_cards(part))
    items = part if isinstance(part, Iterable) else [part]
    return tuple(
        suited_cards(
            x[0] if type(x) in (list, tuple) and len(x) == 1 else x for x in items
        )
    )
