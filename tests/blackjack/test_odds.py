import pytest

from cardlab.blackjack import (
    Rules,
    basic_strategy,
    dealer_outcomes,
    expected_gains,
    infinite_deck_edge,
)
from tests.blackjack.reference import CHART, DEALER, SIX_DECK_EDGES

CODES = {
    "H": "hit",
    "S": "stand",
    "P": "split",
    "Dh": "double or hit",
    "Ds": "double or stand",
}


@pytest.mark.parametrize("row", DEALER, ids=lambda row: "-".join(row.split()[:3]))
def test_the_dealers_chances_are_exact(row):
    decks, soft_17, up_card, *chances = row.split()
    rules = Rules(None if decks == "inf" else int(decks), hit_soft_17=soft_17 == "H")
    expected = dict(
        zip([17, 18, 19, 20, 21, "natural", "bust"], map(float, chances), strict=True)
    )
    assert dealer_outcomes(up_card, rules) == pytest.approx(expected, abs=1e-9)


def test_an_up_card_may_be_written_in_any_way():
    assert (
        dealer_outcomes("k")
        == dealer_outcomes(10)
        == dealer_outcomes("queen of hearts")
    )
    assert dealer_outcomes("A") == dealer_outcomes(11) == dealer_outcomes(1)


def test_seen_cards_leave_the_shoe():
    assert dealer_outcomes("A", Rules(decks=1), seen="K Q")["natural"] == pytest.approx(
        14 / 49
    )
    with pytest.raises(ValueError, match="cannot spare"):
        dealer_outcomes("A", Rules(decks=1), seen="A A A A")


def test_the_derived_chart_differs_from_the_six_deck_one_in_two_close_cells():
    basic, differences = basic_strategy(), []
    for kind, name, *codes in map(str.split, CHART):
        number = 6 if name == "A" else int(name)
        seen = (
            (2 * number, name == "A", True)
            if kind == "pair"
            else (number, kind == "soft", False)
        )
        for up_card, code in enumerate(codes, start=2):
            if basic(*seen, up_card) != CODES[code]:
                differences.append((kind, number, up_card))
    assert differences == [("soft", 13, 5), ("soft", 15, 4)]
    for _, total, up_card in differences:
        gains = expected_gains(["A", total - 11], up_card)
        assert 0 < gains["hit"] - gains["double"] < 0.008


def test_the_strategy_follows_the_rules_in_force():
    """Three well-known changes to the chart."""
    assert (
        basic_strategy(Rules(surrender=True))(16, False, False, 10)
        == "surrender or hit"
    )
    assert basic_strategy(Rules(double_after_split=False))(8, False, True, 5) == "hit"
    assert (
        basic_strategy(Rules(hit_soft_17=True))(19, True, False, 6) == "double or stand"
    )


def test_infinite_deck_figures():
    """From a copy of Michael Shackleford's (Wizard of Odds) infinite-deck tables."""
    assert infinite_deck_edge() == pytest.approx(0.00511734, abs=5e-9)
    gains = expected_gains("8 8", 10)
    assert list(gains) == ["split", "hit", "stand", "double"]
    assert list(gains.values()) == pytest.approx(
        [-0.4807, -0.5398, -0.5404, -1.0797], abs=5e-5
    )


@pytest.mark.parametrize("name", [n for n, row in SIX_DECK_EDGES.items() if row[0]])
def test_each_rule_costs_about_what_it_does_with_six_decks(name):
    changes, _, exact = SIX_DECK_EDGES[name]
    cost = 100 * (infinite_deck_edge(Rules(**changes)) - infinite_deck_edge())
    assert cost == pytest.approx(exact - SIX_DECK_EDGES["usual rules"][2], abs=0.025)


@pytest.mark.parametrize("cards", ["", "8", "A K", "K Q 5"])
def test_a_hand_with_no_move_is_refused(cards):
    with pytest.raises(ValueError, match="no move to make"):
        expected_gains(cards, 5)
