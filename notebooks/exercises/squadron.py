"""The exercises of the Squadron Scramble lesson.

Each has a worked solution, a hint and a check, which tries its smallest cases first.
"""

from collections import Counter
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import combinations, product
from operator import index
from typing import Any

from cardlab.exercises import Trial, exercise
from cardlab.squadron import FROM_DECK, Hand, Play, Squadron, Stack, View, find_card
from cardlab.squadron.cards import PACK, Aircraft, Card
from cardlab.squadron.strategies import Baseline

STACK = "from cardlab.squadron import Stack"
POOL = "Bell 1,Baku 1,Keep 1,Dornier 1,Bell 2,Victory,Bell 3,Baku 2,Keep 2,Dornier 2"
AXIS_BOMBERS = ("Baku", "Heinkel", "Savoia")
ALIKE = [  # Different aircraft, with something in common.
    "Messerschmitt ME-109 1, Messerschmitt ME-110 1",
    "Mitsubishi 98 1, Mitsubishi 99 1",
    "Bell 1, Curtiss 1",
    "Messerschmitt ME-109 1, Messerschmitt ME-110 2, Messerschmitt ME-109 3",
]
HANDS = [
    ", ".join(cards)
    for size in (0, 1, 2, 3, 4, 9, 10)
    for cards in combinations(POOL.split(","), size)
]
HANDS += ALIKE
HANDS += [str(card) for card in PACK]
HANDS += [", ".join(map(str, PACK[::step])) for step in (7, 2, 1)]


def hand_value(cards: list[Card]) -> int:
    value = 0
    for card in cards:
        if isinstance(card, Aircraft):
            value += 10 if card.category == "bomber" else 5
    return value


@exercise(
    "squadron.value",
    solution=hand_value,
    hint="Start a total at 0, and loop over the cards. Add points for a card only if "
    "`isinstance(card, Aircraft)` is true.",
)
def check_value(answer: Any) -> str:
    rule = "A bomber is worth 10 points, a fighter 5 and a wild card 0."
    for text in HANDS:
        trial = Trial(answer, STACK, f"cards = list(Stack({text!r}))")
        trial.expect("ANSWER(cards)", Hand(text).value, rule)
    return f"{len(HANDS):,} hands"


class MyStack:
    def __init__(self, cards: list[str]) -> None:
        self._cards = list(cards)  # A defensive copy.

    def push(self, card: str) -> "MyStack":
        top = [card]
        return MyStack(top + self._cards)

    def take(self, n: int) -> list[str]:
        return self._cards[:n]  # A slice is a new list.

    def pop(self, n: int) -> "MyStack":
        return MyStack(self._cards[n:])


@exercise(
    "squadron.stack",
    solution=MyStack,
    hint="Store `list(cards)` in the constructor. In `push` and `pop`, build a new "
    "list with `+` or a slice, and return a new `MyStack` of that list.",
)
def check_stack(answer: Any) -> str:
    never_changes = "A stack never changes."
    for text in ["a", "ab", "abc", "cab", "aba", "abcd"]:
        cards = list(text)
        made = f"cards = {cards}", "stack = ANSWER(cards)"
        everything = f"stack.take({len(cards)})"
        for n in range(1, len(cards) + 1):
            rule = "`take` returns a list of the top n cards, top first."
            Trial(answer, *made).expect(f"stack.take({n})", cards[:n], rule)
            rule = "`push` and `pop` return a new stack: one more on top, or n fewer."
            results = {
                "stack.push('ace')": ["ace", *cards],
                f"stack.pop({n})": cards[n:],
                f"stack.pop({n}).push('ace')": ["ace", *cards[n:]],
            }
            for call, result in results.items():
                trial = Trial(answer, *made)
                trial.require(call, partial(_is_a, answer), f"a new {trial.name}", rule)
                trial.expect(everything, cards, never_changes)
                if result:
                    line = f"{call}.take({len(result)})"
                    Trial(answer, *made).expect(line, result, rule)
            trial = Trial(answer, *made, f"stack.take({n}).clear()")
            rule = "A stack never changes, whatever is done to the list from `take`."
            trial.expect(everything, cards, rule)
        trial = Trial(answer, *made, "cards.clear()")
        trial.expect(everything, cards, "A stack keeps a copy of the list it is given.")
    trial = Trial(answer, "stack = ANSWER(list(range(100)))")
    rule = "A stack may hold any number of cards."
    trial.expect("stack.push('ace').pop(99).take(2)", [98, 99], rule)
    trial.expect("stack.take(100)[-1]", 99, rule)
    return "every take and pop on stacks of 1 to 4 cards, and a stack of 100"


