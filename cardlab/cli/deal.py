"""`cardlab deal`: the Dealer assignment's program."""

import json
import re
from typing import Annotated

import typer

from cardlab._validation import quoted
from cardlab.cli.options import SeedOption, announce_seed, choose_seed, number
from cardlab.dealer import deal_hands

SIZES = typer.Argument(
    metavar="[SIZE]...", help="The cards in each hand. Default: 13 13 13 13."
)
UNSORTED = typer.Option("--unsorted", help="List cards as dealt.")
JSON = typer.Option("--json", help="Print JSON, cards as dealt.")


def deal(
    sizes: Annotated[list[str] | None, SIZES] = None,
    seed: SeedOption = None,
    shuffles: Annotated[int, number("How many times to shuffle.")] = 12,
    unsorted: Annotated[bool, UNSORTED] = False,
    as_json: Annotated[bool, JSON] = False,
) -> None:
    """Shuffle a deck and deal hands of the given sizes."""
    chosen = choose_seed(seed)
    numbers = []
    for typed in sizes or ["13,13,13,13"]:
        numbers += [_size(text) for text in typed.strip(",").split(",")]
    hands = deal_hands(numbers, seed=chosen, shuffles=shuffles)
    announce_seed(seed, chosen)
    if as_json:
        listed = [
            {"name": name, "cards": list(map(str, hand))}
            for name, hand in hands.items()
        ]
        print(json.dumps({"seed": chosen, "hands": listed}))
        return
    for place, (name, hand) in enumerate(hands.items()):
        print(f"\n{name}" if place else name)
        if unsorted:
            hand.display_unsorted()
        else:
            hand.display_sorted()


def _size(text: str) -> int:
    if re.fullmatch(r"\s*[+-]?\d{1,40}\s*", text):
        return int(text)
    if re.match(r"--|-[a-zA-Z]", text):
        raise ValueError(f"there is no option {quoted(text)}: see cardlab deal --help")
    raise ValueError(
        f"a hand's size must be a whole number from 1 to 52, not {quoted(text)}"
    )
