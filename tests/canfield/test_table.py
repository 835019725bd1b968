"""The table, driven through its buttons with no browser."""

import re
from base64 import b64decode
from dataclasses import replace
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import Button, Text

from cardlab.canfield import (
    TURN,
    Game,
    Verdict,
    greedy,
    play_out,
    players,
    session,
    solve,
)
from cardlab.canfield.pictures import spread
from cardlab.canfield.widget import Table
from tests.canfield.positions import cards, ending, position, replay

MIDDLE = position("6H 7S/8D/7C/KC", reserve="AS 2D 9C", stock="2H 3H 4H 5H")


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def buttons(table):
    found = (part for part in parts(table.widget) if isinstance(part, Button))
    return {button.description.partition(":")[0]: button for button in found}


def enabled(table):
    return {name for name, button in buttons(table).items() if not button.disabled} - {
        "Deal",
        "Next",
    }


def styled(table, style):
    return {
        name for name, button in buttons(table).items() if button.button_style == style
    }


def click(table, *names):
    for name in names:
        assert not buttons(table)[name].disabled, name
        buttons(table)[name].click()


def status(table):
    return unescape(re.sub("<.*?>", "", table.widget.children[0].value))


def art(table):
    return b64decode(re.search('base64,(.*?)"', table.twin().html)[1]).decode()


def deal(table, text):
    next(part for part in parts(table.widget) if isinstance(part, Text)).value = text
    click(table, "Deal")


def test_only_cards_that_can_move_may_be_picked_up():
    assert enabled(Table(MIDDLE)) == {
        "stock",
        "reserve",
        "pile 1",
        "all of pile 1",
        "pile 3",
        "Hint",
    }


@pytest.mark.parametrize(
    ("source", "held", "target"),
    [
        ("all of pile 1", "7S 6H", "pile 2"),
        ("pile 1", "6H", "pile 3"),
        ("reserve", "AS", "spades"),
    ],
)
def test_with_cards_in_hand_only_their_targets_and_putting_back_are_offered(
    source, held, target
):
    table = Table(MIDDLE)
    click(table, source)
    assert status(table).startswith(f"In hand: {held}.") and "In hand" in art(table)
    assert enabled(table) == {source, target, "Put back"}
    assert (styled(table, "success"), styled(table, "info")) == ({target}, {source})


@pytest.mark.parametrize("way", ["Put back", "all of pile 1"])
def test_putting_back_leaves_no_trace(way):
    table = Table(MIDDLE)
    click(table, "all of pile 1", way)
    assert (table.game, enabled(table)) == (MIDDLE, enabled(Table(MIDDLE)))


def test_undo_redo_and_restart():
    table = Table(MIDDLE)
    click(table, "all of pile 1", "pile 2")
    moved = table.game
    assert moved.tableau[:2] == (cards("AS"), cards("6H 7S 8D"))
    click(table, "stock", "Restart")
    assert table.game == MIDDLE
    click(table, "Redo")
    assert table.game == moved
    click(table, "Undo", "stock")
    assert table.game == MIDDLE.play(TURN) and "Redo" not in enabled(table)


def test_undoing_a_turn_and_turning_again_shows_the_same_cards():
    table = Table(MIDDLE)
    click(table, "stock", "Undo")
    assert table.game.waste == () and "waste" not in enabled(table)
    click(table, "stock")
    assert table.game.waste == cards("4H 3H 2H")


def test_a_refused_move_and_a_late_click_stay_out_of_the_history():
    sitting = session.Session(position("5H/5D/9H/9D"))
    with pytest.raises(ValueError, match="no cards left"):
        sitting.play(TURN)
    assert len(sitting.history) == 1
    table = Table(MIDDLE)
    buttons(table)["Undo"].click()
    assert table.game == MIDDLE and "Redo" not in enabled(table)


def test_the_picture_shows_the_base_and_the_counts():
    text = art(Table(86))
    assert all(words in text for words in ["Base 3", "Stock: 37", "Reserve: 10", ">3♥"])
    assert ">A" not in text


def test_nothing_on_the_screen_depends_on_cards_that_lie_face_down():
    game = Game.deal(86)
    other = replace(
        game, reserve=game.reserve[:1] + game.stock[:9], stock=game.stock[::-1]
    )

    def screen(table):
        click(table, "pile 1")
        return repr(table), art(table), [b.description for b in buttons(table).values()]

    assert screen(Table(game)) == screen(Table(other))


def test_a_pile_of_thirteen_stays_on_the_felt():
    table = Table(position("AS 2H 3S 4H 5S 6H 7S 8H 9S 10H JS QH KS/KH/KD/KC"))
    top = buttons(table)["pile 1"].layout
    assert float(top.top.rstrip("%")) + float(top.height.rstrip("%")) <= 100


def test_dealing_by_number_keeps_the_size_of_the_reserve():
    table = Table(1, reserve=13)
    click(table, "stock")
    deal(table, " 1,234 ")
    assert table.game == Game.deal(1234, 13) and "Restart" not in enabled(table)
    click(table, "Next", "Next")
    assert table.game == Game.deal(1236, 13)


def test_a_given_games_reserve_of_13_is_kept_for_the_next_deal():
    table = Table(Game.deal(1, reserve=13))
    deal(table, "2")
    assert table.game == Game.deal(2, 13)


