"""The Canfield lesson's design task: the patience Golf, and a change to it."""

from itertools import product
from random import Random

from cardlab.exercises import Trial, exercise

from . import b_after, b_before

KEYS = ["columns", "stock", "top", "score", "result"]
SHAPE = 'a dict with the keys "columns", "stock", "top", "score" and "result"'
START = "The first card of the stock starts the waste. No other card moves."
TAKE = (
    "A take moves the top card of a column to the waste, if it is 1 higher or 1 lower "
    "than the waste's top card. Otherwise nothing changes. Columns count from 1, and "
    "13 is not next to 1."
)
DRAW = (
    "A draw moves the top card of the stock to the waste. If the stock is empty, "
    "nothing changes."
)
REFUSED = "A move that cannot be made changes nothing, and the game goes on."
SCORE = (
    "The score starts at 0. The takes of a run score 1, 2, 3 and so on. A draw ends "
    "the run, and a refused move does not."
)
RESULT = (
    'The result is "won" if every column is empty. If not, it is "lost" when the '
    'stock is empty and no take is allowed, and otherwise "playing".'
)
UNDO = (
    "An undo takes back the latest take or draw that is not yet undone, even if the "
    "game has ended. It ignores refused moves. With no move left, it changes nothing."
)
AFTER_UNDO = (
    "After an undo, play goes on exactly as if the move had never been made. The "
    "length of the run is put back too."
)
SMALL_DEALS = [
    ([[6, 7], [4, 8]], [5, 7, 3]),
    ([[2], [3]], [1]),
    ([[13, 12], [1, 1]], [1, 12, 13]),
]


@exercise(
    "canfield.design",
    solution=b_before.play_golf,
    hint="List everything that the game must remember between two moves: that is its "
    "state. The length of the run is part of it. Decide which class holds each part, "
    "and keep the rules out of `play_golf`.",
)
def check_design(answer):
    call = "ANSWER([[6]], [5], [])"
    Trial(answer).require(call, is_a_report, SHAPE, "Return a dictionary.")
    games = games_with(["draw"])
    for columns, stock, moves in games:
        try_game(answer, columns, stock, moves)
    return f"{len(games)} games of up to {len(games[-1][2])} moves"


@exercise(
    "canfield.change",
    solution=b_after.play_golf,
    hint="Read the new requirement first. Then list all of the game's state, with the "
    "length of the run. Which of your methods change it?",
)
def check_change(answer):
    old = check_design(answer)
    games = [game for game in games_with(["draw", "undo"]) if "undo" in game[2]]
    for columns, stock, moves in games:
        try_game(answer, columns, stock, moves)
    return f"the old rules in {old}, and {len(games)} games with undo"


def games_with(words):
    """Each start of a game comes before that game, so a fault is at the last move."""
    games = []
    for columns, stock in SMALL_DEALS:
        for length in range(5):
            for moves in product([1, 2, *words], repeat=length):
                games.append((columns, stock, list(moves)))
    rng = Random(1)
    for _ in range(6):
        cards = [5 + int(4 * rng.random()) for _ in range(13)]
        columns = [cards[:3], cards[3:6], cards[6:9]]
        choices = [1, 2, 3, 1, 2, 3, *words]
        moves = [choices[int(len(choices) * rng.random())] for _ in range(16)]
        if "undo" in words:
            moves[10:] = ["undo"] * 5 + [1]
        games += [(columns, cards[9:], moves[:end]) for end in range(17)]
    one_run = [1] * 12 + ["undo"] * 12 * words.count("undo")
    column = list(range(2, 14))
    games += [([column], [1], one_run[:end]) for end in range(len(one_run) + 1)]
    return sorted(games, key=lambda game: len(game[2]))


def try_game(answer, columns, stock, moves):
    due = b_after.play_golf(columns, stock, moves)
    trial = Trial(answer)
    call = f"report = ANSWER({columns}, {stock}, {moves})"
    is_refused = bool(moves) and due == b_after.play_golf(columns, stock, moves[:-1])
    trial.run(call, SHAPE, REFUSED if is_refused else "")
    report = trial.names["report"]
    if not is_a_report(report):
        trial.require("report", is_a_report, SHAPE, "Return a dictionary.")
    for key in KEYS:
        if plain(report[key]) != plain(due[key]):
            trial.expect(f"report[{key!r}]", plain(due[key]), rule_for(moves, key))


def rule_for(moves, key):
    if "undo" in moves:
        return UNDO if moves[-1] == "undo" else AFTER_UNDO
    if key == "score":
        return SCORE
    if key == "result":
        return RESULT
    if not moves:
        return START
    return DRAW if moves[-1] == "draw" else TAKE


def is_a_report(report):
    return isinstance(report, dict) and all(key in report for key in KEYS)


def plain(value):
    """A tuple will do for a list. Anything but plain data is left to `Trial`."""
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value if isinstance(value, int | str) else None
