from playwright.sync_api import expect

VIEWER = """
from cardlab.squadron import play_war
from cardlab.squadron.strategies import Baseline, Scavenger
from cardlab.squadron.widget import BattleViewer
BattleViewer(play_war([Baseline("Ada"), Scavenger("Bo")], seed=6), step=27)
"""


def test_stepping_through_a_capture(lab):
    viewer = lab.run(VIEWER).locator(".cardlab-battle")
    expect(viewer).to_contain_text("Consolidated B-24D (30)")
    expect(viewer).not_to_contain_text("captured")
    viewer.get_by_role("button", name="Next").click()
    expect(viewer).to_contain_text("captured Consolidated B-24D (30)")
    expect(
        viewer.get_by_alt_text("Messerschmitt ME-110 #2, Axis fighter")
    ).to_be_visible()
    viewer.get_by_role("button", name="Back").click()
    expect(viewer).not_to_contain_text("captured")
