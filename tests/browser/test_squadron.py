from playwright.sync_api import expect

VIEWER = """
from cardlab.squadron import play_war
from cardlab.squadron.strategies import Baseline
from cardlab.squadron.widget import BattleViewer
BattleViewer(play_war([Baseline("Ada"), Baseline("Bo")], seed=333), step=13)
"""


def test_stepping_through_a_capture_and_on_to_the_end_of_the_war(lab):
    viewer = lab.run(VIEWER).locator(".cardlab-battle")
    expect(viewer).to_contain_text("laid down (30)")
    expect(viewer).not_to_contain_text("captured")
    viewer.get_by_role("button", name="Next").click()
    expect(viewer).to_contain_text("captures Dornier Do 26")
    expect(viewer).to_contain_text("captured (30)")
    # It is drawn in the turn that took it, and among the captor's cards.
    expect(viewer.get_by_alt_text("Dornier Do 26 #1")).to_have_count(2)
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
