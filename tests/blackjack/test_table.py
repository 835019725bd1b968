"""Staged rounds, each worked by hand.

Ranks are in dealing order: seat, up-card, seat, hole.
"""

from collections import Counter
from fractions import Fraction
from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.blackjack import Player, Rules, Table, Total, basic_strategy, hand_total
from cardlab.blackjack.odds import gain
from cardlab.cards import Card, ParkMiller, TableCard


def always(answer):
    return lambda *seen: answer


def script(*moves):
    remaining = iter(moves)
    return lambda *seen: next(remaining)


def staged(ranks, strategy="basic", insures=False, **rules):
    cards = [Card(rank, suit) for rank, suit in zip(ranks.split(), cycle("SHDC"))]
    return Table(
        [Player("Ann", strategy, insures)], Rules(**rules), seed=1, cards=cards
    )


def hands(table):
    return [table.dealer, *(hand for seat in table.seats for hand in seat.hands)]


def assert_conserved(table):
    cards = [
        card for pile in [table.shoe, table.discards, *hands(table)] for card in pile
    ]
    assert len(set(map(id, cards))) == 52 * table.rules.decks
    assert set(Counter(card.card for card in cards).values()) == {table.rules.decks}


def burn(table, leaving):
    while len(table.shoe) > leaving:
        table.discards.add_card_to_pile(table.shoe.take_top_card())


@pytest.mark.parametrize(
    ("cards", "total"),
    [
        ("T A A", "hard 12"),
        ("9 2 A 7 A", "hard 20"),
        ("A A A 6", "soft 19"),
        ("as, kh", "soft 21"),
        ("ace of spades, 10D", "soft 21"),
        ("king, ten, 10 ♦", "hard 30"),
        (["ace of clubs", 11, 1, Card("X", "D")], "hard 13"),
        ("K Q A A", "hard 22"),
    ],
)
def test_totals(cards, total):
    assert str(hand_total(cards)) == total


@given(st.lists(st.integers(1, 10), max_size=12))
def test_a_total_is_the_highest_reading_that_does_not_bust(values):
    readings = [sum(values) + 10 * high for high in range(values.count(1) + 1)]
    best = max((points for points in readings if points <= 21), default=sum(values))
    assert hand_total(values) == Total(best, best != sum(values))


@pytest.mark.parametrize(
    ("ranks", "moves", "options", "net", "used"),
    [
        ("7 K 2 A", "", {}, -1, 4),
        ("A 5 K 6 T", "", {}, 1.5, 4),
        ("A 5 K 6", "", {"natural_pays": 1.2}, Fraction(6, 5), 4),
        ("5 A 6 K", "", {}, -1, 4),
        ("A A K K", "", {}, 0, 4),
        ("A T A 9 K K", "split", {}, 2, 6),
        ("A T A 9 A A", "split", {}, -2, 6),
        ("8 9 8 T 6 K A", "split hit stand", {}, -1, 7),
        ("T A 9 K", "", {"insures": True}, 0, 4),
        ("A A K K", "", {"insures": True}, 1, 4),
        ("T A 9 7", "stand", {"insures": True}, 0.5, 4),
        ("T K 9 A", "", {"insures": True}, -1, 4),
        ("T 6 7 A 4", "stand", {}, 0, 4),
        ("T 6 7 A 4", "stand", {"hit_soft_17": True}, -1, 5),
        ("T T 6 6 K K", "hit", {}, -1, 5),
        ("6 6 5 T 2 K", "double", {}, 2, 6),
        ("T 6 2 T K", "double", {}, -2, 5),
        ("T T 6 6", "surrender", {"surrender": True}, -0.5, 4),
        ("T T 6 A", "", {"surrender": True}, -1, 4),
        ("K 7 Q T 9 8", "split stand stand", {}, 2, 6),
        ("8 7 8 T 3 K K", "split double stand", {}, 3, 7),
        ("7 T 7 5 7 6", "hit", {}, 0, 6),
    ],
)
def test_staged_rounds(ranks, moves, options, net, used):
    table = staged(ranks, script(*moves.split()), **options)
    table.play_round()
    assert table.seats[0].net == table.seats[0].total == net
    assert len(table.shoe) == 312 - used
    assert_conserved(table)


def test_the_first_hand_of_a_split_is_played_out_before_the_second_gets_a_card():
    table = staged("8 9 8 T 6 K A", script("split", "hit", "stand"))
    table.play_round()
    played = [(hand.values, hand.gain) for hand in table.seats[0].hands]
    assert played == [([8, 6, 10], -1), ([8, 11], 0)]


