"""A subclass keeps its rules, and everything that takes a game follows them."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from cardlab.canfield import TURN, Game, Move, Verdict, is_stuck, play_out, solve
from cardlab.canfield.game import PILES
from cardlab.canfield.session import Session
from cardlab.canfield.widget import Table
from tests.canfield.positions import cards, ending, position, replay
from tests.canfield.test_table import click, deal, enabled, status


class OneAtATime(Game):
    cards_per_turn = 1


class OwnTurning(Game):
    def _turned(self):
        if not self.stock:
            return super()._turned()
        return replace(self, stock=self.stock[1:], waste=self.stock[:1] + self.waste)


@dataclass(frozen=True)
class OneRedeal(Game):
    redeals: int = 0

    def refusal(self, move):
        if move == TURN and not self.stock and self.redeals == 1:
            return "the waste turns over only once"
        return super().refusal(move)

    def play(self, move):
        after = super().play(move)
        if move == TURN and not self.stock:
            return replace(after, redeals=self.redeals + 1)
        return after


class AnyPart(Game):
    def refusal(self, move):
        if move.source in PILES and move.target in PILES:
            tableau = list(self.tableau)
            tableau[PILES.index(move.source)] = self.pile(move.source)[: move.count]
            return Game.refusal(replace(self, tableau=tuple(tableau)), move)
        return super().refusal(move)


class EmptyTheReserve(Game):
    @property
    def won(self):
        return not self.reserve


def as_variant(variant, game):
    return variant(**vars(game))


@pytest.mark.parametrize("variant", [OneAtATime, OwnTurning])
def test_deal_29_is_lost_in_threes_and_won_one_card_at_a_time(variant):
    assert solve(Game.deal(29)).winnable is False
    game = variant.deal(29)
    for move in solve(game, positions=5000).moves:
        after = game.play(move)
        assert type(after) is variant
        if move == TURN and game.stock:
            assert after.stock == game.stock[1:]
        game = after
    assert game.won


def test_a_rule_changed_on_the_class_itself_is_followed_too(monkeypatch):
    monkeypatch.setattr(Game, "cards_per_turn", 1)
    assert solve(Game.deal(29), positions=5000).winnable is True


@pytest.mark.parametrize("count", [0, -1])
def test_a_turn_must_take_a_card(monkeypatch, count):
    monkeypatch.setattr(OneAtATime, "cards_per_turn", count)
    with pytest.raises(ValueError, match=f"1 or more, not {count}"):
        OneAtATime.deal(1).play(TURN)


def test_a_variant_is_proved_lost_or_left_undecided_by_its_own_rules():
    game = ending("10H/JH/QH/KH", waste="9H 8H")  # Turned together, 8H stays under 9H.
    assert solve(as_variant(OneRedeal, game)).winnable is False
    assert solve(as_variant(OneAtATime, game)).winnable is True
    assert solve(OneRedeal.deal(1), positions=50) == Verdict(None, 50)


def test_the_table_keeps_the_rules_through_moves_undo_restart_and_new_deals():
    table = Table(OneAtATime.deal(86))
    for name in ["pile 1", "hearts", "stock", "Undo", "Redo", "Restart", "stock"]:
        click(table, name)
        assert type(table.game) is OneAtATime
    deal(table, "28")
    click(table, "Next", "stock")
    assert table.game == OneAtATime.deal(29).play(TURN)
    assert len(table.game.waste) == 1


def test_hints_win_deal_29_one_card_at_a_time(monkeypatch):
    monkeypatch.setattr("cardlab.canfield.players.SECONDS", 600)
    sitting = Session(OneAtATime.deal(29))
    sitting.hint()
    while sitting.hinted:
        sitting.play(sitting.hinted)
        sitting.hinted, _ = sitting._adviser.recall(sitting.game)
    assert sitting.game.won


def test_a_field_of_its_own_survives_a_move_and_a_refused_turn_is_never_tried():
    game = as_variant(OneRedeal, position("5H/5D/9H/AD", stock="2C"))
    game = replay(game, [TURN, TURN, TURN, Move("pile 4", "foundation")])
    assert game.redeals == 1
    ended = play_out(game)
    assert is_stuck(ended) and ended.legal_moves() == []
    table = Table(ended)
    click(table, "Hint")
    assert "no way to win" in status(table) and "stock" not in enabled(table)


def test_a_guess_is_a_legal_move(monkeypatch):
    monkeypatch.setattr("cardlab.canfield.players.solve", lambda *_: Verdict(None, 1))
    game = as_variant(OneRedeal, position("6H 7S/7C/KH/KD", waste="2C"))
    sitting = Session(replace(game, redeals=1))
    sitting.hint()
    assert sitting.hinted == Move("pile 1", "pile 2")


def test_a_move_that_only_the_variant_allows_is_listed_and_can_be_clicked():
    game = as_variant(AnyPart, position("6H 7S 8H/KC/8D/KS"))
    assert game.legal_moves() == [Move("pile 1", "pile 3", 2)]
    table = Table(game)
    click(table, "all of pile 1", "pile 3")
    assert table.game.pile("pile 3") == cards("6H 7S 8D")


def test_a_variant_may_have_its_own_way_to_win():
    game = as_variant(EmptyTheReserve, position("5H/5D/9H/9D", reserve="AS"))
    assert solve(game).moves == (Move("reserve", "foundation"),)
    assert "press Finish" in status(Table(game))


def test_a_variants_table_gives_away_no_hidden_card():
    game = OneRedeal.deal(86)
    assert repr(Table(game)) == repr(Table(86)).replace("Game", "OneRedeal")


def test_the_teaching_guides_variant_runs(capsys):
    guide = Path(__file__).parents[2] / "notebooks/docs/teaching.md"
    blocks = re.findall(r"```python\n(.*?)```", guide.read_text("utf-8"), re.S)
    [code] = [block for block in blocks if "cards_per_turn" in block]
    exec(code, {"__name__": __name__})
    assert capsys.readouterr().out == "False True\n"
