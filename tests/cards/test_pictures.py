import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from cardlab import Card, Joker, Rank, Suit, parse_cards
from cardlab.cards import draw_hand, draw_pile


def art(html):
    return ElementTree.fromstring(b64decode(re.search('base64,([^"]+)', html)[1]))


def texts(html):
    return [text.text for text in art(html).findall(".//{*}text")]


@pytest.mark.parametrize("suit", Suit)
def test_a_number_card_has_its_number_of_pips_and_one_in_two_corners(suit):
    for number in range(1, 11):
        pips = art(Card(number, suit)._repr_html_()).findall(".//{*}use")
        assert [pip.get("href") for pip in pips] == [f"#{suit}"] * (number + 2)


def test_every_card_is_one_image_with_alt_text():
    for card in [*(Card(rank, Suit.CLUBS) for rank in Rank), *Joker]:
        html = card._repr_html_()
        assert re.fullmatch(r'<img alt="(\w+ of clubs|\w+ joker)"[^<>]+>', html)
        assert art(html).get("width") == "70"


def test_a_hand_has_its_last_card_uppermost_and_a_pile_its_first():
    cards = parse_cards("2C 3C 4C 5C 6C 7C 8C")
    assert texts(draw_hand(cards).html) == list("23456788")
    assert texts(draw_pile(cards).html) == list("87654322")


def test_a_face_down_card_gives_nothing_away():
    picture = draw_hand([None])
    assert (picture.text, texts(picture.html)) == ("??", [])
    assert 'alt="a face-down card"' in picture.html


def test_empty_and_huge_piles():
    assert texts(draw_pile([]).html) == ["empty"]
    assert draw_pile([Card("A", "S")] * 10_000).html.endswith("and 9,896 more")


def test_cards_may_be_given_as_text_but_not_as_numbers():
    cards = parse_cards("AS KD 2C")
    assert draw_hand("AS KD 2C") == draw_hand(["AS", "KD", "2C"]) == draw_hand(cards)
    assert draw_pile("AS KD 2C") == draw_pile(cards)
    with pytest.raises(ValueError, match="a list of cards"):
        draw_hand(5)
    with pytest.raises(ValueError, match="not from 5"):
        draw_hand([5])