@pytest.mark.parametrize(("hole", "words"), [("K", "wins 1"), ("7", "loses 0.5")])
def test_the_peek_says_how_insurance_went(hole, words):
    assert f"Insurance {words}." in str(
        staged(f"T A 9 {hole}", insures=True).play_round()[2]
    )


def test_splitting_stops_at_four_hands():
    table = staged("8 7 8 T 8 8 8 8 8 8", always("split or stand"))
    table.play_round()
    assert [hand.values for hand in table.seats[0].hands] == [[8, 8]] * 4


@pytest.mark.parametrize(
    ("ranks", "moves", "rules"),
    [
        ("6 9 6 T A", ["hit", "split"], {}),
        ("6 9 6 T A", ["hit", "double"], {}),
        ("6 9 7 T", ["split"], {}),
        ("6 9 7 T", ["surrender"], {}),
        ("6 9 6 T 9", ["split", "surrender"], {"surrender": True}),
        ("6 9 6 T 5", ["split", "double"], {"double_after_split": False}),
        ("6 9 7 T", [None], {}),
        ("6 9 7 T", ["dubble or hit"], {}),
    ],
)
def test_an_illegal_choice_is_explained_and_voids_the_round(ranks, moves, rules):
    table = staged(ranks, script(*moves), **rules)
    with pytest.raises(
        ValueError, match=f"chose {moves[-1]!r} on .* could only hit or stand"
    ):
        table.play_round()
    assert table.seats[0].total == 0
    assert_conserved(table)


@pytest.mark.parametrize("rounds", [1, 3, 4, 5, 6])
def test_a_round_that_fails_changes_nothing_even_if_it_shuffled(rounds):
    def table_and_switch():
        broken = []
        players = ["Ann", Player("Bo", lambda *seen: None if broken else "hit")]
        return Table(players, Rules(decks=1), seed=5), broken

    (table, broken), (twin, _) = table_and_switch(), table_and_switch()
    for _ in range(rounds):
        assert table.play_round() == twin.play_round()
    broken.append(True)
    with pytest.raises(ValueError, match="chose None"):
        for _ in range(9):  # A round with a natural asks Bo nothing.
            assert table.play_round() == twin.play_round()
    broken.clear()
    assert [repr(hand) for hand in hands(table)] == [repr(hand) for hand in hands(twin)]
    assert_conserved(table)
    for _ in range(9):
        assert table.play_round() == twin.play_round()


def test_a_pair_is_any_two_cards_of_equal_value():
    assert "split" in Rules().legal_moves(["K", "Q"])


@pytest.mark.parametrize(
    "call",
    [
        lambda: Table(3, 7),
        lambda: basic_strategy("basic"),
        lambda: gain("hit", 16, 10, Rules()),
    ],
)
def test_an_argument_of_the_wrong_class_fails_at_once(call):
    with pytest.raises(AttributeError):
        call()


def test_a_move_may_be_named_in_capitals():
    # Hitting a hard 16 against a 10, from Shackleford's table for an infinite deck.
    assert gain("Hit", Total(16), 10, Rules()) == pytest.approx(-0.5398, abs=5e-5)


@pytest.mark.parametrize(("up_card", "peeks"), [("T", True), ("A", True), ("9", False)])
def test_the_dealer_peeks_under_a_ten_or_an_ace(up_card, peeks):
    plays = staged(f"T {up_card} 9 8").play_round()
    assert ("peeks" in plays[1].message) == peeks


@pytest.mark.parametrize(("left", "shuffled"), [(78, False), (77, True)])
def test_the_cut_card_is_a_quarter_of_the_way_up(left, shuffled):
    table = Table(1, seed=1)
    burn(table, leaving=left)
    for card in ["JC", "QS", "7C", "KS"]:  # A round that uses just these four.
        table.shoe.add_card_to_pile(TableCard(card))
    table.play_round()
    assert len(table.shoe) == left
    assert ("shuffled" in table.play_round()[0].message) == shuffled


def test_a_strategy_sees_the_total_softness_pair_and_up_card():
    seen = []
    staged("A A A 5", lambda *view: seen.append(view) or " Stand ").play_round()
    assert seen == [(12, True, True, 11)]


def test_cards_go_round_the_table_and_the_hole_card_stays_hidden_until_turned():
    table = Table(seed=1, cards="KS KH KD 7C QS QH QD JC")
    plays = table.play_round()
    assert [[str(card) for card in hand.cards] for hand in hands(table)] == [
        ["7C", "JC"],
        ["KS", "QS"],
        ["KH", "QH"],
        ["KD", "QD"],
    ]
    assert ["JC" in str(play) for play in plays] == [False] * 4 + [True] * 2
    assert ["jack" in play._repr_html_() for play in plays] == [False] * 4 + [True] * 2
    assert "17" not in str(plays[3])


