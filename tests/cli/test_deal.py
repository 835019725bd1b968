import json
import os
import re
import subprocess

import pytest

from cardlab.dealer import deal_hands
from tests.cli.commands import CARDLAB, assert_refused


def test_the_default_is_a_sorted_bridge_deal(run):
    result = run("deal", "--shuffles", 0)
    # With no shuffle, West gets every fourth card from the ace of spades.
    assert result.stdout.startswith(
        "West\nS: A 10 6 2\nH: J 7 3\nD: Q 8 4\nC: K 9 5\n\nNorth\n"
    )
    assert re.findall(r"^\w\w+$", result.stdout, re.M) == [
        "West",
        "North",
        "East",
        "South",
    ]


def test_unsorted(run):
    assert (
        run("deal", "2,1", "--shuffles", 0, "--unsorted").stdout
        == "West\nAS QS\n\nNorth\nKS\n"
    )


def test_json_holds_the_librarys_deal_after_twelve_shuffles(run):
    hands = json.loads(run("deal", "--seed", 5, "--json").stdout)["hands"]
    dealt = deal_hands(seed=5, shuffles=12)
    assert hands == [
        {"name": name, "cards": str(hand).split()} for name, hand in dealt.items()
    ]


def test_the_chosen_seed_repeats_the_deal(run):
    first = run("deal", *[5] * 6)
    again = run("deal", *[5] * 6, "--seed", re.search(r"\d+", first.stderr)[0])
    assert (again.stdout, again.stderr) == (first.stdout, "")
    assert "Hand 6" in first.stdout


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("30 30", "need 60 cards"),
        ("0", "not 0"),
        ("5 -3", "not -3"),
        ("five", "not 'five'"),
        ("2.5", "not '2.5'"),
        ("--shuffles 99999999999", "from 0 to 10,000"),
        ("--seed x", "'--seed': it must be a whole number, not 'x'"),
        ("--shuffles 20,000", "not 20000"),
        ("--sorted", "no option '--sorted'"),
    ],
)
def test_bad_arguments(run, arguments, phrase):
    assert_refused(run("deal", *arguments.split()), phrase)


def test_an_unknown_command(run):
    assert_refused(run("dael"), "dael")


def test_a_closed_pipe_is_quiet():
    read, write = os.pipe()
    os.close(read)
    result = subprocess.run(
        [*CARDLAB, "deal", "--seed", "1"], stdout=write, stderr=subprocess.PIPE
    )
    os.close(write)
    assert result.stderr == b""
