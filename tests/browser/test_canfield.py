import re

from playwright.sync_api import expect

from cardlab.canfield import TURN, Game, Move


def open_table(lab, deal, **size):
    page = lab.run(f"from cardlab.canfield.widget import Table\nTable({deal})", **size)
    return page.locator(".cardlab-canfield")


def button(table, name):
    return table.get_by_role("button", name=re.compile(f"^{name}(:|$)"))


def expect_position(table, game):
    expect(table.get_by_role("img")).to_have_attribute("alt", repr(game).strip("<>"))


def test_a_game_that_has_moves_survives_the_mouse_and_the_keyboard(lab):
    table = open_table(lab, 3, width=1024, height=900)
    page, keys = table.page, table.page.keyboard
    status, box = table.get_by_role("status"), table.get_by_role("textbox")
    focused = table.locator(":focus")
    for part in (table.get_by_role("img"), button(table, "Next")):
        expect(part).to_be_in_viewport(ratio=1)

    # A whole pile is picked up by its covered card, put back, and then moved.
    built = Game.deal(3).play(Move("pile 3", "pile 2"))
    button(table, "pile 3").click()
    button(table, "pile 2").click()
    expect_position(table, built)
    button(table, "all of pile 2").click()
    expect(status).to_contain_text("In hand: 8D 7C")
    expect(button(table, "stock")).to_be_disabled()
    button(table, "Put back").click()
    expect(button(table, "stock")).to_be_enabled()
    button(table, "all of pile 2").click()
    expect(status).to_contain_text("In hand")
    button(table, "pile 4").click()
    moved = built.play(Move("pile 2", "pile 4", 2))
    expect_position(table, moved)

    # Rubbish and Enter deal nothing. A number and Enter are one step to undo.
    box.click(click_count=3)
    keys.type("abc\n")
    expect(status).to_contain_text("not 'abc'")
    expect_position(table, moved)
    box.click(click_count=3)
    keys.type("31\n")
    expect_position(table, Game.deal(31))
    button(table, "Undo").click()
    expect_position(table, moved)
    expect(box).to_have_value("3")

    # To the notebook, m means "make this cell Markdown", and x means "cut it".
    status.click()
    keys.press("m")
    keys.press("x")
    button(table, "stock").focus()
    keys.press("Space")
    expect_position(table, moved.play(TURN))
    expect(page.locator(".jp-CodeCell .cardlab-canfield")).to_have_count(1)

    # A button that is disabled hands on the focus, and never to one that moves cards.
    button(table, "Restart").focus()
    keys.press("Space")
    expect_position(table, Game.deal(3))
    expect(focused).to_have_text("Hint")
