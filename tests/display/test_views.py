import inspect

import pytest

from cardlab import Card
from cardlab.dealer import Stack
from cardlab.display import side_by_side, source, table
from cardlab.display.diagrams import Arrow, Box, diagram
from cardlab.display.plots import Plot, new_figure

MARKUP = '<b onclick="x">&'


def test_text_stays_text():
    figure, _ = new_figure("A title")
    boxes = Arrow(Box(MARKUP, 90, 30, [MARKUP]), Box("End", 400, 30), MARKUP)
    views = [
        table([MARKUP], [[MARKUP]]),
        side_by_side({MARKUP: MARKUP}),
        diagram([boxes]),
    ]
    for view in [*views, Plot(figure, MARKUP)]:
        assert "<b onclick" not in view._repr_html_()
        assert "&lt;b onclick=&quot;x&quot;&gt;&amp;" in view._repr_html_()


def test_a_table_draws_what_can_draw_itself():
    view = table(["card"], [[Card("A", "S")]])
    assert view.text == "card\nAS"
    assert 'alt="ace of spades"' in view.html


def test_a_ragged_table_is_refused():
    with pytest.raises(ValueError, match="needs 2 cells"):
        table(["a", "b"], [[1]])


def test_a_listing_is_the_installed_source():
    assert source(Stack).code == inspect.getsource(Stack).rstrip()
    assert (
        source(Stack.size)
        ._repr_markdown_()
        .startswith("```python\n@property\ndef size(")
    )
    with pytest.raises(ValueError, match="no source for 3"):
        source(3)
