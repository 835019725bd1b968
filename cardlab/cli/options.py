"""Options that commands share."""

import secrets
import sys
from typing import Annotated, Any

import typer

from cardlab._validation import typed_number


def number(meaning: str) -> Any:
    """An option that takes a whole number, such as 1000 or 1,000."""

    def read(typed: object) -> int:
        try:
            return typed_number(typed)
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None

    return typer.Option(metavar="N", help=meaning, parser=read)


SEED = number("The same number always gives the same cards.")
SeedOption = Annotated[int | None, SEED]


def choose_seed(given: int | None) -> int:
    """The seed that was given, or else one at random."""
    return secrets.randbelow(1_000_000_000) if given is None else given


def announce_seed(given: int | None, chosen: int) -> None:
    """Call this once the arguments have passed, so that an error stays one line."""
    if given is None:
        print(f"seed {chosen} (repeat this with --seed {chosen})", file=sys.stderr)
