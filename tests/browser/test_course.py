import shutil

import pytest
from playwright.sync_api import expect

from cardlab.canfield import TURN, Game
from tests.browser.jupyterlab import Lab, serving
from tests.browser.test_canfield import button, expect_position
from tests.cli.commands import cardlab
from tests.refresh import NOTEBOOKS


def test_a_prediction_is_out_of_sight_until_its_cell_is_run(lab):
    page = lab.open("00-start-here.ipynb")
    cell = page.locator(".cardlab-predict")
    result = cell.locator(".jp-Cell-outputWrapper")
    expect(result).to_be_visible()
    expect(result.get_by_text("Everything is").locator("visible=true")).to_have_count(0)
    cell.locator(".cm-line").first.click()
    page.keyboard.press("Shift+Enter")
    expect(result.get_by_text("Everything is installed.")).to_be_visible()


@pytest.mark.long
def test_a_game_outlives_a_reload_and_is_a_picture_the_next_day(lab, tmp_path):
    folder = tmp_path / "course"
    with serving(folder, tmp_path) as (_, address, token):
        today = Lab(lab.browser, folder, address, token)
        page = today.run("from cardlab.canfield.widget import Table\nTable(86)")
        table = page.locator(".cardlab-canfield")
        button(table, "stock").click()
        expect_position(table, Game.deal(86).play(TURN))
        today.command("docmanager:save")
        today.close()
        today.open("scratch-0.ipynb")
        table = today.page.locator(".cardlab-canfield")
        expect_position(table, Game.deal(86).play(TURN))
        button(table, "Undo").click()
        expect_position(table, Game.deal(86))
        today.close()
    with serving(folder, tmp_path) as (_, address, token):
        tomorrow = Lab(lab.browser, folder, address, token)
        page = tomorrow.open("scratch-0.ipynb")
        expect(page.get_by_text("This is a picture.")).to_be_visible()
        expect(page.get_by_text("Error displaying widget")).to_have_count(0)
        tomorrow.close()


def test_a_workbench_follows_the_saved_file(lab):
    page = lab.open("projects/currency/workbench.ipynb")
    lab.run_all()
    report = page.locator(".jp-OutputArea").first
    expect(report).to_contain_text("Nothing is written yet")
    model = NOTEBOOKS.parent / "tests/projects/currency/model.py"
    shutil.copy(model, lab.folder / "projects/currency/currency.py")
    lab.run_all()
    expect(report).to_contain_text("Every test passes")
    expect(report.get_by_role("button", name="Submit")).to_be_visible()


@pytest.mark.long
def test_handouts_stand_alone_fit_a_phone_and_print_their_hints(lab, tmp_path):
    assert cardlab("export", tmp_path, "--solutions").returncode == 0
    page, requests = lab.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    addresses = [path.as_uri() for path in sorted(tmp_path.iterdir())]
    for address in addresses:
        page.goto(address)
        assert page.evaluate(
            "[...document.images].every(image => image.naturalWidth > 0)"
        )
    assert requests == addresses
    page.set_viewport_size({"width": 390, "height": 800})
    for address in addresses:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, address
    page.goto((tmp_path / "02-dealer.html").as_uri())
    advice = page.get_by_text("differently from the others").locator("visible=true")
    expect(advice).to_have_count(0)
    page.emulate_media(media="print")
    expect(advice).to_have_count(1)
