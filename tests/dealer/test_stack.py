import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab import Card, Rank, Suit
from cardlab.dealer import Deck, Hand, Stack

cards = st.builds(Card, st.sampled_from(Rank), st.sampled_from(Suit))


@settings(max_examples=40)
@given(st.integers(0, 5), st.lists(cards | st.none(), max_size=30))
def test_a_stack_behaves_as_a_list_with_a_limit(size, steps):
    stack, model = Stack(size), []
    for card in steps:
        if card:
            assert stack.push(card) is (len(model) < size)
            model = [*model, card][:size]
        else:
            assert stack.pop() is bool(model)
            model = model[:-1]
        assert stack.top() == (model[-1] if model else None)
        assert (stack.is_empty(), stack.is_full()) == (not model, len(model) == size)
        assert (list(stack), len(stack), stack.size) == (model[::-1], len(model), size)
        assert stack._array == model + [None] * (size - len(model))


@pytest.mark.parametrize("size", [-1, True, 10**12])
def test_a_bad_size_is_refused(size):
    with pytest.raises(ValueError, match=f"from 0 to 1,000,000, not {size!r}"):
        Stack(size)


@pytest.mark.parametrize("size", [2.5, "3", None])
def test_a_size_of_the_wrong_type_gets_pythons_own_error(size):
    with pytest.raises(TypeError):
        Stack(size)


def test_only_cards_are_pushed():
    stack = Stack(1)
    with pytest.raises(ValueError, match="not None"):
        stack.push(None)
    assert stack.is_empty()


def test_deck_and_hand_inherit():
    assert Deck.__bases__ == Hand.__bases__ == (Stack,)
