"""Runs a war: step by step in design 1, or all at once in design 2. It trusts no player."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from cardlab._validation import quoted, whole_number
from cardlab.cards.randomness import Seed, below, generator
from cardlab.squadron.decisions import Adapter, Strategy
from cardlab.squadron.strategies import BUILT_IN
from cardlab.squadron.table import Table, deal
from cardlab.squadron.turn import Player, View, play_turn

WINNING_TOTAL, MOST_TURNS, MOST_BATTLES = 250, 300, 30


@dataclass(frozen=True)
class Event:
    """A deal, a turn or the scoring of a battle, and the table that it left."""

    battle: int
    text: str
    table: Table = field(repr=False)


@dataclass(frozen=True)
class War:
    totals: dict[str, int]
    winners: list[str]
    expelled: dict[str, str]
    caps_hit: list[str]
    events: list[Event] = field(repr=False)


class Administrator:
    def __init__(self, seed: Seed = None) -> None:
        self._rng = generator(seed)
        self._luck = generator(
            below(2**53, self._rng)
        )  # Players see nothing of the shuffler.
        self._players: dict[str, Player] = {}
        self._war = War({}, [], {}, [], [])
        self._table: Table | None = None
        self._battle = self._turns = 0

    def register(self, player: Player) -> None:
        name = getattr(player, "name", None)
        if self._battle or len(self._players) == 6:
            raise ValueError(
                f"no seat for {quoted(name)}: up to 6 may join, before the first step"
            )
        if not hasattr(player, "take_turn") or type(name) is not str:
            remedy = (
                "it needs take_turn (or an Adapter), and a name (or super().__init__())"
            )
            raise ValueError(f"{quoted(player)} is no player: {remedy}")
        if not name.strip() or name in self._players:
            raise ValueError(
                f"the name {quoted(name)} is blank or taken: choose another"
            )
        self._players[name], self._war.totals[name] = player, 0

    def step(self) -> Event:
        if self.is_over():
            raise ValueError("the war is over: ask for its result()")
        if self._table is None:
            whole_number("the number of players", len(self._players), 2, 6)
            table = self._table = deal(list(self._players), self._rng)
            self._battle, self._turns = self._battle + 1, 0
            text = f"The cards are dealt, and {table.seats[0].name} starts."
        elif self._table.ending() or self._turns == MOST_TURNS:
            table, self._table = self._table, None
            text = self._score(table)
        else:
            text, table = self._turn(self._table)
            self._table, self._turns = table, self._turns + 1
        self._war.events.append(Event(self._battle, text, table))
        return self._war.events[-1]

    def is_over(self) -> bool:
        return bool(self._war.winners)

    def result(self) -> War:
        if not self.is_over():
            raise ValueError("the war has no result yet: step() until is_over()")
        return self._war

    def _turn(self, table: Table) -> tuple[str, Table]:
        seat = table.seats[0]
        player = self._players[seat.name]
        view = View(seat.hand, table.stack, table.targets(), luck=self._luck.random())
        turn = play_turn(player, view, table.deck)
        text, table = f"{seat.name} {', '.join(turn.moves)}.", table.after(turn)
        if turn.foul:
            del self._players[seat.name]
            self._war.expelled[seat.name] = turn.foul
            text = f"{seat.name} is expelled for {turn.foul}."
        if table.deck.is_empty() and not table.ending():
            return f"{text} The stack is shuffled into a new deck.", table.restocked(
                self._rng
            )
        return text, table

    def _score(self, table: Table) -> str:
        war = self._war
        for seat in table.seats:
            war.totals[seat.name] += seat.score
        if not table.ending():
            war.caps_hit.append(
                f"battle {self._battle} was stopped after {MOST_TURNS} turns"
            )
        best = max(war.totals[name] for name in self._players)
        decided = best >= WINNING_TOTAL or len(self._players) == 1
        if not decided and self._battle == MOST_BATTLES:
            war.caps_hit.append(f"the war was stopped after {MOST_BATTLES} battles")
        if decided or self._battle == MOST_BATTLES:
            war.winners.extend(
                name for name in self._players if war.totals[name] == best
            )
        totals = ", ".join(f"{name} {war.totals[name]}" for name in self._players)
        return (
            f"The battle ends: {table.ending() or 'it is too long'}. Totals: {totals}."
        )


def entrants(players: int | Iterable[Player | Strategy]) -> list[Player]:
    """Players of design 1, from those of either design or from a number of built-in ones."""
    if not isinstance(players, Iterable):
        kinds = (BUILT_IN * 2)[: whole_number("the number of players", players, 2, 6)]
        players = [
            kind(f"{kind.__name__} {seat}") for seat, kind in enumerate(kinds, start=1)
        ]
    return [Adapter(each) if isinstance(each, Strategy) else each for each in players]


def play_war(players: int | Iterable[Player | Strategy], seed: Seed = None) -> War:
    """A whole war between 2 to 6 players, or between that many built-in ones."""
    administrator = Administrator(seed)
    for player in entrants(players):
        administrator.register(player)
    while not administrator.is_over():
        administrator.step()
    return administrator.result()
