"""Runs a war, step by step (design 1) or all at once (design 2). It trusts nobody."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from cardlab._validation import quoted, whole_number
from cardlab.cards.randomness import Seed, below, generator
from cardlab.squadron.decisions import Adapter, Strategy
from cardlab.squadron.referee import Move, View
from cardlab.squadron.strategies import BUILT_IN
from cardlab.squadron.table import Table, deal
from cardlab.squadron.turn import Player, play_turn

WINNING_TOTAL = 250
MOST_TURNS = 300
MOST_BATTLES = 30


@dataclass(frozen=True)
class Event:
    """A deal, a turn or the scoring of a battle, and the table that it left."""

    battle: int
    text: str
    table: Table = field(repr=False)
    player: str = field(default="", repr=False)  # These two are for a turn.
    moves: tuple[Move, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class War:
    """How a war came out, and all that happened in it."""

    totals: dict[str, int]
    winners: list[str]
    expelled: dict[str, str]
    caps_hit: list[str]
    events: list[Event] = field(repr=False)


class Administrator:
    """A war in progress: register the players, step to the end, and get the result."""

    def __init__(self, seed: Seed = None) -> None:
        self._rng = generator(seed)
        # A second generator, so that a player's luck tells it nothing of the shuffles.
        self._luck = generator(below(2**53, self._rng))
        self._players: dict[str, Player] = {}
        self._war = War(totals={}, winners=[], expelled={}, caps_hit=[], events=[])
        self._table: Table | None = None
        self._battle = 0
        self._turns = 0

    def register(self, player: Player) -> None:
        """Seat a player, before the first step."""
        name = getattr(player, "name", None)
        if self._battle > 0 or len(self._players) == 6:
            raise ValueError(
                f"no seat for {quoted(name)}: up to 6 may join, before the first step"
            )
        if not hasattr(player, "take_turn") or type(name) is not str:
            raise ValueError(
                f"{quoted(player)} is no player: it needs take_turn (or an Adapter), "
                "and a name (or super().__init__())"
            )
        if not name.strip() or name in self._players:
            raise ValueError(
                f"the name {quoted(name)} is blank or taken: choose another"
            )
        self._players[name] = player
        self._war.totals[name] = 0

    def step(self) -> Event:
        """Deal, play one turn or score a battle, whichever is next."""
        if self.is_over():
            raise ValueError("the war is over: ask for its result()")
        if self._table is None:
            event = self._deal()
        elif self._table.ending() or self._turns == MOST_TURNS:
            event = self._score(self._table)
        else:
            event = self._turn(self._table)
        self._war.events.append(event)
        return event

    def is_over(self) -> bool:
        """Whether the war has been decided."""
        return len(self._war.winners) > 0

    def result(self) -> War:
        """The totals, winners and expulsions of a war that is over."""
        if not self.is_over():
            raise ValueError("the war has no result yet: step() until is_over()")
        return self._war

    def _deal(self) -> Event:
        whole_number("the number of players", len(self._players), 2, 6)
        self._table = deal(list(self._players), self._rng)
        self._battle += 1
        self._turns = 0
        text = f"The cards are dealt, and {self._table.seats[0].name} starts."
        return Event(self._battle, text, self._table)

    def _turn(self, table: Table) -> Event:
        name = table.seats[0].name
        turn = play_turn(self._players[name], self._view(table), table.deck)
        table = table.after(turn)
        if turn.foul:
            del self._players[name]
            self._war.expelled[name] = turn.foul
            moves: tuple[Move, ...] = ()
            text = f"{name} is expelled for {turn.foul}."
        else:
            moves = tuple(turn.moves)
            text = f"{name} {', '.join(str(move) for move in moves)}."
        if table.deck.is_empty() and not table.ending():
            table = table.restocked(self._rng)
            text += " The stack is shuffled into a new deck."
        self._table = table
        self._turns += 1
        return Event(self._battle, text, table, name, moves)

    def _view(self, table: Table) -> View:
        return View(
            table.seats[0].hand,
            table.stack,
            table.targets(),
            luck=self._luck.random(),
            battle=self._battle,
            totals=tuple(self._totals().items()),
        )

    def _score(self, table: Table) -> Event:
        self._table = None
        for seat in table.seats:
            self._war.totals[seat.name] += seat.score
        if not table.ending():
            cap = f"battle {self._battle} was stopped after {MOST_TURNS} turns"
            self._war.caps_hit.append(cap)
        self._name_any_winners()
        reason = table.ending() or "it is too long"
        totals = [f"{name} {total}" for name, total in self._totals().items()]
        text = f"The battle ends: {reason}. Totals: {', '.join(totals)}."
        return Event(self._battle, text, table)

    def _name_any_winners(self) -> None:
        totals = self._totals()
        best = max(totals.values())
        if best < WINNING_TOTAL and len(totals) > 1:
            if self._battle < MOST_BATTLES:
                return
            cap = f"the war was stopped after {MOST_BATTLES} battles"
            self._war.caps_hit.append(cap)
        self._war.winners.extend(name for name in totals if totals[name] == best)

    def _totals(self) -> dict[str, int]:
        """Of the players who have not been expelled."""
        return {name: self._war.totals[name] for name in self._players}


def entrants(players: int | Iterable[Player | Strategy]) -> list[Player]:
    """Players of design 1, from those of either design or from a number."""
    if not isinstance(players, Iterable):
        count = whole_number("the number of players", players, 2, 6)
        kinds = enumerate((BUILT_IN * 2)[:count], start=1)
        players = [kind(f"{kind.__name__} {seat}") for seat, kind in kinds]
    return [Adapter(each) if isinstance(each, Strategy) else each for each in players]


def play_war(players: int | Iterable[Player | Strategy], seed: Seed = None) -> War:
    """A whole war between 2 to 6 players, or between that many built-in ones."""
    administrator = Administrator(seed)
    for player in entrants(players):
        administrator.register(player)
    while not administrator.is_over():
        administrator.step()
    return administrator.result()
