import re

import pytest

from tests.cli.commands import assert_refused, cardlab
from tests.cli.editions import text, write_notebook
from tests.refresh import LESSONS

PAGES = sorted(["index.html", *(f"{path.stem}.html" for path in LESSONS)])


def export(folder, *options):
    result = cardlab("export", folder, *options)
    assert result.returncode == 0, result.stderr
    return {
        path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.html")
    }


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    return export(tmp_path_factory.mktemp("export") / "fiches d'été")


def test_each_page_stands_alone_and_links_only_to_the_others(handouts):
    assert sorted(handouts) == PAGES
    for page in handouts.values():
        assert "<script" not in page
        assert all(
            place.startswith("data:") for place in re.findall(r'src="([^"]*)', page)
        )
        assert set(re.findall(r'href="(?!data:|https:|#)([^"#]*)', page)) <= set(PAGES)


def test_cards_plots_and_twins_are_kept(handouts):
    assert 'alt="ten of diamonds' in handouts["02-dealer.html"]
    assert "data:image/png" in handouts["06-shuffling.html"]
    assert "Japanese Yen (JPY)" in handouts["01-currency.html"]


def test_answers_are_given_only_on_request(handouts, tmp_path):
    with_solutions = export(tmp_path, "--solutions")
    for answer in ("It should contain one", "the cards are in the first"):
        assert answer in with_solutions["02-dealer.html"]
        assert answer not in handouts["02-dealer.html"]
    for page in handouts.values():
        assert "Worked solution" not in page
        assert "Model answer" not in page
    assert "Task 2" in handouts["04-squadron-scramble.html"]


@pytest.mark.long
def test_only_its_own_unedited_pages_are_replaced(tmp_path):
    export(tmp_path, "--solutions")
    pages = export(tmp_path)
    assert "Worked solution" not in pages["02-dealer.html"]

    pages["index.html"] = "my own page"
    pages["02-dealer.html"] = pages["02-dealer.html"].replace("Recap", "My recap")
    for name in ("index.html", "02-dealer.html"):
        (tmp_path / name).write_text(pages[name], encoding="utf-8")
    assert_refused(
        cardlab("export", tmp_path, "--solutions"), "02-dealer.html, index.html"
    )
    assert {
        name: (tmp_path / name).read_text(encoding="utf-8") for name in PAGES
    } == pages


def test_a_file_in_place_of_the_folder(run, tmp_path):
    write_notebook(tmp_path / "edition/a.ipynb", text("# One"))
    (tmp_path / "file").write_text("mine")
    assert_refused(run("export", "file", "--from", "edition"), "cannot write to")
