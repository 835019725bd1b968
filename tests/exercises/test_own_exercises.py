"""A lecturer's own exercises."""

import pytest

from cardlab.exercises import Trial, check, exercise, hint, solution
from cardlab.exercises.catalogue import catalogue
from tests.exercises.helpers import assert_fails, assert_passes

FACTOR = 2


def double(n):
    return FACTOR * n


def set_as(name, *lines, expected=4):
    @exercise(name, solution=double, hint="Multiply.")
    def _(answer):
        Trial(answer, *lines[:-1]).expect(lines[-1], expected, "Return twice it.")
        return "one number"


def test_one_in_a_module():
    set_as("week3.double", "ANSWER(2)")
    assert_passes("Week3.Double", lambda n: n + n)
    assert_fails("week3.double", lambda n: n, "answer(2)", "Return twice it.")
    assert check("week3.double", lambda n: ...).status == "not tried yet"
    assert hint("week3.double").text == "Multiply."
    assert solution("week3.double").code == (
        "FACTOR = 2\n\n\ndef double(n):\n    return FACTOR * n"
    )
    assert "week3.double" not in catalogue()
    with pytest.raises(ValueError, match=r"Did you mean 'week3\.double'"):
        hint("week3.doubel")


@pytest.mark.parametrize("answer", [double, lambda n: 0])
@pytest.mark.parametrize(
    ("lines", "expected", "phrase"),
    [
        (["ANSWR(2)"], 4, "NameError"),
        (["n = 1 / 0", "ANSWER(n)"], 4, "ZeroDivisionError"),
        (["ANSWER(2, 2)"], 4, "TypeError"),
        (["ANSWER(2)"], 5, "Expected: 5"),
    ],
)
def test_a_mistake_in_a_case_is_raised_as_the_lecturers(
    answer, lines, expected, phrase
):
    set_as("week3.faulty", *lines, expected=expected)
    with pytest.raises(ValueError, match=f"(?s)its own solution.*{phrase}"):
        check("week3.faulty", answer)


@pytest.mark.parametrize(
    "idle",
    [
        lambda answer: answer(2) == 4,
        lambda answer: Trial(answer).run("ANSWER(2) == 4"),
        lambda answer: Trial(double).expect("ANSWER(2)", 4),
    ],
)
def test_a_check_that_cannot_fail_is_raised_as_the_lecturers(idle):
    exercise("week3.idle", solution=double)(idle)
    with pytest.raises(ValueError, match="passes an answer that returns nonsense"):
        check("week3.idle", lambda n: 0)


def test_a_large_case_alone_claims_no_small_ones():
    @exercise("week3.large", solution=double)
    def _(answer):
        Trial(answer, large=True).expect("ANSWER(2)", 4)

    def again(n):
        return again(n + 1)

    assert "small cases" not in assert_fails("week3.large", again, "RecursionError")


def test_a_case_that_is_not_python_is_raised_as_it_is():
    set_as("week3.faulty", "ANSWER(2")
    with pytest.raises(SyntaxError):
        check("week3.faulty", double)


def test_a_check_may_call_the_answer_itself():
    @exercise("week3.plain", solution=double)
    def _(answer):
        assert answer(2) == 4, "twice 2 is 4"

    assert str(check("week3.plain", double)) == "week3.plain: passed."
    assert_fails("week3.plain", lambda n: 1, "twice 2 is 4")
    assert_fails("week3.plain", lambda n: n / 0, "ZeroDivisionError")


@pytest.mark.parametrize("name", ["dealer.stack", " Dealer.Stack", "start.cards-left"])
def test_a_shipped_name_cannot_be_taken(name):
    with pytest.raises(ValueError, match="give yours another name"):
        set_as(name, "ANSWER(2)")
    assert not check(name, double)


def test_a_solution_must_be_code_and_a_name_stays_text():
    with pytest.raises(ValueError, match="a function or a class"):
        exercise("week3.text", solution="double", hint="")
    set_as("<b>.double", "ANSWER(2)")
    assert "<b>.double" not in check("<b>.double", abs)._repr_html_()


def test_a_solution_may_be_kept_back():
    @exercise("week3.secret", solution=None)
    def _(answer):
        Trial(answer).expect("ANSWER(2)", 4)

    assert_passes("week3.secret", double)
    assert_fails("week3.secret", abs, "Expected: 4")
    assert "kept this solution back" in solution("week3.secret").code


def test_a_case_may_demand_an_error():
    trial = Trial(int)
    assert isinstance(trial.error_from("ANSWER('x')"), ValueError)
    assert trial.error_from("seven = ANSWER('7')") is None
    assert trial.names["seven"] == 7
