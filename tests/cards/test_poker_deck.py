import pytest

from cardlab import Card, Joker
from cardlab.cards import PokerDeck
from cardlab.cards.shuffles import fan, uniform


def test_a_new_deck_is_sorted_by_suit_and_rank():
    ranks = "A 2 3 4 5 6 7 8 9 10 J Q K"
    assert list(map(str, PokerDeck())) == [
        rank + suit for suit in "HDCS" for rank in ranks.split()
    ]


@pytest.mark.parametrize("jokers", [0, 1, 2])
def test_jokers_come_last_and_survive_shuffles(jokers):
    deck = PokerDeck(jokers, seed=1)
    new = list(deck)
    assert len(deck) == 52 + jokers and new[52:] == [Joker.RED, Joker.BLACK][:jokers]
    for kind in ("fan", "full"):
        deck.shuffle_deck(kind)
        assert list(deck) != new and sorted(deck, key=new.index) == new
    deck.new_deck()
    assert list(deck) == new


@pytest.mark.parametrize(
    ("kind", "shuffle"), [((), uniform), (("Full",), uniform), (("FAN",), fan)]
)
def test_the_kind_picks_the_shuffle(kind, shuffle):
    deck = PokerDeck(seed=3)
    deck.shuffle_deck(*kind)
    assert list(deck) == shuffle(list(PokerDeck()), 3)


def test_a_seed_gives_the_same_deck_in_every_release():
    deck = PokerDeck(seed=1)
    deck.shuffle_deck()
    assert repr(deck).startswith("<PokerDeck: 7H 6S 2S 3D 2C AC 10C 4S ")


def test_cards_are_found_by_index_and_drawn():
    deck = PokerDeck(1)
    assert [deck.get_card_by_index(index) for index in (0, 52)] == [
        Card("A", "H"),
        Joker.RED,
    ]
    assert "top first: ace of hearts, two of hearts" in deck._repr_html_()


def test_a_refusal_names_the_value_and_changes_nothing():
    deck = PokerDeck()
    with pytest.raises(ValueError, match=r"'riffle'.*full, fan"):
        deck.shuffle_deck("riffle")
    assert list(deck) == list(PokerDeck())
    for index in (-1, 52, "3"):
        with pytest.raises(ValueError, match=f"from 0 to 51, not {index!r}"):
            deck.get_card_by_index(index)
    with pytest.raises(ValueError, match="from 0 to 2, not 3"):
        PokerDeck(3)
