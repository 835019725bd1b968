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


def test_the_form_in_the_middle_of_use(lab):
    cell = "from cardlab.currency.form import CurrencyForm\nCurrencyForm()"
    page = lab.run(cell, height=900)
    form = page.locator(".currency-form")
    status = form.get_by_role("status")
    type_and_submit(page, form, "USD", "100.00")
    expect_amounts(form, USD="100.00", EUR="91.42", GBP="76.49", JPY="15,907")

    # Converting the old 91.42 euros first would make the yen 15,908.
    form.get_by_label("Amount in EUR").click(click_count=3)
    page.keyboard.type("<b>abc\n")
    expect(form.get_by_role("alert")).to_contain_text("'<b>abc' is not a number")
    expect_amounts(form, USD="100.00", EUR="<b>abc", GBP="76.49", JPY="15,907")

    form.get_by_label("Amount in EUR").click(click_count=3)
    page.keyboard.type("1 000,00\n")
    expect_amounts(form, USD="1,093.90", EUR="1 000,00", JPY="174,010")

    # Enter also converts from a box whose text the form wrote.
    form.get_by_label("Amount in JPY").press("Enter")
    expect(status).to_contain_text("Read as 174010 JPY")
    expect_amounts(form, EUR="1,000.00")

    form.get_by_label("Amount in GBP").click(click_count=3)
    page.keyboard.type("7")
    expect(status).to_contain_text("convert from GBP")
    click(form.get_by_role("radio", name="USD"))
    expect(status).to_contain_text("convert from USD")

    form.get_by_role("button", name="Submit").focus()
    page.keyboard.type("00xdd ")  # To the notebook: restart, cut and delete.
    expect(status).to_contain_text("Read as 1093.90 USD")
    expect_amounts(form, GBP="836.73")
    expect(page.locator(".jp-Dialog")).to_have_count(0)

    for code in ("USD", "CAD"):
        radio = form.get_by_role("radio", name=code).bounding_box()
        box = form.get_by_label(f"Amount in {code}").bounding_box()
        assert abs(radio["y"] + radio["height"] / 2 - box["y"] - box["height"] / 2) <= 2
