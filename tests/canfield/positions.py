"""Canfield positions: the reference deals, and small ones written by hand."""

from pathlib import Path
from typing import NamedTuple

from cardlab import Card, Rank, parse_cards
from cardlab.canfield import Game


class Reference(NamedTuple):
    layout: dict[str, str]
    winnable: bool | None
    quick: bool


def reference_deals():
    lines = (
        Path(__file__).with_name("deals.txt").read_text(encoding="utf-8").splitlines()
    )
    for verdict, *parts in (
        line.split(" | ") for line in lines if not line.startswith("#")
    ):
        layout = dict(
            zip(["foundation", "tableau", "reserve", "stock"], parts, strict=True)
        )
        winnable = {"won": True, "lost": False, "unknown": None}[verdict.split()[0]]
        yield Reference(layout, winnable, "quick" in verdict)


def cards(text):
    return tuple(parse_cards(text))


def position(piles, *, base="A", home="", reserve="", stock="", waste=""):
    """Only the cards named. Piles are split by slashes, and every list is top first."""
    tableau = tuple(map(cards, piles.split("/")))
    rest = cards(reserve), cards(stock), cards(waste)
    return Game(Rank(base), frozenset(cards(home)), tableau, *rest)


def ending(piles, **places):
    """A position with aces as its base, in which every card not named is home."""
    named = cards(" ".join([piles.replace("/", " "), *places.values()]))
    pack = [Card(rank, suit) for rank in Rank for suit in "HDCS"]
    return position(
        piles, home=" ".join(str(c) for c in pack if c not in named), **places
    )


def replay(game, moves):
    for move in moves:
        game = game.play(move)
    return game
