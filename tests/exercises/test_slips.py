"""A report says what is so, and its case shows the fault in a fresh Python."""

import decimal
import random

import nbformat
import pytest

from cardlab.exercises import check
from tests.exercises.helpers import (
    assert_fails,
    assert_passes,
    assert_shows_in_a_fresh_python,
    define,
)
from tests.exercises.slips import EXCHANGE, SEARCH, SHARING, SLIPS, edit
from tests.refresh import run


@pytest.mark.parametrize("title", SLIPS)
def test_a_report_says_what_is_so(title):
    source, *phrases = SLIPS[title]
    report = assert_fails(title.partition(":")[0], define(source))
    for phrase in phrases:
        assert (phrase.lstrip("!") in report) == (phrase[0] != "!"), report


@pytest.mark.parametrize(
    "title",
    [
        pytest.param(title, marks=[] if title in SHARING else pytest.mark.long)
        for title in SLIPS
    ],
)
def test_a_case_shows_its_fault_in_a_fresh_python(title):
    source = SLIPS[title][0]
    report = check(title.partition(":")[0], define(source))
    assert_shows_in_a_fresh_python(source, report)


@pytest.mark.long
def test_a_search_that_is_right_but_slow_is_called_that():
    slow = edit(
        SEARCH, "seen.add(place)", "seen.add(place); sum(range(len(seen) ** 2))"
    )
    report = assert_fails("canfield.search", define(slow), "small cases, but too slow")
    assert "never ends" not in report


def test_input_is_refused_rather_than_waited_for():
    assert "nobody types" in str(check("start.cards_left", lambda *_: input()))


def test_much_printing_is_cut_short():
    def chatty(players, each):
        print("chatter\n" * 100_000)
        return 0

    report = assert_fails("start.cards_left", chatty, "Printed:  chatter", "and more")
    assert len(report) < 1000


def test_an_attempt_leaves_the_kernels_settings_alone():
    spoiler = edit(
        EXCHANGE,
        "    exact =",
        "    import decimal, random; decimal.getcontext().prec = 2; random.seed(1)\n"
        "    exact =",
    )
    randomness = random.getstate()
    assert not check("currency.convert", define(spoiler))
    assert (decimal.getcontext().prec, random.getstate()) == (28, randomness)
    assert_passes("currency.convert", define(EXCHANGE))


def test_a_precision_left_by_an_earlier_cell_fails_no_right_answer():
    with decimal.localcontext(prec=2):
        assert_passes("currency.convert", define(EXCHANGE))
        assert_passes("currency.from_euros", lambda euros, rate: euros * rate)


def test_a_loop_that_displays_is_stopped_in_a_kernel():
    cell = """
from cardlab.exercises import check
def cards_left(players, each):
    while True:
        display(players)
check("start.cards_left", cards_left)
"""
    cells = [nbformat.v4.new_code_cell(each) for each in (cell, "display('after')")]
    notebook = nbformat.v4.new_notebook(cells=cells)
    run(notebook)
    [report], [after] = (each.outputs for each in notebook.cells)
    assert "a loop that never ends" in report.data["text/plain"]
    assert "Printed:  1\n" in report.data["text/plain"]
    assert after.data["text/plain"] == "'after'"
