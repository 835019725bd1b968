"""The tests of blackjack.py. Run `pytest` in this folder, or use the workbench."""

import functools
import inspect
import io
import random
import re
import runpy
import sys
from collections import Counter
from contextlib import suppress
from itertools import combinations, cycle, product
from pathlib import Path
from types import SimpleNamespace

import blackjack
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
        source = Path(blackjack.__file__).read_text(encoding="utf-8", errors="replace")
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


VALUES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
PACK = [value + suit for suit in "CDHS" for value in VALUES]


def name(card):
    return card.value + card.suit


def pile_of(names):
    """Face down, with the first on top."""
    pile = blackjack.PileOfCards()
    for each in reversed(names):
        pile.add_card_to_pile(blackjack.Card(each[-1], each[:-1], "down"))
    return pile


def emptied(pile):
    cards = [pile.take_top_card() for _ in range(len(pile))]
    for card in cards:
        is_card = isinstance(card, blackjack.Card)
        assert is_card, f"A pile should give back a Card, not a {type(card).__name__}"
    return cards


class TestCard(Part):
    marks = 15

    def test_it_keeps_what_it_was_made_with(self):
        for parts in product("CDHS", VALUES, ["up", "down"]):
            card = blackjack.Card(*parts)
            expect((card.suit, card.value, card.status), parts, "The card's parts")

    def test_it_is_turned_as_it_is_told_and_no_other_is(self):
        card, twin = blackjack.Card("S", "A", "down"), blackjack.Card("S", "A", "down")
        for way in ["down", "up", "up", "down", "up"]:
            getattr(card, f"face_{way}")()
            expect(card.status, way, f"After face_{way}(), its status")
        expect(twin.status, "down", "Another card's status")

    def test_its_suit_and_value_cannot_be_changed(self):
        for field, value in [("suit", "H"), ("value", "K")]:
            card = blackjack.Card("S", "7", "up")
            with suppress(Exception):
                setattr(card, field, value)
            expect(name(card), "7S", f"After card.{field} = {value!r}, the card")

    def test_its_text_hides_it_while_it_is_face_down(self):
        for suit, value in product("DCHS", VALUES):
            card = blackjack.Card(suit, value, "up")
            expect(str(card), value + suit, "str of a face-up card")
            card = blackjack.Card(suit, value, "down")
            expect(str(card), "??", "str of a face-down card")


def shuffled(names, *generator):
    pile = pile_of(names)
    pile.shuffle(*generator)
    return [name(card) for card in emptied(pile)]


def expect_same_cards(*generator):
    for names in [], ["2C"], PACK:
        expect(sorted(shuffled(names, *generator)), sorted(names), "The cards, sorted,")


class TestPile(Part):
    marks = 25

    def test_the_very_card_that_went_on_last_comes_off_first(self):
        pile, other = pile_of(["2C"] * 400), blackjack.PileOfCards()
        card = blackjack.Card("S", "A", "up")
        pile.add_card_to_pile(card)
        expect((len(pile), len(other)), (401, 0), "Its length, and a new pile's,")
        assert pile.take_top_card() is card, (
            "The same card should come back, not a copy"
        )
        expect(
            (len(pile), card.status), (400, "up"), "The length and the card's status"
        )
        cards = emptied(pile_of(["2C", "3D", "4H"]))
        expect(list(map(name, cards)), ["2C", "3D", "4H"], "A pile, top first,")
        expect({card.status for card in cards}, {"down"}, "The statuses of its cards")

    def test_an_empty_pile_has_no_top_card(self):
        expect_refusal(
            blackjack.PileOfCards().take_top_card, "Taking from an empty pile"
        )

    def test_a_deck_has_each_of_its_games_cards_once_and_face_down(self):
        for game, values in [("blackjack", VALUES), ("euchre", ["A", *VALUES[8:]])]:
            pile = pile_of(["2C"])
            pile.make_deck(game)
            cards = emptied(pile)
            wanted = sorted(map("".join, product(values, "CDHS")))
            expect(sorted(map(name, cards)), wanted, f"The cards for {game}")
            expect({card.status for card in cards}, {"down"}, "Their statuses")
            for card in cards:  # The next deck must not be made of these same objects.
                card.face_up()
            pile.make_deck(game)
            statuses = {card.status for card in emptied(pile)}
            expect(statuses, {"down"}, "The statuses in a second deck")

    def test_an_unknown_game_is_refused_and_changes_nothing(self):
        pile = pile_of(["2C"])
        expect_refusal(lambda: pile.make_deck("snap"), 'make_deck("snap")')
        expect(len(pile), 1, "The length of the pile")

    def test_a_shuffle_gives_every_order_of_the_same_cards(self):
        expect_same_cards()
        three = ["2C", "3C", "4C"]
        orders = Counter(" ".join(shuffled(three)) for _ in range(1200))
        held = {tuple(sorted(order.split())) for order in orders}
        expect(held, {tuple(three)}, "The cards after a shuffle")
        is_even = len(orders) == 6 and min(orders.values()) > 110  # 7 deviations short.
        assert is_even, f"Each of 6 orders should come about 200 times: {dict(orders)}"


