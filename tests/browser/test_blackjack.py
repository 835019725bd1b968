from playwright.sync_api import expect


def test_double_clicks_skip_neither_the_settlement_nor_a_round(lab):
    page = lab.run(
        "from cardlab.blackjack import Table\n"
        "from cardlab.blackjack.widget import TablePanel\n"
        'TablePanel(Table(1, seed=1, cards="KS 7C QS JC"))'
    )
    panel = page.locator(".cardlab-blackjack")
    next_play = panel.get_by_role("button", name="Next play")
    expect(panel.get_by_alt_text("seven of clubs, a face-down card")).to_be_visible()
    for message in ["stands on 20", "turns over JC"]:
        next_play.click()
        expect(panel).to_contain_text(message)

    next_play.dblclick()
    expect(next_play).to_be_disabled()
    expect(panel).to_contain_text("+1 this round")
    expect(panel.get_by_alt_text("seven of clubs, jack of clubs")).to_be_visible()

    panel.get_by_role("button", name="Next round").dblclick()
    expect(panel).to_contain_text("Round 2")
    expect(panel.get_by_role("button", name="Back")).to_be_disabled()
