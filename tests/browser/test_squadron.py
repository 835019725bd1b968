from playwright.sync_api import expect

VIEWER = """
from cardlab.squadron import play_war
from cardlab.squadron.strategies import Baseline, Scavenger
from cardlab.squadron.widget import BattleViewer
BattleViewer(play_war([Baseline("Ada"), Scavenger("Bo")], seed=6), step=27)
"""


def test_stepping_through_a_capture_and_on_to_the_end_of_the_war(lab):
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

    battles = viewer.get_by_role("combobox")
    battles.select_option("2")
    expect(viewer).to_contain_text("The cards are dealt")
    viewer.get_by_role("button", name="Back").click()
    expect(viewer).to_contain_text("The battle ends")
    expect(battles).to_have_value("1")

    viewer.get_by_role("slider").press("End")
    expect(viewer.get_by_role("button", name="Next")).to_be_disabled()
    viewer.get_by_role("button", name="Back").click()
    expect(viewer.get_by_role("button", name="Next")).to_be_enabled()
