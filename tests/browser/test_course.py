import json

import pytest
from playwright.sync_api import expect

from tests.cli.commands import cardlab
from tests.refresh import LESSONS

SLIDE_EXTENT = """async index => {
    jupyterapp.shell.currentWidget.content.activeCellIndex = index;
    const cell = jupyterapp.shell.currentWidget.content.widgets[index].node;
    const frame = () => new Promise(requestAnimationFrame);
    do await frame(); while (!cell.classList.contains("jp-deck-mod-onscreen"));
    await frame();
    const boxes = [...document.querySelectorAll(".jp-deck-mod-onscreen")]
        .map(each => each.getBoundingClientRect());
    return Math.max(...boxes.map(box => box.bottom))
        - Math.min(...boxes.map(box => box.top));
}"""


def slide_starts(path):
    cells = json.loads(path.read_bytes())["cells"]
    kinds = [cell["metadata"].get("slideshow", {}).get("slide_type") for cell in cells]
    return [index for index, kind in enumerate(kinds) if kind == "slide"]


def test_the_lab_opens_on_the_first_notebook_and_its_links_work(lab):
    page = lab.new_page()
    page.goto(f"{lab.address}/?token={lab.token}")
    lab.wait_for_kernel()
    expect(page.get_by_role("heading", name="Start here")).to_be_visible()
    expect(page.locator(".jp-Toolbar-kernelName")).to_have_text("Python 3 (cardlab)")
    page.get_by_role("link", name="teaching guide").click()
    expect(page.get_by_role("heading", name="Teaching with cardlab")).to_be_visible()
    page.get_by_role("tab", name="00-start-here.ipynb").click()
    page.get_by_role("link", name="2. Dealer").click()
    # Nothing has been run or trusted, and the saved pictures still show.
    expect(page.get_by_alt_text("Diagram. Deck to Stack")).to_be_attached()


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_with_no_error_and_every_slide_fits(lab, path):
    page = lab.open(path.name)
    lab.command("notebook:clear-all-cell-outputs")
    lab.run_all()
    expect(
        page.locator(".jp-OutputArea").get_by_text("not tried yet").last
    ).to_be_attached()
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text(
        f"[{page.locator('.jp-CodeCell').count()}]:"
    )
    expect(
        page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
    ).to_have_count(0)
    expect(page.get_by_text("This is a picture")).to_have_count(0)
    expect(page.get_by_text("Loading widget")).to_have_count(0)
    lab.command("deck:start")
    heights = {
        index: page.evaluate(SLIDE_EXTENT, index) for index in slide_starts(path)
    }
    lab.command("deck:stop")
    assert len(heights) >= 5
    assert {
        index: height for index, height in heights.items() if not 40 < height <= 720
    } == {}


def test_a_widget_works_on_a_slide(lab):
    page = lab.open("01-currency.ipynb")
    lab.run_all()
    page.get_by_role("heading", name="Currency: a form").click()
    lab.command("deck:start")
    form = page.locator(".currency-form").first
    expect(form).to_be_hidden()
    # The arrow keys and a clicker's page keys visit every cell, not only those with
    # headings.
    for cell, key in enumerate(["ArrowRight", "PageDown"], start=1):
        page.keyboard.press(key)
        page.wait_for_function(
            f"jupyterapp.shell.currentWidget.content.activeCellIndex == {cell}"
        )
    expect(form).to_be_in_viewport(ratio=1)
    form.get_by_label("Amount in USD").fill("10")
    page.keyboard.press("ArrowLeft")  # In a box it moves the caret, and not the slide.
    page.keyboard.type("0")
    form.get_by_role("button", name="Submit").click()
    expect(form.get_by_label("Amount in JPY")).to_have_value("15,907")
    lab.command("deck:stop")


def test_handouts_show_every_picture_and_ask_for_nothing(lab, tmp_path):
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
