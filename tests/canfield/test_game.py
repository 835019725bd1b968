"""Each rule, on a position small enough to work by hand."""

from dataclasses import FrozenInstanceError
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab import Card, Rank
from cardlab.canfield import TURN, Game, Move, greedy, is_stuck, play_out
from cardlab.canfield.game import PLACES
from tests.canfield.positions import cards, ending, position, reference_deals, replay

LAYOUT = next(reference_deals()).layout


def refused(game, move, words):
    assert move not in game.legal_moves()
    with pytest.raises(ValueError, match=words):
        game.play(move)


@pytest.mark.parametrize(
    ("options", "sizes"), [({}, (10, 37)), ({"reserve": 13}, (13, 34))]
)
def test_the_deal(options, sizes):
    game = Game.deal(5, **options)
    assert (len(game.reserve), len(game.stock)) == sizes
    assert [len(pile) for pile in game.tableau] == [1, 1, 1, 1]
    assert [card.rank for card in game.home] == [game.base]
    assert game.waste == ()


def test_numbered_deals_never_change():
    assert repr(Game.deal(1)) == (
        "<Game, base 7, 1 home; reserve: AC; waste: -; pile 1"
        ": 6S; pile 2: 2S; pile 3: 3D; pile 4: 2C>"
    )
    assert (
        " ".join(map(str, Game.deal(2024, 13).reserve))
        == "2H 6D 7H 5S 5C 2C 2S QS KD QH 9C 4S KS"
    )


def test_a_layout_may_be_texts_lists_or_cards_in_any_case():
    lists = {part: text.lower().split() for part, text in LAYOUT.items()}
    game = Game.from_layout(lists | {"foundation": Card(3, "H"), "note": "ignored"})
    assert (
        game
        == Game.from_layout(LAYOUT)
        == Game.from_layout(LAYOUT | {"tableau": game.tableau})
    )
    assert (game.base, game.reserve[0], game.stock[0]) == (Rank.THREE, *cards("8C 9H"))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"tableau": "KC 7S 3S"}, "KH is missing"),
        ({"tableau": "KC 7S 3S 3S"}, "3S is repeated"),
        ({"tableau": "KC 7S 3S ZZ"}, "'ZZ' is not a card"),
        ({"tableau": "KC 7S 3S joker"}, "no jokers"),
        ({"tableau": None}, "not from None"),
        ({"foundation": "3H KH", "tableau": "KC 7S 3S"}, r"not \[2, 3, 13\]"),
    ],
)
def test_a_bad_layout_is_refused_naming_the_fault(change, words):
    with pytest.raises(ValueError, match=words):
        Game.from_layout(LAYOUT | change)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: Game.from_layout({"foundation": "3H"}), "a dict with the keys"),
        (lambda: Game.deal(1, reserve=12), "10 or 13 cards, not 12"),
        (lambda: Game.deal("one"), "a seed is a whole number"),
        (lambda: Game.deal(1).pile("pile 5"), "unknown pile 'pile 5'"),
        (lambda: Move("all of pile 1", "pile 2"), "unknown place 'all of pile 1'"),
        (lambda: Move("wast", "pile 1"), "Did you mean 'waste'"),
        (lambda: Move("pile 1", "pile 2", 0), "from 1 to 52, not 0"),
    ],
)
def test_bad_arguments_are_refused(attempt, words):
    with pytest.raises(ValueError, match=words):
        attempt()


def test_places_are_read_in_any_case():
    assert Move(" Waste", "PILE 1") == Move("waste", "pile 1")


def test_a_game_cannot_be_changed():
    game = Game.deal(1)
    game.play(TURN)
    assert game == Game.deal(1)
    with pytest.raises(FrozenInstanceError):
        game.stock = ()


def test_only_top_cards_may_be_played():
    game = position("AS/9H/9D/KC", reserve="AH 8S", waste="AD 8C", stock="AC")
    homeward = [Move(source, "foundation") for source in ("reserve", "pile 1", "waste")]
    assert game.legal_moves() == [*homeward, TURN]
    refused(game, Move("stock", "foundation"), "can only be turned: play TURN")
    refused(game, Move("waste", "pile 2", 2), "one at a time")


def test_foundations_start_at_the_base_and_wrap_from_king_to_ace():
    game = position("AH/KS/AS/2H", base="K", home="KH")
    refused(game, Move("pile 3", "foundation"), "AS must wait until KS")
    refused(game, Move("pile 4", "foundation"), "2H must wait until AH")
    game = replay(game, [Move(f"pile {n}", "foundation") for n in (1, 2, 3, 4)])
    assert game.home == set(cards("KH AH 2H KS AS"))


def test_no_card_is_forced_home_and_none_comes_back():
    game = position("AS/2H/9D/KC", home="AC", stock="5D").play(TURN)
    assert game.pile("pile 1") == cards("AS")
    refused(game, Move("foundation", "pile 2"), "no card leaves a foundation")


def test_piles_build_down_in_alternating_colours_and_king_goes_on_ace():
    game = position("AH/KS/KD/QD", base="5")
    assert game.play(Move("pile 2", "pile 1")).pile("pile 1") == cards("KS AH")
    refused(game, Move("pile 3", "pile 1"), "colours must alternate")
    refused(game, Move("pile 1", "pile 2"), "one rank lower")
    refused(game, Move("pile 1", "pile 1"), "not pile 1 twice")