def expect_totals(totals):
    for text, total in totals.items():
        for status in "down", "up":
            cards = [blackjack.Card("S", value, status) for value in text.split()]
            expect(blackjack.hand_total(cards), total, f"The total of {text}")


class TestTotals(Part):
    marks = 15

    def test_numbers_and_picture_cards(self):
        expect_totals({"2 9": 11, "10 J": 20, "Q K 5": 25, "3 4 6 7 8": 28})
        expect_totals({str(n): n for n in range(2, 11)} | dict.fromkeys("JQK", 10))

    def test_an_ace_is_11_if_there_is_room(self):
        expect_totals({"A 6": 17, "K A": 21, "5 A 5": 21, "A": 11, "A 9 A": 21})

    def test_an_ace_is_1_if_the_whole_hand_needs_it(self):
        expect_totals(
            {"A 6 9": 16, "A A": 12, "A A 10": 12, "A A A 6": 19, "A K Q A": 22}
        )
        expect_totals({"5 6 A": 12, "A K Q": 21, "A A A A": 14})


def staged(first, second, third, house):
    """A shoe that gives each its hand, and the cards that should be used."""
    hands = [text.split() for text in (first, second, third, house)]
    order = [hand[turn] for turn in (0, 1) for hand in hands]
    order += [value for hand in hands for value in hand[2:]]
    suits = {value: cycle("SHDC") for value in VALUES}
    names = [value + next(suits[value]) for value in order]
    return pile_of([*names, *["2C"] * 20]), names


def expect_round(*hands, gains):
    shoe, names = staged(*hands)
    what = f"With hands that should end as {' | '.join(hands)} (the house's),"
    result = blackjack.play_round(shoe, blackjack.PileOfCards())
    assert result is not None, "play_round should return the gains, but gives None"
    expect(len(names) + 20 - len(shoe), len(names), f"{what} the number of cards used")
    expect(list(result), gains, f"{what} the gains")


