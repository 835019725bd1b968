import json
from functools import partial

import pytest


@pytest.fixture
def run(run):
    return partial(run, "blackjack")


def rounds(run, *arguments):
    return [json.loads(line) for line in run("--json", *arguments).stdout.splitlines()]


def test_the_status_follows_each_play(run):
    done = run("--players", "1", "--seed", "1", "--cards", "6s 6h 5d th 9c ks")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.split("\n\n") == [
        "Round 1. Each player bets 1 and gets two cards.\n"
        "    Dealer    6H ??              6 showing\n"
        "    Player 1  6S 5D              11",
        "Player 1 doubles the bet and draws 9C.\n"
        "    Dealer    6H ??              6 showing\n"
        "  > Player 1  6S 5D 9C           20, doubled",
        "The dealer turns over 10H.\n"
        "  > Dealer    6H 10H             16\n"
        "    Player 1  6S 5D 9C           20, doubled",
        "The dealer draws KS.\n"
        "  > Dealer    6H 10H KS          bust with 26\n"
        "    Player 1  6S 5D 9C           20, doubled",
        "The bets are settled.\n"
        "    Dealer    6H 10H KS          bust with 26\n"
        "    Player 1  6S 5D 9C           20, doubled, wins 2\n"
        "Player 1: +2 this round, +2 in all",
        "",
    ]


def test_three_players_by_default_and_the_chosen_seed_repeats_the_game(run):
    first = run("--json", "--rounds", "3")
    assert [len(json.loads(line)["players"]) for line in first.stdout.splitlines()] == [
        3,
        3,
        3,
    ]
    assert (
        run("--json", "--rounds", "3", "--seed", first.stderr.split()[1]).stdout
        == first.stdout
    )


def test_json(run):
    assert rounds(run, "--players", "1", "--cards", "AS 5D KH 6C") == [
        {"dealer": ["5D", "6C"], "players": [{"hands": [["AS", "KH"]], "net": 1.5}]}
    ]


@pytest.mark.parametrize(
    ("cards", "option", "net"),
    [
        ("TS 6S 7S AS 4S", ["--hit-soft-17"], -1),
        ("TS TH 6S 6H", ["--surrender"], -0.5),
        ("TS AS 9S KS", ["--insure"], 0),
        ("TS TH 3S 6H KS", ["--strategy", "Never-Bust"], 1),
    ],
)
def test_options_reach_the_table(run, cards, option, net):
    assert (
        rounds(run, "--players", "1", "--cards", cards, *option)[0]["players"][0]["net"]
        == net
    )


def test_park_miller_gives_its_own_deal(run):
    assert rounds(run, "--seed", "2026", "--park-miller")[0]["dealer"] == [
        "8D",
        "6D",
        "10H",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "8"], "from 1 to 7, not 8"),
        (["--decks", "0"], "from 1 to 8, not 0"),
        (["--rounds", "-1"], "not -1"),
        (["--cards", "ZZ"], "'ZZ' is not a card"),
        (["--decks", "1", "--cards", "AS AS"], "too few of AS"),
        (["--strategy", "lucky"], "unknown strategy"),
    ],
)
def test_bad_input_is_one_line(run, arguments, message):
    done = run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
