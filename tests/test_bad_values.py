"""What a beginner might pass either simply works, or is refused with a ValueError."""

import copy

import pytest

from cardlab import Card, parse_cards
from cardlab.blackjack import basic_strategy, dealer_outcomes
from cardlab.blackjack.simulation import simulate
from cardlab.blackjack.widget import TablePanel
from cardlab.canfield import Game, greedy, is_stuck
from cardlab.canfield.session import Session
from cardlab.cards import PileOfCards, TableCard, draw_hand, draw_pile, shuffles
from cardlab.currency.pictures import Shown
from cardlab.dealer import Deck, Hand
from cardlab.dealer.pictures import compass, inside
from cardlab.display import side_by_side
from cardlab.mixing import distance
from cardlab.mixing.plots import headline
from cardlab.squadron.tournament import plot_standings
from cardlab.squadron.widget import BattleViewer


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (
            lambda: is_stuck(1),
            r"give a Game as the game, such as Game.deal\(1\), not 1",
        ),
        (lambda: greedy(game=1), "give a Game"),
        (lambda: Session(86), "give a Game"),
        (lambda: Game.deal(1).play("turn"), "give a Move"),
        (lambda: Deck().deal([]), "give a Stack as the hand"),
        (lambda: inside([1]), "give a Stack"),
        (lambda: compass(4), "four hands"),
        (lambda: dealer_outcomes("10", 6), "give a Rules"),
        (lambda: basic_strategy("basic"), "give a Rules"),
        (lambda: simulate(10, rules=6), "give a Rules"),
        (lambda: TablePanel(3), "give a Table"),
        (lambda: BattleViewer(2), "give a War"),
        (lambda: plot_standings(2), "a tournament"),
        (lambda: headline("riffle"), "give 1 to 6 studies"),
        (lambda: side_by_side([1, 2]), "give labels"),
        (lambda: Shown(None), "give a widget"),
        (lambda: draw_hand(5), "a list of cards"),
        (lambda: draw_hand([5]), "not from 5"),
        (lambda: shuffles.riffle(52), "a list of cards"),
        (lambda: shuffles.riffle("AS KD 2X"), "'2X' is not a card"),
        (lambda: shuffles.faro(range(4), "in"), "kind='in'"),
        (lambda: shuffles.faro(range(4), True), "kind='in'"),
        (lambda: distance({0: 0.5, 1: 0.5}, {0: 1, 1: 0}), "list chances"),
        (lambda: distance([50, 50], [100, 0]), "from 0 to 1"),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused(attempt, words):
    with pytest.raises(ValueError, match=words):
        attempt()


def test_cards_may_be_given_as_text():
    cards = parse_cards("AS KD 2C")
    assert draw_hand("AS KD 2C") == draw_hand(["AS", "KD", "2C"]) == draw_hand(cards)
    assert draw_pile("AS KD 2C") == draw_pile(cards)
    for name in shuffles.__all__:
        shuffle = getattr(shuffles, name)
        assert shuffle("AS KD 2C", 1) == shuffle(cards, 1)
        assert shuffle("ABCD", 1) == shuffle(["A", "B", "C", "D"], 1)


def test_a_copy_of_a_deck_has_slots_of_its_own():
    deck = Deck()
    other = copy.copy(deck)
    other.deal(Hand(1))
    other.shuffle()
    assert list(deck) == list(Deck())
    assert (type(other), len(other)) == (Deck, 51)


def test_a_copy_of_a_pile_has_cards_of_its_own():
    pile = PileOfCards()
    pile.add_card_to_pile(TableCard("AS"))
    card = copy.copy(pile).take_top_card()
    card.face_up()
    assert card.card == Card("A", "S")
    assert repr(pile) == "<PileOfCards: ??>"
