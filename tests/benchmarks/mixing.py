"""The speed and memory of the shuffling study: `python -m tests.benchmarks.mixing`."""

import random
import sys
import time
import timeit
import tracemalloc

import numpy as np

from cardlab.cards import shuffles
from cardlab.mixing import arrays
from cardlab.mixing.explorer import Explorer
from cardlab.mixing.simulation import CHUNK, study

HEADLINE = ("riffle", "coin-riffle", "fan")


def tight_riffle(deck, rng):
    """A plain riffle written for speed: one draw gives all 52 coins."""
    coins = f"{rng.getrandbits(52):052b}"
    left, right = iter(deck), iter(deck[coins.count("1") :])
    return [next(left) if coin == "1" else next(right) for coin in coins]


def seconds(action, number=1, repeat=1):
    return (
        min(
            timeit.repeat(action, timer=time.process_time, number=number, repeat=repeat)
        )
        / number
    )


def riffles():
    deck, rng = list(range(52)), random.Random(1)
    decks, stream = arrays.new_decks(52, CHUNK // 52), np.random.PCG64(1)
    jobs = {
        "array riffle": (lambda: arrays.riffle(decks, stream), 20, decks.shape[1]),
        "tight plain riffle": (lambda: tight_riffle(deck, rng), 2000, 1),
        "shuffles.riffle": (lambda: shuffles.riffle(deck, rng), 500, 1),
    }
    # They take turns, so that a busy spell on the computer slows all three alike.
    rounds = [
        [seconds(job, runs) / size for job, runs, size in jobs.values()]
        for _ in range(50)
    ]
    best = np.min(rounds, axis=0)
    for name, each in zip(jobs, best, strict=True):
        print(
            f"{name}: {each * 1e9:,.0f} ns a deck, {each / best[0]:.0f} times as long"
        )


def without_the_onlooker(decks):
    """The baseline: the same shuffles, and only the first three measures."""
    stream = np.random.PCG64(1)
    width = CHUNK // 52
    for model in HEADLINE:
        for name, passes in [(model, 12), ("uniform", 1)]:
            for start in range(0, decks, width):
                chunk = arrays.new_decks(52, min(width, decks - start))
                for _ in range(passes):
                    chunk = arrays.MODELS[name](chunk, stream)
                    arrays.tallies(chunk)


def studies(decks):
    def run():
        return [study(model, 12, decks, seed=1) for model in HEADLINE]

    taken = seconds(run)
    baseline = seconds(lambda: without_the_onlooker(decks))
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"3 models, 12 passes, {decks:,} decks: {taken:.1f} s, "
        f"{peak / 1e6:.0f} MB allocated"
    )
    print(f"    {taken / baseline:.2f} times as long as without the onlooker")
    if sys.platform == "linux":
        import resource

        resident = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"    the whole process, at its largest so far: {resident:.0f} MB")


def explorer(cards, passes):
    times = [
        seconds(Explorer(model, cards, passes)._redraw, 1, 2) for model in arrays.MODELS
    ]
    print(
        f"explorer, {cards} cards, {passes} passes: "
        f"{min(times):.2f} to {max(times):.2f} s"
    )


if __name__ == "__main__":
    riffles()
    studies(100_000)
    studies(1_000_000)
    explorer(52, 12)
    explorer(104, 60)
