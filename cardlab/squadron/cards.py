"""The 100 cards, and what every collection of them has in common."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

from cardlab._validation import quoted
from cardlab.squadron.art import face

__all__ = ["Aircraft", "Card"]


@dataclass(frozen=True, eq=False, repr=False)
class Card:
    """Each card exists once, so it equals only itself. A card that is no `Aircraft` is wild."""

    name: str
    tag: int

    def __repr__(self) -> str:
        return self.name if self.name == "Victory" else f"{self.name} #{self.tag}"

    def __reduce__(self) -> tuple[object, ...]:
        return find_card, (str(self),)  # A copy of a card is that card.

    def _repr_html_(self) -> str:
        return face(self.name, self.tag, "Wild", "any aircraft", f"{self}, a wild card")


@dataclass(frozen=True, eq=False, repr=False)
class Aircraft(Card):
    nation: str
    alliance: str  # "Allies" or "Axis"
    category: str  # "fighter" or "bomber"

    def _repr_html_(self) -> str:
        alt = f"{self}, {self.alliance} {self.category}"
        return face(self.name, self.tag, self.alliance, self.category, alt)


def _standard_order() -> Iterator[Card]:
    yield Card("Victory", 1)
    yield from (Card("Keep 'em Flying", tag) for tag in range(1, 7))
    with Path(__file__).with_name("aircraft.csv").open(encoding="utf-8") as file:
        for name, nation, alliance, category in list(csv.reader(file))[1:]:
            yield from (
                Aircraft(name, tag, nation, alliance, category) for tag in (1, 2, 3)
            )


PACK = tuple(_standard_order())
PLACES = {card: place for place, card in enumerate(PACK)}
CardList = str | Iterable[Card | str]


def find_card(card: Card | str) -> Card:
    """The card that some of a name and a tag point to, such as `spitfire 2`."""
    if isinstance(card, Card) and card in PLACES:
        return PACK[PLACES[card]]
    typed = card.replace("’", "'").strip().casefold() if isinstance(card, str) else ""
    name, *tag = re.split(r"[ #]+(?=[0-9]$)", typed[:100])
    found = [
        c
        for c in PACK
        if name and name in c.name.casefold() and tag in ([], [str(c.tag)])
    ]
    if len(found) != 1:
        remedy = (
            f"say which, as in {str(found[0])!r}"
            if found
            else "try one like 'Spitfire 2'"
        )
        raise ValueError(f"{quoted(card)} is not one card of the 100: {remedy}")
    return found[0]


class Cards(tuple[Card, ...]):
    """Distinct cards, from a list or from text with commas. As a tuple, it can never change."""

    __slots__ = ()

    def __new__(cls, cards: CardList = ()) -> Self:
        if isinstance(cards, str):
            cards = [text for text in cards.split(",") if text.strip()]
        if not isinstance(cards, Iterable):
            raise ValueError(f"give a list of cards, not {quoted(cards)}")
        found = [find_card(card) for card in islice(cards, len(PACK) + 1)]
        if len(set(found)) < len(found):
            raise ValueError(
                f"{max(found, key=found.count)} would be here twice: give it once"
            )
        return super().__new__(cls, found)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, self))!r})"

    def _repr_html_(self) -> str:
        return (
            f"<div>{''.join(card._repr_html_() for card in self) or 'no cards'}</div>"
        )
