"""The design task of the Squadron Scramble lesson: a referee for Top Card.

A game is written as each player's name, with its hand and the name of its strategy.
"""

from itertools import product
from random import Random

from cardlab.exercises import Trial, exercise

from . import b_after, b_before

# Each is source code, so that a failing case can be pasted with the ones that it uses.
STRATEGIES = {
    "lowest": "return min(hand)",
    "highest": "return max(hand)",
    "thrifty": (
        "for card in sorted(hand):\n"
        "    if table and card > max(table):\n"
        "        return card\n"
        "return min(hand)"
    ),
    "spy": "shown.append([sorted(hand), list(table)])\nreturn min(hand)",
    "forger": "return 99",
    "silent": "return None",
    "copycat": "return table[0] if table else min(hand)",
    "late_forger": "return min(hand) if len(hand) > 1 else 99",
    "repeater": "return 4",
    "hand_emptier": (
        "card = min(hand)\nif isinstance(hand, list):\n    hand.clear()\nreturn card"
    ),
    "table_padder": (
        "if isinstance(table, list):\n    table.append(99)\nreturn min(hand)"
    ),
    "hand_padder": "if isinstance(hand, list):\n    hand.append(99)\nreturn 99",
}
SHOWN = "shown = []  # The hand and the table, at each call of a spy."
HONEST = ["lowest", "highest", "thrifty"]
CHEATS = ["forger", "copycat", "late_forger", "hand_emptier", "table_padder"]

SCORING = "The highest card of a round wins the sum of the cards on the table."
RESULT = "The result has the name and the points of every player, even 0 points."
ASKING = (
    "A strategy is called once for each card that it must play, with the cards that "
    "it still holds and the cards played so far in this round. The winner of a round "
    "leads the next, and the others follow in seat order."
)
LISTS = "Changing a list has no effect on the game, and is not punished."
EXPELLING = (
    "A player who answers with anything but a card in its real hand is expelled, and "
    "is not in the result. The others play on, however few they are."
)
CANCELLING = (
    "When a player is expelled, the cards of that round go back to their hands, and "
    "the round starts again in the same order. Earlier rounds still count."
)

# Small games, each with the one rule that it adds to those before it, if it adds one.
HONEST_GAMES = [
    (f"{SCORING} {RESULT}", {"Ada": ([1], "lowest"), "Bo": ([2], "lowest")}),
    (SCORING, {"Ada": ([5], "lowest"), "Bo": ([2], "lowest")}),
    (SCORING, {"Bo": ([3], "spy"), "Ada": ([1], "spy"), "Cy": ([2], "spy")}),
    ("", {"Ada": ([1, 6], "spy"), "Bo": ([3, 4], "spy")}),
    ("", {"Ada": ([1, 6], "lowest"), "Bo": ([3, 4], "highest")}),
    ("", {"Ada": ([1, 6], "spy"), "Bo": ([4, 5], "spy"), "Cy": ([2, 3], "spy")}),
]
CHEATING_GAMES = [
    (LISTS, {"Ada": ([1], "hand_emptier"), "Bo": ([2], "lowest")}),
    (LISTS, {"Ada": ([1], "table_padder"), "Bo": ([2], "spy")}),
    (EXPELLING, {"Ada": ([1], "forger"), "Bo": ([2], "lowest")}),
    (EXPELLING, {"Ada": ([1], "silent"), "Bo": ([2], "lowest")}),
    (EXPELLING, {"Ada": ([1], "hand_padder"), "Bo": ([2], "lowest")}),
    (EXPELLING, {"Ada": ([1], "forger"), "Bo": ([2], "forger")}),
    (CANCELLING, {"Ada": ([1], "spy"), "Bo": ([2], "forger")}),
    (EXPELLING, {"Ada": ([1], "lowest"), "Bo": ([2], "copycat")}),
    (CANCELLING, {"Ada": ([3], "spy"), "Bo": ([2], "forger"), "Cy": ([1], "spy")}),
    ("", {"Ada": ([4, 5], "repeater"), "Bo": ([1, 2], "spy")}),
    ("", {"Ada": ([4, 5], "spy"), "Bo": ([1, 2], "late_forger")}),
    ("", {"Ada": ([1, 6], "spy"), "Bo": ([4, 5], "repeater"), "Cy": ([2, 3], "spy")}),
]


def dealt_games(strategies):
    """Three games for each number of players and of cards, the smallest first."""
    rng = Random(1)
    for size, players, _ in product([2, 3, 4], [2, 3, 4], range(3)):
        cards = sorted(range(1, size * players + 1), key=lambda card: rng.random())
        game = {}
        for seat, name in enumerate(["Ada", "Bo", "Cy", "Di"][:players]):
            strategy = strategies[int(rng.random() * len(strategies))]
            game[name] = (cards[seat::players], strategy)
        yield "", game


def set_up(game):
    """The lines of code that come before the call."""
    used = dict.fromkeys(strategy for _, strategy in game.values())
    lines = [SHOWN] if "spy" in used else []
    for name in used:
        body = STRATEGIES[name].replace("\n", "\n    ")
        lines.append(f"def {name}(hand, table):\n    {body}")
    hands = {name: hand for name, (hand, _) in game.items()}
    pairs = [f"{name!r}: {strategy}" for name, (_, strategy) in game.items()]
    return [*lines, f"hands = {hands}", f"strategies = {{{', '.join(pairs)}}}"]


def try_games(answer, model, games, asking):
    """Require the points that the model gives, and the same questions to any spy."""
    for rule, game in games:
        lines = set_up(game)
        due = {}
        exec("\n".join(lines), due)
        points = model(due["hands"], due["strategies"])
        points = {name: points[name] for name in game if name in points}
        trial = Trial(answer, *lines)
        call = "ANSWER(hands, strategies)"
        if rule in (LISTS, EXPELLING, CANCELLING):
            # Honest games have passed, so even an exception breaks this rule.
            trial.run(f"points = {call}", str(points), rule)
            call = "points"
        trial.expect(call, points, rule)
        if "shown" in due:
            trial.expect("shown", due["shown"], rule if rule == LISTS else asking)
    return len(games)


def try_honest_games(answer):
    games = [*HONEST_GAMES, *dealt_games([*HONEST, "spy"])]
    return try_games(answer, b_before.play_game, games, ASKING)


@exercise(
    "squadron.design",
    solution=b_before.play_game,
    hint="Decide which class knows each hand, and which class knows who leads. "
    "Make one round work before you write the loop over the rounds.",
)
def check_design(answer):
    return f"{try_honest_games(answer)} games of two to four players"


@exercise(
    "squadron.change",
    solution=b_after.play_game,
    hint="Take the new rules one at a time. For each rule, ask which of your classes "
    "already knows enough to apply it.",
)
def check_change(answer):
    old = try_honest_games(answer)
    games = [*CHEATING_GAMES, *dealt_games([*HONEST, *CHEATS, "spy", "spy"])]
    new = try_games(answer, b_after.play_game, games, CANCELLING)
    return f"{old} games under the old rules, and {new} under the new ones"
