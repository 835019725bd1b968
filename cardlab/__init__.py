"""The models behind a Jupyter course in program design, a subpackage to each."""

from cardlab.cards import Card, Joker, Rank, Suit, parse_cards

__all__ = ["Card", "Joker", "Rank", "Suit", "parse_cards"]
