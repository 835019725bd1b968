import matplotlib.style
import nbformat
import pytest

from cardlab.blackjack import plots
from cardlab.canfield.survey import plot_surveys
from cardlab.display.plots import Plot, new_figure
from cardlab.mixing.plots import headline
from cardlab.mixing.simulation import study
from tests.refresh import run

COUNT = """
import gc, ipywidgets
sum(isinstance(x, ipywidgets.Widget) and x.comm is not None for x in gc.get_objects())
"""
PANELS = """
from cardlab import blackjack, squadron
from cardlab.blackjack.widget import TablePanel
from cardlab.canfield.widget import Table
from cardlab.currency.form import CurrencyForm
from cardlab.squadron.widget import BattleViewer
TablePanel(blackjack.Table()), BattleViewer(squadron.play_war(2)), CurrencyForm()
Table(1), Table(2)
"""


def test_running_a_cell_again_closes_its_widgets_and_no_others():
    other = "kept = Table(3)"
    cells = [PANELS, other, COUNT, PANELS, PANELS, COUNT, "kept.widget.comm is None"]
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    run(notebook)
    before, after, closed = (
        notebook.cells[place].outputs[0].data["text/plain"] for place in (2, 5, 6)
    )
    assert int(before) > 250
    assert (after, closed) == (before, "False")


@pytest.mark.parametrize(
    "draw",
    [
        plots.rule_costs,
        lambda: plot_surveys({10: "GWL?"}),
        lambda: headline(study("riffle", decks=2000, seed=1)),
    ],
)
def test_a_plot_is_the_same_under_any_style(draw):
    usual = draw().png(dpi=40)
    with matplotlib.style.context(["ggplot", "dark_background"]):
        assert draw().png(dpi=40) == usual
        assert matplotlib.rcParams["text.color"] == "white"


def test_a_cells_own_words_stay_dark_on_white():
    with matplotlib.style.context("dark_background"):
        figure, axes = new_figure("Title")
        axes.plot([1, 2], label="line")
        [label] = axes.legend().get_texts()
        Plot(figure, "alt")
    assert label.get_color() == figure.texts[0].get_color() == "black"
