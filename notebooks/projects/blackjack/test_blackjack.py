"""The tests of blackjack.py. Run `pytest` in this folder, or use the workbench."""

import functools
import io
import random
import re
import runpy
import sys
from collections import Counter
from contextlib import suppress
from itertools import cycle, product
from pathlib import Path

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
        for parts in [("D", "10", "down"), ("S", "A", "up")]:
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
        expect(str(blackjack.Card("D", "10", "up")), "10D", "str of a face-up card")
        expect(str(blackjack.Card("D", "10", "down")), "??", "str of a face-down card")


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

    def test_an_unknown_game_is_refused_and_changes_nothing(self):
        pile = pile_of(["2C"])
        expect_refusal(lambda: pile.make_deck("snap"), 'make_deck("snap")')
        expect(len(pile), 1, "The length of the pile")

    def test_a_shuffle_gives_every_order_of_the_same_cards(self):
        orders = Counter()
        for _ in range(1200):
            pile = pile_of(["2C", "3C", "4C"])
            pile.shuffle()
            orders[" ".join(map(name, emptied(pile)))] += 1
        held = {tuple(sorted(order.split())) for order in orders}
        expect(held, {("2C", "3C", "4C")}, "The cards after a shuffle")
        is_even = len(orders) == 6 and min(orders.values()) > 110  # 7 deviations short.
        assert is_even, f"Each of 6 orders should come about 200 times: {dict(orders)}"


def expect_totals(totals):
    for text, total in totals.items():
        cards = [blackjack.Card("S", value, "down") for value in text.split()]
        expect(blackjack.hand_total(cards), total, f"The total of {text}")


class TestTotals(Part):
    marks = 15

    def test_numbers_and_picture_cards(self):
        expect_totals({"2 9": 11, "10 J": 20, "Q K 5": 25, "3 4 6 7 8": 28})

    def test_an_ace_is_11_if_there_is_room(self):
        expect_totals({"A 6": 17, "K A": 21, "5 A 5": 21})

    def test_an_ace_is_1_if_the_whole_hand_needs_it(self):
        expect_totals(
            {"A 6 9": 16, "A A": 12, "A A 10": 12, "A A A 6": 19, "A K Q A": 22}
        )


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

    def test_players_take_cards_in_turn_up_to_17(self):
        expect_round("K 6 4", "2 3 A 9 4", "A 6", "7 Q", gains=[1, 1, 0])

    def test_against_a_6_they_stop_at_13(self):
        expect_round("K 3", "K 2 7", "A 2", "6 Q 2", gains=[-1, 1, -1])

    def test_against_a_2_they_stop_at_13(self):
        expect_round("K 3", "9 4", "8 8", "2 Q 5", gains=[-1, -1, -1])

    def test_against_an_ace_they_go_on_to_17(self):
        expect_round("K 3 7", "9 7 3", "Q 8", "A 8", gains=[1, 0, -1])

    def test_a_bust_player_loses_even_if_the_house_busts(self):
        expect_round("K 6 9", "Q 8", "J 5 J", "10 6 8", gains=[-1, 1, -1])

    def test_the_house_takes_its_cards_even_if_every_player_is_bust(self):
        expect_round("K 6 9", "Q 4 8", "J 5 J", "10 2 7", gains=[-1, -1, -1])

    def test_a_players_natural_wins_more_than_another_21(self):
        expect_round("A K", "7 7 7", "Q 9", "9 2 J", gains=[1.5, 0, -1])

    def test_a_natural_for_the_house_ends_the_round(self):
        expect_round("A K", "5 6", "Q J", "K A", gains=[0, -1, -1])

    def test_the_house_stops_at_any_17(self):
        expect_round("K 8", "K 7", "Q 9", "A 6", gains=[1, 0, 1])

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
        expect(missing, [], "The cards that are never shown")
        for each in names[:4]:
            assert printed.count(each) >= 8, (
                f"{each} should be shown after the deal, after each of the 6 cards "
                f"taken, and at the end. That is 8 times, not {printed.count(each)}"
            )

    def test_the_hole_card_is_hidden_until_the_players_have_finished(self, capsys):
        _, printed = reported(capsys, "K 6 3", "Q 2 A 5", "J 9", "8 4 7")
        assert "??" in printed, "The hole card should be shown as ??"
        assert "4S" in printed, "The hole card, 4S, should be shown in the end"
        is_late = "5S" in printed[: printed.index("4S")]
        assert is_late, "The hole card, 4S, should be hidden until 5S has been taken"

    def test_a_natural_for_the_house_is_shown(self, capsys):
        _, printed = reported(capsys, "K 6", "Q 2", "J 9", "10 A")
        assert "AS" in printed, "The hole card, AS, should be shown in the end"


def run_command():
    """What `python blackjack.py` prints."""
    screen = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["blackjack.py"])
        patch.setattr(sys, "stdout", screen)
        with suppress(SystemExit):
            runpy.run_path(blackjack.__file__, run_name="__main__")
        sys.stdout.flush()
        return screen.buffer.getvalue().decode(errors="replace")


def cards_dealt():
    return set(cards_in(run_command())) - {"??"}


class TestCommand(Part):
    marks = 10

    def test_it_plays_a_round_of_four_hands(self):
        count = len(cards_dealt())
        assert count >= 8, f"A round should show at least 8 cards, but shows {count}"

    def test_it_shuffles_first(self):
        rounds = {frozenset(cards_dealt()) for _ in range(5)}
        assert len(rounds) > 1, "Each run should deal other cards"
