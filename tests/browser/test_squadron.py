from playwright.sync_api import expect

VIEWER = """
from cardlab.squadron import play_war
from cardlab.squadron.strategies import Baseline, Scavenger
from cardlab.squadron.widget import BattleViewer
BattleViewer(play_war([Baseline("Ada"), Scavenger("Bo")], seed=6), step=27)
"""


def test_stepping_through_a_capture(lab):
    viewer = lab.run(VIEWER).locator(".cardlab-battle")
    expect(viewer).to_contain_text("Ada draws from the deck")
    expect(viewer).not_to_contain_text("captured")
    viewer.get_by_role("button", name="Next").click()
    expect(viewer).to_contain_text("captures Consolidated B-24D")
    expect(viewer).to_contain_text("captured (30)")
    # It is drawn in the turn that took it, and among the captor's cards.
    expect(viewer.get_by_alt_text("Consolidated B-24D #3")).to_have_count(2)
    assert viewer.evaluate(
        "panel => [...panel.querySelectorAll('div')]"
        ".every(part => part.scrollWidth <= panel.clientWidth)"
    )
    viewer.get_by_role("button", name="Back").click()
    expect(viewer).not_to_contain_text("captured")