def test_dealing_can_be_undone_and_restart_stays_within_a_deal():
    table = Table(86)
    number = next(part for part in parts(table.widget) if isinstance(part, Text))
    click(table, "stock", "Next", "stock", "Restart")
    assert (table.game, number.value) == (Game.deal(87), "87")
    click(table, "Undo")
    assert (table.game, number.value) == (Game.deal(86).play(TURN), "86")
    click(table, "Redo", "Redo")
    assert (table.game, number.value) == (Game.deal(87).play(TURN), "87")


@pytest.mark.parametrize("step", [-1, 2, "0", None])
def test_a_step_that_is_not_in_the_history_is_refused(step):
    sitting = session.Session(Game.deal(1))
    sitting.play(TURN)
    with pytest.raises(ValueError, match="from 0 to 1"):
        sitting.go_to(step)
    sitting.play(TURN)
    assert len(sitting.history) == 3


def test_a_session_refuses_what_is_not_a_game():
    with pytest.raises(ValueError, match=r"Game.deal\(1\), not 86"):
        session.Session(86)


def test_a_hint_to_turn_stays_until_its_card_shows():
    table = Table(ending("9C/10C/JC/QC", stock="KH QH KC KD KS 8C"))
    click(table, "Hint")
    for _ in range(2):
        assert "turn the stock until 8C is on top" in status(table)
        click(table, "stock")
    assert "8C to Clubs" in status(table)


def test_every_card_of_a_long_pile_in_hand_can_be_read():
    run = "2H 3S 4H 5S 6H 7S 8H 9S 10H JS QH"
    table = Table(position(f"{run}/KS/KD/KC"))
    before = art(table)
    click(table, "all of pile 1")
    for card in cards(run):
        rank = f">{card.rank}</text>"
        assert art(table).count(rank) > before.count(rank)
    assert spread(5, room=88) >= 21  # The height of a rank and its suit.


@pytest.mark.parametrize("text", ["", "seven", "1.5", "1,5", "<b>"])
def test_a_bad_number_is_explained_and_changes_nothing(text):
    table = Table(1)
    deal(table, text)
    assert (
        status(table)
        == f"Type a deal's number: it must be a whole number, not {text!r}."
    )
    assert table.game == Game.deal(1)


def test_picking_up_a_card_clears_an_old_message():
    table = Table(86)
    deal(table, "seven")
    click(table, "pile 1")
    assert status(table) == "In hand: 3H. Choose a lit place, or put it back."


def test_finish_is_offered_only_when_it_wins_and_is_undone_in_one_step():
    game = ending("QH KS/KH/KD/", stock="KC QC")
    table = Table(game)
    assert "press Finish" in status(table)
    click(table, "Finish")
    assert table.game.won and "You have won" in status(table)
    assert enabled(table) == {"Undo", "Restart"}
    click(table, "Undo")
    assert table.game == game
    assert "Finish" not in enabled(Table(86))


def test_the_end_is_announced_only_when_no_useful_move_is_left():
    assert "No useful move" in status(Table(position("5H/5D/9H/9D", stock="AS 2C 3C")))
    assert "No useful move" not in status(
        Table(position("5H/5D/9H/9D", stock="2C 3C AS"))
    )


def test_following_the_hints_wins(monkeypatch):
    monkeypatch.setattr(players, "SECONDS", 60)
    game = replay(Game.deal(1), solve(Game.deal(1)).moves[:156])
    assert not play_out(game).won
    sitting = session.Session(game)
    sitting.hint()
    for _ in range(400):
        if not sitting.game.won:
            assert sitting.advice.startswith(
                "I looked at the hidden cards, and you can win"
            )
            sitting.play(sitting.hinted)
            sitting.hinted, sitting.advice = sitting._adviser.recall(sitting.game)
    assert sitting.game.won


def test_a_hint_lights_its_button_and_admits_a_loss_or_a_guess(monkeypatch):
    table = Table(29)
    click(table, "Hint")
    assert "no way to win" in status(table) and not styled(table, "warning")
    monkeypatch.setattr(players, "solve", lambda game, seconds: Verdict(None, 1))
    table = Table(MIDDLE)
    click(table, "Hint")
    assert status(table).endswith("this is a guess: AS to Spades.")
    assert styled(table, "warning") == {"reserve"}
    click(table, "pile 3")
    assert "guess" not in status(table)


def test_a_hint_plays_greedily_where_that_wins_and_says_which_card_to_turn_to():
    sitting, promised = session.Session(Game.deal(86)), []
    for _ in range(12):
        sitting.hint()
        assert sitting.hinted == greedy(sitting.game)
        if sitting.hinted == TURN:
            promised += re.findall(r"until (\w+) is on top", sitting.advice) or [
                "nothing"
            ]
        elif promised:
            assert set(promised) == {str(sitting.game.waste[0])}
            promised = []
        sitting.play(sitting.hinted)


@settings(max_examples=3)
@given(st.integers(0, 999), st.randoms(use_true_random=False))
def test_any_run_of_clicks_keeps_the_picture_and_the_game_in_step(number, rng):
    table = Table(number)
    for _ in range(30):
        click(table, rng.choice(sorted(enabled(table) - {"Hint"})))
        assert (
            repr(table.game).strip("<>") in table.widget.children[1].children[0].value
        )
