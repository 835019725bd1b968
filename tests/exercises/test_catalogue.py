import pytest

from cardlab.exercises import check, hint, solution
from cardlab.exercises.catalogue import catalogue
from tests.exercises.helpers import assert_fails, assert_passes


@pytest.mark.parametrize("name", catalogue())
def test_the_worked_solution_passes_when_pasted(name):
    pasted = {"__name__": "__main__"}
    exec(solution(name).code, pasted)
    assert_passes(name, pasted[catalogue()[name].solution.__name__])
    assert hint(name).text.endswith((".", "?"))


@pytest.mark.parametrize("name", catalogue())
def test_nonsense_fails_and_never_raises(name):
    for nonsense in (
        lambda *_: 7,
        lambda *_: "text",
        lambda *_: [[]],
        lambda *_: object(),
        dict,
    ):
        assert check(name, nonsense).status == "failed"


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(ValueError, match=r"Did you mean 'dealer\.stack'"):
        check("dealer.stak", list)


@pytest.mark.parametrize(
    "body", ["...", "pass", '"""Words."""', "raise NotImplementedError()"]
)
def test_a_blank_stub_is_not_tried_yet(body):
    stubs = {}
    exec(
        f"def function(rank, suit): {body}\nclass Class:\n  def push(self): {body}",
        stubs,
    )
    for report in (
        check("dealer.card_text", stubs["function"]),
        check("dealer.stack", stubs["Class"]),
    ):
        assert (report.status, bool(report)) == ("not tried yet", False)


def test_a_result_in_place_of_a_function():
    assert_fails("dealer.card_text", "7S", "given '7S'", "no brackets")
