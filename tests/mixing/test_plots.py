import numpy as np
import pytest

from cardlab.display.plots import Plot
from cardlab.mixing import Onlooker, total_variation
from cardlab.mixing.explorer import Explorer
from cardlab.mixing.plots import (
    footprints,
    headline,
    heat_maps,
    line_up,
    strips,
)
from cardlab.mixing.simulation import saved_study, study


@pytest.fixture(scope="module")
def studies():
    return [study(model, 8, 200, seed=1) for model in ("riffle", "fan", "faro")]


def test_the_headline_draws_the_distances_and_marks_the_answers():
    faro = study("faro", decks=1500, seed=1)
    studies = [saved_study("riffle"), saved_study("fan"), faro]
    plot = headline(*studies, threshold=0.25)
    axes = plot.figure.axes[0]
    curves = [list(line.get_ydata()) for line in axes.lines]
    assert all([row.distance for row in each.rows] in curves for each in studies)
    assert [total_variation(52, k) for k in range(1, 13)] in curves
    assert [0.25, 0.25] in curves
    texts = {text.get_text(): text.get_position() for text in axes.texts}
    assert {"riffle: 8", "fan: 8", "faro: over 12"} <= texts.keys()
    badges = {text.get_position() for text in axes.texts if text.get_text() == "8"}
    assert badges == {(8, each.rows[7].distance) for each in studies[:2]}
    assert any("pass 9" in text for text in texts) and any(
        "noise floor" in text for text in texts
    )
    assert plot.figure.get_suptitle().replace("\n", " ") == (
        "52 cards look random after 8 riffles or 8 fans, but not after 12 faros"
    )
    assert "The fan cannot be random before pass 9" in plot.alt


def test_strips_show_the_faro_coming_home(studies):
    history = strips(*studies).figure.axes[2].images[0].get_array()
    assert history[0].tolist() == history[8].tolist() == list(range(52))
    assert history[1, :4].tolist() == [0, 26, 1, 27]


@pytest.mark.filterwarnings("error")
def test_heat_maps_have_a_row_for_each_card(studies):
    plot = heat_maps(*studies, after=1)
    odds = plot.figure.axes[1].images[0].get_array()
    # Card 27 is the lower half's second card.
    assert np.flatnonzero(odds[27] > 1).tolist() == [2, 3]
    assert "faro: up to 52.0 times fair" in plot.alt
    assert heat_maps(study("uniform", 1, 100, seed=1)).png(dpi=30)  # It has no rings.


def test_the_write_ups_full_shuffle_is_exposed():
    def faulty(items, rng):
        for low in range(52):
            high = rng.randrange(min(52, 53 - low)) or low
            items[low], items[high] = items[high], items[low]
        return items

    axes = heat_maps(study(faulty, 1, 2000, seed=1)).figure.axes[0]
    assert axes.lines[0].get_xydata().tolist() == [[1, 51], [51, 51]]  # The rings.
    odds = axes.images[0].get_array()
    # The bottom card dodges the first two draws, then goes to place 1 on a coin toss.
    assert odds[51, 1] == pytest.approx(52 * (51 / 52) ** 2 / 2, abs=1.5)


@pytest.mark.parametrize("draw", [strips, heat_maps])
def test_a_saved_study_has_no_decks_to_draw(draw):
    with pytest.raises(ValueError, match=r"run study\('fan'\)"):
        draw(saved_study("fan"))


@pytest.mark.parametrize("draw", [headline, strips, heat_maps])
def test_every_plot_copes_with_the_smallest_study_and_refuses_a_mixture(draw, studies):
    tiny = study("fan", 1, 100, seed=1, cards=2)
    assert draw(tiny).png(dpi=30).startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="same cards and passes"):
        draw(tiny, *studies)
    with pytest.raises(ValueError, match="each as its own argument"):
        draw(studies)
    with pytest.raises(ValueError, match="give 1 to 6 studies"):
        draw("riffle")


