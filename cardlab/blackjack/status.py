"""The narration: what an onlooker sees and is told after each play."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from cardlab.blackjack.rules import ACE
from cardlab.blackjack.seats import Hand, Seat
from cardlab.cards.card import AnyCard

SENTENCES = {
    "deal": "Round {round}. Each player bets 1 and gets two cards.",
    "shuffle and deal": "Round {round}. The shoe is shuffled. "
    "Each player bets 1 and gets two cards.",
    "insure": "{name} buys insurance: half a bet, at 2 to 1.",
    "peek": "The dealer peeks, and has {natural} natural.",
    "second card": "{name} gets {card} on a split hand.",
    "hit": "{name} hits and draws {card}.",
    "stand": "{name} stands on {points}.",
    "double": "{name} doubles the bet and draws {card}.",
    "split": "{name} splits the pair into two hands.",
    "surrender": "{name} surrenders half the bet.",
    "turn over": "The dealer turns over {card}.",
    "dealer draws": "The dealer draws {card}.",
    "settle": "The bets are settled.",
}


class Event(NamedTuple):
    """One play: its kind, and the seat and the hand that it concerns, if any."""

    kind: str
    seat: Seat | None = None
    hand: Hand | None = None


@dataclass(frozen=True)
class Row:
    """One hand as it lies. None is a face-down card."""

    name: str
    cards: tuple[AnyCard | None, ...]
    note: str
    moved: bool

    def __str__(self) -> str:
        pointer = ">" if self.moved else " "
        cards = " ".join(str(card or "??") for card in self.cards)
        return f"  {pointer} {self.name:9} {cards:18} {self.note}"


@dataclass(frozen=True)
class Status:
    """What has just happened, every hand (the dealer's first), and any accounts."""

    message: str
    rows: tuple[Row, ...]
    accounts: tuple[str, ...]
    reason: str = ""  # For a move that the player did not choose.

    def __repr__(self) -> str:
        rows = [str(row) for row in self.rows]
        return "\n".join([self.message, *rows, *self.accounts])


def status_after(event: Event, number: int, dealer: Hand, seats: list[Seat]) -> Status:
    """A record of this moment in round `number`, which later plays cannot change."""
    rows = [Row("Dealer", dealer.cards, _note(dealer), dealer is event.hand)]
    for seat in seats:
        for hand in seat.hands:
            moved = hand is event.hand
            rows.append(Row(str(seat.player.name), hand.cards, _note(hand), moved))
    message = _sentence(event, number, dealer)
    if event.kind == "peek" and any(seat.net for seat in seats):
        message += " Insurance wins 1." if dealer.natural else " Insurance loses 0.5."
    accounts = [_account(seat) for seat in seats if event.kind == "settle"]
    return Status(message, tuple(rows), tuple(accounts), _reason(event))


def _sentence(event: Event, number: int, dealer: Hand) -> str:
    hand = dealer if event.hand is None else event.hand
    return SENTENCES[event.kind].format(
        round=number,
        name=event.seat.player.name if event.seat else "",
        card=hand.cards[-1],
        points=hand.total.points,
        natural="a" if dealer.natural else "no",
    )


def _reason(event: Event) -> str:
    hand = event.hand
    if event.kind == "stand" and hand and hand.from_split and hand.values[0] == ACE:
        return "Split aces get one card each, so there is no choice."
    return ""


def _note(hand: Hand) -> str:
    if None in hand.cards:
        up_card = hand.values[0]
        return "ace showing" if up_card == ACE else f"{up_card} showing"
    notes = [_total(hand)]
    if hand.bet == 2:
        notes.append("doubled")
    if hand.gain == 0:
        notes.append("push")
    elif hand.gain is not None:
        verb = "wins" if hand.gain > 0 else "loses"
        notes.append(f"{verb} {abs(float(hand.gain)):g}")
    return ", ".join(notes)


def _total(hand: Hand) -> str:
    if hand.natural:
        return "natural"
    total = hand.total
    if total.points > 21:
        return f"bust with {total.points}"
    return str(total) if total.soft else str(total.points)


def _account(seat: Seat) -> str:
    net = _signed(seat.net)
    total = _signed(seat.total)
    return f"{seat.player.name}: {net} this round, {total} in all"


def _signed(bets: Fraction) -> str:
    return f"{float(bets):+.10g}" if bets else "0"
