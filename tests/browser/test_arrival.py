"""A newcomer's first clicks. The later tests use the page that this one loads."""

from playwright.sync_api import expect


def test_the_lab_opens_on_the_first_notebook_and_its_links_work(lab):
    page = lab.new_page()
    page.goto(f"{lab.address}/?token={lab.token}")
    lab.wait_for_kernel()
    expect(page.get_by_role("heading", name="Start here")).to_be_visible()
    expect(page.locator(".jp-Toolbar-kernelName")).to_have_text("Python 3 (cardlab)")
    page.get_by_role("link", name="teaching guide").click()
    expect(page.get_by_role("heading", name="Teaching with cardlab")).to_be_visible()
    page.get_by_role("link", name="left out").click()
    expect(page.get_by_role("heading", name="What students get")).to_be_in_viewport()
    page.get_by_role("tab", name="00-start-here.ipynb").click()
    page.get_by_role("link", name="2. Dealer").click()
    # Nothing has been run or trusted, and the saved pictures still show.
    expect(page.get_by_alt_text("Deck to Stack: inherits from").first).to_be_attached()
