"""Three ways to play. They differ only in how they draw, so a tournament tests just that."""

from cardlab.squadron.decisions import FROM_DECK, Play
from cardlab.squadron.hand import Hand, Squadron
from cardlab.squadron.turn import View, can_attack

__all__ = ["Baseline", "Hoarder", "Scavenger", "ready_squadrons"]


def ready_squadrons(hand: Hand) -> list[Squadron]:
    """The complete squadrons, and as many more as the wild cards can complete."""
    squadrons, wild = hand.completes(), hand.wildcards()
    for group in hand.complementable():
        if len(group) + len(wild) >= 3:
            squadrons.append(Squadron([*group, *wild[: 3 - len(group)]]))
            del wild[: 3 - len(group)]
    return squadrons


class Baseline:
    """Draws at random, lays down and attacks all it can, and returns a loose card."""

    def __init__(self, name: str = "") -> None:
        self.name = name or type(self).__name__

    def choose_draw(self, view: View) -> int:
        return (
            FROM_DECK
            if view.luck < 0.5
            else 1 + int((2 * view.luck - 1) * view.stack.depth)
        )

    def choose_play(self, view: View) -> Play:
        squadrons, targets, attacks = ready_squadrons(view.hand), list(view.targets), []
        for ours in squadrons:
            if target := next(
                (each for each in targets if can_attack(ours, each)), None
            ):
                attacks.append((ours, target))
                targets.remove(target)
        rest = view.hand.minus(card for squadron in squadrons for card in squadron)
        loose = min(
            rest.complementable(), key=lambda s: (len(s), s.is_fighter()), default=rest
        )
        return Play(squadrons, attacks, next(iter(loose), None))


class Hoarder(Baseline):
    """Takes the whole stack, once it is three cards deep."""

    def choose_draw(self, view: View) -> int:
        return view.stack.depth if view.stack.depth >= 3 else FROM_DECK


class Scavenger(Baseline):
    """Digs into the stack only as deep as it pays to."""

    def choose_draw(self, view: View) -> int:
        def worth(n: int) -> int:
            hand = view.hand.plus(view.stack.take(n) if n else [])
            ready = ready_squadrons(hand)
            rest = hand.minus(card for squadron in ready for card in squadron)
            return sum(squadron.value for squadron in ready) - rest.value

        return max(range(view.stack.depth + 1), key=worth)


BUILT_IN = (Baseline, Hoarder, Scavenger)
