"""The tests of canfield.py. Run `pytest` in this folder, or use the workbench."""

import functools
import random
import re
from collections import Counter
from itertools import pairwise, permutations, product
from pathlib import Path

import canfield
import ipywidgets as widgets
import pytest


class Part:
    """A class of tests is one part, and its `marks` are shared equally among them."""

    def __init_subclass__(cls):
        for name, test in list(vars(cls).items()):
            if name.startswith("test_"):
                setattr(cls, name, guarded(test))


def guarded(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        source = Path(canfield.__file__).read_text(encoding="utf-8", errors="replace")
        if re.search(r"^\s*(import|from)\s+cardlab\b", source, re.MULTILINE):
            pytest.fail("cardlab holds the answers, so importing it earns nothing")
        random.seed(1)
        try:
            test(*arguments, **fixtures)
        except NotImplementedError:
            pytest.skip("not written yet")

    return run


def expect(actual, wanted, what):
    assert actual == wanted, f"{what} should be {wanted!r}, but is {actual!r}"


def expect_refusal(attempt, what):
    try:
        attempt()
    except ValueError:
        return
    pytest.fail(f"{what} should raise ValueError")


RANKS = "A23456789TJQK"
PACK = [rank + suit for suit in "HDCS" for rank in RANKS]


def listed(deck):
    return [deck.get_card_by_index(index) for index in range(len(deck))]


def shuffled(*kind, jokers=0):
    deck = canfield.PokerDeck(jokers)
    deck.shuffle_deck(*kind)
    return listed(deck)


class TestDeck(Part):
    marks = 10

    def test_a_new_deck_is_in_order_with_any_jokers_last(self):
        expect(listed(canfield.PokerDeck()), PACK, "A new deck")
        for jokers in (1, 2):
            wanted = PACK + ["joker"] * jokers
            expect(listed(canfield.PokerDeck(jokers)), wanted, f"With {jokers}, a deck")

    def test_a_bad_number_of_jokers_or_a_bad_index_is_refused(self):
        for jokers in (-1, 3):
            attempt = functools.partial(canfield.PokerDeck, jokers)
            expect_refusal(attempt, f"PokerDeck({jokers})")
        for index in (-1, 52, 53, 100):
            attempt = functools.partial(canfield.PokerDeck().get_card_by_index, index)
            expect_refusal(attempt, f"get_card_by_index({index})")
        attempt = functools.partial(canfield.PokerDeck(2).get_card_by_index, 54)
        expect_refusal(attempt, "With two jokers, get_card_by_index(54)")


class TestShuffles(Part):
    marks = 20

    def test_no_card_is_lost_or_copied_and_new_deck_undoes_it(self):
        for jokers in (0, 1, 2):
            deck = canfield.PokerDeck(jokers)
            wanted = listed(deck)
            for kind in ["full", "fan"] * 100:
                deck.shuffle_deck(kind)
            expect(sorted(listed(deck)), sorted(wanted), "The cards, sorted,")
            deck.new_deck()
            expect(listed(deck), wanted, "After new_deck(), the deck")

    def test_the_full_shuffle_is_the_default_and_favours_no_place(self):
        # Luck alone would fail each demand less than once in a thousand million runs.
        orders = [shuffled() for _ in range(1000)]
        landings = Counter(landing for order in orders for landing in enumerate(order))
        [((place, card), times)] = landings.most_common(1)
        usual = f"In 1000 shuffles, {card} should land at index {place} about 19 times"
        assert times < 62, f"{usual}, not {times}"
        unmoved = sum(landings[landing] for landing in enumerate(PACK)) / 1000
        usual = "On average, a shuffle should leave 1 card where it was"
        assert 0.79 < unmoved < 1.21, f"{usual}, not {unmoved}"
        risen = [n for (place, card), n in landings.items() if place < PACK.index(card)]
        usual = "On average, a shuffle should move 25.5 cards nearer to the top"
        assert 25.08 < sum(risen) / 1000 < 25.92, f"{usual}, not {sum(risen) / 1000}"

    def test_the_fan_pairs_the_two_halves(self):
        for jokers in (0, 1, 2):
            before = listed(canfield.PokerDeck(jokers))
            after, half = shuffled("fan", jokers=jokers), len(before) // 2
            for n in range(half):
                pair = sorted([before[n], before[half + n]])
                expect(sorted(after[2 * n : 2 * n + 2]), pair, f"Pair {n + 1}, sorted,")
        deck = canfield.PokerDeck(1)
        deck.shuffle_deck("fan")
        before = listed(deck)
        deck.shuffle_deck("fan")
        pairs = [sorted(listed(deck)[n : n + 2]) for n in range(0, 53, 2)]
        wanted = [sorted([before[n], before[26 + n]]) for n in range(26)] + [["joker"]]
        expect(pairs, wanted, "After a second fan of 53 cards, the sorted pairs")

    def test_the_fan_tosses_a_fair_coin_for_each_pair(self):
        tops = [shuffled("fan")[::2] for _ in range(99)]
        unseen = sorted(set(PACK).difference(*tops))
        expect(unseen, [], "The cards that are never on top of their pair")
        swaps = [sum(card in PACK[26:] for card in each) for each in tops]
        share = sum(swaps) / (99 * 26)
        assert 0.43 < share < 0.57, (
            f"Half of the pairs should be swapped, not {share:.0%}"
        )
        usual = sum(6 <= count <= 20 for count in swaps)
        assert usual > 85 and len(set(swaps)) > 3, "Each pair should have its own toss"

    def test_the_kind_is_in_any_case_and_no_other_is_allowed(self):
        expect(sorted(shuffled("FAN")[:2]), ["AC", "AH"], 'The top two after "FAN"')
        assert shuffled("Full") != PACK, 'The kind "Full" should shuffle the deck'
        expect_refusal(lambda: shuffled("riffle"), 'shuffle_deck("riffle")')


PLACES = ["base", "home", "piles", "reserve", "stock", "waste"]


def read(place, text):
    """In these tests, cards are split by spaces, and piles by slashes."""
    if place == "base":
        return text
    if place == "piles":
        return [pile.split() for pile in text.split("/")]
    return text.split()


def position(piles="5H / 5D / 9H / 9D", base="A", **places):
    """A game of only the cards that are named."""
    places |= {"piles": piles, "base": base}
    return canfield.Game(*[read(place, places.get(place, "")) for place in PLACES])


def picture(game):
    """Its six parts, as lists, however it stores them."""
    is_game = isinstance(game, canfield.Game)
    assert is_game, f"A Game should be returned, not {game!r}"
    return {
        "base": game.base,
        "home": sorted(game.home),
        "piles": [list(pile) for pile in game.piles],
        "reserve": list(game.reserve),
        "stock": list(game.stock),
        "waste": list(game.waste),
    }


def describe(game):
    """The start of a message: a line for each place that has cards."""
    places = picture(game).items()
    lines = [f"{place} = {cards!r}" for place, cards in places if cards]
    return "\n".join(["In a game with", *lines, "game"])


def expect_places(game, wanted, what):
    for place, cards in picture(game).items():
        expect(cards, wanted[place], f"{what}.{place}")


def read_all(texts):
    return {place: read(place, text) for place, text in texts.items()}


def expect_move(game, move, **changes):
    """The move changes these places, and no others."""
    wanted = picture(game) | read_all(changes)
    call = describe(game) + (f".move{move}" if move else ".turn()")
    try:
        after = game.move(*move) if move else game.turn()
    except ValueError as error:
        pytest.fail(f"{call} should be allowed, but is refused: {error}")
    assert after is not None, f"{call} should return a new Game, but gives None"
    expect_places(after, wanted, call)


def expect_refused(game, *moves):
    for move in moves:
        attempt = functools.partial(game.move, *move)
        expect_refusal(attempt, f"{describe(game)}.move{move}")


def expect_rule(game, move, is_allowed):
    """The move is allowed, or refused. Other tests look at what it does."""
    try:
        game.move(*move)
    except ValueError:
        assert not is_allowed, f"{describe(game)}.move{move} should be allowed"
    else:
        assert is_allowed, f"{describe(game)}.move{move} should raise ValueError"


def upwards_from(base):
    """The 13 ranks, in the order of a foundation."""
    start = RANKS.index(base)
    return RANKS[start:] + RANKS[:start]


class TestDeal(Part):
    marks = 10

    def test_a_game_keeps_its_six_parts(self):
        places = {"base": "7", "home": "7C 7H", "piles": "5H 6S / 5D / 9H / 9D"}
        places |= {"reserve": "2C 3C", "stock": "4C 8S", "waste": "QS"}
        expect_places(position(**places), read_all(places), "game")

    def test_the_cards_are_laid_out_in_order(self):
        cards = PACK[9:] + PACK[:9]
        wanted = read_all({"base": "T", "home": "TH", "piles": "JH / QH / KH / AD"})
        wanted |= {"reserve": cards[5:15], "stock": cards[15:], "waste": []}
        what = "With cards that run TH JH QH KH AD 2D and so on, deal(cards)"
        expect_places(canfield.deal(list(cards)), wanted, what)


class TestStock(Part):
    marks = 15

    def test_three_cards_move_one_at_a_time(self):
        game = position(stock="2C 3C 4C 8S", waste="QS")
        expect_move(game, None, stock="8S", waste="4C 3C 2C QS")
        game = position(base="7", home="7C", reserve="KD KH", stock="2C 3C 4C")
        expect_move(game, None, stock="", waste="4C 3C 2C")

    def test_the_last_one_or_two_move(self):
        expect_move(
            position(stock="2C 3C", waste="QS"), None, stock="", waste="3C 2C QS"
        )
        expect_move(position(stock="2C"), None, stock="", waste="2C")

    def test_the_waste_goes_back_and_with_no_cards_a_turn_is_refused(self):
        expect_move(position(waste="8S 4C 3C 2C"), None, stock="2C 3C 4C 8S", waste="")
        expect_refusal(position().turn, "A turn with no stock and no waste")


class TestFoundations(Part):
    marks = 15

    def test_a_card_of_the_base_rank_goes_home_from_any_source(self):
        game = position("7S 8H / 5D / 9H / 9D", "7", reserve="7C 2C", waste="7D 3C")
        expect_move(game, ("reserve", "home"), home="7C", reserve="2C")
        game = position("7S 8H / 5D / 9H / 9D", "7", waste="7D 3C")
        expect_move(game, ("waste", "home"), home="7D", waste="3C")
        game = position("7S 8H / 5D / 9H / 9D", "7")
        expect_move(game, ("pile 1", "home"), home="7S", piles="8H / 5D / 9H / 9D")

    def test_a_foundation_goes_up_in_suit_with_an_ace_after_a_king(self):
        game = position(base="K", home="KS", waste="AS")
        expect_move(game, ("waste", "home"), home="AS KS", waste="")
        game = position(base="9", home="9S", waste="TS")
        expect_move(game, ("waste", "home"), home="9S TS", waste="")
        for suit, height in product("HDCS", range(13)):
            cards = [rank + suit for rank in upwards_from("8")[: height + 1]]
            game = position("/ / /", "8", home=" ".join(cards[:-1]), waste=cards[-1])
            expect_move(game, ("waste", "home"), home=" ".join(sorted(cards)), waste="")

    def test_any_other_card_is_refused(self):
        game = position("9S / 8H / AS / 6S", "7", home="7S")
        piles = [(f"pile {n}", "home") for n in (1, 2, 3, 4)]
        expect_refused(game, *piles, ("waste", "home"), ("reserve", "home"))
        ranks = upwards_from("8")
        for height in range(13):
            home = " ".join(rank + "C" for rank in ranks[:height])
            for card in [rank + "C" for rank in ranks[height + 1 :]]:
                game = position("/ / /", "8", home=home, waste=card)
                expect_rule(game, ("waste", "home"), is_allowed=False)
        for one, other in permutations("HDCS", 2):
            game = position("/ / /", "8", home="8" + one, waste="9" + other)
            expect_rule(game, ("waste", "home"), is_allowed=False)

    def test_the_reserve_fills_a_gap_if_it_can(self):
        game = position("5H / AS / 9H / 9D", reserve="2C 3C")
        filled = "5H / 2C / 9H / 9D"
        expect_move(game, ("pile 2", "home"), home="AS", piles=filled, reserve="3C")
        game = position("5H / AS / 9H / 9D")
        expect_move(game, ("pile 2", "home"), home="AS", piles="5H /  / 9H / 9D")
        game = position("AH / AD / AC / AS", reserve="2C", stock="3C", waste="4C")
        for number, ace in enumerate(["AH", "AD", "AC", "AS"], start=1):
            filled = "AH / AD / AC / AS".replace(ace, "2C")
            move = (f"pile {number}", "home")
            expect_move(game, move, home=ace, piles=filled, reserve="")
        game = position("AS 2H / 5D / 9H / 9D", reserve="2C", waste="AD")
        expect_move(game, ("pile 1", "home"), home="AS", piles="2H / 5D / 9H / 9D")
        expect_move(game, ("waste", "home"), home="AD", waste="")


class TestPiles(Part):
    marks = 20

    def test_a_card_goes_on_the_next_rank_up_of_the_other_colour(self):
        game = position(waste="4S 2C")
        expect_move(game, ("waste", "pile 2"), waste="2C", piles="5H / 4S 5D / 9H / 9D")
        game = position("8C 9H / 5D / TS / 9D")
        expect_move(game, ("pile 1", "pile 4"), piles="9H / 5D / TS / 8C 9D")
        game = position("8C / 5D / 9H TS / 9D", reserve="2C 3C")
        moved = "2C / 5D / 8C 9H TS / 9D"
        expect_move(game, ("pile 1", "pile 3"), piles=moved, reserve="3C")
        for base in "A8":
            for low, high in pairwise(upwards_from(base)):
                game = position(f"{high}S / / /", base, waste=low + "H")
                expect_rule(game, ("waste", "pile 1"), is_allowed=True)
        for low, high in ["HC", "HS", "DC", "DS", "CH", "CD", "SH", "SD"]:
            game = position(f"5{high} / / /", waste="4" + low)
            expect_rule(game, ("waste", "pile 1"), is_allowed=True)

    def test_the_wrong_rank_or_colour_is_refused(self):
        game = position("5S / 5C / 6H / 3H", waste="4S")
        expect_refused(game, *[("waste", f"pile {n}") for n in (1, 2, 3, 4)])
        expect_refused(position(waste="4H"), ("waste", "pile 1"), ("waste", "pile 2"))
        for low, high in product(RANKS, RANKS):
            if low + high not in RANKS + "A":
                game = position(f"{high}S / / /", "8", waste=low + "H")
                expect_rule(game, ("waste", "pile 1"), is_allowed=False)
        for low, high in ["HH", "HD", "DH", "DD", "CC", "CS", "SC", "SS"]:
            game = position(f"5{high} / / /", reserve="4" + low)
            expect_rule(game, ("reserve", "pile 1"), is_allowed=False)

    def test_a_king_goes_on_an_ace_but_nothing_goes_on_the_base(self):
        game = position("AH / 7D / 9H / 9D", "7", reserve="KS", waste="6S")
        expect_refused(game, ("waste", "pile 2"))
        built = "KS AH / 7D / 9H / 9D"
        expect_move(game, ("reserve", "pile 1"), reserve="", piles=built)
        for base in RANKS:
            game = position(f"{base}S / / /", base, waste=upwards_from(base)[-1] + "H")
            expect_rule(game, ("waste", "pile 1"), is_allowed=False)

    def test_a_whole_pile_moves_by_its_bottom_card_and_leaves_a_gap(self):
        game = position("7H 8S / 9D / 8C / 2D", reserve="3C")
        expect_refused(game, ("pile 1", "pile 3", True), ("pile 1", "pile 2"))
        moved = "3C / 7H 8S 9D / 8C / 2D"
        expect_move(game, ("pile 1", "pile 2", True), piles=moved, reserve="")
        game = position("9H TS / 6C 7H 8S / 8C / 2D")
        moved = "6C 7H 8S 9H TS /  / 8C / 2D"
        expect_move(game, ("pile 2", "pile 1", True), piles=moved)
        expect_move(game, ("pile 3", "pile 1", True), piles="8C 9H TS / 6C 7H 8S // 2D")

    def test_only_the_waste_fills_an_empty_pile(self):
        game = position("5H 6S / / 9H / 9D", waste="2C")
        expect_refused(game, ("pile 1", "pile 2"), ("pile 1", "pile 2", True))
        expect_move(game, ("waste", "pile 2"), waste="", piles="5H 6S / 2C / 9H / 9D")
        expect_refused(position("5H / / 9H / 9D", reserve="2C"), ("reserve", "pile 2"))

    def test_moves_that_make_no_sense_are_refused(self):
        game = position("AS 2H / 5D / 9H / 9D", home="AH", stock="4C", waste="4S")
        expect_refused(
            game, ("stock", "pile 2"), ("pile 2", "waste"), ("home", "pile 1")
        )
        expect_refused(game, ("waste", "pile 2", True), ("pile 1", "home", True))
        expect_refused(game, ("pile 1", "pile 1"), ("waste", "pile 5"))
        game = position("AS / 3H / / 5D", reserve="4C", waste="4S")
        expect_refused(game, ("pile 1", "home", True), ("reserve", "pile 4", True))
        expect_refused(game, ("pile 3", "pile 4"), ("pile 3", "pile 4", True))
        expect_refused(game, ("pile 2", "waste"), ("pile 2", "reserve"))
        expect_refused(game, ("waste", "pile 0"), ("pile 0", "home"))


class TestWinningAndUndo(Part):
    marks = 10

    def test_the_last_card_home_wins(self):
        game = position("KS / / /", home=" ".join(PACK[:-1]))
        expect(game.is_won(), False, "With one card left, is_won()")
        expect(game.move("pile 1", "home").is_won(), True, "With none left, is_won()")

    def test_a_position_never_changes(self):
        lists = [["AH"], [["AS"], ["4S"], ["5D"], []], ["2C"], ["3C"], ["4C"]]
        game = canfield.Game("A", *lists)
        before = picture(game)
        for each in [*lists[1], *lists]:
            each.clear()
        expect_places(game, before, "After the lists that made it change, game")
        game.turn()
        for move in ("pile 1", "home"), ("pile 2", "pile 3"), ("waste", "pile 4"):
            game.move(*move)
        expect_refused(game, ("waste", "home"))
        expect_places(game, before, "After some moves from it, game")
        game = position(waste="4C 3C")
        game.turn()
        expect(list(game.waste), ["4C", "3C"], "After a turn from it, game.waste")


PILES = ["pile 1", "pile 2", "pile 3", "pile 4"]
WHOLES = ["whole 1", "whole 2", "whole 3", "whole 4"]
BUTTONS = ["stock", "waste", "reserve", "home", *PILES, *WHOLES, "put back", "undo"]


def inside(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from inside(child)


class Table:
    """Works the student's table as a player would, however it is laid out."""

    def __init__(self, game):
        if not hasattr(canfield, "make_table"):
            raise NotImplementedError
        self.box = canfield.make_table(game)
        self.story = describe(game).removesuffix("game")

    def all(self, kind):
        return [part for part in inside(self.box) if isinstance(part, kind)]

    def button(self, name):
        buttons = self.all(widgets.Button)
        found = [each for each in buttons if each.description.lower().startswith(name)]
        expect(len(found), 1, f"The number of buttons that start with {name!r}")
        return found[0]

    def click(self, *names):
        for name in names:
            button = self.button(name)
            assert not button.disabled, f"{self.story}{name!r} should be enabled"
            # `button.click()` would hide an error.
            for callback in list(button._click_handlers.callbacks):
                callback(button)
            self.story += f"after a click on {name!r},\n"

    def expect_enabled(self, *names):
        enabled = [name for name in BUTTONS if not self.button(name).disabled]
        wanted = [name for name in BUTTONS if name in names]
        expect(enabled, wanted, f"{self.story}the enabled buttons")

    def cards_on(self, name):
        return re.findall(r"\b[A2-9TJQK][HDCS]\b", self.button(name).description)

    def expect_cards(self, piles, **others):
        texts = dict(zip(PILES, piles.split("/"), strict=True)) | others
        for name, text in texts.items():
            what = f"{self.story}the cards shown on {name!r}"
            expect(self.cards_on(name), text.split(), what)

    def expect_won(self, is_won):
        labels = self.all((widgets.Label, widgets.HTML))
        says_won = any(re.search(r"\bwon\b", each.value.lower()) for each in labels)
        expect(says_won, is_won, f"{self.story}whether a label says 'won'")


LAYOUT = "7H 8S / 9D / 8C / AD"


def usual_table():
    places = {"reserve": "8D 3C", "stock": "2S 3S 4S 5S", "waste": "7D QS"}
    return Table(position(LAYOUT, **places))


class TestTable(Part):
    marks = 30

    def test_the_buttons_show_the_cards_that_a_player_may_see(self):
        table = usual_table()
        table.expect_cards(LAYOUT, reserve="8D", waste="7D", stock="", home="")
        table.click("stock")
        table.expect_cards(LAYOUT, reserve="8D", waste="4S", stock="")
        table.click("stock", "stock")
        table.expect_cards(LAYOUT, reserve="8D", waste="", stock="")

    def test_with_an_empty_hand_only_places_with_cards_are_enabled(self):
        usual_table().expect_enabled("stock", "waste", "reserve", *PILES, *WHOLES)
        Table(position("/ 5D / /")).expect_enabled("pile 2", "whole 2")
        Table(position("/ / /", stock="2C")).expect_enabled("stock")
        Table(position("/ / /", waste="2C")).expect_enabled("stock", "waste")

    def test_with_cards_in_the_hand_only_their_targets_are_enabled(self):
        table = usual_table()
        targets = {"waste": ["pile 3"], "reserve": [], "pile 1": ["pile 3"]}
        targets |= {"pile 3": ["pile 2"], "pile 4": ["home"]}
        targets |= {"whole 1": ["pile 2"], "whole 3": ["pile 2"], "whole 4": []}
        for source, names in targets.items():
            table.click(source)
            table.expect_enabled("put back", *names)
            table.click("put back")
        table.expect_enabled("stock", "waste", "reserve", *PILES, *WHOLES)
        table.expect_cards(LAYOUT, reserve="8D", waste="7D")
        table = Table(position("5H / / 5D /", stock="2C 3C 4C"))
        table.click("stock", "waste")
        table.expect_enabled("put back", *PILES)

    def test_a_second_click_moves_the_card_or_the_whole_pile(self):
        table = usual_table()
        table.click("waste", "pile 3")
        table.expect_cards("7H 8S / 9D / 7D 8C / AD", waste="QS")
        table.click("whole 1", "pile 2")
        table.expect_cards("8D / 7H 8S 9D / 7D 8C / AD", reserve="3C")
        table.click("pile 4", "home")
        table.expect_cards("8D / 7H 8S 9D / 7D 8C / 3C", reserve="", home="AD")
        table.expect_enabled("stock", "waste", "undo", *PILES, *WHOLES)

    def test_undo_takes_back_one_move_or_turn_at_a_time(self):
        table, other = usual_table(), usual_table()
        table.click("waste", "pile 3", "stock", "reserve", "put back")
        other.expect_enabled("stock", "waste", "reserve", *PILES, *WHOLES)
        table.click("undo")
        table.expect_cards("7H 8S / 9D / 7D 8C / AD", waste="QS")
        table.click("undo")
        table.expect_cards(LAYOUT, waste="7D")
        table.expect_enabled("stock", "waste", "reserve", *PILES, *WHOLES)

    def test_a_label_says_when_the_game_is_won(self):
        table = Table(position("KS / / /", home=" ".join(PACK[:-1])))
        table.expect_won(False)
        table.click("pile 1", "home")
        table.expect_won(True)
        table.click("undo")
        table.expect_won(False)