class TestRounds(Part):
    marks = 25

    def test_the_higher_total_wins_and_equal_totals_gain_nothing(self):
        expect_round("K 9", "K 8", "10 7", "9 9", gains=[1, 0, -1])
        expect_round("K 6 5", "K Q", "10 9", "9 7 4", gains=[1, 0, -1])
        expect_round("K 6 5", "K Q", "10 7", "9 7 5", gains=[0, -1, -1])

    def test_players_take_cards_in_turn_up_to_17(self):
        expect_round("K 6 4", "2 3 A 9 4", "A 6", "7 Q", gains=[1, 1, 0])
        for up_card in ["8", "9", "10", "J", "Q", "K"]:
            expect_round("K 3 8", "Q 6 5", "A 5 5", f"{up_card} 10", gains=[1, 1, 1])

    def test_against_a_6_they_stop_at_13(self):
        expect_round("K 3", "K 2 7", "A 2", "6 Q 2", gains=[-1, 1, -1])

    def test_against_a_2_they_stop_at_13(self):
        expect_round("K 3", "9 4", "8 8", "2 Q 5", gains=[-1, -1, -1])
        for up_card in ["3", "4", "5"]:
            expect_round("K 3", "Q 2 A", "9 7", f"{up_card} 10 J", gains=[1, 1, 1])

    def test_against_an_ace_they_go_on_to_17(self):
        expect_round("K 3 7", "9 7 3", "Q 8", "A 8", gains=[1, 0, -1])

    def test_a_bust_player_loses_even_if_the_house_busts(self):
        expect_round("K 6 9", "Q 8", "J 5 J", "10 6 8", gains=[-1, 1, -1])
        expect_round("K 6 6", "Q 7", "J 5 6", "10 6 6", gains=[-1, 1, 1])

    def test_the_house_takes_its_cards_even_if_every_player_is_bust(self):
        expect_round("K 6 9", "Q 4 8", "J 5 J", "10 2 7", gains=[-1, -1, -1])

    def test_a_players_natural_wins_more_than_another_21(self):
        expect_round("A K", "7 7 7", "Q 9", "9 2 J", gains=[1.5, 0, -1])
        expect_round("Q 9", "10 A", "A J", "9 7 J", gains=[1, 1.5, 1.5])

    def test_a_natural_for_the_house_ends_the_round(self):
        expect_round("A K", "5 6", "Q J", "K A", gains=[0, -1, -1])
        expect_round("2 3", "Q A", "9 7", "A 10", gains=[-1, 0, -1])

    def test_the_house_stops_at_any_17(self):
        expect_round("K 8", "K 7", "Q 9", "A 6", gains=[1, 0, 1])
        expect_round("K 8", "K 7", "Q 9", "5 A 10 A", gains=[1, 0, 1])

    def test_every_card_of_the_round_goes_to_the_discards(self):
        shoe, names = staged("K 6 9", "Q 8", "A J", "10 3 4")
        discards = pile_of(["5C"])
        blackjack.play_round(shoe, discards)
        found = sorted(map(name, emptied(discards)))
        expect(found, sorted([*names, "5C"]), "The discards, sorted,")


def cards_in(text):
    """The cards that it names, with or without anything between them."""
    card = r"(?:10|[2-9AJQK])[CDHS]"
    words = re.findall(rf"\b(?:{card})+\b|\?\?", text)
    return re.findall(rf"{card}|\?\?", " ".join(words))


def reported(capsys, *hands):
    """The cards of a round, and those that it prints."""
    shoe, names = staged(*hands)
    blackjack.play_round(shoe, blackjack.PileOfCards())
    text = capsys.readouterr().out
    print(text)  # Again, so that it is shown beside a failure.
    return names, cards_in(text)


class TestReports(Part):
    marks = 10

    def test_all_four_hands_are_shown_after_each_play(self, capsys):
        names, printed = reported(capsys, "K 2 3 4", "Q 2 A 5", "J 4 6", "8 3 7")
        missing = [each for each in names if each not in printed]
        assert not missing, (
            f"The reports should show every card, but never show {' '.join(missing)}. "
            "Turn each card face up, and print str(card)"
        )
        for each in names[:4]:
            assert printed.count(each) >= 8, (
                f"{each} should be shown after the deal, after each of the 6 cards "
                f"taken, and at the end. That is 8 times, not {printed.count(each)}"
            )

    def test_the_hole_card_is_hidden_until_the_players_have_finished(self, capsys):
        _, printed = reported(capsys, "K 6 3", "Q 2 A 5", "J 9", "8 4 2 7")
        assert "??" in printed, "The hole card should be shown as ??"
        dealt = {"KS", "QS", "JS", "8S", "6S", "2S", "9S"}
        early = set(printed[: printed.index("3S")] if "3S" in printed else [])
        assert dealt <= early, "The other 7 cards should be shown before any is taken"
        assert "4S" in printed, "The hole card, 4S, should be shown in the end"
        is_late = "5S" in printed[: printed.index("4S")]
        assert is_late, "The hole card, 4S, should be hidden until 5S has been taken"
        is_early = "7S" not in printed[: printed.index("4S")]
        assert is_early, "The hole card should be turned up before the house plays"

    def test_a_natural_for_the_house_is_shown(self, capsys):
        _, printed = reported(capsys, "K 6", "Q 2", "J 9", "10 A")
        assert "AS" in printed, "The hole card, AS, should be shown in the end"


def run_command(*arguments):
    """What `python blackjack.py ARGUMENTS` prints."""
    screen = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["blackjack.py", *arguments])
        patch.setattr(sys, "stdout", screen)
        with suppress(SystemExit):
            runpy.run_path(blackjack.__file__, run_name="__main__")
        sys.stdout.flush()
        return screen.buffer.getvalue().decode(errors="replace")