def test_a_cut_card_in_the_deal_shuffles_only_after_the_round():
    table = Table(seed=1)
    burn(table, leaving=80)
    assert "shuffled" not in str(table.play_round()[0])
    assert len(table.discards) == 232
    assert "shuffled" in str(table.play_round()[0])
    assert len(table.discards) == 0


def test_an_empty_shoe_is_refilled_from_the_discards_only():
    table = Table([Player("Ann", always("hit"))], Rules(decks=1), seed=1)
    burn(table, leaving=4)
    table.play_round()
    assert len(table.seats[0].hands[0]) > 2
    assert_conserved(table)
    assert "shuffled" in str(table.play_round()[0])


def test_a_table_that_holds_every_card_says_so():
    greedy = [Player(str(number), always("split or hit")) for number in range(7)]
    tens = [Card(rank, suit) for rank in "TJQK" for suit in "SHDC"]
    table = Table(greedy, Rules(decks=1), seed=1, cards=[*tens[:7], "5S", *tens[7:14]])
    with pytest.raises(ValueError, match="every card is on the table"):
        table.play_round()
    assert_conserved(table)


@settings(max_examples=8)
@given(st.integers(1, 7), st.integers(1, 8), st.booleans(), st.integers(0, 10**6))
def test_cards_and_money_are_conserved(players, decks, surrender, seed):
    table, total = Table(players, Rules(decks, surrender=surrender), seed=seed), 0
    for _ in range(12):
        table.play_round()
        assert_conserved(table)
        total += sum(hand.gain for hand in hands(table)[1:])
    assert sum(seat.total for seat in table.seats) == total


@pytest.mark.parametrize(
    ("seed", "dealt"),
    [
        (3, "8C 3H 10S|10D 2S 9C|2D KD 3C QS|KH JH"),
        (ParkMiller(2026), "8D 6D 10H|5H 7D 8C|KS JC|8H JS"),
    ],
)
def test_a_seed_keeps_its_deal(seed, dealt):
    table = Table(seed=seed)
    table.play_round()
    assert "|".join(" ".join(map(str, hand.cards)) for hand in hands(table)) == dealt


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Table(0), "players must be a whole number from 1 to 7, not 0"),
        (lambda: Table("Ann"), "not 'Ann'"),
        (lambda: Table(["Ann"] * 8), "not 8"),
        (lambda: Table([Player("Ann", "basik")]), "Did you mean 'basic'"),
        (lambda: Table(rules=Rules(decks=None)), "not None"),
        (lambda: Table(rules=Rules(decks=1), cards="AS AS"), "too few of AS"),
        (lambda: Table(cards="joker"), "no jokers"),
        (lambda: Rules(decks=9), "from 1 to 8, not 9"),
        (lambda: Rules(surrender="no"), "True or False"),
        (lambda: Rules(natural_pays="6:5"), "6:5 is 1.2"),
        (lambda: Rules(natural_pays=float("nan")), "not nan"),
        (lambda: Rules(natural_pays=True), "not True"),
        (lambda: Rules().legal_moves("8 8", hands=5), "from 1 to 4, not 5"),
        (lambda: Total(5, True), "a soft total must be .* from 11 to 21, not 5"),
        (lambda: Total(22, True), "from 11 to 21, not 22"),
        (lambda: Total(1), "a hard total must be .*, not 1"),
        (lambda: Total(-4), "not -4"),
        (lambda: Total(12.5), "not 12.5"),
        (lambda: Total("12"), "not '12'"),
        (lambda: Total(12, "no"), "soft is True or False"),
        (lambda: Total(5).plus(13), "2 to 11 .*, not 13"),
        (lambda: Total(5).plus(1), "not 1"),
        (lambda: Total(5).plus(0), "not 0"),
        (lambda: Total(5).plus("K"), "not 'K'"),
        (lambda: basic_strategy()(5, True, False, 6), "a soft total"),
        (lambda: gain("surrender", Total(16), 13, Rules()), "13"),
        (lambda: Table([always("hit")]), "a name comes first"),
        (lambda: Player("Ann", insures="no"), "insures is True or False"),
        (lambda: gain("twist", Total(16), 10, Rules()), "unknown move 'twist'"),
        (lambda: gain("split", Total(15), 10, Rules()), "no pair makes hard 15"),
        (lambda: hand_total(21), "give a list of cards"),
        (lambda: hand_total(["12"]), "not a card"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(ValueError, match=message):
        make()