def test_nothing_goes_on_a_base_card_though_it_may_go_on_another():
    game = position("5H/4S/6C/KD", base="5")
    refused(game, Move("pile 2", "pile 1"), "nothing goes on 5H")
    assert Move("pile 1", "pile 3") in game.legal_moves()


def test_the_top_card_or_the_whole_pile_moves_but_no_other_part():
    game = position("6H 7S 8H/7C/8D/9C")
    assert game.play(Move("pile 1", "pile 2")).tableau[:2] == (
        cards("7S 8H"),
        cards("6H 7C"),
    )
    assert game.play(Move("pile 1", "pile 4", 3)).pile("pile 4") == cards("6H 7S 8H 9C")
    refused(game, Move("pile 1", "pile 3", 2), "top card alone, or the whole pile")
    refused(ending("QH KS/KH//"), Move("pile 1", "foundation", 2), "one at a time")


@pytest.mark.parametrize(
    "move", [Move("pile 1", "pile 2", 2), Move("pile 3", "foundation")]
)
def test_a_gap_takes_the_reserves_top_card_at_once(move):
    game = position("6H 7S/8D/AC/KC", reserve="2D 3D").play(move)
    assert (game.pile(move.source), game.reserve) == (cards("2D"), cards("3D"))


def test_with_no_reserve_only_the_waste_may_fill_a_gap_and_need_not():
    game = position("/6H 7S/8D/AC", waste="QS 4D", stock="3C")
    assert game.play(Move("waste", "pile 1")).pile("pile 1") == cards("QS")
    for move in (
        Move("pile 2", "pile 1"),
        Move("pile 2", "pile 1", 2),
        Move("pile 3", "pile 1"),
    ):
        refused(game, move, "only the waste's top card may fill a gap")
    refused(game, Move("pile 1", "pile 2"), "pile 1 is empty")
    others = [Move("pile 4", "foundation"), Move("pile 2", "pile 3", 2), TURN]
    assert replay(game, others).pile("pile 1") == ()


def test_turning_takes_three_one_by_one_then_the_rest_then_redeals_in_the_same_order():
    start = position("KH/KD/KC/KS", stock="2H 3H 4H 5H 6H")
    once, twice = start.play(TURN), replay(start, [TURN] * 2)
    assert (once.waste, once.stock) == (cards("4H 3H 2H"), cards("5H 6H"))
    assert (twice.waste, twice.stock) == (cards("6H 5H 4H 3H 2H"), ())
    assert twice.play(TURN) == start == replay(start, [TURN] * 300)
    refused(position("KH/KD/KC/KS"), TURN, "no cards left to turn")


def test_the_game_is_won_by_the_52nd_card():
    game = ending("KH///")
    won = game.play(Move("pile 1", "foundation"))
    assert (game.won, won.won, won.legal_moves(), is_stuck(won)) == (
        False,
        True,
        [],
        False,
    )


@pytest.mark.parametrize(
    ("game", "stuck"),
    [
        (position("5H/5D/9H/9D", stock="AS 2C 3C"), True),  # The ace never shows.
        (
            position("5H/5D/9H/9D", stock="2C 3C 6C 7C 10C AS"),
            False,
        ),  # It shows on the last turn.
        (
            position("5H/5D/9H/9D", waste="2C AS 3C 6C"),
            False,
        ),  # It shows after a redeal.
        (position("6H 7S/7C/KH/KD", stock="2C"), True),  # The six only goes to and fro.
        (
            position("2H 3S/3C/KH/KD", home="AS 2S"),
            False,
        ),  # Moving the two frees the three.
        (
            position("5H/6S/9H/9D", stock="2C"),
            False,
        ),  # Joining two piles makes room for the two.
    ],
)
def test_the_end_is_judged_over_every_move_and_a_whole_pass(game, stuck):
    assert is_stuck(game) is stuck


def test_the_greedy_player_prefers_home_then_building_and_never_splits_a_pile():
    assert greedy(position("5H/6S/9H/9D", waste="AS")) == Move("waste", "foundation")
    assert greedy(position("4C 5H/6S/9H/9D", stock="AS")) == Move("pile 1", "pile 2", 2)
    assert greedy(position("6H 7S/7C/KH/KD", stock="AS")) == TURN


def test_playing_out_stops_at_a_win_a_circle_or_no_move_at_all():
    assert play_out(ending("QH KS/KH//", stock="KD")).won
    for stuck in (position("5H/5D/9H/9D", stock="2C"), position("5H/5D/9H/9D")):
        assert play_out(stuck) == stuck


EVERY_MOVE = [
    Move(a, b, count) for a in PLACES for b in PLACES for count in range(1, 14)
]


@settings(max_examples=5)
@given(st.integers(0, 10**6), st.sampled_from([10, 13]))
def test_random_play_keeps_every_card_and_lists_every_move_that_it_accepts(
    seed, reserve
):
    game, rng = Game.deal(seed, reserve), Random(seed)
    for _ in range(80):
        game = game.play(rng.choice(game.legal_moves()))
        everywhere = [
            *game.home,
            *sum(game.tableau, ()),
            *game.reserve,
            *game.stock,
            *game.waste,
        ]
        assert len(everywhere) == len(set(everywhere)) == 52
        assert all(game.tableau) or not game.reserve
    accepted = [move for move in EVERY_MOVE if game.refusal(move) is None]
    assert sorted(accepted, key=repr) == sorted(game.legal_moves(), key=repr)
