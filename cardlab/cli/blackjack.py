"""`cardlab blackjack`: the Blackjack assignment's program."""

import json
from typing import Annotated

from typer import Option

from cardlab._validation import whole_number
from cardlab.blackjack import Player, Rules, Table
from cardlab.cards import ParkMiller
from cardlab.cli.options import SeedOption, announce_seed, choose_seed, number


def blackjack(
    players: Annotated[int, number("From 1 to 7.")] = 3,
    rounds: Annotated[int, number("How many rounds to play.")] = 1,
    decks: Annotated[int, number("From 1 to 8.")] = 6,
    hit_soft_17: Annotated[
        bool, Option("--hit-soft-17", help="The dealer hits it.")
    ] = False,
    surrender: Annotated[
        bool, Option("--surrender", help="May give up half a bet.")
    ] = False,
    insure: Annotated[
        bool, Option("--insure", help="Everyone buys insurance.")
    ] = False,
    strategy: Annotated[
        str, Option(metavar="NAME", help="basic, dealer or never-bust.")
    ] = "basic",
    seed: SeedOption = None,
    park_miller: Annotated[
        bool, Option("--park-miller", help="Shuffle with Park-Miller.")
    ] = False,
    cards: Annotated[
        str, Option(help='Cards for the top of the shoe, in quotes: "AS 5D".')
    ] = "",
    as_json: Annotated[
        bool, Option("--json", help="Print a line of JSON a round.")
    ] = False,
) -> None:
    """Play blackjack, and show the table after each play."""
    chosen, seats = (
        choose_seed(seed),
        whole_number("the number of players", players, 1, 7),
    )
    people = [Player(f"Player {seat + 1}", strategy, insure) for seat in range(seats)]
    rules = Rules(decks, hit_soft_17, surrender=surrender)
    table = Table(
        people, rules, seed=ParkMiller(chosen) if park_miller else chosen, cards=cards
    )
    whole_number("the number of rounds", rounds, 1, 1_000_000)
    announce_seed(seed, chosen)
    for _ in range(rounds):
        plays = table.play_round()
        print(
            _json(table) if as_json else "".join(f"{play}\n\n" for play in plays),
            end="",
        )


def _json(table: Table) -> str:
    players = [
        {"hands": [hand.cards for hand in seat.hands], "net": float(seat.net)}
        for seat in table.seats
    ]
    return (
        json.dumps({"dealer": table.dealer.cards, "players": players}, default=str)
        + "\n"
    )
