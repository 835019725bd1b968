"""Starts JupyterLab on a folder, and tells its options from the folder's name."""

import secrets
import tempfile
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from jupyter_server import serverapp
from jupyterlab.labapp import LabApp
from tornado.ioloop import IOLoop

from cardlab._validation import quoted
from cardlab.cli import jupyter_settings

OUR_OPTIONS = ["copy-only", "fresh", "from", "no-browser"]
FLAGS = {*LabApp.flags, *serverapp.flags}
ALIASES: dict[Any, Any] = {**serverapp.aliases, **LabApp.aliases}


def takes_a_value(option: str) -> bool:
    """Whether the next argument belongs to this option. A misspelt one is refused."""
    name, equals, _ = option.lstrip("-").partition("=")
    if name in FLAGS:
        return False
    if name in ALIASES or "." in name:
        return not equals
    known = [*OUR_OPTIONS, *map(str, [*FLAGS, *ALIASES])]
    nearest = get_close_matches(name, known)
    guess = f". Did you mean --{nearest[0]}?" if nearest else ": see cardlab lab --help"
    raise ValueError(f"there is no option {quoted(option)}{guess}")


def serve(folder: Path, options: list[str]) -> None:
    """Run JupyterLab until Ctrl-C."""
    names = [each.lstrip("-").partition("=")[0] for each in options]
    given = {str(ALIASES.get(name, name)).rpartition(".")[2] for name in names}
    arguments = list(options)
    for name, value in jupyter_settings.server_options(folder).items():
        if name.rpartition(".")[2] not in given:
            arguments.append(f"--{name}={value}")
    with tempfile.TemporaryDirectory(prefix="cardlab-") as home:
        jupyter_settings.install(Path(home))
        with suppress(KeyboardInterrupt):
            server = LabApp.initialize_server(argv=arguments)  # type: ignore[no-untyped-call,unused-ignore]
            if "token" not in given:
                _require_a_token(server.identity_provider)
            _announce(server)
            server.start()


def _require_a_token(identity: Any) -> None:
    """With neither token nor password, anyone on this machine could run code."""
    if not identity.auth_enabled:
        identity.token = secrets.token_hex(24)
        identity.token_generated = True


def _announce(server: Any) -> None:
    link = server.connection_url + server.default_url.removeprefix(server.base_url)
    if server.identity_provider.token:
        link += f"?token={server.identity_provider.token}"
    words = (
        "\nIf the course does not open in your browser, paste this link into it:"
        f"\n\n    {link}\n\nPress Ctrl-C here to stop."
    )
    # After Jupyter's own lines, which would otherwise bury it.
    IOLoop.current().call_later(0.5, partial(print, words, flush=True))
