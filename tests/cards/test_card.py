import copy
import operator
import pickle

import pytest

from cardlab import Card, Joker, Rank, Suit


@pytest.mark.parametrize(
    ("index", "name", "initial", "colour", "mark"),
    [
        (1, "Hearts", "H", "red", "♥"),
        (2, "Diamonds", "D", "red", "♦"),
        (3, "Clubs", "C", "black", "♣"),
        (4, "Spades", "S", "black", "♠"),
    ],
)
def test_a_suit_is_found_by_anything_that_names_it(index, name, initial, colour, mark):
    suit = Suit(index)
    assert (suit.index, suit.name.title(), suit.initial) == (index, name, initial)
    assert (suit.colour, suit.mark) == (colour, mark)
    assert {
        Suit(key) for key in (name, initial, initial.lower(), mark, mark + "\ufe0f")
    } == {suit}


def test_ranks_run_from_ace_to_king():
    assert [rank.index for rank in Rank] == list(range(1, 14))
    assert "".join(rank.initial for rank in Rank) == "A23456789TJQK"
    for rank in Rank:
        assert Rank(rank.index) is Rank(rank.name.title()) is Rank(rank.initial) is rank


@pytest.mark.parametrize(
    ("kind", "bad"), [(Rank, 0), (Rank, 14), (Rank, "11"), (Suit, ""), (Suit, 5)]
)
def test_an_unknown_rank_or_suit_is_quoted(kind, bad):
    with pytest.raises(ValueError, match=f"{bad!r} is not a"):
        kind(bad)


def test_the_ten_prints_as_10():
    assert (str(Card("T", "D")), str(Card("7", "S"))) == ("10D", "7S")


def test_a_card_cannot_change():
    with pytest.raises(AttributeError):
        Card("2", "C").rank = Rank.ACE


def test_cards_are_values():
    cards = [Card(rank, suit) for rank in Rank for suit in Suit] + list(Joker)
    assert len(set(cards)) == 54
    for card in cards:
        assert (
            eval(repr(card))
            == pickle.loads(pickle.dumps(card))
            == copy.deepcopy(card)
            == card
        )
        assert str(card).isascii()


def test_a_rank_and_a_suit_equal_their_initials_and_hash_alike():
    for rank in "A23456789TJQK":
        for suit in "HDCS":
            card = Card(rank, suit)
            assert (card.rank, card.suit) == (rank, suit)
            assert {rank: 1, suit: 2} == {card.rank: 1, card.suit: 2}
            assert card.rank + card.suit == rank + suit
            assert type(card.rank.initial) is type(card.suit.initial) is str
    assert Card("7", "S").rank != "8"
    assert "AKQJT".index(Card("10", "S").rank) == 4


def test_the_ten_is_10_however_it_is_formatted():
    ten = Rank.TEN
    assert [str(ten), f"{ten}", f"{ten:>3}", f"{Suit.CLUBS:2}"] == [
        "10",
        "10",
        " 10",
        "C ",
    ]


@pytest.mark.parametrize(
    "compare", [operator.lt, operator.le, operator.gt, operator.ge]
)
def test_ranks_and_suits_are_never_put_in_the_order_of_the_alphabet(compare):
    for pair in [(Rank.KING, Rank.QUEEN), ("Q", Rank.KING), (Suit.CLUBS, "S")]:
        with pytest.raises(TypeError, match=r"compare \.index"):
            compare(*pair)
