"""Decides whether a position can be won by a player who sees every card."""

import gc
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from typing import Any

from cardlab._validation import quoted, whole_number
from cardlab.canfield import bits
from cardlab.canfield.bits import Board, Position, Step, after
from cardlab.canfield.game import PILES, SOURCES, TURN, Game, Move
from cardlab.canfield.layouts import PACK

MOST_POSITIONS = 1_000_000  # This is what bounds the memory.
PATIENCE = 15_000  # The most positions to spend on an easier game.
Trail = tuple[Any, Step] | None  # The trail so far, and one more step.
Found = Iterator[tuple[Board, Trail]]


@dataclass(frozen=True)
class Verdict:
    """True comes with the moves that win, False with a complete search, and None is unknown."""

    winnable: bool | None
    positions: int
    moves: tuple[Move, ...] = field(default=(), repr=False)

    def __bool__(self) -> bool:
        return self.winnable is True


def solve(
    game: Game, seconds: float = 3600, *, positions: int = MOST_POSITIONS
) -> Verdict:
    """Search until the answer is known, or the seconds or the positions run out."""
    if not isinstance(game, Game):
        raise ValueError(f"solve a game, such as Game.deal(1), not {quoted(game)}")
    if not isinstance(seconds, int | float) or not 0 < seconds <= 3600:
        raise ValueError(
            f"seconds must be above 0 and at most 3,600, not {quoted(seconds)}"
        )
    whole_number("the number of positions", positions, 1, MOST_POSITIONS)
    deadline = (
        time.perf_counter() + 0.9 * seconds
    )  # Giving the memory back takes the rest.
    collecting = gc.isenabled()
    gc.disable()  # The search makes no cycles, and looking for them would take a fifth of its time.
    try:
        return decide(game, deadline, positions)
    finally:
        if collecting:
            gc.enable()


def decide(game: Game, deadline: float, positions: int) -> Verdict:
    for tried, (board, trail) in enumerate(search(bits.encode(game)), start=1):
        if board[0] == bits.EVERY_CARD:
            return Verdict(True, tried, tuple(moves_along(trail, game)))
        if tried == positions or time.perf_counter() > deadline:
            return Verdict(None, tried)
    return Verdict(False, tried)


def search(start: Position) -> Found:
    """Explore easier games first: if one of them cannot empty the reserve, nor can the real one."""
    board, talon, _ = start
    for keep in (False, True):
        easier = partial(bits.easier_steps, talon=sum(talon), keep=keep)
        for tried, (reached, trail) in enumerate(explore((board, (), 0), easier)):
            if not reached[2] or tried == PATIENCE:
                break  # This game proves nothing.
            yield reached, trail
        else:
            return
    yield from explore(start, bits.real_steps)


def explore(start: Position, steps: Callable[[Position], Iterable[Step]]) -> Found:
    """Every board that can be reached. Those near a win, or of a fresh kind, are followed first."""
    seen, familiar, order = {start[0]: start[2]}, defaultdict[object, int](int), 0
    waiting: list[tuple[int, int, Position, Trail]] = [(0, 0, start, None)]
    yield start[0], None
    while waiting:
        _, _, position, trail = heappop(waiting)
        for step in steps(position):
            board, talon, reach = after(position, step)
            tried = seen.get(board)
            if tried is not None and not (reach := reach & ~tried):
                continue  # A board is worth a second visit only for new cards within reach.
            seen[board], order, (home, _, reserve) = (
                reach | (tried or 0),
                order - 1,
                board,
            )
            familiar[kind := (home, len(reserve), len(talon))] += 1
            cost = 3 * len(reserve) - home.bit_count() + familiar[kind]
            heappush(waiting, (cost, order, (board, talon, reach), (trail, step)))
            yield board, (trail, step)


def moves_along(trail: Trail, game: Game) -> Iterator[Move]:
    """The trail as a player's moves, turns and all. The real rules accept each one, or raise."""
    route, cards = [], dict(zip(bits.bits(game, PACK), PACK, strict=True))
    while trail:
        trail, step = trail
        route.append(step)
    for bit, joins, _ in reversed(route):
        card = cards[bit]
        while card in game.stock + game.waste[1:]:
            yield TURN
            game = game.play(TURN)
        source = next(place for place in SOURCES if card in game.pile(place))
        targets = {sum(bits.bits(game, game.pile(place))): place for place in PILES}
        move = Move(
            source, targets.get(joins, "foundation"), game.pile(source).index(card) + 1
        )
        yield move
        game = game.play(move)
