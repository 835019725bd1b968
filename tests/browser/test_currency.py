from playwright.sync_api import expect

from tests.browser.hall import click


def type_and_submit(page, form, code, text):
    """Type at full speed, then click with the raw mouse, which waits for nothing."""
    button = form.get_by_role("button", name="Submit").bounding_box()
    form.get_by_label(f"Amount in {code}").click(click_count=3)
    page.keyboard.type(text)
    page.mouse.click(button["x"] + 20, button["y"] + 10)


def expect_amounts(form, **amounts):
    for code, text in amounts.items():
        expect(form.get_by_label(f"Amount in {code}")).to_have_value(text)


def test_the_form(lab):
    cells = [
        "from cardlab.currency.form import CurrencyForm\nCurrencyForm()",
        "CurrencyForm()",
    ]
    page = lab.run(*cells, height=1100)
    form, other = (
        page.locator(".currency-form").nth(0),
        page.locator(".currency-form").nth(1),
    )
    expect(other).to_be_visible()

    type_and_submit(page, form, "USD", "100.00")
    expect_amounts(form, USD="100.00", EUR="91.42", GBP="76.49", JPY="15,907")

    type_and_submit(page, form, "EUR", "1 000,00")
    expect_amounts(form, USD="1,093.90", EUR="1 000,00", GBP="836.73", JPY="174,010")
    expect(form.get_by_role("radio", name="EUR")).to_be_checked()

    type_and_submit(page, form, "GBP", "<b>ten</b>")
    expect(form.get_by_role("alert")).to_contain_text("'<b>ten</b>' is not a number")
    expect_amounts(form, USD="1,093.90", GBP="<b>ten</b>")

    form.get_by_label("Amount in USD").focus()
    page.keyboard.press("Tab")
    page.keyboard.type("200")
    for _ in range(5):
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect_amounts(form, USD="218.78", EUR="200")

    form.get_by_role("radio", name="USD").focus()
    page.keyboard.press("Space")
    form.get_by_role("button", name="Submit").press("Space")
    expect(form.get_by_role("status")).to_contain_text("Read as 218.78 USD")

    expect_amounts(other, USD="", EUR="")
    expect(other.get_by_role("radio", name="USD")).to_be_checked()
    for code in ("USD", "CAD"):
        radio = form.get_by_role("radio", name=code).bounding_box()
        box = form.get_by_label(f"Amount in {code}").bounding_box()
        assert abs(radio["y"] + radio["height"] / 2 - box["y"] - box["height"] / 2) <= 2


def test_keys_belong_to_the_form_and_its_status_says_what_submit_will_do(lab):
    page = lab.run("from cardlab.currency.form import CurrencyForm\nCurrencyForm()")
    form = page.locator(".currency-form")
    click(form.get_by_role("radio", name="EUR"))
    page.keyboard.type("100\n")
    expect_amounts(form, USD="109.39", EUR="100")

    form.get_by_label("Amount in GBP").click(click_count=3)
    page.keyboard.type("7")
    expect(form.get_by_role("status")).to_contain_text("convert from GBP")
    click(form.get_by_role("radio", name="USD"))
    expect(form.get_by_role("status")).to_contain_text("convert from USD")
    expect(form.get_by_role("radio", name="USD")).to_be_checked()

    form.get_by_role("button", name="Submit").focus()
    page.keyboard.type("00xdd ")  # To the notebook: restart, cut and delete.
    expect(form.get_by_role("status")).to_contain_text("Read as 109.39 USD")
    expect(page.locator(".jp-Dialog")).to_have_count(0)
