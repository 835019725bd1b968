"""Reads cards as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from cardlab._validation import quoted
from cardlab.cards.card import AnyCard, Card, Joker
from cardlab.cards.pictures import Cards

LONGEST_TEXT = 100_000
UNSEEN = re.compile(
    "[\ufe0e\ufe0f\ufeff\u200b]"
)  # Left by emoji, Notepad and web pages.
JOKER = re.compile(r"(?:(red|black)[ -]?)?joker", re.IGNORECASE)
LONG_FORM = re.compile(r"(\S+) of (\S+)", re.IGNORECASE)
SHORT_FORM = re.compile(r"(10|\S) ?(\S)")
WORD = r"[^\s,;]++"
PIECE = re.compile(  # One card of a list: most are one word, but not "10 ♦" or "ten of diamonds".
    rf"(?:red|black) joker|{WORD} of {WORD}|\w\w? [♥♦♣♠♡♢♧♤](?!{WORD})|{WORD}",
    re.IGNORECASE,
)


def parse_card(text: str) -> AnyCard:
    typed = _tidy(text).strip()
    if joker := JOKER.fullmatch(typed):
        return Joker((joker[1] or "red").lower())
    if parts := LONG_FORM.fullmatch(typed) or SHORT_FORM.fullmatch(typed):
        with suppress(ValueError):
            return Card(parts[1], parts[2])
    raise ValueError(
        f"{quoted(text)} is not a card: give a rank, then a suit, as in 10D, AS or queen of hearts"
    )


def parse_cards(text: str) -> Cards:
    """The cards in a list that is split by spaces, commas or lines.

    >>> print(parse_cards("AS, 10d X♥ queen of clubs"))
    AS 10D 10H QC
    """
    return Cards(parse_card(piece) for piece in PIECE.findall(_tidy(text)))


def suited_cards(cards: str | Iterable[str | AnyCard]) -> list[Card]:
    """Cards for a game that has no jokers, from one text or from a list of cards or texts."""
    found = []
    for item in parse_cards(cards) if isinstance(cards, str) else cards:
        card = item if isinstance(item, Card | Joker) else parse_card(item)
        if isinstance(card, Joker):
            raise ValueError(f"this game has no jokers: take out the {card}")
        found.append(card)
    return found


def _tidy(text: str) -> str:
    if not isinstance(text, str):
        raise ValueError(
            f"cards are read from text, such as 'AS 10D', not from {quoted(text)}"
        )
    if len(text) > LONGEST_TEXT:
        raise ValueError(
            f"the text has {len(text):,} characters; the limit is {LONGEST_TEXT:,}"
        )
    plain = UNSEEN.sub("", unicodedata.normalize("NFKC", text))
    return re.sub(r"[ \t]+", " ", plain)
