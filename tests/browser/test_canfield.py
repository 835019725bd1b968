import re

import pytest
from playwright.sync_api import expect

from cardlab.canfield import TURN, Game, greedy, play_out
from cardlab.canfield.players import homeward


def open_table(lab, deal, **size):
    page = lab.run(f"from cardlab.canfield.widget import Table\nTable({deal})", **size)
    return page.locator(".cardlab-canfield")


def button(table, name):
    return table.get_by_role("button", name=re.compile(f"^{name}(:|$)"))


def expect_position(table, game):
    expect(table.get_by_role("img")).to_have_attribute("alt", repr(game).strip("<>"))


@pytest.mark.long
def test_a_deal_is_played_to_the_win_by_clicking(lab):
    table, game = open_table(lab, 86), Game.deal(86)
    while not play_out(game, homeward).won:
        move = greedy(game)
        if move == TURN:
            button(table, "stock").click()
        else:
            suit = game.pile(move.source)[0].suit.name.lower()
            button(
                table, move.source if move.count == 1 else f"all of {move.source}"
            ).click()
            expect(table.get_by_role("status")).to_contain_text("In hand")
            button(table, suit if move.target == "foundation" else move.target).click()
        game = game.play(move)
        expect_position(table, game)
    button(table, "Finish").click()
    expect(table.get_by_role("status")).to_contain_text("You have won")


def test_a_pile_is_picked_up_put_back_moved_and_undone(lab):
    table = open_table(lab, 3)
    button(table, "pile 3").click()
    button(table, "pile 2").click()
    expect(table.get_by_role("img")).to_have_attribute(
        "alt", re.compile("pile 2: 7C 8D;")
    )
    status, picture = table.get_by_role("status"), table.get_by_role("img")
    before = picture.get_attribute("alt")
    button(table, "all of pile 2").click()
    expect(status).to_contain_text("In hand: 8D 7C")
    expect(button(table, "stock")).to_be_disabled()
    button(table, "Put back").click()
    expect(button(table, "stock")).to_be_enabled()
    expect(picture).to_have_attribute("alt", before)
    button(table, "all of pile 2").click()
    expect(status).to_contain_text("In hand")
    button(table, "pile 4").click()
    expect(picture).to_have_attribute("alt", re.compile("pile 4: 7C 8D 9C$"))
    button(table, "Undo").click()
    expect(picture).to_have_attribute("alt", before)


def test_the_keyboard_alone_makes_a_move_and_deals_by_number(lab):
    table = open_table(lab, 86)
    keys, focused = table.page.keyboard, table.locator(":focus")
    button(table, "stock").focus()
    for key, name in [("Tab", "pile 1"), ("Space", "pile 1"), ("Tab", "hearts")]:
        keys.press(key)
        expect(focused).to_contain_text(name)
        if key == "Space":
            expect(table.get_by_role("status")).to_contain_text("In hand: 3H")
    keys.press("Space")
    expect(table.get_by_role("img")).to_have_attribute("alt", re.compile("2 home"))
    expect(focused).to_have_text("stock")
    button(table, "Undo").focus()
    keys.press("Space")
    expect(focused).to_have_text("Hint")  # One press too many must not turn the stock.
    table.get_by_role("textbox").fill("27")
    keys.press("Tab")
    keys.press("Space")
    expect_position(table, Game.deal(27))
    table.get_by_role("textbox").click(click_count=3)
    keys.type("31\n")
    expect_position(table, Game.deal(31))
    button(table, "Undo").click()
    expect_position(table, Game.deal(27))


def test_the_table_fits_a_small_screen_beside_the_file_browser(lab):
    table = open_table(lab, 86, width=1024, height=900)
    expect(table.page.locator("#filebrowser")).to_be_visible()
    for part in (table.get_by_role("img"), button(table, "Next")):
        expect(part).to_be_in_viewport(ratio=1)
