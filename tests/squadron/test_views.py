import pytest

from cardlab.squadron import play_war
from cardlab.squadron.pictures import draw_event
from cardlab.squadron.strategies import Baseline, Hoarder
from cardlab.squadron.tournament import Standing, plot_standings, tournament
from cardlab.squadron.widget import BattleViewer


@pytest.mark.parametrize(("wins", "wars"), [(0, 20), (1, 29), (81, 263), (50, 50)])
def test_the_interval_is_where_a_score_test_is_on_the_edge(wins, wars):
    low, high = Standing("A", wins, wars).interval
    assert 0 <= low <= wins / wars <= high <= 1
    assert low < high
    for chance in (low, high):  # Wilson's definition, not his closed form.
        due = 1.96**2 * chance * (1 - chance) / wars
        assert (wins / wars - chance) ** 2 == pytest.approx(due, abs=1e-12)


def test_seats_rotate_and_every_war_is_won(monkeypatch):
    seatings = []

    def spy(players, seed):
        seatings.append("".join(player.name for player in players))
        return play_war(players, seed)

    monkeypatch.setattr("cardlab.squadron.tournament.play_war", spy)
    standings = tournament(
        [Baseline("A"), Hoarder("B"), Baseline("C")], rounds=2, seed=1
    )
    assert sorted(seatings) == ["ABC", "ACB", "BAC", "BCA", "CAB", "CBA"]
    assert sum(each.wins for each in standings) == standings[0].wars == 6
    assert standings[0].name == "B"


def test_a_tie_counts_as_a_share_of_one_win(monkeypatch):
    monkeypatch.setattr("cardlab.squadron.administrator.Seat.score", 250)
    standings = tournament([Baseline(), Hoarder()], rounds=3, seed=1)
    assert [(each.wins, each.wars) for each in standings] == [(3, 6), (3, 6)]


def test_fouls_are_reported():
    class Lazy(Baseline):
        def choose_play(self, view): ...

    standings = tournament([Lazy("$\\x$"), Baseline()], rounds=2, seed=1)
    assert "must return a Play, not None" in standings[1].fouls[0]
    plot = plot_standings(standings)
    assert "expelled from 4" in plot.alt
    assert "first expelled for failure: ValueError: choose_play must" in plot.alt
    assert "choose_play must" in plot.figure.get_supxlabel()
    assert plot.png().startswith(b"\x89PNG")


@pytest.mark.parametrize(("players", "rounds"), [(2, 0), (2, 10**9), ([], 1), (9, 1)])
def test_limits(players, rounds):
    with pytest.raises(ValueError, match="whole number"):
        tournament(players, rounds)


@pytest.mark.parametrize(
    ("wins", "verdict"), [(80, "wins most often"), (55, "has no clear lead")]
)
def test_the_plot_claims_only_what_the_intervals_show(wins, verdict):
    standings = [Standing("A", wins, 100), Standing("B", 100 - wins, 100)]
    plot = plot_standings(standings)
    assert plot.alt.startswith(f"A {verdict} in 100 wars")
    low, high = standings[0].interval
    drawn = plot.figure.axes[0].lines[1].get_xdata()
    assert list(drawn) == pytest.approx([100 * low, wins, 100 * high])


def test_only_standings_are_plotted():
    with pytest.raises(ValueError, match="a tournament"):
        plot_standings(2)


@pytest.fixture(scope="module")
def war():
    war = play_war([Baseline("<b>Ada"), Baseline("Bo")], seed=333)
    assert war.events[-1].battle == 2
    return war


def test_the_viewer_shows_a_name_as_text(war):
    viewer = BattleViewer(war)
    viewer.next.click()
    assert repr(viewer) == war.events[1].text
    assert viewer.picture.value == viewer.twin().html
    assert "&lt;b&gt;Ada" in viewer.picture.value
    assert "<b>Ada" not in viewer.picture.value


def test_next_and_back_go_from_one_battle_to_another(war):
    viewer = BattleViewer(war, battle=2)
    viewer.back.click()
    assert viewer.battle.value == 1
    assert repr(viewer).startswith("The battle ends")
    viewer.next.click()
    assert viewer.battle.value == 2
    assert repr(viewer).startswith("The cards are dealt")


def test_every_battle_can_be_chosen_and_opens_at_its_deal(war):
    viewer = BattleViewer(war, battle=2, step=5)
    assert repr(viewer) == [e for e in war.events if e.battle == 2][5].text
    assert list(viewer.battle.options) == list(range(1, war.events[-1].battle + 1))
    for battle in viewer.battle.options:
        viewer.battle.value = battle
        deal = next(event for event in war.events if event.battle == battle)
        assert viewer.picture.value == draw_event(deal).html


def test_the_viewer_refuses_what_it_cannot_show(war):
    with pytest.raises(ValueError, match="give a War"):
        BattleViewer(2)
    with pytest.raises(ValueError, match="the battle must be"):
        BattleViewer(war, battle=99)
    with pytest.raises(ValueError, match="the step must be"):
        BattleViewer(war, step=-1)
