import pytest
from playwright.sync_api import expect

from tests.browser.hall import click


def test_stepping_through_a_round_turns_the_hole_card_and_deals_again(lab):
    page = lab.run(
        "from cardlab.blackjack import Table\n"
        "from cardlab.blackjack.widget import TablePanel\n"
        'TablePanel(Table(1, seed=1, cards="KS 7C QS JC"))'
    )
    panel = page.locator(".cardlab-blackjack")
    expect(panel.get_by_alt_text("seven of clubs, a face-down card")).to_be_visible()
    for message in ["stands on 20", "turns over JC", "+1 this round"]:
        panel.get_by_role("button", name="Next play").click()
        expect(panel).to_contain_text(message)
    expect(panel.get_by_alt_text("seven of clubs, jack of clubs")).to_be_visible()
    panel.get_by_role("button", name="Next round").click()
    expect(panel).to_contain_text("Round 2")
    expect(panel.get_by_role("button", name="Back")).to_be_disabled()


@pytest.mark.long
def test_the_panel_says_why_a_split_ace_stands(lab):
    page = lab.run(
        "from cardlab.blackjack import Table\n"
        "from cardlab.blackjack.widget import TablePanel\n"
        'TablePanel(Table(1, seed=1, cards="AS 6C AD JC 2H 3H"))'
    )
    panel = page.locator(".cardlab-blackjack")
    for message in ["splits the pair", "gets 2H", "stands on 13"]:
        click(panel.get_by_role("button", name="Next play"))
        expect(panel).to_contain_text(message)
    expect(panel).to_contain_text("Split aces get one card each")
