"""The `cardlab` command. Whatever goes wrong, it prints one line and exits with 2."""

import io
import os
import sys

import typer

from cardlab.cli.blackjack import blackjack
from cardlab.cli.deal import deal
from cardlab.cli.export import export
from cardlab.cli.lab import lab

__all__ = ["main"]

app = typer.Typer(
    help="A Jupyter course in program design. Start with: cardlab lab",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# Unknown options reach these two: `lab` hands them on, and `deal` explains a size such as -3.
app.command(context_settings={"ignore_unknown_options": True})(lab)
app.command(context_settings={"ignore_unknown_options": True})(deal)
app.command()(blackjack)
app.command()(export)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            errors="backslashreplace"
        )  # A path may not suit the console.
    try:
        status = app(
            sys.argv[1:] or ["--help"], prog_name="cardlab", standalone_mode=False
        )
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(
            os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
        )  # Python flushes on exit.
        status = 0
    except (ValueError, typer.TyperException) as error:
        message = (
            error.format_message()
            if isinstance(error, typer.TyperException)
            else str(error)
        )
        print("cardlab:", *message.splitlines(), file=sys.stderr)
        status = 2
    sys.exit(status)
