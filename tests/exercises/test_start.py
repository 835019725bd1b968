from tests.exercises.helpers import assert_fails, assert_passes


def test_cards_left():
    assert_passes(
        "start.cards_left", lambda players, each: len(range(players * each, 52))
    )
    assert_fails("start.cards_left", lambda players, each: 52 - each, "(2, 1)")
    assert_fails("start.cards_left", lambda players, each: players * each, "(1, 1)")
    assert_fails(
        "start.cards_left", lambda players, each: (52 - players) * each, "(2, 5)"
    )