def _is_a(kind: Any, made: object) -> bool:
    return isinstance(made, kind) if isinstance(kind, type) else made is not None


def may_attack(ours: Squadron, theirs: Squadron) -> bool:
    complete = ours.is_complete() and theirs.is_complete()
    enemies = ours.alliance != theirs.alliance
    return complete and enemies and ours.is_fighter() and theirs.is_bomber()


@exercise(
    "squadron.attack",
    solution=may_attack,
    hint="There are five conditions: two about being complete, two about the category "
    "and one about the alliances. Join them with `and`.",
)
def check_attack(answer: Any) -> str:
    rule = "Complete fighters attack complete bombers of the other alliance."
    targets = dict.fromkeys(["Bell", "Spitfire", "I-16"], AXIS_BOMBERS)
    targets |= dict.fromkeys(["Focke", "Nakajima"], ("Stirling", "Boeing"))
    names = ["Bell", "Baku", "Focke", "Stirling"]
    names += ["Spitfire", "Heinkel", "Nakajima", "Boeing", "I-16", "Savoia"]
    cases = list(product([True, False], [True, False], names, names))
    for ours_is_whole, theirs_is_whole, ours, theirs in cases:
        wins = ours_is_whole and theirs_is_whole and theirs in targets.get(ours, ())
        fighters = f"{ours} 1, {ours} 2" + (", Victory" if ours_is_whole else "")
        bombers = f"{theirs} 1, {theirs} 2" + (", Keep 1" if theirs_is_whole else "")
        trial = Trial(answer, "from cardlab.squadron import Squadron")
        line = f"ANSWER(Squadron({fighters!r}), Squadron({bombers!r}))"
        trial.expect(line, wins, rule)
    return f"{len(cases)} pairs of squadrons"


def incomplete_groups(cards: list[Card]) -> list[list[Card]]:
    aircraft = [card for card in cards if isinstance(card, Aircraft)]
    counts = Counter([card.name for card in aircraft])
    groups = []
    for size in [2, 1]:
        for name in counts:
            if counts[name] == size:
                groups.append([card for card in aircraft if card.name == name])
    return groups


@exercise(
    "squadron.groups",
    solution=incomplete_groups,
    hint="Leave out the wild cards, and count the other names with a `Counter`. Then "
    "collect the cards of each name whose count is 2, and of each whose count is 1.",
)
def check_groups(answer: Any) -> str:
    rule = "List the pairs, then the single aircraft. Leave out wild cards and "
    rule += "groups of three."
    for text in HANDS:
        trial = Trial(answer, STACK, f"cards = list(Stack({text!r}))")
        due = [list(group) for group in Hand(text).complementable()]
        trial.require("ANSWER(cards)", partial(_same_groups, due), str(due), rule)
    return f"{len(HANDS):,} hands"


def _same_groups(due: Any, got: Any) -> bool:
    """The sizes must be in order. The cards, and groups of one size, need not be."""
    if not isinstance(got, list | tuple) or list(map(len, got)) != list(map(len, due)):
        return False
    return set(map(frozenset, got)) == set(map(frozenset, due))


IMPORTS = "from cardlab.squadron import Hand, Squadron, Stack, View"
FAIR_PLAY = "A player keeps the rules on every turn."
LOOSE = "Curtiss 1, Dornier 1, Hurricane 1, Martin 1"
FIGHTERS = "Bell 1, Bell 2, Bell 3"
ENEMIES = ["Baku 1, Baku 2, Baku 3", "Heinkel 1, Heinkel 2, Heinkel 3"]
FRIENDS = ["Stirling 1, Stirling 2, Stirling 3"]
TURNS = [  # A hand, the stack, and the bombers on the table.
    (f"Bell 1, Focke 1, Boeing 1, {LOOSE}", "Boeing 2", []),
    (f"Bell 1, Focke 1, Boeing 1, {LOOSE}", "Boeing 2, Boeing 3, Focke 2", []),
    (f"Bell 1, Victory, Keep 1, {LOOSE}", "Boeing 2, Focke 2", FRIENDS),
    (f"{FIGHTERS}, {LOOSE}", "Boeing 2", FRIENDS),
    (f"{FIGHTERS}, {LOOSE}", "Boeing 2", ENEMIES),
    (f"{FIGHTERS}, Spitfire 1, Spitfire 2, Spitfire 3, Focke 1", "Keep 2", ENEMIES[:1]),
    (f"Boeing 1, Boeing 2, Boeing 3, {LOOSE}", "Focke 2", ENEMIES),
    ("Bell 1, Bell 2", "Bell 3", ENEMIES),
    ("Victory", "Keep 1", []),
]


