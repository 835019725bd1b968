"""Rounds of blackjack a CPU-second, on one core, beside two other packages.

    pip install -e ".[benchmarks]"
    python -m tests.benchmarks.blackjack            # speed
    python -m tests.benchmarks.blackjack --memory   # peak memory at 100 million rounds
    python -m tests.benchmarks.blackjack --edges    # the exact edges, 10**8 rounds each

Ours plays basic strategy with splits and doubles, and its time includes making the
chart. The others get a lighter job: one seat that hits below 17.
"""

import random
import sys
import time
from pathlib import Path

from cardlab.blackjack import Rules, Table
from cardlab.blackjack.simulation import simulate
from tests.blackjack.reference import SIX_DECK_EDGES


def ours(rounds):
    simulate(rounds, seed=1)


def readable_table(rounds):
    table = Table(1, seed=1)
    for _ in range(rounds):
        table.play_round()


def blackjack21(rounds):
    from blackjack21 import DEFAULT_SUITS, Deck, GameState, Table, shoe_reset_hook

    deck = Deck(DEFAULT_SUITS, count=6)
    table = Table([("Player", 1)], deck, on_round_reset=shoe_reset_hook(deck))
    for _ in range(rounds):
        table.start_game()
        while table.state is GameState.PLAYERS_TURN:
            if table.current_hand.total < 17:
                table.hit()
            else:
                table.stand()


def open_spiel(rounds):
    import pyspiel

    game, hit, stand = pyspiel.load_game("blackjack"), 0, 1
    for _ in range(rounds):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(random.choice(state.legal_actions()))
            else:
                state.apply_action(
                    hit if state.get_best_player_total(0) < 17 else stand
                )
        state.returns()


def speed():
    jobs = {
        ours: 9_000_000,
        blackjack21: 30_000,
        open_spiel: 100_000,
        readable_table: 1_000,
    }
    rates = {}
    for _ in range(
        5
    ):  # Taking turns spreads the machine's busy spells over all of them.
        for play, rounds in list(jobs.items()):
            start = time.process_time()
            try:
                play(rounds)
            except ImportError:
                print(f"{play.__name__} is not installed")
                del jobs[play]
            else:
                rates.setdefault(play, []).append(
                    rounds / (time.process_time() - start)
                )
    medians = {play: sorted(each)[2] for play, each in rates.items()}
    for play, rate in medians.items():
        print(
            f"{play.__name__:15}{rate:12,.0f} rounds/s   "
            f"ours is {medians[ours] / rate:,.0f} x"
        )


def memory():
    print(simulate(100_000_000, seed=1))
    status = Path("/proc/self/status")
    lines = status.read_text(encoding="utf-8").splitlines() if status.exists() else []
    print(
        next(
            (line for line in lines if "VmHWM" in line),
            "Peak memory is read only on Linux.",
        )
    )


def edges():
    for name, (changes, strategy, exact) in SIX_DECK_EDGES.items():
        result = simulate(
            100_000_000, rules=Rules(**changes), strategy=strategy, seed=1
        )
        edge, error = 100 * result.edge, 100 * result.standard_error
        print(f"{name:24} exact {exact:.4f}%   ours {edge:.4f}% +/- {error:.4f}")


if __name__ == "__main__":
    {"--memory": memory, "--edges": edges}.get(sys.argv[-1], speed)()