@pytest.fixture
def undrawn(monkeypatch):
    """Drawing is most of the explorer's time, so its words stand in for its picture."""
    monkeypatch.setattr(Plot, "png", lambda plot: plot.alt.encode())


def test_the_explorer_redraws_one_image_for_each_control(undrawn):
    explorer = Explorer("FAN", passes=8)
    image = explorer.widget.children[1]
    assert repr(explorer).startswith("52 cards look random after 8 fans")
    for control, value, words in [
        (explorer.cards, 2, "2 cards look random after 1 fan."),
        (explorer.model, "faro", "2 cards do not look random after 8 faros"),
        (explorer.passes, 1, "after 1 faro."),
    ]:
        before = bytes(image.value)
        control.value = value
        assert words in repr(explorer) and bytes(image.value) != before
    assert explorer.widget.children[1] is image and "<img" in explorer.twin().html


def test_the_explorer_refuses_what_it_cannot_show():
    with pytest.raises(ValueError, match="Choose from: riffle, coin-riffle, fan"):
        Explorer("wash")
    with pytest.raises(ValueError, match="from 2 to 104, not 500"):
        Explorer(cards=500)


def test_footprints_cross_the_cards_that_a_fan_could_not_have_put_there():
    fans = study("fan", passes=1, decks=100, seed=1, cards=4)
    plot = footprints(fans, {"good": [2, 0, 1, 3], "bad": [1, 0, 2, 3]})
    assert "more than 2 of the 4 places" in plot.alt
    assert plot.alt.endswith("good: 0 cards on grey; bad: 2 cards on grey.")
    crosses = plot.figure.axes[1].lines[1]
    assert crosses.get_xydata().tolist() == [[0, 1], [2, 2]]  # Each is (place, card).


def test_a_line_up_gives_nothing_away_until_the_onlooker_helps():
    decks = {"$A^$": [1, 0], "B": [0, 1]}
    assert line_up(decks).alt.endswith(": $A^$, B.")
    plot = line_up(decks, Onlooker([[1, 0]] * 99))
    # 2 log(2 x 99.5 / 100) is 1.4, and 2 log(2 x 0.5 / 100) is -9.2.
    assert plot.alt.endswith(": $A^$ scores +1, B scores -9.")
    crosses = [line.get_xdata().tolist() for line in plot.figure.axes[0].lines]
    assert crosses == [[], [0, 1]]
    assert plot.png(dpi=30)
    with pytest.raises(ValueError, match="by name"):
        line_up([[0, 1]])


def test_a_line_up_shows_each_card_by_height_and_not_by_colour():
    [bars] = line_up({"A": [2, 0, 3, 1]}).figure.axes[0].collections
    heights = [foot[1] - top[1] for foot, top in bars.get_segments()]
    assert heights == pytest.approx([0.6, 0.2, 0.8, 0.4])
    assert len(bars.get_colors()) == 1


def test_later_cards_are_lighter_in_greyscale(studies):
    image = strips(studies[0]).figure.axes[0].images[0]
    greys = image.to_rgba(np.arange(52))[:, :3] @ [0.299, 0.587, 0.114]
    assert (np.diff(greys) > 0).all()


def curves(explorer):
    axes = explorer._plot.figure.axes[1]
    return [line for line in axes.lines if not line.get_label().startswith("_")]


def test_more_passes_only_extend_the_explorers_curves(undrawn):
    explorer = Explorer("overhand", cards=20, passes=2)
    before = [list(line.get_ydata()) for line in curves(explorer)]
    explorer.passes.value = 3
    assert [list(line.get_ydata())[:2] for line in curves(explorer)] == before
    assert len(before) == 4


def test_the_explorers_legend_and_labels_lie_outside_its_axes(undrawn):
    figure = Explorer("uniform", passes=2)._plot.figure
    figure.draw_without_rendering()
    axes = figure.axes[1]
    words = [*figure.legends, *axes.texts]
    assert len(words) == 3
    assert not any(each.get_window_extent().overlaps(axes.bbox) for each in words)
