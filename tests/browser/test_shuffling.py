from playwright.sync_api import expect


def test_the_explorer_redraws_in_place(lab):
    page = lab.run("from cardlab.mixing.explorer import Explorer\nExplorer()")
    explorer = page.locator(".cardlab-mixing")
    expect(explorer).to_contain_text("52 cards look random after 7 riffles")
    image = explorer.locator("img").element_handle()
    before = image.get_attribute("src")

    explorer.get_by_role("combobox").select_option("faro")
    expect(explorer).to_contain_text("52 cards do not look random after 12 faros")
    for readout, value in zip(
        explorer.locator(".widget-readout").all(), ["32", "5"], strict=True
    ):
        readout.fill(value)
        readout.press("Enter")
    expect(explorer).to_contain_text("32 cards do not look random after 5 faros")

    # The same element with a new picture: nothing was cleared and rebuilt.
    assert (
        image.evaluate("image => image.isConnected")
        and image.get_attribute("src") != before
    )