class MyPlayer(Baseline):
    def choose_draw(self, view: View) -> int:
        if view.stack.depth >= 2:
            return view.stack.depth
        return FROM_DECK


@exercise(
    "squadron.player",
    solution=MyPlayer,
    hint="`Hoarder` takes the whole stack when it has three cards or more. What "
    "happens if your player takes the stack before it is that deep?",
)
def check_player(answer: Any) -> str:
    _require_no_misspelling(answer)
    for (hand, stack, bombers), luck in product(TURNS, [0.1, 0.9]):
        targets = tuple(Squadron(each) for each in bombers)
        view = View(Hand(hand), Stack(stack), targets, luck=luck)
        _try_a_turn(answer, view, find_card("Keep 6"))
    rivals = [["Baseline"], ["Hoarder"]] * 2 + [["Baseline", "Hoarder"]]
    for seed, kinds in enumerate(rivals, start=1):
        _try_a_war(answer, kinds, seed)
    return f"{2 * len(TURNS)} test turns and {len(rivals)} whole wars, with no foul"


def _try_a_turn(answer: Any, view: View, top_card: Card) -> None:
    """Ask a strategy each of its questions, and then have the referee judge a turn."""
    trial = Trial(answer, IMPORTS, "player = ANSWER()", f"view = {view!r}", seconds=1)
    player = trial.names["player"]
    is_strategy = hasattr(player, "choose_draw") or not hasattr(player, "take_turn")
    if is_strategy:
        depth = view.stack.depth
        wanted = f"FROM_DECK, or a number of cards from 1 to {depth}"
        rule = "Return FROM_DECK, or a whole number of cards that the stack holds."
        line = "player.choose_draw(view)"
        n = trial.require(line, partial(_is_a_draw, depth), wanted, rule)
        if n == FROM_DECK:
            after = replace(view, hand=view.hand.plus([top_card]))
        else:
            hand = view.hand.plus(view.stack.take(n))
            after = replace(view, hand=hand, stack=view.stack.pop(n))
        trial = Trial(answer, IMPORTS, "player = ANSWER()", f"view = {view!r}", line)
        trial.run(f"view = {after!r}")
        rule = "`choose_play` returns a `Play`."
        trial.require("player.choose_play(view)", partial(_is_a, Play), "a Play", rule)
    trial = Trial(answer, f"{IMPORTS}, Adapter, Deck, Turn", seconds=1)
    trial.run("from cardlab.squadron.referee import Referee")
    trial.run("player = Adapter(ANSWER())" if is_strategy else "player = ANSWER()")
    trial.run(f"view = {view!r}")
    trial.run(f"referee = Referee(view, Deck({str(top_card)!r}))")
    trial.run("player.take_turn(Turn(referee))")
    trial.run("referee.end_turn()")
    trial.expect("referee.foul", "", FAIR_PLAY)


def _is_a_draw(depth: int, n: Any) -> bool:
    return n == FROM_DECK or (not isinstance(n, bool) and 1 <= index(n) <= depth)


def _try_a_war(answer: Any, rivals: list[str], seed: int) -> None:
    """If the player is expelled, show just the turn in which it happened."""
    trial = Trial(answer, "from cardlab.squadron import play_war", seconds=60)
    trial.run("from cardlab.squadron.strategies import Baseline, Hoarder")
    trial.run("player = ANSWER()")
    player = trial.names["player"]
    name = getattr(player, "name", type(player).__name__)
    names = [letter for letter in "ABC" if letter != name]
    others = [f"{kind}({names.pop(0)!r})" for kind in rivals]
    trial.run(f"war = play_war([player, {', '.join(others)}], seed={seed})")
    war = trial.names["war"]
    if name in war.expelled:
        last = max(n for n, event in enumerate(war.events) if event.player == name)
        table = war.events[last - 1].table
        for luck in (0.1, 0.5, 0.9):
            view = View(table.seats[0].hand, table.stack, table.targets(), luck=luck)
            _try_a_turn(answer, view, table.deck.take())
    trial.expect("war.expelled", {}, FAIR_PLAY)


def _require_no_misspelling(answer: Any) -> None:
    """A misspelt method is never called, and the inherited one would pass for it."""
    own = vars(answer)
    misspelt = get_close_matches("choose_draw", own, cutoff=0.8)
    if misspelt and not {"choose_draw", "choose_play", "take_turn"} & own.keys():
        rule = f"The game calls `choose_draw`, and never `{misspelt[0]}`."
        Trial(answer).expect("'choose_draw' in vars(ANSWER)", True, rule)