def cards_dealt(*arguments):
    return set(cards_in(run_command(*arguments))) - {"??"}


class TestCommand(Part):
    marks = 10

    def test_it_plays_a_round_of_four_hands(self):
        count = len(cards_dealt())
        assert count >= 8, f"A round should show at least 8 cards, but shows {count}"

    def test_it_shuffles_first(self):
        rounds = {frozenset(cards_dealt()) for _ in range(5)}
        assert len(rounds) > 1, "Each run should deal other cards"
        values = {card[:-1] for cards in rounds for card in cards}
        assert values & set("2345678"), "The deck should be the one for blackjack"


def generator(seed):
    """Like the starter's Generator, it has a method `random` and nothing else."""
    if len(inspect.signature(blackjack.PileOfCards.shuffle).parameters) < 2:
        raise NotImplementedError
    return SimpleNamespace(random=random.Random(seed).random)


class TestSeeds(Part):
    marks = 10

    def test_the_generator_alone_decides_the_order(self):
        first, again, other = [shuffled(PACK, generator(seed)) for seed in (1, 1, 2)]
        assert first == again, "Generators with one seed should give the same order"
        assert first != other, "Generators with other seeds should give other orders"

    def test_with_a_generator_every_order_is_equally_likely(self):
        numbers = generator(1)
        expect_same_cards(numbers)
        cards = emptied(pile_of(PACK[:4]))
        orders = Counter()
        for _ in range(4800):
            pile = blackjack.PileOfCards()
            for card in cards:
                pile.add_card_to_pile(card)
            pile.shuffle(numbers)
            orders[tuple(name(pile.take_top_card()) for _ in cards)] += 1
        expect(len(orders), 24, "The number of orders of 4 cards")
        # This is the chi-squared test. A fair shuffle fails once in a hundred million.
        distance = sum((count - 200) ** 2 / 200 for count in orders.values())
        counts = sorted(orders.values())
        assert distance < 83, f"Each order should come about 200 times, not {counts}"

    def test_the_command_takes_a_seed(self):
        generator(1)
        rounds = set()
        for seed in ["7", "8", "78", "2024"]:
            cards = cards_dealt(seed)
            expect(cards_dealt(seed), cards, f"With seed {seed} again, the cards dealt")
            rounds.add(frozenset(cards))
        expect(len(rounds), 4, "With 4 seeds, the number of different rounds")


def expect_high_card(names, first, second, left=""):
    """The deck is given top first. The other piles may end in any order."""
    if not hasattr(blackjack, "play_high_card"):
        raise NotImplementedError
    deck = pile_of(names.split())
    won = blackjack.play_high_card(deck)
    assert won is not None, "play_high_card should return two piles, but gives None"
    found = [sorted(map(name, emptied(pile))) for pile in [*won, deck]]
    wanted = [sorted(each.split()) for each in (first, second, left)]
    expect(found, wanted, f"From {names}, the two players' winnings and the deck")


class TestHighCard(Part):
    marks = 15

    def test_the_higher_value_wins_and_an_ace_is_highest(self):
        for low, high in combinations([*VALUES[1:], "A"], 2):
            cards = f"{high}C {low}S"
            expect_high_card(cards, cards, "")
            cards = f"{low}C {high}S"
            expect_high_card(cards, "", cards)

    def test_the_cards_are_dealt_in_turn_and_all_are_played(self):
        expect_high_card("9C 2D 3H KS QD JD", "9C 2D QD JD", "3H KS")

    def test_after_equal_values_the_next_winner_takes_the_middle(self):
        # Dealing reverses the order, so the two fives are played first.
        expect_high_card("9C 2D 3H KS 5C 5D", "9C 2D", "3H KS 5C 5D")
        expect_high_card("3H KS 9C 2D 7C 7S 5D 5C", "9C 2D 7C 7S 5D 5C", "3H KS")

    def test_cards_that_nobody_wins_go_back_to_the_deck(self):
        expect_high_card("5C 5D 8H 8S 9C 2D", "9C 2D", "", left="5C 5D 8H 8S")
