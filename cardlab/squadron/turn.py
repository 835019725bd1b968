"""Design 1: the player calls a turn, which guards the rules and the order of the calls."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from cardlab._blame import describe
from cardlab._budget import OverBudgetError, within_budget
from cardlab.squadron.cards import Card, CardList, find_card
from cardlab.squadron.hand import Hand, Squadron
from cardlab.squadron.piles import Deck, Stack


@dataclass(frozen=True)
class View:
    """All that a player may know. `luck`, from 0 up to 1, is for choosing at random."""

    hand: Hand
    stack: Stack
    targets: tuple[Squadron, ...] = ()
    deck_is_empty: bool = False
    luck: float = 0


@dataclass
class Record:
    """The administrator's own account of a turn. It counts only if there is no foul."""

    hand: Hand
    stack: Stack
    deck: Deck
    targets: list[Squadron]
    luck: float
    moves: list[str] = field(default_factory=list)
    laid: list[Squadron] = field(default_factory=list)
    captures: dict[Squadron, Squadron] = field(default_factory=dict)
    stage: str = "before drawing"
    foul: str = ""


class Turn:
    """One draw, then any squadrons and attacks, then one returned card."""

    __slots__ = ()  # A turn holds nothing, so it has nothing to peek at or to tamper with.

    def look(self) -> View:
        now = _record(self)
        return View(
            now.hand, now.stack, tuple(now.targets), now.deck.is_empty(), now.luck
        )

    def draw_from_deck(self) -> Card:
        with _guard(self, "drew again", "before drawing") as now:
            card = now.deck.take()
            now.hand, now.deck, now.stage = (
                now.hand.plus([card]),
                now.deck.pop(),
                "after drawing",
            )
            now.moves.append("draws from the deck")
            return card

    def draw_from_stack(self, n: int) -> list[Card]:
        with _guard(self, "drew again", "before drawing") as now:
            cards = now.stack.take(n)
            now.hand, now.stack = now.hand.plus(cards), now.stack.pop(len(cards))
            now.stage = "after drawing"
            now.moves.append(f"takes {len(cards)} from the stack")
            return cards

    def lay_down(self, cards: CardList) -> None:
        with _guard(self, "laid down", "after drawing") as now:
            squadron = Squadron(cards)
            if squadron.is_incomplete():
                raise ValueError(f"{squadron} is incomplete: lay down three cards")
            _spend(now, *squadron)
            now.laid.append(squadron)
            now.moves.append(f"lays down {squadron.name}")

    def attack(self, fighters: CardList, bombers: CardList) -> None:
        with _guard(self, "attacked", "after drawing") as now:
            ours, target = Squadron(fighters), Squadron(bombers)
            if not can_attack(ours, target):
                raise ValueError(
                    f"{ours.name} on {target.name} is not fighters on enemy bombers"
                )
            if ours not in now.laid or ours in now.captures:
                raise _foul(
                    now,
                    f"cheating: {ours.name} is not newly laid down, or has attacked",
                )
            if target not in now.targets:
                raise _foul(now, f"cheating: {target.name} is not among the targets")
            now.targets.remove(target)
            now.captures[ours] = target
            now.moves.append(f"captures {target.name}")

    def return_card(self, card: Card | str) -> None:
        with _guard(self, "returned a card", "after drawing") as now:
            card = find_card(card)
            _spend(now, card)
            now.stack, now.stage = now.stack.push(card), "after returning a card"
            now.moves.append(f"returns {card}")


class Player(Protocol):
    name: str

    def take_turn(self, turn: Turn) -> None: ...


def can_attack(fighters: Squadron, bombers: Squadron) -> bool:
    return (
        fighters.is_fighter()
        and bombers.is_bomber()
        and fighters.alliance != bombers.alliance
    )


_records: dict[Turn, Record] = {}  # Of the turns that are being played at this moment.


def _record(turn: Turn) -> Record:
    if turn not in _records:
        raise ValueError(
            "this turn is not in play: use the one that take_turn was just given"
        )
    return _records[turn]


@contextmanager
def _guard(turn: Turn, move: str, stage: str) -> Iterator[Record]:
    now = _record(turn)
    if now.stage != stage:
        raise _foul(now, f"wrong order: {move} {now.stage}")
    try:
        yield now
    except ValueError as error:
        raise _foul(now, f"broken contract: {error}") from None


def _foul(record: Record, reason: str) -> ValueError:
    record.foul = (
        record.foul or reason
    )  # The first foul stands, even if the player catches it.
    return ValueError(record.foul)


def _spend(record: Record, *cards: Card) -> None:
    if missing := [card for card in cards if card not in record.hand]:
        raise _foul(record, f"cheating: {missing[0]} is not in the hand")
    record.hand = record.hand.minus(cards)


def play_turn(player: Player, view: View, deck: Deck) -> Record:
    """Let the player take one turn, and return the account of it."""
    turn = Turn()
    record = _records[turn] = Record(
        view.hand, view.stack, deck, list(view.targets), view.luck
    )

    def play() -> None:
        try:
            player.take_turn(turn)
        except Exception as error:  # Even its message may be the player's code.
            _foul(record, f"failure: {describe(error)}")

    try:
        within_budget(play, seconds=1)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # Not even exit() stops the war.
        reason = error if type(error) is OverBudgetError else type(error).__name__
        _foul(record, f"failure: {reason}")
    finally:
        del _records[turn]
    if record.stage == "before drawing" or (
        record.stage == "after drawing" and record.hand
    ):
        _foul(record, f"wrong order: stopped {record.stage}, with no card returned")
    return record
